"""How a caller limits, follows and stops long work."""

import math
import time
from collections.abc import Callable
from typing import Any

__all__ = ["Cancelled", "Watch"]


class Cancelled(Exception):
    """The caller no longer wants the result."""


class Watch:
    """A deadline, a cancellation check and a progress sink, all consulted between slices of work.

    Both callbacks must be cheap: they are called every few milliseconds.
    """

    def __init__(
        self,
        time_limit: float = math.inf,
        *,
        is_cancelled: Callable[[], bool] | None = None,
        on_progress: Callable[[dict[str, Any]], None] | None = None,
    ) -> None:
        self._started = time.perf_counter()
        self._time_limit = time_limit
        self._is_cancelled = is_cancelled
        self._on_progress = on_progress
        self._whole: dict[str, int] = {}

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def out_of_time(self) -> bool:
        """Whether the deadline has passed. Raises `Cancelled` if the caller has given up."""
        if self._is_cancelled is not None and self._is_cancelled():
            raise Cancelled
        return self.elapsed >= self._time_limit

    def report(self, done: int, total: int, **extra: Any) -> None:
        if self._on_progress is not None:
            self._on_progress({"done": done, "total": total, **extra, **self._whole})

    def report_parts(self, done: int, total: int) -> None:
        """For work in several parts. Reports from within a part then keep these two figures."""
        if total > 1:
            self._whole = {"done": done, "total": total}
            self.report(done, total)
