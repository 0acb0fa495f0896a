"""Patterns in which only some letters cross. docs/reference/crosswords.md has their styles."""
