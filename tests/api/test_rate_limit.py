import threading
import time
from concurrent.futures import ThreadPoolExecutor

from gridwright.api.rate_limit import RateLimit
from gridwright.settings import Settings
from gridwright.store.errors import TooMany


class SlowlyFreedTimer(threading.Timer):
    """Lets other threads run just as the in-memory counter replaces its timer."""

    def __del__(self):
        time.sleep(0.02)


def test_requests_that_come_together_are_each_counted_once_without_redis(monkeypatch):
    monkeypatch.setattr(threading, "Timer", SlowlyFreedTimer)
    limit = RateLimit(Settings(broker_url=None, max_requests_per_minute=30))

    def is_admitted(_):
        time.sleep(0.03)  # The last timer has ended by then.
        try:
            limit.admit("ann")
        except TooMany:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(is_admitted, range(40))) == 30
