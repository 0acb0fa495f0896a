"""Every refusal as `application/problem+json` (RFC 9457)."""

import logging
from http import HTTPStatus
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Response, current_app, request
from pydantic import BaseModel, ConfigDict
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException, InternalServerError, MethodNotAllowed

from gridwright.engine.errors import GridwrightError
from gridwright.jobs.validation import invalid_fields
from gridwright.settings import full_message
from gridwright.store.database import DISK_FULL, is_disk_full, is_passing_fault
from gridwright.store.errors import Conflict, Forbidden, NotFound, Stale, TooMany

MEDIA_TYPE = "application/problem+json"

logger = logging.getLogger(__name__)


class Problem(BaseModel):
    """Further members, such as `field`, `row` and `col`, say where the cause lies."""

    model_config = ConfigDict(extra="allow")

    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str


class Unauthorized(GridwrightError):
    pass


class TooLarge(GridwrightError):
    pass


_STATUS = {
    Unauthorized: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    Stale: 412,
    TooLarge: 413,
    TooMany: 429,
}


def answer_errors_with_problems(app: APIFlask) -> None:
    app.register_error_handler(GridwrightError, refusal)
    app.register_error_handler(HTTPError, _invalid_fields)
    app.register_error_handler(HTTPException, _http_error)
    for error in (exc.DBAPIError, exc.TimeoutError, OSError):
        app.register_error_handler(error, _storage_failed)


def problem(status: int, code: str, detail: str, details: dict[str, Any] | None = None) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, code=code, detail=detail)
    members = body.model_dump()
    members |= {name: value for name, value in (details or {}).items() if name not in members}
    return Response(current_app.json.dumps(members) + "\n", status, content_type=MEDIA_TYPE)


def refusal(error: GridwrightError) -> Response:
    status = _STATUS.get(type(error), 422)
    response = problem(status, error.code, full_message(error), error.details)
    if isinstance(error, Unauthorized):
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, TooMany):
        response.headers["Retry-After"] = str(error.details["retry_after"])
    return response


def _invalid_fields(error: HTTPError) -> Response:
    by_location: dict[str, dict[str, list[str]]] = error.detail
    (faults,) = by_location.values()
    return refusal(invalid_fields(faults))


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 413:
        message = f"The body is over the limit of {request.max_content_length:,} bytes."
        return refusal(TooLarge("limit_exceeded", message, limit="max_body_bytes"))
    code, detail = {
        400: ("malformed_request", _cause_of(error)),
        404: ("not_found", "There is no such route. /docs lists them."),
        405: ("method_not_allowed", f"This route does not take {request.method}."),
        500: ("internal_error", "Gridwright met a fault of its own. The server's log has it."),
    }.get(status, (error.name.lower().replace(" ", "_"), _cause_of(error)))
    response = problem(status, code, detail)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _cause_of(error: HTTPException) -> str:
    return error.description or error.name


def _storage_failed(error: Exception) -> Response:
    if is_disk_full(error):
        logger.error("The disk is full: %s", error)
        return problem(507, "disk_full", DISK_FULL)
    if not (is_passing_fault(error) or isinstance(error, exc.TimeoutError)):
        logger.error("A file or the database could not be used", exc_info=error)
        return _http_error(InternalServerError())
    logger.error("The database failed: %s", error)
    response = problem(503, "database_unavailable", "The database does not answer. Try again.")
    response.headers["Retry-After"] = "2"
    return response
