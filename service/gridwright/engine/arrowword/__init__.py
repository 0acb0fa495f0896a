"""Arrowwords, whose clues stand in the grid. See docs/explanation/algorithms.md."""
