"""The translations of a page that plays by itself."""

import re
import tomllib
from importlib.resources import files

PACKAGE = files("gridwright")
TABLE = tomllib.loads((PACKAGE / "engine/web_page.toml").read_text("utf-8"))
TITLES = {"Arrowword", "Codeword", "Crossword", "Fill in"}


def test_the_table_has_just_what_the_scripts_say():
    said = set()
    for path in (PACKAGE / "studio/static").glob("*/*.js"):
        source = path.read_text("utf-8")
        if "phrases.js" not in source:
            continue
        said.update(re.findall(r'\bsay\(\s*"(.+?)"', source))
        said.update(*re.findall(r'sayCounted\(\s*[\w.]+,\s*"(.+?)",\s*"(.+?)"', source))
    assert said | TITLES == TABLE.keys()


def test_each_translation_has_the_values_of_its_english():
    for english, texts in TABLE.items():
        assert texts.keys() == {"de", "id", "tr"}
        for text in texts.values():
            assert set(re.findall(r"{\w+}", text)) == set(re.findall(r"{\w+}", english))
