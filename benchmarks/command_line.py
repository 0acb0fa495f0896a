"""The command line by itself, from the start of its process to the end.

python -m benchmarks.command_line [--wordlist LIST.dict.gz]
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import timed, wait_for_kernels
from tests.processes import Installation

EXAMPLES = Path(__file__).parents[1] / "examples"
RUNS = 7


def seconds_of(installation, *arguments):
    seconds, done = timed(installation.command, *map(str, arguments))
    assert done.returncode == 0, done.stderr
    return seconds


def median_of(installation, *arguments, runs=RUNS):
    """After one run that compiles what it needs. A puzzle is made with a new seed each time."""
    seeds = [() if "--help" in arguments else ("--seed", seed) for seed in range(runs + 1)]
    return statistics.median([seconds_of(installation, *arguments, *seed) for seed in seeds][1:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordlist", type=Path)
    wordlist = parser.parse_args().wordlist
    with tempfile.TemporaryDirectory() as folder, Installation(folder) as local:
        # As in an ordinary installation, whose modules are compiled to bytecode once.
        local.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        local.environment["PYTHONPYCACHEPREFIX"] = f"{folder}/bytecode"
        show("--help", median_of(local, "--help"), "s", under=0.3)
        show("fill --help", median_of(local, "fill", "--help"), "s", under=0.3)
        show("crossword", median_of(local, "crossword"), "s", under=4)
        new = Installation(f"{folder}/new")  # With no database, and no kernel compiled.
        new.environment = local.environment | {
            "GRIDWRIGHT_HOME": f"{folder}/new/home",
            "NUMBA_CACHE_DIR": f"{folder}/new/kernels",
        }
        show("crossword, the first time", seconds_of(new, "crossword", "--seed", 0), "s", under=12)
        show("maze -o maze.pdf", median_of(local, "maze", "-o", f"{folder}/maze.pdf"), "s")
        book = "book", EXAMPLES / "mixed.toml", "-o", f"{folder}/book.pdf"
        show("book examples/mixed.toml -o book.pdf", median_of(local, *book, runs=3), "s")
        if wordlist:
            fill = "fill", EXAMPLES / "grid.txt", "--wordlist", wordlist, "--min-score", 50
            show("fill --wordlist FILE, which imports it", seconds_of(local, *fill), "s")
            show("fill --wordlist FILE, from then on", median_of(local, *fill), "s")
        wait_for_kernels(local.serve())
        local.environment["GRIDWRIGHT_URL"] = local.url
        show("crossword, with GRIDWRIGHT_URL", median_of(local, "crossword"), "s")
    exit_with_verdict()


if __name__ == "__main__":
    main()
