"""The record that a puzzle's folder declares for each kind of job that makes its puzzles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel

from gridwright.engine.crew import Crew
from gridwright.engine.errors import GridwrightError
from gridwright.engine.history import History, Usage
from gridwright.engine.limits import Limits
from gridwright.engine.options import Counted
from gridwright.engine.printing.piece import Fields, Piece, no_estimate
from gridwright.engine.printing.settings import PrintSettings
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.results import MakerReport
from gridwright.engine.watch import Watch
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.layers import Layers

Json = dict[str, Any]
Options = TypeVar("Options", bound=BaseModel)
CountedOptions = TypeVar("CountedOptions", bound=Counted)


class LoadLayers(Protocol):
    def __call__(self, *, only_clued: bool = False) -> Layers: ...


@dataclass(frozen=True)
class CheckContext:
    """What options are checked against. Never a list's contents: those may change."""

    limits: Limits
    alphabet: Alphabet
    """That of the word lists which the options name."""
    load_puzzle: Callable[[str], Puzzle]


class Turn(NamedTuple):
    """A puzzle's place among those of a book that draw on the same `stock`."""

    place: int = 0
    at_once: int = 1
    """How many are being made at the same time, which cannot know of each other."""
    remaining: int = 1
    """How many are still to be made, these included."""


@dataclass(frozen=True)
class MakeContext:
    seed: int
    limits: Limits
    layers: LoadLayers
    """The word lists that the options name."""
    start_watch: Callable[[], Watch]
    """Starts the time limit. Call it once the word lists are loaded."""
    load_puzzle: Callable[[str], Puzzle]
    history: History | None = None
    """What the earlier puzzles of its book and its series have used."""
    turn: Turn = field(default_factory=Turn)
    crew: Crew = field(default_factory=Crew)
    """Runs the searches that are to go side by side."""


class Made(NamedTuple):
    puzzles: Sequence[Puzzle]
    result: Json
    """The job's `result`."""


def _named_lists(options: Any) -> list[str]:
    return list(getattr(options, "wordlists", ()))


@dataclass(frozen=True, kw_only=True)
class Maker(Generic[Options]):
    kind: str
    label: str
    """What a section of its puzzles is called in the studio."""
    makes: type[Puzzle]
    options: type[Options]
    """The fields of its request, besides those that every job has."""
    make: Callable[[Options, MakeContext], Made]
    """Raises `GridwrightError` to fail the job."""
    result: type[MakerReport] = MakerReport
    """The fields of the job's `result`."""
    check: Callable[[Options, CheckContext], object] = lambda options, context: None
    """Raises `InvalidInput` for options that are wrong in themselves. Must be quick."""
    list_names: Callable[[Options], list[str]] = _named_lists
    warm_up: Callable[[], None] = lambda: None
    """Compiles its kernels when a worker starts."""

    example: Json = field(default_factory=lambda: {"count": 4, "puzzle": {}})
    """A typical section of a book, without `kind`. The studio's composer starts from it."""
    form: Mapping[str, str] = field(default_factory=dict)
    """The options that the composer shows, with their labels."""
    from_words: str | None = None
    """What it makes of a user's own `words`, if it takes them, for the studio to offer."""
    at_size: Callable[[Json, int], Json] | None = None
    """Given a request's fields, those to change for a size. None if it has no size."""
    at_difficulty: Callable[[Json, int], Json] | None = None
    """Likewise, for a level from 1 to 5."""
    deal: Callable[[Json, int, int], Json] | None = None
    """Likewise, for the puzzle at an index among so many, where each gets its share of words.

    An option `share`, if it has one, must say the same and keep all the words."""
    estimate: Callable[[Fields, PrintSettings], tuple[Piece, Piece]] = no_estimate
    """The smallest and about the largest piece that a request could give, to judge its fit."""
    size_to_fit: Callable[[Fields, Callable[[Fields], bool]], Json] | None = None
    """Given a request that leaves its size open, and a test of fit: the fields to change."""
    stock: Callable[[Options], str | None] = lambda options: None
    """Names the themes or words that puzzles share out among them, if they do."""
    own_pattern: bool = False
    """Whether the user gives the pattern, so that a book cannot avoid repeating it."""
    repair: Callable[[Any, Options, MakeContext], Puzzle | None] | None = None
    """For puzzles that use up answers: the puzzle without those that `history` has used up.

    Returns the puzzle itself if nothing clashes, and None if it has to be made again."""
    reclue: Callable[[Any, Options, MakeContext], Puzzle] | None = None
    """The puzzle with clues from its lists that `history` has used less, or that were missing."""


def sets(*names: str) -> Callable[[Json, int], Json]:
    """An `at_size` or `at_difficulty` that gives these fields the value as it is."""
    return lambda fields, value: dict.fromkeys(names, value)


def repeated(
    make_one: Callable[[CountedOptions, MakeContext], Made],
    usage: Callable[[Any], Usage] | None = None,
) -> Callable[[CountedOptions, MakeContext], Made]:
    """A `make` that honours `count` under one time limit. The result describes the first puzzle.

    With `usage`, each puzzle counts as used for the next.
    """

    def make(options: CountedOptions, context: MakeContext) -> Made:
        watch = context.start_watch()
        history = context.history or History()
        shared = replace(context, start_watch=lambda: watch, history=history)
        watch.report_parts(0, options.count)
        first = make_one(options, shared)
        puzzles, result = list(first.puzzles), first.result
        for number in range(1, options.count):
            if watch.out_of_time():
                result = result | {"time_limit_reached": True}
                break
            watch.report_parts(number, options.count)
            seed = (context.seed + number) % 2**53
            if usage:
                history.add(usage(puzzles[-1]))
            try:
                made = make_one(options, replace(shared, seed=seed))
            except GridwrightError:
                if not watch.out_of_time():
                    raise
                result = result | {"time_limit_reached": True}
                break
            puzzles += [puzzle.model_copy(update={"seed": seed}) for puzzle in made.puzzles]
        return Made(puzzles, result | {"stats": result.get("stats", {}) | stats(watch)})

    return make


def stats(watch: Watch, steps: int | None = None) -> Json:
    """The `stats` of a result. Call it as soon as the search has finished."""
    seconds = {"seconds": round(watch.elapsed, 6)}
    return seconds if steps is None else {**seconds, "steps": int(steps)}
