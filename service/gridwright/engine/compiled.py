"""The decorator for Numba kernels: compiled on first use, cached on disk, free of the GIL.

Numba checks only a kernel's own file before it trusts its cache, although callees and constants
from other files are compiled in. Our cache is stamped with every project file that the kernel's
module imports, directly or not. Where the package is read-only, the cache goes in the data folder.
"""

import contextlib
import functools
import hashlib
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import caching, event

from gridwright.home import data_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_FROM_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """Use as `@kernel`, or with options of `numba.njit`, as in `@kernel(inline="always")`."""

    def decorate(function: Function) -> Function:
        dispatcher = numba.njit(nogil=True, **options)(function)
        with contextlib.suppress(RuntimeError):  # With nowhere to write, each process compiles.
            dispatcher._cache = _cache_for(function)
        return cast(Function, dispatcher)

    return decorate if function is None else decorate(function)


def warm_up_together(here: Callable[[], object], elsewhere: Callable[[], object]) -> None:
    """Calls both. If the first has to compile, another process compiles the second meanwhile."""
    helper = _Helper(elsewhere)
    with event.install_listener("numba:compile", helper):
        here()
    if helper.process:
        helper.process.wait()
    elsewhere()


class _Helper(event.Listener):  # type: ignore[misc]
    """Numba compiles one kernel at a time in a process. The helper leaves its own in the cache."""

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._script = f"from {warm_up.__module__} import {warm_up.__name__} as run; run()"
        self.process: subprocess.Popen[bytes] | None = None

    def on_start(self, _: Any) -> None:
        command = [sys.executable, "-P", "-c", self._script]
        self.process = self.process or subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def on_end(self, _: Any) -> None:
        pass


class _InDataFolder(caching.InTreeCacheLocator):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        return str(data_folder() / "kernels" / self.get_suitable_cache_subpath(self._py_file))


class _Locators(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (caching.UserProvidedCacheLocator, caching.InTreeCacheLocator, _InDataFolder)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Locators


class _CacheFile(caching.IndexDataCacheFile):  # type: ignore[misc]
    def _load_index(self) -> Any:
        """Numba unpickles an index before it looks at the stamp, and an old type may be gone."""
        try:
            return super()._load_index()
        except (AttributeError, ImportError):
            return {}


def _cache_for(function: Callable[..., Any]) -> Any:
    cache = _Cache(function)
    cache._cache_file = _CacheFile(
        cache_path=cache.cache_path,
        filename_base=cache._impl.filename_base,
        source_stamp=_digest_with_imports(function.__module__),
    )
    return cache


@functools.cache
def _digest_with_imports(module: str) -> str:
    package = module.partition(".")[0]
    sources: dict[str, str] = {}
    pending = [module]
    while pending:
        name = pending.pop()
        file = getattr(sys.modules.get(name), "__file__", None)
        if file is None or name in sources or name.partition(".")[0] != package:
            continue
        sources[name] = Path(file).read_text(encoding="utf-8")
        for parent, members in _FROM_IMPORT.findall(sources[name]):
            children = [f"{parent}.{member}" for member in re.findall(r"\w+", members)]
            pending += children
            if not all(child in sys.modules for child in children):
                pending.append(parent)
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()
