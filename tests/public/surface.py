"""What is public, as lines that a later release must still have. Run as a module, it records it."""

import dataclasses
import importlib
import inspect
import json
import pkgutil
import sys
import tempfile
from pathlib import Path

import typer
from pydantic import BaseModel

from gridwright import engine
from gridwright.api.app import create_app
from gridwright.cli.main import app as command_line
from gridwright.jobs.service import Service
from gridwright.settings import Settings

DOCUMENT = Path(__file__).parents[2] / "docs" / "openapi.json"
NAMES = Path(__file__).with_name("names.txt")


def current_document():
    with tempfile.TemporaryDirectory() as home:
        service = Service(Settings(home=home, database_url=None, broker_url=None))
        return create_app(service, acting_as="local").test_client().get("/openapi.json").json


def promises_of(document):
    """Each route, parameter, media type, field and choice, by its place, not its model."""
    promises = set()

    def visit(schema, place, within=()):
        if reference := schema.get("$ref"):
            if reference not in within:
                target = document["components"]["schemas"][reference.rpartition("/")[2]]
                visit(target, place, (*within, reference))
            return
        if kind := schema.get("x-kind"):  # Or one kind's field would pass for another's.
            promises.add(f"{place}: object")
            place += f"({kind})"
        for tag, reference in schema.get("discriminator", {}).get("mapping", {}).items():
            visit({"$ref": reference}, f"{place}({tag})", within)
        for branch in [*schema.get("anyOf", ()), *schema.get("allOf", ())]:
            visit(branch, place, within)
        for branch in () if "discriminator" in schema else schema.get("oneOf", ()):
            visit(branch, place, within)
        promises.add(f"{place}: {schema['type']}" if "type" in schema else place)
        promises.update(f"{place} = {choice}" for choice in schema.get("enum", ()))
        for name, field in schema.get("properties", {}).items():
            visit(field, f"{place}.{name}", within)
        for member in (schema.get("items"), schema.get("additionalProperties")):
            if isinstance(member, dict):
                visit(member, f"{place}[]", within)

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            for parameter in operation.get("parameters", ()):
                visit(parameter.get("schema", {}), f"{route} {parameter['in']} {parameter['name']}")
            bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for role, body in bodies.items():
                promises.add(f"{route} {role}" if body else route)
                for media_type, content in body.get("content", {}).items():
                    visit(content.get("schema", {}), f"{route} {role} {media_type} ")
    return promises


def current_names():
    settings = [f"GRIDWRIGHT_{name.upper()}" for name in Settings.model_fields]
    commands = _of_command(typer.main.get_command(command_line), "gridwright")
    return {*settings, *commands, *_of_engine()}


def _of_command(command, name):
    yield name
    for parameter in command.params:
        flags = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"{name} {flag}" for flag in flags if flag.startswith("-"))
    for word, child in getattr(command, "commands", {}).items():
        yield from _of_command(child, f"{name} {word}")


def public_modules():
    found = pkgutil.walk_packages(engine.__path__, "gridwright.engine.")
    modules = (importlib.import_module(each.name) for each in found)
    return [module for module in modules if hasattr(module, "__all__")]


def _of_engine():
    for module in public_modules():
        for name in module.__all__:
            yield from _of_member(getattr(module, name), f"{module.__name__}.{name}")


def _of_member(member, name):
    yield name
    if inspect.isfunction(member):
        yield from _of_function(member, name)
    elif inspect.isclass(member):
        if issubclass(member, BaseModel):
            fields = member.model_fields
        elif dataclasses.is_dataclass(member):
            fields = [field.name for field in dataclasses.fields(member)]
        else:
            fields = getattr(member, "_fields", ())
            if inspect.isfunction(member.__init__):
                yield from _of_function(member.__init__, name)
        own = [base for base in member.__mro__ if base.__module__.startswith("gridwright")]
        methods = [each for base in own for each in vars(base) if each not in vars(BaseModel)]
        yield from (f"{name}.{each}" for each in [*fields, *methods] if not each.startswith("_"))


def _of_function(function, name):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name != "self":
            position = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
            yield f"{name}({parameter.name}{position})"


def losses():
    promised = promises_of(json.loads(DOCUMENT.read_text())) | {*NAMES.read_text().splitlines()}
    return sorted(promised - promises_of(current_document()) - current_names())


def main():
    if DOCUMENT.exists() and (lost := losses()):
        sys.exit("These are public, and must stay:\n" + "\n".join(lost))
    DOCUMENT.write_text(json.dumps(current_document(), indent=1, sort_keys=True) + "\n")
    NAMES.write_text("".join(f"{name}\n" for name in sorted(current_names())))


if __name__ == "__main__":
    main()
