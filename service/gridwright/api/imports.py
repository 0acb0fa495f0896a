"""Uploading a file into a word list."""

from typing import Any

from apiflask import APIBlueprint

from gridwright.api.common import owner, service
from gridwright.api.idempotency import idempotency
from gridwright.api.jobs import CREATED_JOB, Job, WaitQuery, accepted_job
from gridwright.api.uploads import FILE_BODY, uploaded_file
from gridwright.engine.words.reading import ReadOptions
from gridwright.jobs.kinds.import_ import ImportMode, ImportRequest
from gridwright.jobs.submission import submit
from gridwright.store.models import JobRow, UploadRow, new_id
from gridwright.store.wordlists import find_own_list

blueprint = APIBlueprint("imports", __name__, tag="Imports")


class ImportQuery(WaitQuery, ReadOptions):
    mode: ImportMode = "merge"
    """`merge` adds to what the list holds; `replace` leaves only what the file holds."""
    dry_run: bool = False
    """Report how the file is read and what would change, and store nothing."""


@blueprint.post("/wordlists/<name>/imports")
@blueprint.input(ImportQuery, location="query", arg_name="query")
@blueprint.output(Job, description="The job has ended")
@blueprint.doc(responses=CREATED_JOB, extensions={"requestBody": FILE_BODY})
def import_file(name: str, query: ImportQuery) -> Any:
    """Import a file

    Its format is recognised from its content. The other parameters override each guess.
    """
    with service().database.read() as session:
        find_own_list(session, owner(), name)
    options = query.model_dump(include=set(ReadOptions.model_fields), exclude_unset=True)
    job_request = ImportRequest(
        wordlist=name,
        upload=new_id(),
        mode=query.mode,
        dry_run=query.dry_run,
        options=ReadOptions(**options),
    )
    return accepted_job(_submit_with_upload(job_request), query.wait)


def _submit_with_upload(job_request: ImportRequest) -> JobRow:
    with uploaded_file("max_upload_bytes", "Split the file.") as content:
        upload = UploadRow(id=job_request.upload, owner=owner(), content=content)
        once = idempotency(content)
        return submit(service(), owner(), job_request, upload=upload, idempotency=once)
