"""waitress, which speaks HTTP for every server. One thread tends all the connections.

The subclasses add only what its settings lack: see the first line of each.
"""

import contextlib
import functools
import queue
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any

import waitress
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer

from gridwright.api.access import may_upload
from gridwright.api.problems import MEDIA_TYPE, Problem
from gridwright.store.database import DISK_FULL

MOST_CONNECTIONS = 500
ACCEPTED_AT_ONCE = 100
KEY_CHECKS_AT_ONCE = 4
KEY_CHECK_SECONDS = 0.25
# Python's 5 ms would let one busy thread delay each of a request's many hand-overs by that much.
THREAD_SWITCH_SECONDS = 0.001
_FRAMING_BYTES = 100_000


def create_server(app: Flask, **where: Any) -> Any:
    """`where` is waitress's `listen` or `sockets`."""
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    service = app.extensions["service"]
    largest = max(service.settings.max_upload_bytes, service.settings.max_body_bytes)
    threads, key_checks = _Threads(), ThreadPoolExecutor(KEY_CHECKS_AT_ONCE, "key check")

    class Channel(_Channel):
        def may_upload(self, authorization: str | None) -> bool:
            """Every connection waits for this, so a slow database leaves it to the application."""
            check = key_checks.submit(may_upload, service, authorization)
            with contextlib.suppress(Exception):
                return check.result(KEY_CHECK_SECONDS)
            return True

    listeners: dict[int, Any] = {}
    server = waitress.create_server(
        app,
        map=listeners,
        _dispatcher=threads,
        ident="gridwright",
        asyncore_use_poll=True,
        connection_limit=2 * MOST_CONNECTIONS,
        channel_timeout=service.settings.silent_client_seconds,
        clear_untrusted_proxy_headers=False,
        max_request_body_size=largest + _FRAMING_BYTES,
        recv_bytes=2**16,
        # Answers go out from memory, a little at a time, so downloads work on a full disk.
        outbuf_overflow=sys.maxsize,
        outbuf_high_watermark=2**20,
        **where,
    )
    for listener in listeners.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = Channel
            listener.handle_accept = functools.partial(_accept_all, listener)
    return server


def _accept_all(listener: Any) -> None:
    """waitress takes one a round, so the last of a burst would wait for the work of all others."""
    for _ in range(ACCEPTED_AT_ONCE):
        known = next(reversed(listener.active_channels.values()), None)
        type(listener).handle_accept(listener)
        if next(reversed(listener.active_channels.values()), None) is known:
            break


class _Threads:
    """A thread for each request, started on demand. `api/capacity.py` says how many may work.

    Starting one takes long in a busy process, so the connections' thread leaves that to another.
    """

    def __init__(self) -> None:
        self._arrivals = queue.SimpleQueue[Any]()
        threading.Thread(target=self._hand_out, name="starter", daemon=True).start()

    def add_task(self, channel: Any) -> None:
        if getattr(channel.requests[0], "path", None) == "/healthz":  # Even if the pool is full.
            threading.Thread(target=channel.service, name="probe", daemon=True).start()
        else:
            self._arrivals.put(channel)

    def _hand_out(self) -> None:
        pool = ThreadPoolExecutor(MOST_CONNECTIONS, "request")
        while True:
            channel = self._arrivals.get()
            with contextlib.suppress(RuntimeError):  # No more threads: it waits for one to be free.
                pool.submit(channel.service)


class _Channel(HTTPChannel):  # type: ignore[misc]
    """Gives up on clients that do not read, and lets a refused one read its answer."""

    will_close: bool
    has_asked = is_refused = _is_lingering = False
    _last_empty = 0.0

    def __init__(self, server: Any, *arguments: Any, **options: Any) -> None:
        if len(server.active_channels) >= MOST_CONNECTIONS:
            idle = [each for each in server.active_channels.values() if not each.requests]
            # A flood of silent connections displaces its own, and not those that are in use.
            silent = [each for each in idle if not each.has_asked]
            if spare := silent if 2 * len(silent) > len(idle) else idle:
                HTTPChannel.handle_close(min(spare, key=lambda each: each.last_activity))
        super().__init__(server, *arguments, **options)

    def parser_class(self, _: Any) -> "_Parser":
        return _Parser(self)

    def received(self, data: bytes) -> Any:
        return self.is_refused or super().received(data)

    def service(self) -> None:
        self.has_asked = True
        super().service()

    def writable(self) -> Any:
        now = time.time()
        if not self.total_outbufs_len:
            self._last_empty = now
        elif now - max(self.last_activity, self._last_empty) > self.adj.channel_timeout:
            super().handle_close()
            return False
        return super().writable()

    def handle_close(self) -> None:
        with contextlib.suppress(OSError):
            if self.connected and self.is_refused and self.will_close and not self._is_lingering:
                # Most clients read nothing until they have sent all (RFC 9112, section 9.6).
                self.will_close, self._is_lingering = False, True
                self.socket.shutdown(socket.SHUT_WR)
                return
            if self.connected and self.request and self.request.body_rcv is not None:
                self.socket.send(_BROKE_OFF.as_message())
        super().handle_close()


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    """Stores no body that will be refused, and words waitress's own refusals as problems."""

    error: Any
    body_rcv: Any
    completed: bool

    def __init__(self, channel: Any) -> None:
        super().__init__(channel.adj)
        self._channel = channel

    def received(self, data: bytes) -> Any:
        was_in_head = self.body_rcv is None
        try:
            consumed = super().received(data)
        except OSError:
            return self._refuse(data, _Refusal(507, DISK_FULL, "disk_full"))
        if self.error and self.error.code == 413:
            self.headers["CONTENT_LENGTH"] = str(self.content_length or self.body_bytes_received)
            return self._refuse(data)
        if self.error:
            is_url = self.error.code == 431 and b"\n" not in self.header_plus
            return self._refuse(data, _Refusal(414 if is_url else self.error.code, self.error.body))
        is_large = self.chunked or self.content_length > self.adj.inbuf_overflow
        if (
            was_in_head
            and is_large
            and not self._channel.may_upload(self.headers.get("AUTHORIZATION"))
        ):
            return self._refuse(data)
        return consumed

    def _refuse(self, data: bytes, refusal: "_Refusal | None" = None) -> int:
        """Without a `refusal`, the application is left to give its own, from the headers alone."""
        with contextlib.suppress(OSError):  # Closing tries once more to write what did not fit.
            self.close()
        self.error, self.body_rcv, self.headers["CONNECTION"] = refusal, None, "close"
        self.completed, self.expect_continue, self._channel.is_refused = True, False, True
        return len(data)


class _Refusal:
    def __init__(self, status: int, cause: str, code: str = "malformed_request") -> None:
        title = HTTPStatus(status).phrase
        detail = cause if cause.endswith(".") else f"The request cannot be read: {cause[:200]}."
        self._status = f"{status} {title}"
        self._body = Problem(title=title, status=status, code=code, detail=detail).model_dump_json()

    def to_response(self, *_: object) -> tuple[str, list[tuple[str, str]], bytes]:
        return self._status, [("Content-Type", MEDIA_TYPE)], self._body.encode()

    def as_message(self) -> bytes:
        return f"HTTP/1.0 {self._status}\r\nContent-Type: {MEDIA_TYPE}\r\n\r\n{self._body}".encode()


_BROKE_OFF = _Refusal(400, "The upload broke off before its end. Send it again.")
