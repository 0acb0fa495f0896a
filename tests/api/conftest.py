import secrets

import httpx
import pytest

from gridwright.api.app import create_app
from gridwright.jobs.service import Service
from gridwright.jobs.workers import start_embedded_workers, stop_embedded_workers
from gridwright.settings import Settings
from gridwright.store.keys import create_key
from tests.client import Client
from tests.processes import migrated_home
from tests.results import check_result


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    """An embedded service with its workers. Tests share it, each as an owner of its own."""
    home = migrated_home(tmp_path_factory.mktemp("home"))
    service = Service(Settings(home=home, database_url=None, broker_url=None, concurrency=2))
    start_embedded_workers(service)
    yield service
    stop_embedded_workers(service)


@pytest.fixture(scope="package")
def new_owner(service):
    app = create_app(service)

    def client():
        with service.database.write() as session:
            key = create_key(session, secrets.token_hex(4))
        return Client(key=key, transport=httpx.WSGITransport(app))

    return client


@pytest.fixture
def api(new_owner):
    client = new_owner()
    yield client
    jobs = client.json("/v1/jobs", limit=1000)["items"]
    for job in jobs:
        client.post(f"/v1/jobs/{job['id']}/cancel")
    for job in jobs:
        check_result(job)


@pytest.fixture
def idle_service(tmp_path):
    """Makes a keyless service with these settings and no workers. Returns it and a client."""

    def make(**settings):
        home = migrated_home(tmp_path)
        service = Service(Settings(home=home, database_url=None, broker_url=None, **settings))
        return service, Client(transport=httpx.WSGITransport(create_app(service)))

    return make
