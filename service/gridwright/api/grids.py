"""Help while a grid is being edited, answered at once."""

from collections import Counter

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from gridwright.api.capacity import searching
from gridwright.api.common import owner, service
from gridwright.api.spelling import Spelling
from gridwright.engine.crossword.fill import find_candidates
from gridwright.engine.crossword.fill.verification import (
    STEPS_PER_WORD,
    Verification,
    verify_candidates,
)
from gridwright.engine.crossword.grid import Direction
from gridwright.engine.crossword.makers.options import (
    Bars,
    GridText,
    read_grid,
    refuse_unfillable_shape,
)
from gridwright.engine.crossword.rules import Style, Symmetry, broken_rules, symmetries
from gridwright.engine.errors import InvalidInput
from gridwright.engine.options import StrictModel, TypedWord
from gridwright.engine.watch import Watch
from gridwright.engine.words.choice import ListChoice
from gridwright.engine.words.entry import spell_all
from gridwright.engine.words.layers import Layers
from gridwright.jobs.submission import pin_lists

blueprint = APIBlueprint("grids", __name__, tag="Grids")

MOST_STEPS_TO_VERIFY = 100_000
MOST_SECONDS_TO_VERIFY = 3
"""Steps end an ordinary request long before this. On the largest grids they are slow."""


class SpeltGrid(Spelling):
    grid: GridText
    bars: Bars = Field([])


class CheckRequest(SpeltGrid):
    style: Style = "american"


class NumberedSlot(BaseModel):
    number: int
    direction: Direction
    row: int
    col: int
    length: int
    pattern: str


class BrokenRule(BaseModel):
    rule: str
    message: str
    cells: list[tuple[int, int]] = Field(description="`[row, col]`, from 0.")


class GridReport(BaseModel):
    valid: bool
    alphabet: str = Field(description="The letters that the grid may hold.")
    spellings: dict[str, str] = Field(description="Capitals that it spells out, as Ä is AE.")
    width: int
    height: int
    word_count: int
    block_count: int
    lengths: dict[str, int] = Field(description="How many slots there are of each length.")
    symmetry: list[Symmetry]
    slots: list[NumberedSlot]
    problems: list[BrokenRule]


class SlotName(StrictModel):
    number: int
    direction: Direction


class CandidatesRequest(ListChoice):
    grid: GridText
    bars: Bars = Field([])
    slot: SlotName | None = None
    """The slot whose words are wanted."""
    limit: int = Field(100, ge=0, le=1_000)
    exclude: list[TypedWord] = Field([], max_length=100_000)
    only: list[TypedWord] | None = Field(None, max_length=1_000)
    """Leave all others out of `words`, to verify a few at a time."""
    containing: str = Field("", max_length=200)
    """Leave out of `words` those that lack this run of letters."""
    verify: bool = False
    """Try each of the `words` in a fill of the whole grid."""
    verify_steps: int = Field(STEPS_PER_WORD, ge=1, le=MOST_STEPS_TO_VERIFY)
    """For each word, on average. More leave fewer undecided."""
    allow_inflections: bool = True
    """For `verify`, in English: whether EAT and EATS may both appear."""


class Candidate(BaseModel):
    answer: str
    score: int
    source: str


class VerifiedCandidate(Candidate):
    fills: bool | None = Field(description="False is proved, and null is undecided.")
    fill_score: float | None = Field(description="The mean score of the entries of `fill`.")
    fill: list[str] | None = Field(description="The rows of a fill that has this word.")


class ListedAnswer(Candidate):
    enumeration: str
    clues: list[str]


class SlotCount(BaseModel):
    number: int
    direction: Direction
    pattern: str
    count: int = Field(description="Words that survive their crossings. 1 for a given slot.")
    listed: ListedAnswer | None = Field(description="For a given slot whose word a list has.")


class Verified(BaseModel):
    fills: bool | None = Field(description="Whether the grid has any fill. Null is undecided.")
    steps: int
    time_limit_reached: bool = Field(description="If so, another run may decide more words.")


class CandidatesReport(BaseModel):
    slots: list[SlotCount]
    dead_ends: list[SlotName] = Field(description="If there are any, the grid has no fill.")
    cells: list[list[str | None]] = Field(description="Rows of each cell's possible letters.")
    words: list[VerifiedCandidate | Candidate] = Field(description="For `slot`, best first.")
    verified: Verified | None = Field(None, description="With `verify`.")


@blueprint.post("/grids/check")
@blueprint.input(CheckRequest, arg_name="asked")
@blueprint.output(GridReport)
def check(asked: CheckRequest) -> GridReport:
    """Number a grid, and hold it to the American or British rules"""
    alphabet = asked.own_alphabet()
    grid = read_grid(asked.grid, alphabet, service().settings, asked.bars)
    problems = [BrokenRule(**each._asdict()) for each in broken_rules(grid, asked.style)]
    lengths = Counter(sorted(len(slot.cells) for slot in grid.slots))
    return GridReport(
        valid=not problems,
        alphabet=alphabet.letters,
        spellings=alphabet.spelt_out(),
        width=grid.width,
        height=grid.height,
        word_count=len(grid.slots),
        block_count=sum(cell.kind == "block" for row in grid.rows for cell in row),
        lengths={str(length): count for length, count in lengths.items()},
        symmetry=symmetries(grid),
        slots=[
            NumberedSlot(
                number=slot.number,
                direction=slot.direction,
                row=slot.cells[0][0],
                col=slot.cells[0][1],
                length=len(slot.cells),
                pattern=grid.pattern(slot),
            )
            for slot in grid.slots
        ],
        problems=problems,
    )


@blueprint.post("/grids/candidates")
@blueprint.input(CandidatesRequest, arg_name="asked")
@blueprint.output(CandidatesReport)
def candidates(asked: CandidatesRequest) -> CandidatesReport:
    """Find the words and letters that a partly filled grid still allows"""
    with service().database.read() as session:
        pins, alphabet = pin_lists(session, owner(), asked.wordlists)
    grid = read_grid(asked.grid, alphabet, service().settings, asked.bars)
    if not grid.slots:
        refuse_unfillable_shape(grid)
    layers = service().lists.layers(pins)
    slot = None if asked.slot is None else (asked.slot.number, asked.slot.direction)
    exclude = spell_all(asked.exclude, alphabet, "exclude")
    try:
        containing = alphabet.spell(asked.containing)
    except InvalidInput as error:
        raise error.at("containing") from None
    found = find_candidates(
        grid,
        layers.index,
        min_score=asked.min_score,
        slot=slot,
        limit=asked.limit,
        exclude=exclude,
        only=None if asked.only is None else spell_all(asked.only, alphabet, "only"),
        containing=containing,
    )
    report = CandidatesReport(
        slots=[
            SlotCount(
                number=slot.number,
                direction=slot.direction,
                pattern=counted.pattern,
                count=counted.words,
                listed=_listed(grid.given_answer(slot), layers),
            )
            for slot, counted in zip(grid.slots, found.slots, strict=True)
        ],
        dead_ends=[SlotName(number=s.number, direction=s.direction) for s in found.dead_ends],
        cells=found.letters,
        words=[
            Candidate(answer=word.answer, score=word.score, source=pins[word.source]["name"])
            for word in found.words
        ],
    )
    if not asked.verify:
        return report
    answers = [word.answer for word in found.words]
    with searching():
        verification = verify_candidates(
            grid,
            layers.index,
            slot,
            answers,
            min_score=asked.min_score,
            exclude=exclude,
            allow_inflections=asked.allow_inflections,
            steps=min(asked.verify_steps * max(len(answers), 1), MOST_STEPS_TO_VERIFY),
            watch=Watch(MOST_SECONDS_TO_VERIFY),
        )
    return _with_verdicts(report, verification)


def _with_verdicts(report: CandidatesReport, found: Verification) -> CandidatesReport:
    for place, word in enumerate(report.words):
        fills, fill, score = found.words[word.answer]
        report.words[place] = VerifiedCandidate(
            **dict(word), fills=fills, fill_score=score, fill=fill.lines() if fill else None
        )
    report.verified = Verified(
        fills=found.fills, steps=found.steps, time_limit_reached=found.time_limit_reached
    )
    return report


def _listed(answer: str | None, layers: Layers) -> ListedAnswer | None:
    word = layers.find(answer) if answer else None
    return None if word is None else ListedAnswer(answer=answer or "", **word._asdict())
