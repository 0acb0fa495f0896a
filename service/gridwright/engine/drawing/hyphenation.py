"""Where words may be broken, and text in a few very short lines.

Hyphenation is Liang's (1983), with the patterns that Pyphen ships. Its own reader merges the two
levels of the German ones, joints and syllables, and so gives breaks such as Getriebes-tellung.
The first level is a list of words, so a compound that it lacks is first cut into words that it has.
"""

import functools
import math
import re
from collections import Counter
from collections.abc import Callable, Container
from itertools import accumulate, pairwise

import pyphen

from gridwright.engine.drawing.fonts import one_line, text_width
from gridwright.engine.drawing.typefaces import Typeface

Breaks = Callable[[str, str], list[int]]
"""`break_points` or `joints`."""

_WORDS_KEPT = 2**15
_DICTIONARIES = {"en": "en_US"}
_LETTERS = re.compile(r"[^\W\d_]{4,}")
_PATTERN = re.compile(r"^[^\s%#/A-Z]+(?=\s*$)", re.MULTILINE)
_CONSONANTS = re.compile("[b-df-hj-np-tv-xzß]+")
_CLOSING = re.compile("[lmnrz][b-df-hj-np-tv-xz]")
_DIGIT, _LONGEST_PATTERN = re.compile("[0-9]"), 40
# German words that are more often something else: best-ehen, zug-eben, blend-end.
_PREFIX_AND_MORE = re.compile("(be|ge|her|ver|zu)(.|st)")
_SUFFIX = re.compile("(s?end|isch|ig|lich|iert?|ist)(e[mnrs]?)?|erin|ierung|chen|sche[mnrs]?")
_LINKS, _COST_OF_A_PART = ("e", "en", "er", "es", "n", "s"), 12
# Pyphen has no Turkish. There, a syllable has one vowel and starts with at most one consonant.
_TURKISH_SYLLABLE = re.compile("[^aâeıiîoöuûüAÂEIİÎOÖUÛÜ]?[aâeıiîoöuûüAÂEIİÎOÖUÛÜ]")
_AFTER_A_DASH = re.compile(r"(?<=\w[-/–])(?=\w)")


def break_points(word: str, language: str) -> list[int]:
    """In a run of letters, leaving two or more on each side. None in an unknown language."""
    if word.isupper():
        return []
    if language == "tr":
        return _inside(word, [each.start() for each in _TURKISH_SYLLABLE.finditer(word)][1:])
    word, (words, syllables) = _lower(word), _patterns(language)
    points = list(accumulate(map(len, _compound_parts(word, language)[:-1])))
    points = _within_parts(word, points, lambda part: _matched(part, words, only_longest=True))
    points = _within_parts(word, points, lambda part: _matched(part, syllables))
    return _without_doubtful(word, points)


def joints(word: str, language: str) -> list[int]:
    """Those break points that have whole words on both sides, as in Karten-spiel."""
    lower, (heads, tails) = _lower(word), _part_costs(language)

    def is_known(text: str, parts: Container[str]) -> bool:
        return _compound_parts(text, language)[-1] in parts or text in parts

    return [
        point
        for point in break_points(word, language)
        if lower[:point] in heads and is_known(lower[point:], tails)
    ]


def short_lines(
    text: str, language: str, measure: float, most: int, face: Typeface, breaks: Breaks | None
) -> list[str] | None:
    """At most so many lines of `measure` ems, with hyphens at `breaks`. None if too long."""
    width, rest = _measurer(face), one_line(text).split()[::-1]
    if sum(map(width, rest)) > most * measure:
        return None
    lines, start, room, space = [""], "", measure, width(" ")
    while rest:
        word = rest.pop()
        if (taken := width(word)) <= room:
            lines[-1] = start + word
            start, room = lines[-1] + " ", room - taken - space
            continue
        if len(lines) >= most:
            return None
        for head, tail in _splits(word, language, breaks) if breaks else ():
            if width(head) <= room:
                lines[-1], word = start + head, tail
                break
        lines.append("")
        rest.append(word)
        start, room = "", measure
    return lines


@functools.lru_cache(maxsize=_WORDS_KEPT)
def _splits(word: str, language: str, breaks: Breaks) -> list[tuple[str, str]]:
    """The longest head first."""
    heads = {each.start(): "" for each in _AFTER_A_DASH.finditer(word)}
    for run in _LETTERS.finditer(word):
        heads |= {run.start() + point: "-" for point in breaks(run[0], language)}
    return [(word[:at] + heads[at], word[at:]) for at in sorted(heads, reverse=True)]


def _lower(word: str) -> str:
    return word.replace("İ", "I").lower()


def _compound_parts(word: str, language: str) -> list[str]:
    """The likeliest two or more known parts that spell it (Koehn and Knight, 2003), or itself."""
    heads, tails = _part_costs(language)
    best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
    for stop in range(1, len(word) + 1):
        costs = tails if stop == len(word) else heads
        ways = [
            (best[start][0] + costs[part], [*best[start][1], part])
            for start in range(max(0, stop - _LONGEST_PATTERN), stop)
            if start in best and (part := word[start:stop]) in costs
        ]
        if ways:
            best[stop] = min(ways)
    return best.get(len(word), (0, [word]))[1]


@functools.lru_cache(maxsize=16)
def _part_costs(language: str) -> tuple[dict[str, float], dict[str, float]]:
    """Of what comes before a joint, and of last parts: less, the more listed words have them."""
    listed, heads, tails = _patterns(language)[0], Counter[str](), Counter[str]()
    for pattern in listed.values():
        *before, last = _DIGIT.split(pattern)
        heads.update(before)
        tails[last] += 1
    # The list also marks some syllables, so a short piece counts only if it is a word.
    words = {word for word in listed if len(word) > 2}
    head_words = words | {word + link for word in words for link in _LINKS if word + link in heads}
    tail_words = words | {tail for tail, count in tails.items() if len(tail) > 4 and count > 2}

    def costs(parts: set[str], counts: Counter[str]) -> dict[str, float]:
        return {part: _COST_OF_A_PART - math.log(counts[part] + 0.2) for part in parts}

    return (
        costs({word for word in head_words if not _PREFIX_AND_MORE.fullmatch(word)}, heads),
        costs({word for word in tail_words if not _SUFFIX.fullmatch(word)}, tails),
    )


def _within_parts(word: str, points: list[int], find: Callable[[str], list[int]]) -> list[int]:
    """`points`, and those found in the parts between them."""
    found = list(points)
    for start, end in pairwise([0, *points, len(word)]):
        found += [start + point for point in _inside(word[start:end], find(word[start:end]))]
    return sorted(found)


@functools.cache
def _measurer(face: Typeface) -> Callable[[str], float]:
    return functools.lru_cache(_WORDS_KEPT)(lambda word: text_width(word, 1, face=face))


def _without_doubtful(word: str, points: list[int]) -> list[int]:
    """Patterns can fence in consonants, as in Acke-r-pflanze, where they end the syllable before.

    If they could as well start the next, as in Abend-s-tändchen, neither side is trusted.
    """
    doubtful = set()
    for start, end in pairwise([0, *points, len(word)]):
        if _CONSONANTS.fullmatch(word, start, end):
            closes = start > 0 and _CLOSING.match(word, end - 1)
            doubtful |= {start} if closes else {start, end}
    return [point for point in points if point not in doubtful]


def _inside(word: str, points: list[int]) -> list[int]:
    return [point for point in points if 2 <= point <= len(word) - 2]


def _matched(word: str, patterns: dict[str, str], only_longest: bool = False) -> list[int]:
    """The gaps whose highest digit is odd. `only_longest` is of the patterns that end together."""
    dotted, highest = f".{word}.", [0] * (len(word) + 3)
    for end in range(1, len(dotted) + 1):
        for start in range(max(0, end - _LONGEST_PATTERN), end):
            if pattern := patterns.get(dotted[start:end]):
                for before, digit in enumerate(_DIGIT.finditer(pattern)):
                    gap = start + digit.start() - before
                    highest[gap] = max(highest[gap], int(digit[0]))
                if only_longest:
                    break
    return [gap - 1 for gap, digit in enumerate(highest) if digit % 2]


@functools.lru_cache(maxsize=16)
def _patterns(language: str) -> tuple[dict[str, str], dict[str, str]]:
    """Words with their joints, and patterns for syllables. Each by its letters."""
    if not (name := pyphen.language_fallback(_DICTIONARIES.get(language, language))):
        return {}, {}
    encoding, _, content = pyphen.LANGUAGES[name].read_bytes().partition(b"\n")
    text = content.decode(encoding.decode().strip().removeprefix("microsoft-"))
    words, _, syllables = text.rpartition("NEXTLEVEL")

    def by_letters(lines: str) -> dict[str, str]:
        return {_DIGIT.sub("", each): each for each in _PATTERN.findall(lines)}

    return by_letters(words), by_letters(syllables)
