"""What a release has stored opens whole: in place, from a backup, and on either database."""

import gzip
import json

import httpx
import pytest
from sqlalchemy import update

from gridwright.api.app import create_app
from gridwright.engine.crossword.fill import count_fills
from gridwright.engine.crossword.grid import parse_grid
from gridwright.engine.errors import GridwrightError
from gridwright.engine.words.builtin import BuiltinList
from gridwright.jobs.service import Service
from gridwright.settings import Settings
from gridwright.store import backups
from gridwright.store.backups import restore_backup, write_backup
from gridwright.store.clock import now
from gridwright.store.database import Database
from gridwright.store.jobs import find_job
from gridwright.store.models import JobRow
from gridwright.store.schema import migrate, schema_version
from tests.client import UNFINISHED, Client, refusal, run_by_hand
from tests.processes import Installation, migrated_home
from tests.results import check_result
from tests.store.releases.record import FOLDER, a_few_entries, answer_to

RELEASES = sorted(file.name.removesuffix(".db.gz") for file in FOLDER.glob("*.db.gz"))


@pytest.fixture(params=RELEASES)
def release(request, tmp_path):
    """A copy of the release's database, and the record of what it holds."""
    file = tmp_path / "old 100%?.db"
    file.write_bytes(gzip.decompress((FOLDER / f"{request.param}.db.gz").read_bytes()))
    return file, json.loads(gzip.decompress((FOLDER / f"{request.param}.json.gz").read_bytes()))


def as_far_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def check_whole(settings, record, *, and_works=True):
    service = Service(settings)
    migrate(service.database)
    transport = httpx.WSGITransport(create_app(service))
    api = Client(key=record["key"], transport=transport)
    for path, answer in record["answers"].items():
        assert as_far_as(answer, answer_to(api, path)) == answer, path
    for job in api.json("/v1/jobs")["items"]:
        check_result(job)
    refusal(Client(key=record["revoked_key"], transport=transport).get("/v1/jobs"), 401)
    for puzzle in api.json("/v1/puzzles")["items"]:
        assert b"<svg" in api.get(f"/v1/puzzles/{puzzle['id']}.svg?view=solution").content
    assert [each["title"] for each in api.json("/v1/puzzles", q="KARE <")["items"]] == [
        "Kare <1>"
    ] * 2
    assert len(api.json("/v1/puzzles", q="kedi")["items"]) == 1
    if and_works:
        check_unfinished_jobs(service, api)
        check_new_jobs(service, api)
    service.database.engine.dispose()


def check_new_jobs(service, api):
    book = api.json("/v1/books")["items"][-1]["id"]
    api.create_list("later")
    for job in (
        api.post(f"/v1/books/{book}/rebind", json={"replace": [{"number": 1}]}).json(),
        api.submit(kind="fill", grid=["..."] * 3, wordlists=["mine", "starter"]),
    ):
        assert run_by_hand(service, api, job)["state"] == "succeeded"


def check_unfinished_jobs(service, api):
    unfinished = [job for job in api.json("/v1/jobs")["items"] if job["state"] in UNFINISHED]
    assert unfinished
    with service.database.write() as session:  # Time limits run on while a record lies here.
        under_way = JobRow.started_at.is_not(None) & JobRow.finished_at.is_(None)
        session.connection().execute(update(JobRow).where(under_way).values(started_at=now()))
    for job in reversed(unfinished):
        children = api.json("/v1/jobs", parent=job["id"], state="succeeded")["items"]
        job = run_by_hand(service, api, job)
        assert job["state"] == "succeeded", job["error"]
        check_result(job)
        if children and job["kind"] == "book":
            kept = {puzzle for child in children for puzzle in child["result"]["puzzles"]}
            assert kept < set(api.json(f"/v1/books/{job['result']['book']}")["puzzles"])
        elif children:
            assert job["result"]["count"] == count_anew(service, job)


def count_anew(service, job):
    with service.database.read() as session:
        layers = service.lists.layers(find_job(session, "publisher", job["id"]).pins)
    return count_fills(parse_grid(job["request"]["grid"], layers.alphabet), layers.index).count


def test_the_current_schema_has_its_database(database):
    with database.snapshot() as connection:
        assert schema_version(connection) in RELEASES


def test_it_opens_in_place(release, tmp_path):
    file, record = release
    file.rename(tmp_path / "gridwright.db")
    check_whole(Settings(home=tmp_path, database_url=None, broker_url=None), record)


def test_it_moves_to_either_database_and_back(release, database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(BuiltinList, "entries", a_few_entries)
    backup, record = release
    is_sqlite = database_url.startswith("sqlite")  # There, the test above has run the jobs.
    for url, works in ((database_url, not is_sqlite), (f"sqlite:///{tmp_path}/back.db", False)):
        settings = Settings(database_url=url, broker_url=None)
        migrate(database := Database(settings))
        restore_backup(database, backup)
        backup.unlink()
        write_backup(database, backup)
        database.engine.dispose()
        check_whole(settings, record, and_works=works)


@pytest.mark.parametrize("release", RELEASES[:1], indirect=True)
def test_the_commands_move_it_with_the_whole_built_in_lists(release, database_url, tmp_path):
    file, record = release
    with Installation(tmp_path / "there", database_url=database_url) as there:
        assert there.command("restore", file).returncode == 0
        assert "already holds" in there.command("restore", file).stderr
        assert " book" in there.command("backup", tmp_path / "again").stderr
    settings = Settings(home=migrated_home(tmp_path / "back"), database_url=None, broker_url=None)
    restore_backup(Database(settings), tmp_path / "again")
    check_whole(settings, record, and_works=False)


@pytest.mark.parametrize(
    "spoil", [lambda _: b"", lambda _: b"cat;50\n" * 999, lambda whole: whole[: len(whole) // 2]]
)
@pytest.mark.parametrize("release", RELEASES[:1], indirect=True)
def test_what_is_not_a_whole_backup_is_refused(release, database, spoil):
    file, _ = release
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(GridwrightError, match="not a Gridwright backup"):
        restore_backup(database, file)


@pytest.mark.parametrize("release", RELEASES[:1], indirect=True)
def test_a_backup_or_restore_that_fails_leaves_nothing(release, database, tmp_path, monkeypatch):
    def fail(*_, **__):
        raise OSError("No space left on device")

    file, _ = release
    with monkeypatch.context() as patch:
        patch.setattr(backups, "install_builtin_lists", fail)
        with pytest.raises(OSError, match="space"):
            restore_backup(database, file)
    assert " book" in restore_backup(database, file)
    with pytest.raises(GridwrightError, match="exists"):
        write_backup(database, file)
    (folder := tmp_path / "backups").mkdir()
    monkeypatch.setattr(backups, "_contents", fail)
    with pytest.raises(OSError, match="space"):
        write_backup(database, folder / "today")
    assert list(folder.iterdir()) == []
