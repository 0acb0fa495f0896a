"""Requests to /v1, here or at GRIDWRIGHT_URL, repeated while a fault may pass."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import httpx

from gridwright import __version__
from gridwright.cli.interrupts import interrupts_held
from gridwright.cli.reporting import say
from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.loading import loading

PATIENCE_SECONDS = 120
"""How long one request is repeated while the service is busy or restarting."""
TIMEOUT = httpx.Timeout(300, connect=10)

# In place of the service's own, which name its routes.
_REMEDIES = {
    "wordlist_not_found": "`gridwright words list` shows the lists.",
    "wordlist_read_only": "Import into a list of your own, and name it first with --wordlist.",
}
_GATEWAY_FAULTS = (502, 503, 504)
_NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout)


class Connection:
    def __init__(self, http: httpx.Client) -> None:
        self._http = http
        self._was_reached = False

    def request(
        self,
        method: str,
        path: str,
        *,
        patience: float = PATIENCE_SECONDS,
        send: Callable[[Callable[[], httpx.Response]], httpx.Response] = lambda call: call(),
        **options: Any,
    ) -> httpx.Response:
        """Each attempt goes through `send`, and the pauses between them do not."""
        is_repeatable = method == "GET" or "Idempotency-Key" in options.get("headers", ())
        try:
            request = self._http.build_request(method, path, **options)
        except (ValueError, httpx.InvalidURL) as fault:
            message = f"A value is too long, or is neither UTF-8 text nor a finite number: {fault}."
            raise InvalidInput("invalid_request", message) from None
        deadline, is_announced = time.monotonic() + patience, False
        while True:
            try:
                response = send(lambda: self._http.send(request))
            except httpx.RequestError as fault:
                error = self._unreachable(str(fault) or type(fault).__name__)
                may_repeat = self._was_reached and (is_repeatable or isinstance(fault, _NOT_SENT))
                pause = 1 if may_repeat else None
            else:
                self._was_reached = True
                if response.is_success:
                    return response
                error, pause = self._refusal(response), _pause_after(response, is_repeatable)
            if pause is None or time.monotonic() + pause > deadline:
                raise error
            if not is_announced:
                say(f"{error.message} Waiting to try again.")
                is_announced = True
            time.sleep(pause)

    def parsed(self, response: httpx.Response) -> dict[str, Any]:
        try:
            if isinstance(body := response.json(), dict):
                return body
        except ValueError:
            pass
        answer = f"it answered {response.status_code} {response.reason_phrase}"
        if response.has_redirect_location:
            answer += f", and points to {response.headers['Location']}"
        raise self._unreachable(f"{answer}, which is not Gridwright's answer")

    def _refusal(self, response: httpx.Response) -> GridwrightError:
        try:
            problem = self.parsed(response)
            code, detail = str(problem["code"]), str(problem["detail"])
        except GridwrightError as foreign:
            return foreign
        except KeyError:
            return self._unreachable(f"it answered {response.status_code} {response.reason_phrase}")
        if response.status_code == 401:
            has_key = "Authorization" in self._http.headers
            cause = "does not accept GRIDWRIGHT_KEY" if has_key else "needs a key in GRIDWRIGHT_KEY"
            detail = f"The service {cause}. Its operator makes one with `gridwright keys create`."
        if code in _REMEDIES:
            detail = f"{detail.partition('. ')[0]}. {_REMEDIES[code]}"
        is_users = response.is_client_error and response.status_code not in (401, 429)
        error = (InvalidInput if is_users else GridwrightError)(code, detail)
        envelope = ("type", "title", "status", "code", "detail")
        error.details = {name: value for name, value in problem.items() if name not in envelope}
        return error

    def _unreachable(self, cause: str) -> GridwrightError:
        address = self._http.base_url.netloc.decode()
        message = (
            f"The service at {address} (GRIDWRIGHT_URL) cannot be reached: {cause.rstrip('.')}."
        )
        return GridwrightError("unreachable", message)


@contextmanager
def open_connection() -> Iterator[Connection]:
    with ExitStack() as stack:
        if url := os.environ.get("GRIDWRIGHT_URL", "").strip():
            http = _remote_http(url, os.environ.get("GRIDWRIGHT_KEY", "").strip())
        else:
            # Some libraries turn an interrupted import into a fault.
            with loading(), interrupts_held():
                from gridwright.cli.embedded import embedded_http

                http = stack.enter_context(embedded_http())
        yield Connection(stack.enter_context(http))


def _remote_http(url: str, key: str) -> httpx.Client:
    try:
        address = httpx.URL(url.rstrip("/").removesuffix("/v1") + "/v1")
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host:
        message = "GRIDWRIGHT_URL is not an address such as http://localhost:8000."
        raise InvalidInput("invalid_setting", message)
    if not (key.isascii() and key.isprintable()):
        message = "GRIDWRIGHT_KEY holds a character that no key has. Copy the key again."
        raise InvalidInput("invalid_setting", message)
    headers = {"User-Agent": f"gridwright/{__version__}"}
    headers |= {"Authorization": f"Bearer {key}"} if key else {}
    return httpx.Client(base_url=address, headers=headers, timeout=TIMEOUT)


def _pause_after(response: httpx.Response, is_repeatable: bool) -> int | None:
    """Seconds before the same request may succeed, or None if it will not."""
    asked = response.headers.get("Retry-After", "")
    if response.status_code in (429, 503) and asked.isdecimal():
        return max(int(asked), 1)
    return 1 if is_repeatable and response.status_code in _GATEWAY_FAULTS else None
