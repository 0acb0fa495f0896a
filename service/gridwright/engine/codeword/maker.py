"""The `codeword` kind: fill a lattice with every letter, number it, and choose what to give."""

from random import Random
from typing import NamedTuple

import numpy as np

from gridwright.engine.codeword.cipher import Cipher
from gridwright.engine.codeword.coded_grid import CodewordMeasures, GivenLetter
from gridwright.engine.codeword.pangram import with_every_letter
from gridwright.engine.codeword.puzzle import Codeword
from gridwright.engine.codeword.reasoning import Solving, solve
from gridwright.engine.crossword.clued_grid import solution_of
from gridwright.engine.crossword.fill import FillOptions
from gridwright.engine.crossword.grid import Grid
from gridwright.engine.crossword.makers.unclued import Size, answers_of, fill_unclued, sides_of
from gridwright.engine.errors import GridwrightError
from gridwright.engine.history import History
from gridwright.engine.maker import CheckContext, Made, MakeContext
from gridwright.engine.options import Counted, InSeries, Level
from gridwright.engine.results import MakerReport
from gridwright.engine.watch import Watch
from gridwright.engine.words.choice import ChosenWords, ListChoice, Subject
from gridwright.engine.words.hands import odd_answers
from gridwright.engine.words.layers import Layers
from gridwright.engine.words.lexicon import Lexicon
from gridwright.engine.words.rescoring import rescored

_GRIDS_TRIED = 5
_GIVENS_TRIED = 14
_USUAL_GIVENS = {1: 5, 2: 4, 3: 3, 4: 2, 5: 2}
_MOST_GIVENS = 7
_CELLS_PER_LETTER = 4
"""In a smaller grid, a missing letter is no reason to try another."""


class CodewordOptions(ListChoice, Subject, Counted, InSeries):
    """Fill a lattice, and write each letter as a number. It has exactly one solution."""

    size: Size = 13
    """The side of a square, or `[width, height]`."""
    difficulty: Level | None = None
    """1 to 5, as measured by a solver. By default 3, or 1 for children."""

    @property
    def level(self) -> int:
        return self.difficulty or (1 if self.audience else 3)


class CodewordReport(MakerReport):
    difficulty: int
    measures: CodewordMeasures
    missing_letters: list[str]
    warnings: list[str]


class _Candidate(NamedTuple):
    grid: Grid
    given: list[int]
    """Letters, by their codes."""
    solving: Solving
    missing: str


def check(options: CodewordOptions, context: CheckContext) -> None:
    context.limits.check_limit("max_grid_side", max(sides_of(options.size)), "size", "cells a side")
    options.check_subject(context.alphabet)


def make(options: CodewordOptions, context: MakeContext) -> Made:
    whole, chance = context.layers(), Random(context.seed)
    chosen, alphabet = options.choose(whole), whole.alphabet
    # The proof is against all that a solver might know, whatever the audience or the score.
    known = options.model_copy(update={"audience": None}).choose(whole).layers.lexicon
    lexicons, watch = _lexicons(chosen.layers, options.min_score), context.start_watch()
    width, height = sides_of(options.size)
    is_roomy = width * height >= _CELLS_PER_LETTER * len(alphabet.letters)
    lacking = _letters_lacking(lexicons[0])

    def shortfall(candidate: _Candidate) -> tuple[int, int]:
        missing = len(set(candidate.missing) - lacking) * is_roomy
        return missing, abs(candidate.solving.level - options.level)

    candidates: list[_Candidate] = []
    while len(candidates) < _GRIDS_TRIED:
        try:
            grid = _grid(options, chosen, lexicons, context.history or History(), chance, watch)
        except GridwrightError:
            if not candidates:
                raise
            break
        answers = answers_of(grid)
        given, solving = _givens(Cipher(answers, known), options.level, chance, watch)
        missing = "".join(each for each in alphabet.letters if each not in "".join(answers))
        candidates.append(_Candidate(grid, given, solving, missing))
        if not any(shortfall(candidates[-1])) or watch.out_of_time():
            break
    best = min(candidates, key=shortfall)
    codeword = _numbered(best, alphabet.language, alphabet.letters, chance)
    codeword.title = options.topic_title(alphabet)
    warnings = []
    if best.missing:
        warnings.append(f"No place was found for {', '.join(best.missing)} at this size.")
    if codeword.difficulty != options.level:
        warnings.append(
            f"The nearest to difficulty {options.level} measures {codeword.difficulty}."
        )
    result = {
        "difficulty": codeword.difficulty,
        "measures": codeword.measures.model_dump(),
        "missing_letters": list(best.missing),
        "warnings": warnings,
        "time_limit_reached": watch.out_of_time(),
    }
    return Made([codeword], result)


def _lexicons(layers: Layers, min_score: int) -> list[Lexicon]:
    """The plain words, which are all that a codeword should have, and then all the words."""

    def build() -> list[Lexicon]:
        odd = odd_answers(layers)
        return [rescored(layers.lexicon, min_score, {}, {}, each) for each in [odd, ()][not odd :]]

    return layers.derived(("codeword", min_score), build)


def _letters_lacking(lexicon: Lexicon) -> set[str]:
    present = (lexicon.decode(np.unique(group.letters)) for group in lexicon.groups.values())
    return set(lexicon.alphabet.letters).difference(*present)


def _grid(
    options: CodewordOptions,
    chosen: ChosenWords,
    lexicons: list[Lexicon],
    history: History,
    chance: Random,
    watch: Watch,
) -> Grid:
    filling = FillOptions(seed=chance.getrandbits(53), effort="first", allow_inflections=False)
    sides = sides_of(options.size)
    grid, index, kept = fill_unclued(chosen, lexicons, sides, ["british"], filling, history, watch)
    return with_every_letter(grid, kept, index, filling, watch)


def _givens(cipher: Cipher, level: int, chance: Random, watch: Watch) -> tuple[list[int], Solving]:
    """Letters that make the solution unique, and that measure as near to the level as was found."""
    count, tries = _USUAL_GIVENS[level], []
    # An easy puzzle gives common letters, and a hard one any.
    weights = (cipher.counts ** ((5 - level) / 3)).tolist()
    for _ in range(_GIVENS_TRIED):
        order = sorted(cipher.numbers, key=lambda number: chance.expovariate(weights[number]))
        given = order[: min(count, len(order) // 2)]
        while differing := cipher.open_numbers(given, watch):
            given.append(min(differing, key=order.index))
        tries.append((given, solve(cipher, given)))
        excess = tries[-1][1].level - level
        if not excess or watch.out_of_time():
            break
        count = min(max(count + (1 if excess > 0 else -1), 1 if level == 5 else 2), _MOST_GIVENS)
    return min(tries, key=lambda each: (abs(each[1].level - level), len(each[0])))


def _numbered(candidate: _Candidate, language: str, alphabet: str, chance: Random) -> Codeword:
    grid, given, solving, missing = candidate
    letters = "".join(letter for letter in alphabet if letter not in missing)
    numbers = {letter: n for n, letter in enumerate(chance.sample(letters, len(letters)), 1)}
    shown = sorted((numbers[alphabet[code]], alphabet[code]) for code in given)
    return Codeword(
        width=grid.width,
        height=grid.height,
        language=language,
        solution=solution_of(grid),
        numbers=[[numbers.get(cell.letters) for cell in row] for row in grid.rows],
        given=[GivenLetter(number=number, letter=letter) for number, letter in shown],
        letters=letters,
        difficulty=solving.level,
        measures=CodewordMeasures(effort=solving.effort, techniques=solving.techniques),
    )
