"""The `book` kind: make every puzzle as a child job, then bind them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, PrivateAttr, model_validator

from gridwright.engine.book.design import BookDesign
from gridwright.engine.book.estimate import PlannedSection, estimate_pages
from gridwright.engine.book.fitting import PageSpace
from gridwright.engine.book.proofing import Correction
from gridwright.engine.errors import GridwrightError, InvalidInput
from gridwright.engine.history import RepeatRules
from gridwright.engine.options import InSeries, Line, StrictModel
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.words.builtin import builtin_for
from gridwright.jobs.book_sections import Section
from gridwright.jobs.requests import (
    GeneratingRequest,
    JobRequest,
    MakerRequest,
    QueueName,
    Submission,
)
from gridwright.jobs.results import BookReport

PlaceNumber = Annotated[int, Field(ge=0)]
Loader = Callable[[str], Puzzle]
Admit = Callable[[JobRequest], None]

FRONT_PAGES = 16
MOST_PAGES_EACH = 3  # A spread and a solution.


class Place(NamedTuple):
    """Where a puzzle stands in the request."""

    section: Section
    section_number: int
    index_in_section: int


class Revision(StrictModel):
    """Makes the book the next edition of another. Keys are places in the request."""

    book: Line
    order: list[PlaceNumber]
    """The places as they are printed."""
    corrections: dict[PlaceNumber, Correction] = Field({})
    cover_upload: Line | None = None
    keeps_cover_picture: bool = True
    only_latest: bool = False
    fitted_pages: int | None = Field(None, ge=1)
    """The earlier edition's, if the design is the same, so that they need not be estimated."""


class BookRequest(BookDesign, InSeries, GeneratingRequest):
    kind: Literal["book"] = "book"
    sections: list[Section] = Field(min_length=1, max_length=100)
    repeats: RepeatRules = RepeatRules()
    time_limit: float = Field(3_600, gt=0, allow_inf_nan=False)
    """Seconds from the start. A retry goes on from the puzzles that were finished."""
    kept: dict[PlaceNumber, Line] = Field({})
    """Set by a rebinding: the ids of the puzzles that stay, by their place in the request."""
    editions: dict[PlaceNumber, Annotated[int, Field(ge=0, lt=2**31)]] = Field({})
    """Set by a rebinding: how often each place's puzzle was replaced, which varies its seed."""
    revises: Revision | None = None
    """Set by a rebinding."""

    _stored_fit: bool = PrivateAttr(False)

    result = BookReport
    queue: ClassVar[QueueName] = "bulk"

    @model_validator(mode="after")
    def _sections_take_its_language(self) -> Self:
        if self.language and builtin_for(self.language):
            for section in self.sections:
                section.default_to(self.language)
        return self

    def places(self) -> list[Place]:
        return [
            Place(section, number, index)
            for number, section in enumerate(self.sections)
            for index in range(section.count)
        ]

    def given_ids(self) -> dict[int, str]:
        """The stored puzzles that go in as they are, by place."""
        named = {
            number: section.puzzles[index]
            for number, (section, _, index) in enumerate(self.places())
            if section.puzzles
        }
        return named | self.kept

    def check(self, submission: Submission) -> None:
        total = sum(section.count for section in self.sections)
        submission.limits.check_limit("max_book_puzzles", total, "sections", "puzzles")
        copies = sum(each.request_bytes() for each in self.sections)
        submission.limits.check_limit(
            "max_upload_bytes", copies, "sections", "bytes of requests, one for each puzzle,"
        )
        if max(self.kept, default=0) >= total:
            raise InvalidInput("invalid_request", f"the book has {total} places.").at("kept")
        for puzzle_id, uses in Counter(self.given_ids().values()).most_common(1):
            if uses > 1:
                message = f"{puzzle_id} is named twice. A book holds a puzzle once."
                raise InvalidInput("invalid_request", message).at("sections")
        if self.revises and sorted(self.revises.order) != [*range(total)]:
            message = f"name each of the book's {total} places once."
            raise InvalidInput("invalid_request", message).at("revises.order")
        planned = self._planned(submission.load_puzzle, submission.admit)
        if not self._stored_fit:
            estimate_pages(self, planned, self.title, self.author, made={})

    def vouch_for_fit(self) -> None:
        """For a rebinding, which has judged each stored puzzle that differs from those bound."""
        self._stored_fit = True

    @property
    def fitted_pages(self) -> int | None:
        return self.revises.fitted_pages if self.revises else None

    def puzzle_request(self, section: Section, index: int, *seed_parts: int) -> MakerRequest:
        """The section's own, except that a puzzle without a size is kept within the page."""
        return self._within_page(section, section.request_at(index, *seed_parts))

    def _within_page(self, section: Section, request: MakerRequest) -> MakerRequest:
        most_pages = FRONT_PAGES + sum(MOST_PAGES_EACH * (each.count + 1) for each in self.sections)
        size = PageSpace(self, most_pages, section.per_page).size_to_fit(
            request.model_dump(mode="json")
        )
        return request.model_copy(update=size)

    def estimate_pages(self, load_puzzle: Loader, made: Mapping[int, Puzzle]) -> int:
        """Raises `does_not_fit`, also for a puzzle that was `made`, by its number from 1."""
        planned = self._planned(load_puzzle, admit=lambda request: None)
        return estimate_pages(self, planned, self.title, self.author, made)

    def _planned(self, load_puzzle: Loader, admit: Admit) -> list[PlannedSection]:
        """With one request for each step of a climb, and for each share of dealt words."""
        given, planned, first = self.given_ids(), [], 0
        for number, section in enumerate(self.sections):
            ids = [given.get(first + index) for index in range(section.count)]
            space, taken = PageSpace(self, 0, 1), {}
            steps: dict[str, int] = {}
            with _at(section, number):
                for index in (n for n, id_ in enumerate(ids) if id_ is None):
                    steps.setdefault(repr(section.fields_at(index)), index)
            made, stored = list(steps.values()), [n for n, id_ in enumerate(ids) if id_]
            stored = [] if self._stored_fit else stored
            # The end of a climb first, since a refusal there saves working through the rest.
            for index in (*made[-1:], *made[:-1], *stored):
                with _at(section, number):
                    taken[index] = self._take(section, index, ids[index], load_puzzle, admit)
                try:
                    space.refuse_hopeless(first + index + 1, taken[index])
                except InvalidInput as error:
                    raise error.at(f"sections.{number}") from None
            first += section.count
            requests, puzzles = [taken[n] for n in made], [taken[n] for n in stored]
            planned.append(
                PlannedSection(section.title, section.count, section.per_page, requests, puzzles)
            )
        return planned

    def _take(
        self, section: Section, index: int, puzzle_id: str | None, load_puzzle: Loader, admit: Admit
    ) -> Any:
        """The stored puzzle, or else the fields of the request for it."""
        if puzzle_id is not None:
            return load_puzzle(puzzle_id)
        return self._within_page(section, _admitted(section, index, admit)).model_dump(mode="json")


@contextmanager
def _at(section: Section, number: int) -> Iterator[None]:
    try:
        yield
    except GridwrightError as error:
        raise error.at(f"sections.{number}.{'puzzles' if section.puzzles else 'puzzle'}") from None


def _admitted(section: Section, index: int, admit: Admit) -> MakerRequest:
    try:
        request = section.request_at(index)
        admit(request)
    except InvalidInput:
        # Again, so that the refusal names a word by its place among all of them.
        admit(section.request_at(index, all_words=True))
        raise
    return request
