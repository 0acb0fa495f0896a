"""What keeps time and memory free for small requests and other owners, in each server process.

A request works only while it holds a turn. It gives that up before it waits for anything else: a
job's end, a turn for heavier work, or a client that reads slowly.
"""

import itertools
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

import loky
from flask import Flask, Response, current_app, g, request

from gridwright.api.access import admit
from gridwright.api.common import owner, service
from gridwright.api.problems import refusal
from gridwright.api.turns import LONGEST_WAIT_SECONDS, Allowance, Turns, busy
from gridwright.jobs.memory import return_freed_memory
from gridwright.settings import Settings
from gridwright.store.puzzles import document_size

ADMITTED_AT_ONCE = 2
LONGEST_WAIT_FOR_ADMISSION = 2
PICTURES_AT_ONCE = 2
SEARCHES_AT_ONCE = 2
OWNERS_OPEN_REQUESTS = 200
OWNERS_UNSENT_BYTES = 256_000_000
LONG_ANSWER_BYTES = 1_000_000
LEAST_UNSENT_BYTES = OWNERS_UNSENT_BYTES // 16
"""What a long answer counts as at least, since it holds a thread and what it is made from."""
LONG_BODY_BYTES = 500_000
LARGE_PUZZLE_BYTES = 2_000_000
LARGE_PUZZLE_BYTES_FOR_PNG = 100_000


class Capacity:
    def __init__(self, settings: Settings) -> None:
        threads, large = settings.server_threads, settings.max_large_requests
        self.admissions = threading.Semaphore(ADMITTED_AT_ONCE)
        self.open_requests = Allowance(OWNERS_OPEN_REQUESTS)
        self.waiting_places = Allowance(threads // 2)
        self.unsent_bytes = Allowance(OWNERS_UNSENT_BYTES)
        self.turns = Turns(threads, max(threads // 4, 1), "other requests")
        # A parser keeps the interpreter to itself, so every other thread waits for each in turn.
        self.long_body_turns = Turns(2, 1, "other long requests")
        self.large_turns = Turns(large, large, "other large files", limit="max_large_requests")
        # One owner's pictures leave a core for everything else.
        pictures = min(PICTURES_AT_ONCE, max(loky.cpu_count() - 1, 1))
        self.picture_turns = Turns(PICTURES_AT_ONCE, pictures, "other pictures")
        self.search_turns = Turns(SEARCHES_AT_ONCE, 1, "other candidates to verify")


def guard_capacity(app: Flask, settings: Settings) -> None:
    app.extensions["capacity"] = Capacity(settings)
    app.before_request(_admit_in_turn)
    app.before_request(_take_turn)
    app.after_request(_send_in_pieces)
    app.teardown_request(lambda _: g.pop("held", ExitStack()).close())


def is_idle(app: Flask) -> bool:
    capacity: Capacity = app.extensions["capacity"]
    return not capacity.open_requests.in_use and not capacity.unsent_bytes.in_use


def waiting_place() -> AbstractContextManager[bool]:
    """Whether this request may wait."""
    g.turn.close()
    return _capacity().waiting_places.take(owner())


@contextmanager
def in_turn(*, is_large: bool) -> Iterator[None]:
    """Requests that need hundreds of megabytes take turns."""
    if not is_large or g.get("has_large_turn"):
        yield
        return
    with ExitStack() as held:
        with waiting_place() as may_wait:
            seconds = LONGEST_WAIT_SECONDS if may_wait else 0
            held.enter_context(_capacity().large_turns.take(owner(), seconds))
        held.callback(return_freed_memory)
        held.callback(g.pop, "has_large_turn")
        g.has_large_turn = True
        yield


def rendering(*, is_heavy: bool) -> AbstractContextManager[object]:
    """Any picture may take hundreds of megabytes for a moment, and more at once are no faster."""
    if not is_heavy:
        return nullcontext()
    g.turn.close()
    return _capacity().picture_turns.take(owner())


def searching() -> AbstractContextManager[object]:
    """A search keeps a core busy for a moment, so an owner's take turns with each other."""
    g.turn.close()
    return _capacity().search_turns.take(owner())


def turn_for(puzzle_id: str, *, as_png: bool = False) -> AbstractContextManager[None]:
    """A large turn, if the puzzle is large."""
    with service().database.read() as session:
        size = document_size(session, owner(), puzzle_id)
    most = LARGE_PUZZLE_BYTES_FOR_PNG if as_png else LARGE_PUZZLE_BYTES
    return in_turn(is_large=size > most)


def _admit_in_turn() -> None:
    """Before its owner is known, a burst would take the interpreter from the probes."""
    door = _capacity().admissions
    # A database that hangs must not make a queue here.
    is_held = request.path.startswith("/v1") and door.acquire(timeout=LONGEST_WAIT_FOR_ADMISSION)
    try:
        admit()
    finally:
        if is_held:
            door.release()


def _take_turn() -> None:
    """Before every route, so that none can forget it."""
    if "owner" not in g:
        return
    g.held, g.turn = ExitStack(), ExitStack()
    if not g.held.enter_context(_capacity().open_requests.take(owner())):
        raise busy(f"{OWNERS_OPEN_REQUESTS} other requests of yours")
    is_long = (request.content_length or 0) > LONG_BODY_BYTES
    turns = _capacity().long_body_turns if is_long else _capacity().turns
    g.held.enter_context(g.turn).enter_context(turns.take(owner()))
    names = request.view_args or {}
    if request.path.startswith("/v1/puzzles/") and "id" in names:
        g.held.enter_context(turn_for(names["id"], as_png=names.get("format") == "png"))


def _send_in_pieces(response: Response) -> Response:
    """A long answer stays in memory until its client has read it, so an owner may have only few."""
    size = response.content_length
    if "owner" not in g or (size is not None and size <= LONG_ANSWER_BYTES):
        return response
    with ExitStack() as held:
        weight = max(size or 0, LEAST_UNSENT_BYTES)
        has_room = held.enter_context(_capacity().unsent_bytes.take(owner(), weight))
        if not has_room and request.method == "GET":  # Any other has taken effect.
            return refusal(busy("other downloads of yours"))
        rest, first = response.iter_encoded(), bytearray()
        while size is None and len(first) <= LONG_ANSWER_BYTES:
            if (piece := next(rest, None)) is None:
                response.response = [bytes(first)]
                return response
            first += piece
        unsent = held.pop_all()
    g.turn.close()
    response.call_on_close(unsent.close)
    response.response = _pieces(itertools.chain([bytes(first)], rest), _capacity().turns, owner())
    return response


def _pieces(chunks: Iterable[bytes], turns: Turns, owner: str) -> Iterator[bytes]:
    rest = iter(chunks)
    while True:
        with turns.take(owner, None):
            chunk = next(rest, None)
        if chunk is None:
            return
        for start in range(0, len(chunk), LONG_ANSWER_BYTES):
            yield chunk[start : start + LONG_ANSWER_BYTES]


def _capacity() -> Capacity:
    found: Capacity = current_app.extensions["capacity"]
    return found
