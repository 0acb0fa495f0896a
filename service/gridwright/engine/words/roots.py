"""The words that an answer is made of, so that none stands in two entries of a puzzle."""

import re

from gridwright.engine.words.inflections import base_forms

_LITTLE_WORDS = {
    "en": "A AN AND AS AT BY FOR I IF IM IN IS IT ITS ME MY NO OF OH ON OR SO THE TO UP US WE",
    "de": "AM AN AUF DAS DER DIE EIN IM IN UND ZU",
    "id": "DAN DI KE",
    "tr": "BİR VE",
}


def is_english(language: str) -> bool:
    return _primary(language) == "en"


def little_words(language: str) -> list[str]:
    """Those that may stand in any number of entries and clues."""
    return _LITTLE_WORDS.get(_primary(language), "").split()


def words_in(answer: str, enumeration: str) -> list[str]:
    """An enumeration that does not add up, such as that of a linked clue, breaks nothing."""
    lengths = [int(length) for length in re.findall(r"[0-9]{1,3}", enumeration)]
    if sum(lengths) != len(answer):
        return [answer]
    return [answer[sum(lengths[:place]) :][:length] for place, length in enumerate(lengths)]


def roots_of(answer: str, enumeration: str, language: str) -> set[str]:
    """Two answers share a word, in some inflection, if their roots meet."""
    little = little_words(language)
    words = [answer] if enumeration.isdigit() else words_in(answer, enumeration)
    words = [word for word in words if len(word) > 1 and word not in little and word != answer]
    if not is_english(language):
        return {answer, *words}
    return base_forms(answer).union(*map(base_forms, words))


def _primary(language: str) -> str:
    return language.lower().partition("-")[0]
