"""A quicker start, and a quicker exit, for the commands that load much of the service."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """Imports make many objects that last for good, and the collector need never look at them.

    That also spares a server the pause of each full collection, and its children the copying.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
