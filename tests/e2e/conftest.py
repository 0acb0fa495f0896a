import pytest

from tests.processes import Installation, MissingProgram, Redis


@pytest.fixture
def redis(tmp_path):
    try:
        server = Redis(tmp_path)
    except MissingProgram as missing:
        pytest.skip(str(missing))
    yield server
    server.kill()


@pytest.fixture
def embedded(tmp_path):
    with Installation(tmp_path, lease_seconds=2) as installation:
        yield installation


@pytest.fixture
def production(tmp_path, redis, postgres):
    urls = {"database_url": postgres.migrated_database(), "broker_url": redis.url}
    with Installation(tmp_path, lease_seconds=2, server_processes=1, **urls) as installation:
        yield installation
