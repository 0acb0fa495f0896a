"""Adds a small database of the current schema to this folder, with the API's answers about it.

    python -m tests.store.releases.record

Run it once for each release that changes the schema or a puzzle's version. Never replace a file.
`0001` and `0001-busy` are of one release. The second has unfinished jobs of every kind.
"""

import functools
import gzip
import hashlib
import json
import tempfile
from pathlib import Path
from unittest import mock

import httpx

from gridwright.api.app import create_app
from gridwright.engine.words.builtin import BuiltinList
from gridwright.jobs.service import Service
from gridwright.settings import Settings
from gridwright.store.backups import write_backup
from gridwright.store.keys import create_key, revoke_key
from gridwright.store.schema import migrate, schema_version
from tests.client import Client
from tests.store.releases import contents

FOLDER = Path(__file__).parent


def answer_to(api, path):
    response = api.get(path)
    assert response.is_success, (path, response.text)
    if path.endswith((".pdf", ".zip")):
        return hashlib.sha256(response.content).hexdigest()
    return response.json()


def paths_of_everything(api):
    yield from ("/v1/drafts", "/v1/drafts/a/versions", "/v1/series", "/v1/books?all_editions=true")
    for name in ("mine", "hayvan"):
        yield from (f"/v1/wordlists/{name}", f"/v1/wordlists/{name}/words")
    for collection in ("jobs", "puzzles", "books"):
        yield f"/v1/{collection}"
        for each in api.json(f"/v1/{collection}")["items"]:
            path = f"/v1/{collection}/{each['id']}"
            yield path
            if collection == "books":
                yield from (f"{path}.pdf", f"{path}.zip", f"{path}/cover.pdf")


@functools.cache
def a_few_entries(builtin, all_entries=BuiltinList.entries):
    """This keeps the file small. Migrating puts the package's lists in their place."""
    entries = all_entries(builtin) if builtin.language == "en" else ()
    short = (each for each in entries if len(each.answer) <= 5 and each.score >= 50)
    return [each._replace(clues=(min(each.clues, key=len),), tags=()) for each in short]


def main():
    with tempfile.TemporaryDirectory() as home:
        service = Service(Settings(home=home, database_url=None, broker_url=None))
        with mock.patch.multiple(BuiltinList, entries=a_few_entries, digest=str):
            migrate(service.database)
        with service.database.write() as session:
            key, revoked = create_key(session, "publisher"), create_key(session, "publisher")
            revoke_key(session, revoked)
            version = schema_version(session.connection())
        api = Client(key=key, transport=httpx.WSGITransport(create_app(service)))
        contents.add_lists(service, api)
        contents.add_puzzles(service, api, contents.REQUESTS)
        contents.add_a_draft_and_an_edition(service, api)
        contents.add_unfinished_jobs(service, api, contents.REQUESTS)
        record = {"key": key, "revoked_key": revoked}
        record["answers"] = {path: answer_to(api, path) for path in paths_of_everything(api)}
        write_backup(service.database, backup := Path(home) / "backup")
        for suffix, content in (("db", backup.read_bytes()), ("json", json.dumps(record).encode())):
            with (FOLDER / f"{version}.{suffix}.gz").open("xb") as file:
                file.write(gzip.compress(content))


if __name__ == "__main__":
    main()
