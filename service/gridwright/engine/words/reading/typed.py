"""Undoing the habits of a list that was typed for people: after this, each line is one entry."""

import re

from gridwright.engine.words.reading.context import MOST, Context, quote
from gridwright.engine.words.reading.splitting import PAIR_SEPARATORS

_NUMBER = re.compile(r"(?<!\S)\(?(\d{1,3})[.)]\s*+(?=[^\W\d_])")
_SHORT = r"[^\W\d_]++(?:[ '’-][^\W\d_]++){0,3}+"
_SERIES = re.compile(rf"{_SHORT}(?:, +{_SHORT}){{3,}}+[.,]?")
_AND = r"(?:and|dan|serta|und|ve)"
_LAST_OF_SERIES = re.compile(rf"(?:^| ){_AND} ")
_DOUBLED = r"^ *+([^\W\d_]{2,30}+)(?!-\w) ?[-–—] ?(\1)\b"
_BEFORE_CLUE = r"(?= *[:=\t]| [-–—] )"
_BRACKETED = re.compile(rf"(?P<clue>[^:;|=\t]+)\((?P<word>{_SHORT})\)\.?")
_WORD_THEN_SIGN = re.compile(r"\S+(?: \S+)?(?:,| [-–—] )")
_QUESTION_WORDS = 3
_LONGEST_TYPED = 100_000


def one_to_a_line(text: str, context: Context) -> str:
    """Part entries that share a line: by their numbers, or by commas if it is the only line."""
    if len(text) > _LONGEST_TYPED:
        return text
    lines = text.split("\n")
    if _SERIES.fullmatch(text.strip()):
        parts = [_series(line) for line in lines]
    elif _is_numbered_across(lines):
        parts = [_numbered(line) for line in lines]
    else:
        return text
    number = next(number for number, each in enumerate(parts, 1) if len(each) > 1)
    context.note(f"Line {number} was taken for {len(parts[number - 1])} entries (`format`).")
    context.origins = [number for number, each in enumerate(parts, 1) for _ in each]
    return "\n".join(part.strip() for each in parts for part in each)


def _series(line: str) -> list[str]:
    *words, last = line.strip().rstrip(".,").split(",")
    return [*words, *(filter(None, _LAST_OF_SERIES.split(last.strip(), maxsplit=1)))] or [""]


def _is_numbered_across(lines: list[str]) -> bool:
    """A number in a clue would repeat another, or leave a gap."""
    rows = [_NUMBER.findall(line) for line in lines if _NUMBER.match(line.lstrip())]
    numbers = sorted(int(number) for row in rows for number in row)
    is_count = numbers == list(range(1, len(numbers) + 1))
    return is_count and sum(len(row) > 1 for row in rows) >= max(len(rows) / 2, 1)


def _numbered(line: str) -> list[str]:
    if not _NUMBER.match(line.lstrip()):
        return [line]
    starts = [found.start() for found in _NUMBER.finditer(line)]
    ends = [*starts[1:], len(line)]
    return [line[start:end].rstrip(" \t,;") for start, end in zip(starts, ends, strict=True)]


def with_tight_doubles(text: str, lines: list[str]) -> str:
    """`kura - kura` is one word, except where dashes part words from clues: `radio - radio`."""
    others = [line for line in lines if not re.match(_DOUBLED, line, re.IGNORECASE)]
    if len(others) == len(lines):
        return text
    has_dashes = sum(bool(PAIR_SEPARATORS["-"].search(line)) for line in others) > len(others) / 2
    doubled = _DOUBLED + _BEFORE_CLUE * has_dashes
    return re.sub(doubled, r"\1-\2", text, flags=re.IGNORECASE | re.MULTILINE)


def with_answers_unbracketed(text: str, lines: list[str], context: Context) -> str:
    """If the lines are questions that end with their answers in brackets, a tab parts the two."""
    rows = [found for line in lines if (found := _BRACKETED.fullmatch(line.strip()))]
    asked = [
        row["word"]
        for row in rows
        if len(row["clue"].split()) >= _QUESTION_WORDS and not _WORD_THEN_SIGN.match(row["clue"])
    ]
    # Remarks, such as (verb), repeat.
    is_quiz = len(set(asked)) > max(len(lines) / 2, 1) and len(rows) >= MOST * len(lines)
    if not is_quiz or len(text) > _LONGEST_TYPED:
        return text
    context.note(f"Words in brackets, as {quote(asked[0])}, were taken for the answers (`format`).")
    context.imply(header=False, columns="clue,word")
    return "\n".join(
        f"{found['clue']}\t{found['word']}"
        if (found := _BRACKETED.fullmatch(line.strip()))
        else line
        for line in text.split("\n")
    )
