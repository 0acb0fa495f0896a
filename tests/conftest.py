import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from gridwright.settings import Settings
from gridwright.store import builtin
from gridwright.store.database import Database
from gridwright.store.schema import migrate
from tests.processes import NEEDS_PRIVILEGE, MissingProgram, Postgres

SLOWEST_FOLDERS = ("studio", "e2e", "cli", "api", "catalogue", "public", "store")
FOLDERS_WITH_A_SERVICE = ("studio", "cli", "api", "catalogue")

# The tests start hundreds of commands, each of which would compile the package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# In each, OpenBLAS's idle threads would spin for a while.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Tests that share a service, or else a file, go to one process.

    The long ones go first, so that no process is left to finish one alone.
    """
    for item in items:
        folder = item.path.parent.name
        group = folder if folder in FOLDERS_WITH_A_SERVICE else f"{folder}/{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
    yield
    places = {name: place for place, name in enumerate(SLOWEST_FOLDERS)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


def pytest_collection_finish():
    """Or every full collection would go through all that the tests import."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With GRIDWRIGHT_TEST_NO_SKIP set, a missing program is a failure."""
    report = yield
    is_forbidden = os.environ.get("GRIDWRIGHT_TEST_NO_SKIP")
    if report.skipped and is_forbidden and NEEDS_PRIVILEGE not in report.longrepr[2]:
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed here: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    try:
        server = Postgres("-c", "fsync=off")
    except MissingProgram as missing:
        pytest.skip(str(missing))
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'test.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(database_url, monkeypatch):
    """A migrated database of each kind in turn. For speed, its built-in lists are empty."""
    monkeypatch.setattr(builtin.BuiltinList, "entries", lambda self: [])
    database = Database(Settings(database_url=database_url))
    migrate(database)
    yield database
    database.engine.dispose()
