"""Holds a job's result to the type that OpenAPI gives for its kind."""

import json

from gridwright.jobs.registry import request_models


def check_result(job):
    """A new field has to be declared in the `result` of the kind's maker or request."""
    if job["result"] is not None:
        model = request_models()[job["kind"]].result
        model.model_validate_json(json.dumps(job["result"]), strict=True, extra="forbid")
