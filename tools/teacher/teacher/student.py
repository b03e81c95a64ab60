"""The engine's network in floats, forwards. `docs/architecture.md` has its design."""

from itertools import combinations, combinations_with_replacement

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, linear

from .network import LAYERS, VIEW, Weights
from .sheets import CANDIDATE, POINT_CODES, RULED_OUT, Board, Judgement, board_of

_POOL_DIVISOR = 8
# The engine adds two embeddings in 16 bits.
_LARGEST_EMBEDDING = 31
_CLASSES, _TWO, _THREE = 14, 4, 8
_PARTS = _CLASSES * (_CLASSES + 1) // 2 + 1


def judge(weights: Weights, sheets: Tensor, blanks: Tensor) -> Judgement:
    """What the engine would say with these weights."""
    board = board_of(sheets)
    views, kinds = _views(weights["embeddings"], board)
    blank_views, blank_kinds = _views(weights["embeddings"], board_of(blanks))
    blank_totals = embedding_bag(blank_kinds, blank_views, mode="sum")
    totals = embedding_bag(kinds, views, mode="sum") - blank_totals[board.contexts[:, 0]]
    hidden = (linear(totals / _POOL_DIVISOR, weights["hidden"]) + weights["contexts"][board.contexts].sum(1)).relu()
    second = linear(hidden, weights["second"], weights["second_bias"]).relu()
    taste = linear(hidden, weights["policy"], weights["policy_bias"])

    positions, points = (board.roles == CANDIDATE).nonzero(as_tuple=True)
    logits = (taste.index_select(0, positions) * views[:, :VIEW].index_select(0, kinds[positions, points])).sum(1)
    for bonus, nearness in zip(weights["nearness"], board.nearness[positions, points].T, strict=True):
        logits = logits + bonus.index_select(0, nearness)
    policy = logits.new_full(kinds.shape, RULED_OUT).index_put((positions, points), logits)
    return Judgement(second @ weights["value"] + weights["value_bias"], policy)


def _views(embeddings: Tensor, board: Board) -> tuple[Tensor, Tensor]:
    """Both views of each kind of point in a batch, and each point's kind. Most points are of a few kinds."""
    pairs, kinds = (board.patterns[..., 0] * len(embeddings) + board.patterns[..., 1]).unique(return_inverse=True)
    ours, theirs = (embeddings.index_select(0, rows) for rows in (pairs // len(embeddings), pairs % len(embeddings)))
    return (ours + theirs.roll(VIEW, 1)).clamp(0, 1), kinds


class Student(nn.Module):
    """A network, and the changes that it has learned.

    As in the trainer, an embedding's change is a part for each pair of its classes plus a remainder.
    """

    def __init__(self, start: Weights) -> None:
        super().__init__()
        self.part_scales, self.remainder_scales = map(nn.Buffer, _formulas())
        self.embeddings = nn.Buffer(start["embeddings"])
        self.parts = nn.Parameter(torch.zeros(_PARTS, 2 * VIEW))
        self.remainders = nn.Parameter(torch.zeros_like(self.embeddings))
        self.head = nn.ParameterDict({name: start[name].clone() for name in LAYERS if name != "embeddings"})

    def weights(self) -> Weights:
        """A common point counts hundreds of times, so the embeddings are rounded as the engine will have them."""
        exact = self.embeddings + self.part_scales @ self.parts + self.remainder_scales * self.remainders
        one = LAYERS["embeddings"].one
        rounded = (exact.clamp(-_LARGEST_EMBEDDING, _LARGEST_EMBEDDING) * one).round() / one
        return {"embeddings": exact + (rounded - exact).detach(), **self.head}


def _formulas() -> tuple[Tensor, Tensor]:
    """For each pattern, the scales of its parts and of its remainder. A weak line is common, and takes small steps."""

    def scale(strongest: int) -> float:
        return 0.6 if strongest >= _THREE else 0.25 if strongest >= _TWO else 0.08

    codes = sorted(combinations_with_replacement(range(_CLASSES), 4), key=lambda lines: lines[::-1])
    formulas = [[0.0] * _PARTS for _ in codes]
    for formula, lines in zip(formulas, codes, strict=True):
        for low, high in combinations(lines, 2):
            formula[high * (high + 1) // 2 + low] += scale(high)
    parts = torch.tensor(formulas).repeat(2, 1)
    remainders = parts.sum(1, keepdim=True) / 2
    # All suspect patterns share the last part.
    parts[POINT_CODES:, -1] = scale(_THREE)
    return parts, remainders
