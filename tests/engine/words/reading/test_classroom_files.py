"""Spreadsheets as teachers keep them: a title, numbered rows, and the question first."""

import pytest

from tests.engine.words.reading.files import read, summary

TURKISH = [("ılık", "Ne sıcak ne soğuk"), ("çiçek", "Bahçede baharda açar"), ("inek", "Süt verir")]
INDONESIAN = [
    ("sapi", "Hewan penghasil susu"),
    ("ayam", "Berkokok di pagi hari"),
    ("ular", "Melata"),
]


def sheet(header, words):
    rows = [f"{number};{clue};{word}" for number, (word, clue) in enumerate(words, 1)]
    return "\r\n".join(["Kelas 4;;", ";;", header, *rows, ";;"])


@pytest.mark.parametrize(
    ("language", "header", "words"),
    [
        ("tr", "S.No;Sorular;Cevaplar", TURKISH),
        ("tr", "SIRA NO;TANIMI;KAVRAM", TURKISH),
        ("tr", "Sayı;Bilmece;Hangisi", TURKISH),
        ("id", "No;Pengertian;Istilah", INDONESIAN),
        ("id", "No.;Soal;Kunci Jawaban", INDONESIAN),
        ("id", "No;Ciri-ciri;Binatang", INDONESIAN),
    ],
)
def test_a_header_above_numbered_rows_is_no_entry(language, header, words):
    data = sheet(header, words).encode("cp1254")
    assert summary(data, language) == [f"{word};{clue}" for word, clue in words]


def hints(text, language="en"):
    return [note for note in read(text, language).detected["notes"] if "`language`" in note]


def test_a_list_left_as_english_is_told_its_likely_language():
    (hint,) = hints("ılık\nçiçek\ninek")
    assert "'ılık' is ILIK" in hint
    assert hint.endswith("`language`: tr for Turkish.")
    assert "de for German" in hints("Käse\nSoße\nBrot")[0]
    assert hints("ılık\nçiçek\ninek", "tr") == []
    assert hints("café\ntea\nmilk") == []


def test_a_code_page_of_another_language_points_to_the_language():
    notes = read(sheet("No;Soru;Cevap", TURKISH).encode("cp1254")).detected["notes"]
    assert "As cp1252 it has 'sýcak'" in notes[0]
    assert "`language`" in notes[0]


ANIMALS = ["Sapi", "Kura-kura", "Kuda nil", "Ayam"]


@pytest.mark.parametrize(
    "text",
    [
        "1.\tSapi\n2.\tKura – kura\n3.\tKuda nil\n4.\tAyam",
        "Sapi\nKura -kura\nKuda nil\nAyam",
        "Hewan\n1. Sapi\t\t3. Kuda nil\n2. Kura - kura\t\t4. Ayam\n",
        "1.\tSapi\t2.\tKura-kura\n3.\tKuda nil\t4.\tAyam",
        "1) Sapi, 2) Kura-kura, 3) Kuda nil, 4) Ayam",
        "\nSapi, Kura-kura, Kuda nil, dan Ayam.\n",
        "-Sapi\n-Kura-kura\n-Kuda nil\n-Ayam",
        "A. Darat\n1. Sapi\n2. Ayam\nB. Air\na. Kura-kura\nb. Kuda nil",
    ],
)
def test_words_as_they_are_typed(text):
    assert sorted(summary(text, "id")) == sorted(ANIMALS)


@pytest.mark.parametrize(
    "text",
    [
        "Sapi - Hewan penghasil susu\nKura - kura - Reptil yang lambat",
        "Sapi = Hewan penghasil susu\nKura - kura = Reptil yang lambat",
        "1. Sapi: Hewan penghasil susu    2. Kura-kura: Reptil yang lambat",
        "1. Hewan penghasil susu (Sapi)\n2. Reptil yang lambat (Kura-kura)",
    ],
)
def test_clues_as_they_are_typed(text):
    assert summary(text, "id") == ["Sapi;Hewan penghasil susu", "Kura-kura;Reptil yang lambat"]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("sapi - cow\nayam - hen\nradio - radio", "radio;radio"),
        ("sapi: cow\nayam: hen\nular = snake", "ular;snake"),
        ("1. sapi: Kakinya 4. Melenguh\n2. ayam: Kakinya 2. Berkokok", "ayam;Kakinya 2. Berkokok"),
        (
            "sapi, hewan penghasil susu (mamalia)\nayam, suka berkokok (unggas)",
            "ayam;suka berkokok (unggas)",
        ),
    ],
)
def test_a_clue_stays_a_clue(text, last):
    assert summary(text, "id")[-1] == last


def test_a_fault_in_a_shared_line_has_that_lines_number():
    reading = read("1. Sapi\t3. Kunang2\n2. Ayam\t4. Ular", "id")
    assert [problem[:2] for problem in reading.problems] == [(1, "Kunang2")]
