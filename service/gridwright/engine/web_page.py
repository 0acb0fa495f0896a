"""A puzzle as one HTML file that plays by itself, made of the studio's own scripts and styles."""

import base64
import functools
import hashlib
import json
import posixpath
import re
import tomllib
from collections.abc import Callable
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from gridwright.engine.board import Board
from gridwright.engine.history import usage_by_content
from gridwright.engine.puzzle import Puzzle
from gridwright.engine.puzzle_type import Export, FileFormat
from gridwright.engine.words.alphabet import LANGUAGES, alphabet_for

_OFFLINE = dict.fromkeys(("lib/api.js", "lib/files.js", "lib/wording.js"), "alone/service.js")
"""The modules that need the service, and what takes their place."""
_PRIVATE = {"seed": True, "entries": {"__all__": {"score", "source"}}}

_IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)
_FILE_IN_A_STYLE = re.compile(r"@font-face \{[^}]*\}|[\w-]+: url\([^)]*\);")
_COMMENT_LINES = re.compile(r"^ *(//.*|/\*(?s:.*?)\*/)\n", re.MULTILINE)


def web_page(board: Callable[[Any], Board] | None = None) -> FileFormat:
    """The format `html`, for a type whose script needs no referee, and at most its `board`."""

    def write(puzzle: Puzzle) -> Export:
        script, styles = _script(puzzle.type), _styles("alone.css")
        # By its content, so that a new title loses no progress, and no two puzzles share any.
        identity = {"id": usage_by_content(puzzle).content}
        language = getattr(puzzle, "language", "")
        primary = language.lower().partition("-")[0]
        phrases, name = _phrases(primary), puzzle.type.replace("_", " ").capitalize()
        data = {
            "puzzle": puzzle.model_dump(mode="json", exclude=_PRIVATE) | identity,  # type: ignore[arg-type]
            "board": board(puzzle).model_dump() if board else None,
            "alphabet": _alphabet(language),
            "phrases": phrases,
        }
        page = Template(_static("alone/page.html")).substitute(
            language=primary if phrases else "en",
            title=escape(puzzle.title or phrases.get(name, name)),
            policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(styles)}; "
            "img-src blob: data:; base-uri 'none'; form-action 'none'",
            styles=styles,
            script=script,
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        )
        return Export(page.encode())

    return FileFormat("text/html", write)


def _phrases(language: str) -> dict[str, str]:
    """By their English. Empty for a language without translations."""
    table = tomllib.loads(files(__package__).joinpath("web_page.toml").read_text("utf-8"))
    return {english: texts[language] for english, texts in table.items() if language in texts}


def _alphabet(language: str) -> dict[str, Any]:
    """As POST /v1/grids/check gives it."""
    if language not in LANGUAGES:
        return {"alphabet": ""}
    alphabet = alphabet_for(language)
    return {"alphabet": alphabet.letters, "spellings": alphabet.spelt_out()}


@functools.cache
def _script(puzzle_type: str) -> str:
    """Each module becomes a function, after those that it imports, and returns its exports."""
    modules: dict[str, str] = {}

    def include(path: str) -> str:
        def as_constants(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            return f"const {{{found[1].replace(' as ', ': ')}}} = {include(other)};"

        path = _OFFLINE.get(path, path)
        name = re.sub(r"\W", "_", path)
        if name not in modules:
            source = _IMPORT.sub(as_constants, _static(path))
            exports = ", ".join(export for _, export in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", source)
            modules[name] = f"const {name} = (() => {{\n{body}return {{{exports}}};\n}})();\n"
        return name

    start = f"{include('alone/page.js')}.play({include(f'play/{puzzle_type}.js')}.player);"
    return _compact("".join(modules.values()) + start)


@functools.cache
def _styles(name: str) -> str:
    source = _STYLE_IMPORT.sub(lambda found: _styles(found[1]), _static(f"css/{name}"))
    return _compact(_FILE_IN_A_STYLE.sub("", source))


def _compact(source: str) -> str:
    return "\n".join(filter(None, map(str.strip, _COMMENT_LINES.sub("", source).splitlines())))


def _static(path: str) -> str:
    return files("gridwright").joinpath("studio", "static", *path.split("/")).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
