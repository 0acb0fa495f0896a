"""Gridwright: crosswords and mazes as jobs behind an HTTP API."""

__version__ = "0.2.0"
