"""`gridwright jobs`."""

from datetime import datetime
from typing import Annotated

import typer

from gridwright.cli.client import Json, connect, route
from gridwright.cli.declaring import client_command
from gridwright.cli.delivery import Cover, PuzzleDelivery, type_made_by
from gridwright.cli.exporting import book_delivery
from gridwright.cli.flags import AsJson, argument, flag
from gridwright.cli.reporting import show, show_json, show_table
from gridwright.cli.summaries import sentences_about
from gridwright.engine.errors import InvalidInput

commands = typer.Typer(help="List, show, cancel and retry jobs.", no_args_is_help=True)

JobId = Annotated[str, argument("ID", "A job's id.")]


@commands.command("list")
@client_command
def list_jobs(
    kind: Annotated[str | None, flag("Such as fill or book.")] = None,
    state: Annotated[str | None, flag("queued, running, succeeded, failed or cancelled.")] = None,
    parent: Annotated[str | None, flag("List this job's children.", metavar="ID")] = None,
    series: Annotated[str | None, flag("List the jobs of this series.", metavar="NAME")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many at most.")] = 20,
    as_json: AsJson = False,
) -> None:
    """List jobs, newest first."""
    with connect() as api:
        page = api.collect("/jobs", limit, kind=kind, state=state, parent=parent, series=series)
    if as_json:
        show_json(page)
        return
    show_table(
        ["ID", "KIND", "STATE", "CREATED", "TITLE"],
        [
            [job["id"], job["kind"], _state(job), _created(job), job["request"].get("title") or ""]
            for job in page["items"]
        ],
    )


@commands.command("show")
@client_command
def show_job(job_id: JobId, as_json: AsJson = False) -> None:
    """Show a job, with what it made or why it failed."""
    with connect() as api:
        _describe(api.get(route("jobs", job_id)), as_json)


@commands.command()
@client_command
def cancel(job_id: JobId, as_json: AsJson = False) -> None:
    """Stop a job and its children."""
    with connect() as api:
        _describe(api.call("POST", route("jobs", job_id, "cancel")), as_json)


@commands.command()
@client_command
def retry(job_id: JobId, *, delivery: PuzzleDelivery, cover: Cover = None) -> None:
    """Run a job again, on the lists as they are now.

    It has the same request and seed. A book keeps the puzzles that were finished.
    """
    path = route("jobs", job_id, "retry")
    with connect() as api:
        kind = api.get(route("jobs", job_id))["kind"]
        if kind == "book":
            book_delivery(delivery, cover).deliver_job(api, api.run_from(path))
        elif cover or (kind == "import" and (delivery.output or delivery.solution)):
            raise InvalidInput("invalid_combination", f"A job of the kind {kind} has no such file.")
        elif kind == "import":
            _describe(api.run_from(path), delivery.as_json)
        else:
            delivery.check(api, type_made_by(api, "fill" if kind == "enumerate" else kind))
            delivery.deliver_job(api, api.run_from(path))


def _describe(job: Json, as_json: bool) -> None:
    if as_json:
        show_json({"job": job})
        return
    show(f"Job {job['id']} ({job['kind']}, {_created(job)}): {_state(job)}")
    for pin in job["wordlists"]:
        show(f"Word list {pin['name']}, revision {pin['revision']}.")
    if job["error"]:
        show(job["error"]["message"])
    # A child's result may be a part that only its parent can read.
    if job["result"] and job["kind"] != "enumerate_part":
        show("\n".join(sentences_about(job)))


def _state(job: Json) -> str:
    done, total = job["progress"]["done"], job["progress"]["total"]
    if job["error"]:
        return f"failed ({job['error']['code']})"
    return (
        f"running ({done:,} of {total:,})"
        if job["state"] == "running" and total
        else str(job["state"])
    )


def _created(job: Json) -> str:
    return f"{datetime.fromisoformat(job['created_at']).astimezone():%Y-%m-%d %H:%M}"
