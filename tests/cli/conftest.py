import pytest

from tests.cli.running import Shell
from tests.processes import Installation


@pytest.fixture(scope="package")
def served(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("served")) as installation:
        installation.key = installation.new_key("setter")
        installation.serve()
        yield installation


@pytest.fixture
def api(served):
    return served.client(served.key)


@pytest.fixture
def remote(served, tmp_path):
    """Commands that use a running service. They start much faster than the others."""
    settings = {
        "GRIDWRIGHT_URL": served.url,
        "GRIDWRIGHT_KEY": served.key,
        "GRIDWRIGHT_HOME": str(tmp_path / "unused"),
        "NO_PROXY": "127.0.0.1",
    }
    with Shell(tmp_path, served.environment | settings) as shell:
        yield shell
    assert not (tmp_path / "unused").exists()


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path, lease_seconds=2, concurrency=2) as installation:
        yield installation


@pytest.fixture
def local(installation):
    """Commands that work by themselves, on a data folder of their own."""
    with Shell(installation.folder, installation.environment) as shell:
        yield shell
