"""Turning pydantic's findings into one sentence for each wrong field."""

from collections.abc import Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gridwright.engine.errors import InvalidInput
from gridwright.engine.options import LIST_NAME_PATTERN

Model = TypeVar("Model", bound=BaseModel)

_FAULTS_NAMED = 5
_NAME_SHOWN = 60
"""In characters."""
_PLAINER = {
    "Extra inputs are not permitted": "unknown field; see /docs for the known ones",
    f"String should match pattern '{LIST_NAME_PATTERN}'": (
        "a name has letters, digits, '_', '-' and '.', and starts with neither of the last two"
    ),
    r"String should match pattern '^[^\x00-\x1f\x7f]*$'": (
        "should be one line, without control characters"
    ),
}


def validate(model: type[Model], fields: Any) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        faults: dict[str, list[str]] = {}
        found = error.errors(include_url=False, include_context=False, include_input=False)
        for fault in _without_other_forms(found)[:_FAULTS_NAMED]:
            faults.setdefault(_path_of(fault), []).append(_message(model, fault))
        raise invalid_fields(faults) from None


def _message(model: type[BaseModel], fault: ErrorDetails) -> str:
    if fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1:
        name = str(fault["loc"][0])[:_NAME_SHOWN]
        if near := get_close_matches(name, model.model_fields, n=1, cutoff=0.75):
            return f"unknown field; the nearest known one is `{near[0]}`"
    return fault["msg"]


def _without_other_forms(faults: list[ErrorDetails]) -> list[ErrorDetails]:
    """A `size` of 2 is too small, and it is no help to hear that it is not a pair either."""
    placed = [(_field_of(_path_of(fault)), fault) for fault in faults]
    explained = {field for field, fault in placed if not _is_of_type(fault)}
    explained |= {field.rpartition(".")[0] for field in explained}
    return [fault for field, fault in placed if not (_is_of_type(fault) and field in explained)]


def _is_of_type(fault: ErrorDetails) -> bool:
    return fault["type"].endswith("_type")


def _path_of(fault: ErrorDetails) -> str:
    return ".".join(map(str, fault["loc"]))


def invalid_fields(faults: Mapping[str, list[str]]) -> InvalidInput:
    """`faults` holds pydantic's messages by the path of their field."""
    every = ((path, message) for path, messages in faults.items() for message in messages)
    named = [
        {"field": _field_of(path), "message": _plain(message)}
        for path, message in islice(every, _FAULTS_NAMED)
    ]
    sentences = (f"{fault['field'] or 'request'}: {fault['message']}." for fault in named)
    return InvalidInput("invalid_request", " ".join(sentences), errors=named)


def _field_of(path: str) -> str:
    # Pydantic adds a step, such as `list[str]`, for each member of a union that it tried.
    steps = [step for step in path.split(".") if "[" not in step and "]" not in step]
    noise = ("_schema", "str", "int", "constrained-str", "constrained-int")
    return ".".join(step[:_NAME_SHOWN] for step in steps if step not in noise)


def _plain(message: str) -> str:
    return _PLAINER.get(message, message.removeprefix("Value error, ").rstrip("."))
