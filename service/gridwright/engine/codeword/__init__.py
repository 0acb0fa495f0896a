"""Codewords. docs/explanation/algorithms.md explains how they are made."""
