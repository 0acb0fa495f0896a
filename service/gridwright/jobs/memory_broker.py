"""The embedded service's broker: Kombu's in-memory one, woken by each change.

Kombu's own polls, which either delays every job or keeps an idle server busy.
"""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory


class _Changes:
    def __init__(self) -> None:
        self.count = 0
        self._changed = threading.Condition()

    def add(self) -> None:
        with self._changed:
            self.count += 1
            self._changed.notify_all()

    def wait_beyond(self, count: int, seconds: float | None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.count > count, seconds)


_changes = _Changes()


class _Channel(memory.Channel):  # type: ignore[misc]
    def _put(self, *arguments: Any, **options: Any) -> None:
        super()._put(*arguments, **options)
        _changes.add()

    def basic_ack(self, *arguments: Any, **options: Any) -> None:
        """It frees a slot, which may take the next message."""
        super().basic_ack(*arguments, **options)
        _changes.add()


class Transport(memory.Transport):  # type: ignore[misc]
    Channel = _Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        seen = _changes.count
        try:
            self.cycle.get(self._deliver, timeout=timeout)
        except Empty:
            _changes.wait_beyond(seen, timeout)
            raise TimeoutError from None  # The worker's loop then asks again.
