"""Gomoku, Renju and Caro: the rules, a strong engine, a solver, and boards in batches."""

from pentad._native import (
    Batch,
    Engine,
    Game,
    Puzzle,
    Record,
    Report,
    TrainingData,
    Variation,
    parse,
    puzzles,
    read,
    review,
    solve,
)

__all__ = [
    "Batch",
    "Engine",
    "Game",
    "Puzzle",
    "Record",
    "Report",
    "TrainingData",
    "Variation",
    "parse",
    "puzzles",
    "read",
    "review",
    "solve",
]
