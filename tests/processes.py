"""Real Redis, PostgreSQL and Gridwright processes, each on a loopback port of its own."""

import contextlib
import functools
import json
import os
import pwd
import re
import secrets
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.client import Client, wait_until

GRIDWRIGHT = str(Path(sys.executable).with_name("gridwright"))
NEEDS_PRIVILEGE = "Needs the right to mount a file system"


class MissingProgram(Exception):
    pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def megabytes(pid, measure="VmHWM"):
    """A Linux process's peak resident memory, or with `VmRSS` its present one."""
    return int(re.search(rf"{measure}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def unread_request(port, path, key=None):
    """A connection that has asked for `path`, and has little room for the answer."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", port))
    head = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n\r\n"
    connection.sendall(head.encode())
    return connection


@functools.cache
def _migrated_sqlite(program):
    with tempfile.TemporaryDirectory() as folder:
        _migrate(program, f"sqlite:///{folder}/template.db")
        with contextlib.closing(sqlite3.connect(f"{folder}/template.db")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return Path(folder, "template.db").read_bytes()


def _migrate(program, url):
    settings = os.environ | {"GRIDWRIGHT_DATABASE_URL": url}
    subprocess.run([program, "migrate"], env=settings, check=True, capture_output=True)


def migrated_home(folder):
    """Gives a data folder that has no database a copy of a new one, which is quicker to make."""
    file = Path(folder) / "gridwright.db"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_migrated_sqlite(GRIDWRIGHT))
    return file.parent


class Process:
    """A program in a process group of its own, so that its children end with it."""

    def __init__(self, command, log, is_ready=lambda: True, **options):
        self._command, self._is_ready, self._options = command, is_ready, options
        self.log = Path(log)
        self.start()

    def start(self):
        with self.log.open("a") as log:
            self.popen = subprocess.Popen(
                self._command, stdout=log, stderr=log, start_new_session=True, **self._options
            )
        try:
            wait_until(lambda: self.popen.poll() is not None or self._is_ready())
            assert self.popen.poll() is None, self.log.read_text()
        except BaseException:
            self.kill()
            raise

    def children(self):
        return psutil.Process(self.popen.pid).children()

    def events(self):
        """The log's lines, each of which must be JSON."""
        return [json.loads(line) for line in self.log.read_text().splitlines()]

    def signal_all(self, number):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def kill(self):
        self.signal_all(signal.SIGKILL)
        self.popen.wait()

    def stop(self, number=signal.SIGTERM):
        """Ask only the main process, as a supervisor would. Returns its exit status."""
        self.popen.send_signal(number)
        return self.popen.wait(60)


class Redis(Process):
    def __init__(self, folder):
        program = shutil.which("redis-server")
        if program is None:
            raise MissingProgram("Needs Redis: apt-get install redis-server, or brew install redis")
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = [program, "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
        super().__init__(command, Path(folder) / "redis.log", lambda: listens(port), cwd=folder)


class Postgres(Process):
    def __init__(self, *arguments):
        initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if (initdb := initdb or shutil.which("initdb")) is None:
            raise MissingProgram(
                "Needs PostgreSQL: apt-get install postgresql, or brew install postgresql"
            )
        self._folder = Path(tempfile.mkdtemp(prefix="gridwright-postgres-"))
        options = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            options["user"] = pwd.getpwnam("nobody").pw_uid
            os.chown(self._folder, options["user"], -1)
        setup = ["-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([initdb, *setup], check=True, capture_output=True, **options)
        port = free_port()
        self._server = f"postgresql://test@127.0.0.1:{port}"
        command = [Path(initdb).with_name("postgres"), "-D", "data", "-p", str(port)]
        command += ["-h", "127.0.0.1", "-k", "", *arguments]
        super().__init__(command, self._folder / "log", self._accepts, **options)

    def new_database(self, folder=None):
        """With `folder`, its tables are kept there."""
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            if folder:
                os.chown(folder, self._folder.stat().st_uid, -1)
                connection.execute(f"CREATE TABLESPACE {name} LOCATION '{folder}'")
            connection.execute(f"CREATE DATABASE {name} TABLESPACE {name if folder else 'DEFAULT'}")
        return f"{self._server}/{name}"

    def migrated_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {self._template}")
        return f"{self._server}/{name}"

    @functools.cached_property
    def _template(self):
        _migrate(GRIDWRIGHT, url := self.new_database())
        return url.rpartition("/")[2]

    def drop_database(self, url):
        name = url.rpartition("/")[2]
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
            connection.execute(f"DROP TABLESPACE IF EXISTS {name}")

    def remove(self):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)

    def _accepts(self):
        with contextlib.suppress(psycopg.OperationalError):
            psycopg.connect(f"{self._server}/postgres").close()
            return True
        return False


class Installation(contextlib.ExitStack):
    """Runs `gridwright` commands on one folder and one set of settings. Ends them all on exit.

    Its SQLite database is migrated already, unless it `is_new`.
    """

    def __init__(self, folder, *, is_new=False, **settings):
        super().__init__()
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("GRIDWRIGHT_")}
        settings = {"home": self.folder / "home", **settings}
        if not is_new and "database_url" not in settings:
            migrated_home(settings["home"])
        self.environment = inherited | {
            f"GRIDWRIGHT_{k.upper()}": str(v) for k, v in settings.items()
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self, *arguments):
        return subprocess.run(
            [GRIDWRIGHT, *arguments], env=self.environment, capture_output=True, text=True
        )

    def new_key(self, owner):
        return self.command("keys", "create", owner).stdout.removesuffix("\n")

    def serve(self, *arguments):
        return self._start(["serve", "--port", str(self.port), *arguments], self._answers)

    def worker(self, *arguments):
        return self._start(["worker", *arguments], lambda: True)

    def query(self, sql):
        url = self.environment.get("GRIDWRIGHT_DATABASE_URL")
        file = Path(self.environment["GRIDWRIGHT_HOME"]) / "gridwright.db"
        with contextlib.closing(psycopg.connect(url) if url else sqlite3.connect(file)) as database:
            return database.execute(sql).fetchall()

    def attempts(self, job):
        """Its state, how often it was claimed, and how often its lease ran out."""
        return self.query(
            f"SELECT state, attempt, lost_attempts FROM jobs WHERE id = '{job['id']}'"
        )[0]

    def client(self, key=None):
        client = Client(self.url, key)
        self.callback(client.close)
        return client

    def _start(self, arguments, is_ready):
        log = self.folder / f"{arguments[0]}-{secrets.token_hex(2)}.log"
        process = Process([GRIDWRIGHT, *arguments], log, is_ready, env=self.environment)
        self.callback(process.kill)
        return process

    def _answers(self):
        with contextlib.suppress(httpx.TransportError), Client(self.url) as client:
            return client.get("/healthz").is_success
        return False


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
