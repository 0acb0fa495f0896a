import time

import httpx
import pytest
from sqlalchemy import text

from gridwright.api.app import create_app
from gridwright.jobs.service import Service
from gridwright.settings import Settings
from tests.client import Client, refusal


def stall(session):
    session.execute(text("SET LOCAL idle_in_transaction_session_timeout = 10"))
    time.sleep(0.3)


def blunder(session):
    session.execute(text("SELECT 1 / 0"))


@pytest.mark.parametrize(
    ("fault", "status", "code"),
    [(stall, 503, "database_unavailable"), (blunder, 500, "internal_error")],
)
def test_a_client_is_told_to_try_again_only_where_that_may_help(postgres, fault, status, code):
    service = Service(Settings(database_url=postgres.migrated_database(), broker_url=None))
    app = create_app(service)

    @app.get("/faulty")
    def faulty():
        with service.database.write() as session:
            fault(session)

    api = Client(transport=httpx.WSGITransport(app))
    refusal(api.get("/faulty"), status, code)
    assert api.json("/v1/jobs")["items"] == []
    service.database.engine.dispose()
