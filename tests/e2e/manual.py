"""Follows a page of the manual as its reader would."""

import contextlib
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from tests.processes import GRIDWRIGHT, Installation

ROOT = Path(__file__).parents[2]


def examples(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    blocks = re.findall(rf"^ *```{language}\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL)
    return [textwrap.dedent(block) for block in blocks]


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in PdfDocument(pdf))


@contextlib.contextmanager
def reading(folder, checkout=ROOT, **options):
    """A stand-in for the checkout, with a server running."""
    if shutil.which("curl") is None:
        pytest.skip("Needs curl: apt-get install curl")
    with Installation(folder, **options) as installation:
        shutil.copytree(checkout / "examples", installation.folder / "examples")
        activate = installation.folder / ".venv/bin/activate"
        activate.parent.mkdir(parents=True)
        activate.write_text(f'PATH="{Path(GRIDWRIGHT).parent}{os.pathsep}$PATH"')
        installation.serve()
        yield installation


def type_in(installation, script, **variables):
    """Runs the lines in one shell, and returns what they print."""
    shell = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace(":8000", f":{installation.port}")],
        cwd=installation.folder,
        env=installation.environment | {"no_proxy": "localhost"} | variables,
        capture_output=True,
        text=True,
    )
    assert shell.returncode == 0, shell.stderr
    return shell.stdout
