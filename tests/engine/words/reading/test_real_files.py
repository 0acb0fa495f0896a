"""Files as people really have them. Each is read right, or doubted aloud."""

import json
import re
from pathlib import Path

import pytest

from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.reading import read_word_list
from tests.engine.words.reading.files import read, refusal, summary

CASES = Path(__file__).with_name("cases")
PLANT = ["root;Holds a plant in the soil", "stem;Carries water upward"]
PETAL = "petal;Colourful part of a flower"
LANDS = ["harbour;A sheltered place for boats", "meadow;A field of grass"]
VALLEY = "valley;Low land between hills"
PHRASE = "easy come, easy go"
PETS = ["cat;A pet", "dog;It barks"]
RIGHT = {
    "hunspell.dic": ["apple", "cat", "house", "owl", "river", "zebra"],
    "licence-preamble.txt": ["aardvark", "abacus", "abbey", "able", "acorn", PHRASE, "zebra"],
    "phrases-with-commas.txt": ["aardvark", "abacus", PHRASE, "ready, steady, go", "zebra"],
    "unit-column.csv": ["cat;Katze", "dog;Hund", "owl;Eule", "elk;Elch"],
    "language-header.csv": ["cat;gato", "dog;perro", "owl;búho"],
    "heading.txt": [*PLANT, PETAL],
    "lettered-list.txt": [*PLANT, PETAL],
    "word-bullets.txt": PLANT,
    "lined-up-tabs.txt": ["chlorophyll;Makes leaves green", *PLANT],
    "alternating-lines.txt": [
        "Mars;Which planet is the red one?",
        "Owl;Which bird hoots at night?",
        "Elephant;Which animal has a trunk?",
    ],
    "tight-dash.txt": [
        "comet;Icy visitor",
        "orbit;Path round a planet",
        "rocket;It blasts off",
        "moon;It circles the Earth",
    ],
    "anki-small.txt": [*LANDS, VALLEY],
    "anki-html.txt": [
        LANDS[0],
        "meadow;A field\nof grass",
        VALLEY,
        "river;Flowing water",
        "lake;Still water",
    ],
    "markdown-table.md": ["dog;Hund", "cat;Katze"],
    "frequency-space.txt": ["the", "of", "cat", "dog", "owl", "elk"],
    "xd-clues.tsv": [
        "ERA;Stretch of history",
        'OREO;"Twist me',
        "EEL;Slippery swimmer",
        'INCH;A twelfth of 12"',
    ],
    "explanation-as-clue.json": ["Gajah;Hewan berbelalai", "Jerapah;Hewan berleher panjang"],
    "quizlet-separator.txt": [
        "red planet;the fourth one from the sun",
        "milky way;the galaxy that we live in",
        "black hole;no light gets out of it",
    ],
}


def case(name):
    return (CASES / name).read_bytes()


def notes(data, **options):
    return " ".join(read(data, **options).detected["notes"])


@pytest.mark.parametrize("name", RIGHT)
def test_cases(name):
    assert summary(case(name)) == RIGHT[name]


def test_numbers_are_answers_in_an_alphabet_of_digits():
    reading = read_word_list(case("number-answers.csv"), alphabet_for(letters="0123456789"))
    assert list(reading.entries) == ["1492", "1945", "64", "81"]
    assert reading.entries["64"].clues == ("Eight squared",)


def test_a_script_that_runs_leftwards_is_pointed_out():
    reading = read_word_list(case("hebrew.txt"), alphabet_for("he", letters="שלוםחיד"))
    assert "right to left" in " ".join(reading.detected["notes"])


@pytest.mark.parametrize(
    "text",
    [
        "(a) cat – A pet\n(b) dog–It barks",
        "i. cat: A pet\nii. dog: It barks",
        "1.cat - A pet\n2.dog - It barks",
        "•cat: A pet\n•dog: It barks",
        "o\tcat - A pet\no\tdog - It barks",
        "Pets\n1.\tcat\tA pet\n2.\tdog\tIt barks",
        "- **cat**: A pet\n- **dog**: It barks",
        "cat      A pet\ndog      It barks",
        "cat ...... A pet\ndog ...... It barks",
        "cat -> A pet\ndog -> It barks",
        "cat- A pet\ndog- It barks",
        "Intro\n\nWord | Clue\n--- | ---\n**cat** | A `pet`\n[dog](http://a.b) | It barks",
        "#separator:Semicolon\n#guid column:1\n#deck column:2\nx;D;cat;A pet\ny;D;dog;It barks",
        "#separator:tab\n#columns:Clue\tWord\nA pet\tcat\nIt barks\tdog",
        "Copyright (c) 2020 Us\n\nYou may use this list freely.\n\ncat,A pet\ndog,It barks",
        "Beast,Saying,Week\ncat,A pet,1\ndog,It barks,1",
        "word,description,clue\ncat,Easy,A pet\ndog,Hard,It barks",
    ],
)
def test_one_list_as_it_is_pasted(text):
    assert summary(text) == PETS


@pytest.mark.parametrize(
    "text",
    [
        "Q: Who purrs at home?\nA: cat\nQ: Who barks at home?\nA: dog",
        "1. Who purrs at home?\nAnswer: cat\n\n2. Who barks at home?\nAnswer: dog",
        "Who purrs at home? cat\nWho barks at home? dog",
    ],
)
def test_a_quiz(text):
    assert summary(text) == ["cat;Who purrs at home?", "dog;Who barks at home?"]


@pytest.mark.parametrize(
    "text", ["  5000 the\n  2400 of", "word,count\nthe,5000\nof,2400", "1 the 500\n2 of 240"]
)
def test_counts_are_no_scores(text):
    assert summary(text) == ["the", "of"]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("E. coli\nT. rex", ["E. coli", "T. rex"]),
        ("-ing\n-ed", ["-ing", "-ed"]),
        ("AC/DC;50\nAre we there yet?;60", ["AC/DC;50", "Are we there yet?;60"]),
        ("cat\t60\ndog\t\tBarks\neel\t5", ["cat;60", "dog;Barks", "eel;5"]),
        ("copyright,Sign: © 2020\n\ncat,Pet", ["copyright;Sign: © 2020", "cat;Pet"]),
    ],
)
def test_what_only_resembles_a_layout_stays(text, entries):
    assert summary(text) == entries


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (case("slash-alternatives.csv"), 1, "two answers"),
        ('["cat", "dog", "colo(u)r"]', 1, "brackets"),
        ("cat\nfish &amp; chips\ndog", 2, "markup"),
        ("Pets:\ncat\ndog", 1, "heading"),
        ("cat\nb) eel\ndog", 2, "letter of a list"),
        ("cat\nI made this for my class.\ndog", 2, "sentence"),
        ("cat,A pet\nWho has a trunk?,Elephant\ndog,It barks", 2, "sentence"),
        ("cat - A pet that\nsleeps all day\ndog - It barks", 2, "unlike the other rows"),
        ("1. cat\nBig ones\n2. dog", 2, "bullet or a number"),
        ("Who purrs?\ncat\nWho barks?\ndog\nWho hoots?", 5, "no question or answer"),
    ],
)
def test_a_doubtful_row_is_rejected(text, line, reason):
    reading = read(text)
    [problem] = reading.problems
    assert (len(reading.entries), problem.line) == (2, line)
    assert reason in problem.reason


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (case("hunspell.dic"), "flags"),
        ("dog,Pet 🐕\ncat,猫", "CAT is the first entry that cannot be printed"),
        ("cat,Katze,0\ndog,Hund,0\nowl,Eule,1", "bans a word"),
        ("Front,Back\ncat,pet\ndog,barks", "`header=true`"),
        ("cat\ta <b>pet</b>\ndog\tit barks", "`format=anki`"),
        ("rocket-It blasts off\nmoon-It circles\nsun-A star", "`separator=dash`"),
        ("кот\nдом\nKOT\nлес\nсон\nнос\nрот", "`language=ru`"),
        ('{"It purrs all day.": "cat", "It barks all day.": "dog"}', "sentences"),
    ],
)
def test_a_doubtful_file_gets_a_note(text, doubt):
    assert doubt in notes(text)


def test_one_ban_in_a_short_personal_list_raises_no_doubt():
    assert "bans a word" not in notes("RIZZ;70;Charm, in slang\nESNE;0\n")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (case("word-space-clue.txt"), "COMET"),
        ("cat/pet\ndog/barks", "CAT"),
        ("7,cat,pet,home\n9,dog,barks,yard", "CAT"),
        ("Beast,Noise,Home,Notes\ncat,meow,basket,\ndog,woof,kennel,", "CAT"),
    ],
)
def test_all_advice_works(text, first):
    advice = re.findall(r"With (.*?), the first entry is (\w+)", refusal(text).message)
    assert advice[0][1] == first
    for options, answer in advice:
        reading = read(text, **dict(re.findall(r"`(\w+)=([^`]*)`", options)))
        assert (next(iter(reading.entries)), reading.rejected) == (answer, 0)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Animal,Sound\nCat,Meow", "'Animal Sound', was taken for an entry (`header=true`"),
        ("Peru:Lima:3\nChad:Ndjamena:7", "`columns=word,clue,-`, the first entry is PERU with"),
        ("Hund dog\nKatze cat\nMaus mouse", "`separator=space`, the first entry is HUND with"),
        (
            "Root\nHolds a plant\nStem\nCarries its water",
            "`format=questions`, the first entry is ROOT",
        ),
        ("front:root\nback:Holds a plant\n" * 3, "6 rows give only FRONT, BACK"),
        (
            "".join(
                f"root{c}-Holds, as a rule\nstem{c}-Bears, too\nleaf{c}-It is flat and green.\n"
                for c in "abcd"
            ),
            "`separator=dash`, the first entry is ROOTA with",
        ),
    ],
    ids=["header", "third column", "spaced", "two cards", "labels", "a third rejected"],
)
def test_a_file_that_may_be_misread_is_doubted(text, note):
    assert note in " ".join(read(text).detected["notes"])


@pytest.mark.parametrize(
    "text", ["cat - pet\ndog - pal", "CAT,Pet\nDOG,Pal", "ice cream\npie\ntart"]
)
def test_a_plain_file_is_not_doubted(text):
    assert read(text).detected["notes"] == []


def test_a_json_list_beside_its_description_is_no_word_with_clues():
    words = [f"tree{letter}" for letter in "abcdefghijkl"]
    assert summary(json.dumps({"description": "Some trees", "trees": words})) == words
    lands = json.dumps({"about": "Capitals", "lands": [{"name": "Peru", "capital": "Lima"}]})
    assert "`columns=word,clue`, the first entry is PERU" in refusal(lands).message
    assert "format=lines" not in refusal(lands).message
    assert summary('{"oak": ["A tree", "Hard wood"], "elm": "A tree"}')[0] == "oak;A tree;Hard wood"
