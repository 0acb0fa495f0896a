"""Crosswords from nothing. docs/explanation/algorithms.md explains how they are designed."""

from gridwright.engine.crossword.patterns.designer import DesignResult, design_grids, warm_up
from gridwright.engine.crossword.patterns.options import DesignOptions

__all__ = ["DesignOptions", "DesignResult", "design_grids", "warm_up"]
