"""Runs searches side by side, in rounds whose outcome does not depend on who was quicker.

A search in a round is a function of its number alone, and reports plain data. So it can run on any
thread or machine, or run again. All that it hears of the others is when it can no longer win.
"""

import functools
import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import loky

Report = dict[str, Any]
"""Fit for JSON. With `ends_round`, the other searches need take no more than its `steps`."""


class Round(NamedTuple):
    name: str
    """Differs between rounds whose searches may report differently."""
    searches: int
    steps: float
    """About the most that each takes."""
    search: Callable[[int, Callable[[], float]], Report]
    """Takes its number, and a function that gives the steps beyond which it cannot win."""


def finish_line(reports: Sequence[Report | None]) -> float:
    """The step at which the round ends early, as far as these reports tell."""
    ends = [report["steps"] for report in reports if report and report.get("ends_round")]
    return float(min(ends, default=math.inf))


@functools.cache
def cores() -> int:
    return int(loky.cpu_count())


class Crew:
    """Threads of this process, by default one for each core."""

    def __init__(self, threads: int | None = None) -> None:
        self._threads = threads

    def run(self, round_: Round, known: Sequence[Report | None] = ()) -> list[Report]:
        """The reports in order. A search whose report is `known` does not run again."""
        reports = list(known or [None] * round_.searches)
        abandoned = threading.Event()

        def last_step() -> float:
            return -1 if abandoned.is_set() else finish_line(reports)

        def run_one(number: int) -> Report:
            report = reports[number] = reports[number] or round_.search(number, last_step)
            return report

        with ThreadPoolExecutor(self._threads or cores(), "search") as pool:
            try:
                return list(pool.map(run_one, range(round_.searches)))
            finally:
                abandoned.set()
