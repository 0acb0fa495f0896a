"""Commands with no GRIDWRIGHT_URL, alone and beside a server on the same folder."""

import json
import shutil
import signal

import pytest

from gridwright.jobs.registry import parse_request
from gridwright.jobs.service import Service
from gridwright.jobs.submission import submit
from gridwright.settings import Settings
from gridwright.store.schema import migrate
from tests.cli.running import ended
from tests.client import wait_until
from tests.processes import free_port

MAZES = 'seed = 1\nsections = [{title = "Mazes", count = 6, puzzle = {kind = "maze"}}]'


@pytest.fixture
def bystander(installation):
    """A service on the command's folder that runs nothing."""
    service = Service(Settings(home=installation.environment["GRIDWRIGHT_HOME"]))
    migrate(service.database)
    yield service
    service.database.engine.dispose()


def test_a_book_needs_no_server_key_or_broker_and_runs_no_other_job(local, installation, bystander):
    local.write("gridwright_workers.py", "raise RuntimeError('imported from the working folder')")
    other = submit(bystander, "local", parse_request({"kind": "maze"}))
    settings = {
        "GRIDWRIGHT_BROKER_URL": f"redis://127.0.0.1:{free_port()}",
        "GRIDWRIGHT_REQUIRE_KEY": "1",
    }
    made = local.json("book", "-", "-o", "book.pdf", input=MAZES, settings=settings)
    assert len(made["book"]["puzzles"]) == 6
    assert (local.folder / "book.pdf").read_bytes().startswith(b"%PDF")
    assert installation.attempts({"id": other.id}) == ("queued", 0, 0)
    assert installation.query("SELECT DISTINCT owner FROM jobs") == [("local",)]


def test_only_the_first_run_says_that_it_compiles(local, tmp_path):
    settings = {"NUMBA_CACHE_DIR": str(tmp_path / "kernels")}
    first, second = (local.run("web", "--seed", 1, settings=settings) for _ in range(2))
    assert first.stderr.count("Compiling") == 1
    assert "Compiling" not in second.stderr
    assert first.stdout == second.stdout


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_cancels_a_book_whose_children_run_side_by_side(
    local, installation, bystander, number
):
    _, grid, _, words, *_ = local.endless_fill()
    rows = (local.folder / grid).read_text().split()
    puzzle = f"{{kind = 'fill', grid = {rows}, wordlists = ['{words}']}}"
    recipe = f"sections = [{{title = 'Endless', count = 5, puzzle = {puzzle}}}]"
    process = local.start("book", local.write("endless.toml", recipe), "-o", "book.pdf")
    at_work = "SELECT count(*) FROM jobs WHERE kind = 'fill' AND state = 'running'"
    wait_until(lambda: process.poll() is not None or installation.query(at_work) == [(2,)])
    process.send_signal(number)
    assert "cancelled" in ended(process, 130).stderr
    states = "SELECT state, count(*) FROM jobs WHERE kind != 'import' GROUP BY state"
    assert installation.query(states) == [("cancelled", 6)]
    assert not list(local.folder.glob("*.pdf")) + list(local.folder.glob(".gridwright*"))


def test_a_command_finishes_a_job_that_a_server_took_over_and_died_with(
    local, installation, bystander
):
    server, api = installation.serve(), installation.client()
    process = local.start(*local.endless_fill(), "--time-limit", 4, "--json")
    (job,) = wait_until(lambda: api.json("/v1/jobs", kind="fill", state="running")["items"])
    # A frozen process may hold the database's lock, so freeze it at a moment when it does not.
    with bystander.database.write() as session:
        session.connection()
        process.send_signal(signal.SIGSTOP)
    wait_until(lambda: installation.attempts(job) == ("running", 2, 1))
    server.kill()
    process.send_signal(signal.SIGCONT)
    assert json.loads(ended(process, 4).stdout)["error"]["details"]["job"] == job["id"]
    assert installation.attempts(job) == ("failed", 3, 2)


def test_commands_and_a_server_share_a_new_folder(local, installation):
    shutil.rmtree(installation.environment["GRIDWRIGHT_HOME"])
    recipe = local.write("mazes.toml", MAZES)
    commands = [local.start("book", recipe, "--json") for _ in range(2)]
    installation.serve()
    api = installation.client()
    assert api.puzzle(kind="maze")["type"] == "maze"
    books = [json.loads(ended(command).stdout)["book"] for command in commands]
    assert [api.json(f"/v1/books/{book['id']}") for book in books] == books
    assert installation.query("SELECT count(*) FROM puzzles") == [(13,)]


def test_a_data_folder_that_cannot_be_used_is_a_sentence(local):
    settings = {"GRIDWRIGHT_HOME": local.write("a-file", "")}
    assert "a-file" in local.refusal("words", "list", settings=settings, status=1)
