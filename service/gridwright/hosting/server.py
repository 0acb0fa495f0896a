"""`gridwright serve`: one process with the workers inside it, or several beside a broker."""

import logging
import os
import signal
import sys
from typing import Any

from flask import Flask

from gridwright.api.access import CREATE_A_KEY, is_loopback, keys_required
from gridwright.api.app import create_app
from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.hosting.logs import start_logging
from gridwright.hosting.waitress_server import create_server
from gridwright.jobs import workers
from gridwright.jobs.service import Service
from gridwright.jobs.sweeper import start_sweeper
from gridwright.loading import loading
from gridwright.settings import Settings
from gridwright.store.schema import migrate
from gridwright.studio.pages import add_studio

logger = logging.getLogger(__name__)


def run_server(host: str, port: int) -> None:
    settings = Settings()
    service = Service(settings)
    start_logging(settings)
    with loading():
        migrate(service.database)
    _check_exposure(service, host)
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    if settings.embedded or sys.platform == "win32":  # gunicorn needs fork.
        _serve_in_this_process(service, address)
    else:
        from gridwright.hosting.gunicorn_server import run_processes

        service.database.engine.dispose()
        logger.info("Serving http://%s", address)
        run_processes(lambda: _application(Service(settings)), address, settings.server_processes)


def _check_exposure(service: Service, host: str) -> None:
    if keys_required(service):
        return
    risk = "Without keys, anyone who reaches {} could use and erase your data"
    remedy = f"{CREATE_A_KEY}, or set GRIDWRIGHT_REQUIRE_KEY=1."
    if not is_loopback(host):
        message = f"{risk.format(host)}, so only loopback is served. {remedy}"
        raise InvalidInput("key_needed", message)
    if not service.settings.embedded:
        logger.warning("%s. %s", risk.format("this server through a proxy"), remedy)


def _application(service: Service) -> Flask:
    with loading():
        app = create_app(service)
        add_studio(app)
    start_sweeper(service)
    return app


def _serve_in_this_process(service: Service, address: str) -> None:
    try:
        server = create_server(_application(service), listen=address)
    except (OSError, ValueError) as error:
        message = f"Cannot listen on {address}: {error}. Choose another --host or --port."
        raise GridwrightError("cannot_listen", message) from None
    if service.settings.embedded:
        workers.start_embedded_workers(service)
        workers.warm_up_in_background(service)

    def stop(*_: Any) -> None:
        workers.stop_embedded_workers(service)
        logging.shutdown()
        # All jobs are handed back. A normal exit would wait for any thread that is still compiling.
        os._exit(0)

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    logger.info("Serving http://%s, with its data in %s", address, service.database.engine.url)
    server.run()
