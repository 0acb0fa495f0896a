"""The last step of every reading: doubting its outcome, however that was reached.

Spelling drops punctuation, so nearly any line makes an answer. A doubtful row is rejected, and a
doubtful file gets a note.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Sized
from itertools import islice
from typing import NamedTuple

from gridwright.engine.errors import InvalidInput
from gridwright.engine.markup import ENTITY, TAG
from gridwright.engine.words.reading.collector import Reading
from gridwright.engine.words.reading.context import MOST, SAMPLE_ROWS, Context, Tries, quote
from gridwright.engine.words.reading.decoding import is_garbled
from gridwright.engine.words.reading.options import IGNORED
from gridwright.engine.words.reading.splitting import TIGHT_DASH

_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NV|YOK|[A-ZĞŞ]{2,8}[!?]|DIV/0!)")
_ONE_ANSWER = "may be one answer, or a word and something else."
_COMMAS = "was read as one answer, and so was any other phrase with commas."
_MEND = (
    "Separate it like the other rows or drop its punctuation; or give `separator`, or "
    "`columns=word` if the file holds only words."
)
_DOUBTFUL_WORDS = {
    r"&#?\w+;|\*\*|__|[\\{}]|</?\w+>|\S@\w+\.|^#\w": "holds markup. Leave only the word.",
    # AC/DC and I/O are one answer each.
    r"^(?!\w/\w$|[A-Z\d]{1,2}/[A-Z\d]{1,2}$).*/": "may be two answers. Keep one, without a slash.",
    r"\([^()]*\)|\[[^\[\]]*\]": "has brackets, which may hold part of the answer or a remark. "
    "Remove the brackets or the remark.",
    r":$": "looks like a heading.",
    r"^(?:\w\)|[a-z]\.)\s(?!\w\.)": "starts with the letter of a list. Remove that.",
    r"[;\t|]\s*\S|,[^\s\d]|\S\n+\S": f"{_ONE_ANSWER} {_MEND}",
}
_DOUBTS = {re.compile(pattern): doubt for pattern, doubt in _DOUBTFUL_WORDS.items()}
_UNSPLIT = re.compile(rf"[:\n]\s*\S|\s(?:--?|[–—])\s|—| {{3}}|{TIGHT_DASH.pattern}")
_WORD_COMMA_MORE = re.compile(r"^[^\s,]+,[^,]+$")
_CLUE_MARKUP = re.compile(rf"{TAG.pattern}|{ENTITY.pattern}|\[sound:", re.IGNORECASE)
_LONGEST_JUDGED = 1000
_PHRASE_WORDS, _SENTENCE_WORDS, _LONG_SENTENCE_WORDS = 3, 4, 8
_LOW_SCORE = 10
_MANY = 0.2
_FEW = 3


class Neighbours(NamedTuple):
    """What the other rows are like."""

    have_more_cells: bool = False
    """Nearly all have more than a word."""
    are_sentences: bool = False
    are_split: bool = False
    """The file has a separator."""


def is_sentence(text: str) -> bool:
    words = len(text.split())
    return words >= _LONG_SENTENCE_WORDS or (words >= _SENTENCE_WORDS and text[-1] in ".?!")


def doubt_word(word: str, others: Sequence[str], neighbours: Neighbours, context: Context) -> None:
    """Raises `InvalidInput` for a word that may be misread. `others` are its score and clues."""
    word = word.strip()[:_LONGEST_JUDGED]
    doubt_text(word, context)
    for pattern, doubt in _DOUBTS.items():
        if pattern.search(word):
            raise _doubtful(word, doubt)
    filled = [cell.strip() for cell in others if cell.strip()]
    if not others and (
        _UNSPLIT.search(word)
        or _WORD_COMMA_MORE.match(word)
        or (neighbours.are_split and "," in word)
    ):
        raise _doubtful(word, f"{_ONE_ANSWER} {_MEND}")
    if not filled and neighbours.have_more_cells and len(word.split()) >= _PHRASE_WORDS:
        raise _doubtful(word, f"stands alone, unlike the other rows. It {_ONE_ANSWER}")
    # A score or a proper clue vouches for a long answer.
    if is_sentence(word) and not neighbours.are_sentences and all(map(str.isalpha, filled)):
        raise _doubtful(word, "reads like a sentence, unlike the other answers.")
    if ", " in word and not any(note.endswith(_COMMAS) for note in context.notes):
        context.note(f"{quote(word)} {_COMMAS}")


def doubt_text(text: str, context: Context) -> None:
    if text.startswith("#") and _SPREADSHEET_ERROR.fullmatch(text):
        raise _doubtful(text, "is a spreadsheet's error. Mend the cell's formula.")
    if not text.isascii() and context.options.encoding is None and is_garbled(text):
        raise _doubtful(text, "was garbled by a wrong encoding. Type it again.")


def _doubtful(text: str, doubt: str) -> InvalidInput:
    return InvalidInput("invalid_word", f"{quote(text)} {doubt}")


def rejects_many(reading: Reading) -> bool:
    """If so, the rows that passed may have passed by chance."""
    taken = len(reading.entries) + reading.repeated
    return reading.rejected > min(taken, max(taken / 3, _FEW))


def doubt_file(reading: Reading, context: Context) -> Iterator[tuple[str, Tries]]:
    """Each doubt about the entries as a whole, with the options that may remove it."""
    entries, unscored = reading.entries, reading.unscored
    sample = list(islice(entries.values(), 0, None, max(len(entries) // SAMPLE_ROWS, 1)))
    roles = context.detected.get("columns", "").split(",")

    def swapped(changes: dict[str, str]) -> Tries:
        return [{"columns": ",".join(changes.get(role, role) for role in roles)}]

    sentences = [entry for entry in sample if is_sentence(entry.display)]
    if len(sentences) > len(sample) / 2 and not context.trusts_words():
        tries = swapped({"word": "clue", "clue": "word"}) if "clue" in roles else []
        yield f"The answers read like sentences, such as {quote(sentences[0].display)}.", tries
    elif roles == ["word"] and not context.trusts_words():
        yield from _doubt_lone_words([entry.display for entry in sample])
    if len(entries) <= _FEW < reading.repeated:
        rows = len(entries) + reading.repeated
        cause = f"{rows:,} rows give only {', '.join(entries)}. These may be labels, not words."
        yield cause, swapped({"word": "clue", "clue": "word"}) if "clue" in roles else []
    if separator := context.detected["separator"]:
        tight = re.compile(rf"\S{re.escape(separator)}\S")
        unsplit = [each.clues[0] for each in sample if each.clues and tight.search(each.clues[0])]
        if context.detected["format"] == "pairs" and _is_most(unsplit, sample):
            cause = f"Nearly every clue may hold a further column, as {quote(unsplit[0])}."
            yield cause, [{"columns": ",".join([*roles, IGNORED])}]
    scores = [entry.score for entry in sample if entry.answer not in unscored]
    has_many_bans = scores.count(0) > max(_MANY * len(sample), 1)
    if has_many_bans or (len(scores) > 1 and max(scores) <= _LOW_SCORE):
        low = "Many scores are 0, which bans a word."
        if 0 not in scores:
            low = f"No score is above {max(scores)}, so a `min_score` may leave every word out."
        yield f"{low} The column may hold something else.", swapped({"score": IGNORED})
    marked = (clue for entry in sample for clue in entry.clues if _CLUE_MARKUP.search(clue))
    for clue in islice(marked, 1):
        is_cards = context.detected["format"] == "tsv"
        yield f"Markup stays in clues such as {quote(clue)}.", [{"format": "anki"}] * is_cards
    if any(unicodedata.bidirectional(entry.answer[0]) in ("R", "AL") for entry in sample):
        yield "This script is written from right to left, but grids run from left to right.", []


def _doubt_lone_words(words: list[str]) -> Iterator[tuple[str, Tries]]:
    """Answers without clues may have their clues in them, or between them."""
    for sign, name, separator in (("-", "hyphen", "dash"), (" ", "space", "space")):
        if _is_most(joined := [word for word in words if sign in word], words):
            cause = f"Nearly every answer has a {name}, as {quote(joined[0])}."
            yield cause, [{"separator": separator}]
            return
    is_long = [len(word.split()) >= _PHRASE_WORDS for word in words]
    if len(words) > 2 and is_long == [False, True] * (len(words) // 2):
        yield f"Every other line may be a clue, as {quote(words[1])}.", [{"format": "questions"}]


def _is_most(some: Sized, whole: Sized) -> bool:
    return len(some) > max(MOST * len(whole), 1)
