"""What an editor would mark in a crossword."""

import functools
from collections import defaultdict
from collections.abc import Iterator

from gridwright.engine.crossword.giveaways import Giveaways
from gridwright.engine.crossword.puzzle import Crossword, CrosswordEntry
from gridwright.engine.review import Finding, FoundEntry
from gridwright.engine.words.alphabet import Alphabet
from gridwright.engine.words.builtin import builtin_for
from gridwright.engine.words.roots import roots_of

WEAK_BELOW = 40


def review(crossword: Crossword) -> list[Finding]:
    entries = [_with_listed_details(entry, crossword.language) for entry in crossword.entries]
    clued = [entry for entry in entries if entry.clue]
    return [
        *(_finding("missing_clue", f"{_name(e)} has no clue.", e) for e in entries if not e.clue),
        *_repeated_words(entries, crossword.language),
        *_giveaways(entries, crossword.language),
        *_repeated_clues(clued),
        *(
            _finding("weak_entry", f"{_name(entry)} scores only {entry.score}; 50 is usual.", entry)
            for entry in entries
            if entry.score is not None and entry.score < WEAK_BELOW
        ),
    ]


def _repeated_words(entries: list[CrosswordEntry], language: str) -> Iterator[Finding]:
    holders: dict[str, list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        for root in sorted(
            roots_of(entry.answer, entry.enumeration, language), key=lambda r: (len(r), r)
        ):
            holders[root].append(place)
    for places in dict.fromkeys(tuple(each) for each in holders.values() if len(each) > 1):
        sharing = [entries[place] for place in places]
        yield _finding("repeated_word", f"{_names(sharing)} have a word in common.", *sharing)


def _giveaways(entries: list[CrosswordEntry], language: str) -> Iterator[Finding]:
    by_answer = {entry.answer: entry for entry in entries}
    giveaways = Giveaways(_alphabet_of(entries, language), by_answer)
    for entry in entries:
        for answer in sorted(giveaways.printed_in(entry.clue or "")):
            if answer == entry.answer:
                message = f"The clue to {_name(entry)} prints its own answer."
                yield _finding("clue_gives_answer", message, entry)
            else:
                message = f"The clue to {_name(entry)} prints {_name(by_answer[answer])}."
                yield _finding("clue_gives_answer", message, entry, by_answer[answer])


def _repeated_clues(clued: list[CrosswordEntry]) -> Iterator[Finding]:
    holders: dict[str, list[CrosswordEntry]] = defaultdict(list)
    for entry in clued:
        holders[(entry.clue or "").casefold()].append(entry)
    for sharing in (each for each in holders.values() if len(each) > 1):
        yield _finding("repeated_clue", f"{_names(sharing)} have the same clue.", *sharing)


def _alphabet_of(entries: list[CrosswordEntry], language: str) -> Alphabet:
    """A stored puzzle has its language, and shows which further letters it uses."""
    letters = dict.fromkeys(letter for entry in entries for letter in entry.answer)
    return Alphabet(language, "".join(letters))


def _with_listed_details(entry: CrosswordEntry, language: str) -> CrosswordEntry:
    """A puzzle file has no scores and seldom word breaks, so the built-in list supplies them."""
    if entry.score is not None or entry.role or entry.answer not in (listed := _listed(language)):
        return entry
    score, enumeration = listed[entry.answer]
    enumeration = enumeration if entry.enumeration.isdigit() else entry.enumeration
    return entry.model_copy(update={"score": score, "enumeration": enumeration})


@functools.lru_cache(maxsize=8)
def _listed(language: str) -> dict[str, tuple[int, str]]:
    if (builtin := builtin_for(language)) is None:
        return {}
    enumeration = builtin.alphabet.enumeration
    return {each.answer: (each.score, enumeration(each.display)) for each in builtin.entries()}


def _finding(code: str, message: str, *entries: CrosswordEntry) -> Finding:
    found = [FoundEntry.model_validate(entry, from_attributes=True) for entry in entries]
    return Finding(code=code, message=message, entries=found)


def _name(entry: CrosswordEntry) -> str:
    return f"{entry.answer} ({entry.number} {entry.direction})"


def _names(entries: list[CrosswordEntry]) -> str:
    *others, last = map(_name, entries)
    return f"{', '.join(others)} and {last}"
