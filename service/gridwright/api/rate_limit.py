"""Each owner's rate of requests, counted in Redis where there is one, so that servers share it."""

import math
import threading
import time

from limits import RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import MemoryStorage, Storage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from gridwright.settings import Settings
from gridwright.store.errors import TooMany

REDIS_TIMEOUT_SECONDS = 0.25
SECONDS_WITHOUT_REDIS = 10


class RateLimit:
    def __init__(self, settings: Settings) -> None:
        self._rate = RateLimitItemPerMinute(settings.max_requests_per_minute)
        self._shared: FixedWindowRateLimiter | None = None
        self._own = FixedWindowRateLimiter(MemoryStorage())
        # Two threads at once can start MemoryStorage's expiry timer twice, which raises.
        self._own_lock = threading.Lock()
        self._alone_until = 0.0
        if settings.broker_url and settings.broker_url.startswith(("redis:", "rediss:")):
            storage = storage_from_string(
                settings.broker_url,
                wrap_exceptions=True,
                socket_timeout=REDIS_TIMEOUT_SECONDS,
                socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
            )
            assert isinstance(storage, Storage)
            self._shared = FixedWindowRateLimiter(storage)

    def admit(self, owner: str) -> None:
        """While Redis is away, each process counts for itself."""
        if self._shared and time.monotonic() >= self._alone_until:
            try:
                return self._count(self._shared, owner)
            except StorageError:
                self._alone_until = time.monotonic() + SECONDS_WITHOUT_REDIS
        with self._own_lock:
            return self._count(self._own, owner)

    def _count(self, limiter: FixedWindowRateLimiter, owner: str) -> None:
        if not limiter.hit(self._rate, owner):
            reset = limiter.get_window_stats(self._rate, owner).reset_time
            seconds = max(math.ceil(reset - time.time()), 1)
            raise TooMany(
                "rate_limited",
                f"This is over the limit of {self._rate.amount:,} requests a minute. "
                f"Try again in {seconds} s.",
                limit="max_requests_per_minute",
                retry_after=seconds,
            )
