"""The text form of a puzzle."""

from collections.abc import Sequence

from gridwright.engine.puzzle import Puzzle


def under_title(puzzle: Puzzle, *paragraphs: Sequence[str]) -> str:
    """Each paragraph is given as its lines. Empty ones are left out."""
    heading = [line for line in (puzzle.title, puzzle.author) if line]
    return "\n\n".join("\n".join(lines) for lines in (heading, *paragraphs) if lines) + "\n"
