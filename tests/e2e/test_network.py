"""The service behind the documented proxy, and before a broker that speaks TLS."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from gridwright.jobs.service import Service
from gridwright.settings import Settings
from tests.client import Client, refusal
from tests.processes import Process, free_port, listens

PROXY = Path(__file__).parents[2] / "deploy" / "nginx.conf"


def program(name):
    if (found := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")) is None:
        pytest.skip(f"Needs {name}")
    return found


@pytest.fixture
def certificate(tmp_path):
    """For localhost, signed by itself. Its key is `key.pem` beside it."""
    command = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    command += ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command += ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "certificate.pem"


def test_the_proxy_passes_large_uploads_and_no_stranger(production, certificate, tmp_path):
    production.serve()
    port = free_port()
    site = PROXY.read_text().replace("443", f"127.0.0.1:{port}")
    site = site.replace("8000", str(production.port)).replace("/etc/ssl/gridwright", str(tmp_path))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path / kind};" for kind in kinds)
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {folders}\n{site}}}")
    command = [program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    production.callback(Process(command, tmp_path / "nginx.log", lambda: listens(port)).kill)
    with Client(f"https://127.0.0.1:{port}") as api:
        api.headers["Host"] = "puzzles.example"
        refusal(api.get("/v1/jobs"), 403, "foreign_origin")
        api.headers["Authorization"] = f"Bearer {production.new_key('one')}"
        api.create_list("mine")
        upload = {"url": "/v1/wordlists/mine/imports", "content": b"cat\n" * 2_000_000}
        assert api.post(**upload).status_code == 202
        refusal(api.post(**upload, headers={"Authorization": "Bearer wrong"}), 401)


def test_a_brokers_certificate_and_name_are_checked(certificate, tmp_path):
    port = free_port()
    command = [program("redis-server"), "--port", "0", "--tls-port", str(port), "--save", ""]
    command += ["--bind", "127.0.0.1", "--tls-auth-clients", "no"]
    command += ["--tls-cert-file", certificate, "--tls-key-file", "key.pem"]
    redis = Process(command, tmp_path / "redis.log", lambda: listens(port), cwd=tmp_path)

    def connects(host, query=""):
        settings = Settings(home=tmp_path, broker_url=f"rediss://{host}:{port}/0{query}")
        return Service(settings).queue_length("bulk") is not None

    try:
        assert connects("localhost", f"?ssl_ca_certs={certificate}")
        assert not connects("127.0.0.1", f"?ssl_ca_certs={certificate}")
        assert not connects("localhost")
    finally:
        redis.kill()


def test_another_programs_broker_is_left_alone(tmp_path, redis, monkeypatch):
    for name in ("CELERY_BROKER_URL", "CELERY_BROKER_WRITE_URL"):
        monkeypatch.setenv(name, redis.url)
    service = Service(Settings(home=tmp_path, broker_url=None))
    connection = service.celery.connection_for_write()
    assert connection.transport.driver_type == "memory"
    assert service.celery.conf.broker_write_url.startswith("memory:")
