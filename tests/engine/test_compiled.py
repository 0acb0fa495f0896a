import os
import subprocess
import sys

import pytest

CALLEE = """
from gridwright.engine.compiled import kernel

@kernel
def inner():
    return {}
"""
CALLER = """
from gridwright.engine.compiled import kernel
from sample.callee import inner

@kernel
def outer():
    return inner()
"""
RUN = """
from sample.caller import outer
print(outer(), sum(getattr(outer, "func", outer).stats.cache_hits.values()))
"""


@pytest.fixture
def package(tmp_path):
    package = tmp_path / "sample"
    package.mkdir()
    (package / "caller.py").write_text(CALLER)
    (package / "callee.py").write_text(CALLEE.format(1))
    return package


def value_and_cache_hits(package, **variables):
    command = [sys.executable, "-B", "-c", RUN]
    environment = os.environ | {"NUMBA_CACHE_DIR": ""} | variables
    return subprocess.check_output(command, cwd=package.parent, env=environment, text=True).split()


def test_the_cache_is_used_until_a_callee_in_another_file_changes(package):
    assert value_and_cache_hits(package) == ["1", "0"]
    assert value_and_cache_hits(package) == ["1", "1"]
    (package / "callee.py").write_text(CALLEE.format(2))
    assert value_and_cache_hits(package) == ["2", "0"]


def test_a_cache_that_names_a_renamed_type_is_compiled_anew(package):
    source = """
import functools
from typing import NamedTuple
from gridwright.engine.compiled import kernel

class {0}(NamedTuple):
    value: int

@kernel
def inner(argument):
    return argument.value

outer = functools.partial(inner, {0}(3))
"""
    (package / "caller.py").write_text(source.format("Old"))
    assert value_and_cache_hits(package) == ["3", "0"]
    (package / "caller.py").write_text(source.format("New"))
    assert value_and_cache_hits(package) == ["3", "0"]


def test_a_read_only_install_caches_in_the_data_folder_or_does_without(package, tmp_path):
    blocked = package / "__pycache__"
    blocked.touch()  # A file in the folder's place stops even root.
    home = tmp_path / "home"
    assert value_and_cache_hits(package, GRIDWRIGHT_HOME=str(home)) == ["1", "0"]
    assert value_and_cache_hits(package, GRIDWRIGHT_HOME=str(home)) == ["1", "1"]
    assert list(home.glob("kernels/*/caller.outer*.nbi"))
    assert value_and_cache_hits(package, GRIDWRIGHT_HOME=str(blocked)) == ["1", "0"]


def test_a_subroutine_is_compiled_into_its_caller_and_an_edit_to_it_counts(package):
    source = """
from gridwright.engine.subroutines import inlined, subroutine

@inlined
def twice(number):
    return 2 * number

@subroutine
def inner():
    return int(twice({}) + twice(0.5))
"""
    (package / "callee.py").write_text(source.format(1))
    assert value_and_cache_hits(package) == ["3", "0"]
    assert value_and_cache_hits(package) == ["3", "1"]
    (package / "callee.py").write_text(source.format(2))
    assert value_and_cache_hits(package) == ["5", "0"]


def test_a_second_process_compiles_the_other_kernels_meanwhile(package):
    (package / "caller.py").write_text("""
from gridwright.engine.compiled import kernel, warm_up_together
from sample.callee import inner as outer

@kernel
def first():
    return 0

warm_up_together(first, outer)
""")
    assert value_and_cache_hits(package, PYTHONPATH=str(package.parent)) == ["1", "1"]
