"""The Flask application."""

from apiflask import APIFlask
from flask import Response

from gridwright import __version__
from gridwright.api import (
    boards,
    books,
    catalogue,
    drafts,
    editions,
    grids,
    health,
    imports,
    jobs,
    manuscripts,
    me,
    metrics,
    previews,
    puzzles,
    reviews,
    saving,
    series,
    subjects,
    wordlists,
    words,
)
from gridwright.api.access import hold_to_quota
from gridwright.api.capacity import guard_capacity
from gridwright.api.openapi import add_documentation
from gridwright.api.problems import answer_errors_with_problems
from gridwright.api.rate_limit import RateLimit
from gridwright.api.request_log import log_requests
from gridwright.api.strict_json import StrictJson
from gridwright.jobs.service import Service


def create_app(service: Service, *, acting_as: str | None = None) -> APIFlask:
    """With `acting_as`, for use inside one process: every request is that owner's, unchecked."""
    app = APIFlask(
        __name__,
        title="Gridwright",
        version=__version__,
        docs_path=None,
    )
    app.json = StrictJson(app)
    app.config["MAX_CONTENT_LENGTH"] = service.settings.max_body_bytes
    app.config["ACTING_AS"] = acting_as
    app.extensions["service"] = service
    app.extensions["rate_limit"] = RateLimit(service.settings)
    log_requests(app)
    app.after_request(_forbid_sniffing)
    guard_capacity(app, service.settings)
    app.before_request(hold_to_quota)
    answer_errors_with_problems(app)
    for resource in (
        jobs,
        puzzles,
        books,
        editions,
        wordlists,
        words,
        imports,
        grids,
        saving,
        boards,
        catalogue,
        previews,
        reviews,
        series,
        subjects,
        manuscripts,
        drafts,
        me,
    ):
        app.register_blueprint(resource.blueprint, url_prefix="/v1")
    app.register_blueprint(health.blueprint)
    app.register_blueprint(metrics.blueprint)
    add_documentation(app)
    return app


def _forbid_sniffing(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
