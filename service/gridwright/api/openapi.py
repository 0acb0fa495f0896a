"""The OpenAPI document, and Swagger UI from local files."""

import json
import re
from importlib.resources import files
from typing import Any

from apiflask import APIFlask
from flask import send_from_directory
from pydantic import BaseModel, create_model
from pydantic.json_schema import models_json_schema
from werkzeug import Response

from gridwright.api import idempotency
from gridwright.api.problems import MEDIA_TYPE, Problem
from gridwright.engine.catalogue import puzzle_types
from gridwright.engine.export import all_formats
from gridwright.jobs.registry import public_request_models, request_models

_REFERENCE = "#/components/schemas/{model}"
_DOCS_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>Gridwright API</title>
<link rel="stylesheet" href="docs/swagger-ui.css">
<link rel="icon" href="docs/favicon-32x32.png">
<div id="api"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({url: "openapi.json", dom_id: "#api", validatorUrl: null})</script>
</html>
"""

BINARY = {"schema": {"type": "string", "format": "binary"}}


def file_of(*media_types: str) -> Any:
    """The responses of a route that gives a file."""
    content = {each: {} if each.endswith("json") else BINARY for each in media_types}
    return {200: {"description": "The file", "content": content}}


def json_of(schema_name: str) -> dict[str, Any]:
    """For the schemas that depend on which job kinds there are: `JobRequest` and `Puzzle`."""
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(model=schema_name)}}}


def add_documentation(app: APIFlask) -> None:
    app.config.update(
        OPENAPI_VERSION="3.1.0",
        AUTO_SERVERS=False,
        AUTO_404_RESPONSE=False,
        AUTO_VALIDATION_ERROR_RESPONSE=False,
        DESCRIPTION="Word puzzles, mazes and books of them. Start with `POST /v1/jobs`.",
        SECURITY_SCHEMES={"key": {"type": "http", "scheme": "bearer"}},
    )
    app.spec_processor(_complete)

    @app.get("/docs")
    @app.doc(hide=True)
    def docs() -> str:
        return _DOCS_PAGE

    @app.get("/docs/<name>")
    @app.doc(hide=True)
    def docs_file(name: str) -> Response:
        return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)


def _result_model(kind: str) -> type[BaseModel]:
    request = request_models()[kind]
    return create_model(
        request.__name__.replace("Request", "Result"),
        __base__=request.result,
        __doc__=f"The `result` of a job whose `kind` is `{kind}`.",
        __cls_kwargs__={"json_schema_extra": {"x-kind": kind}},
    )


def _complete(spec: Any) -> Any:
    schemas = spec["components"]["schemas"]
    models: list[type[BaseModel]] = [Problem, *public_request_models().values()]
    puzzle_models = {name: each.model for name, each in puzzle_types().items()}
    results = [_result_model(kind) for kind in request_models()]
    models += [*puzzle_models.values(), *results]
    _, definitions = models_json_schema(
        [(model, "validation") for model in models], ref_template=_REFERENCE
    )
    schemas |= definitions["$defs"]
    schemas["JobRequest"] = _one_of(schemas, "kind", dict(public_request_models()))
    schemas["Puzzle"] = _one_of(schemas, "type", puzzle_models)
    for job in ("Job", "JobPage.Job"):
        typed = [_schema(model.__name__)["schema"] for model in results]
        schemas[job]["properties"]["result"]["anyOf"] = [*typed, {"type": "null"}]
    for model in puzzle_models.values():
        schemas[model.__name__]["properties"] |= {
            "id": {"type": "string"},
            "origin": {"type": "object", "description": "The job, request and list revisions."},
        }
    for path, operations in spec["paths"].items():
        for operation in operations.values():
            refusal = {"description": "A refusal", "content": {MEDIA_TYPE: _schema("Problem")}}
            operation["responses"]["default"] = refusal
            if path.startswith("/v1"):
                operation["security"] = [{"key": []}, {}]
            for parameter in operation.get("parameters", ()):
                if (parameter["in"], parameter["name"]) == ("path", "format"):
                    parameter["schema"]["enum"] = list(all_formats())
            if condition := operation.pop("x-conditional", None):
                operation["parameters"].append(condition)
            if "202" in operation["responses"]:
                operation["parameters"].append(idempotency.PARAMETER)
    spec["tags"] = list({tag["name"]: tag for tag in spec["tags"]}.values())
    _spell_pairs_as_arrays(schemas)
    return _with_one_name_for_each_model(spec)


def _with_one_name_for_each_model(spec: Any) -> Any:
    """APIFlask names a nested model anew inside each that holds it, as in `JobPage.Job`."""
    spec = json.loads(re.sub(r'(?<="#/components/schemas/)\w+\.', "", json.dumps(spec)))
    merged: dict[str, Any] = {}
    for name, schema in spec["components"]["schemas"].items():
        if merged.setdefault(name.rpartition(".")[2], schema) != schema:
            raise ValueError(f"Two different models have the name of {name}")
    spec["components"]["schemas"] = dict(sorted(merged.items()))
    return spec


def _spell_pairs_as_arrays(schema: Any) -> None:
    """It means the same, and many tools that read OpenAPI stumble over `prefixItems`."""
    if isinstance(schema, dict):
        members = schema.get("prefixItems")
        if members and all(each == members[0] for each in members):
            schema["items"] = schema.pop("prefixItems")[0]
    if isinstance(schema, dict | list):
        for each in schema.values() if isinstance(schema, dict) else schema:
            _spell_pairs_as_arrays(each)


def _schema(name: str) -> dict[str, Any]:
    return dict(json_of(name)["application/json"])


def _one_of(
    schemas: dict[str, Any], tag: str, models: dict[str, type[BaseModel]]
) -> dict[str, Any]:
    mapping = {name: _REFERENCE.format(model=model.__name__) for name, model in models.items()}
    for model in models.values():
        schemas[model.__name__].setdefault("required", []).append(tag)
    return {
        "oneOf": [{"$ref": reference} for reference in mapping.values()],
        "discriminator": {"propertyName": tag, "mapping": mapping},
    }
