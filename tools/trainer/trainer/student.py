"""The parameters from which the engine's weights are made.

Most rows of a table are met too seldom to be learned alone. So each table is its starting weights, plus what a few
shared parameters make of the row's meaning, plus a remainder. Their sum is baked into the file.
"""

from itertools import combinations, combinations_with_replacement

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot

from .weights import ONES, SHAPES, Weights, zeros

CHANNELS = SHAPES["value"][0]

_CLASSES, _TWO, _THREE = 14, 4, 8
# The line classes of each code, in the order of `PointCode` in `src/board/pattern.rs`.
CODES = sorted(combinations_with_replacement(range(_CLASSES), 4), key=lambda lines: lines[::-1])
# The engine adds several rows in 16 bits.
_LARGEST_EMBEDDING = 20
_TABLES = ("view_patterns", "node_patterns", "node_windows", "edge_gates")


def pattern_formulas() -> tuple[Tensor, Tensor]:
    """For each code, the scale of a part for each pair of its classes, and the scale of its remainder.

    A weak line is on most points of the board, so a step of its weights must be far smaller.
    """

    def scale(strongest: int) -> float:
        return 0.6 if strongest >= _THREE else 0.25 if strongest >= _TWO else 0.08

    formulas = [[0.0] * (_CLASSES * (_CLASSES + 1) // 2) for _ in CODES]
    for formula, lines in zip(formulas, CODES, strict=True):
        for low, high in combinations(lines, 2):
            formula[high * (high + 1) // 2 + low] += scale(high)
    parts = torch.tensor(formulas)
    return parts, parts.sum(1, keepdim=True) / 2


class Codes(nn.Module):
    """Two rows for each code."""

    def __init__(self) -> None:
        super().__init__()
        self.part_scales, self.remainder_scales = (nn.Buffer(scales, persistent=False) for scales in pattern_formulas())
        self.parts = nn.Parameter(torch.zeros(self.part_scales.shape[1], 2 * CHANNELS))
        self.remainders = nn.Parameter(torch.zeros(len(CODES), 2 * CHANNELS))

    def forward(self) -> Tensor:
        return torch.addmm(self.remainder_scales * self.remainders, self.part_scales, self.parts).view(-1, 2, CHANNELS)


class Patterns(nn.Module):
    """Two rows for each pattern. Each colour of renju adds its own to what all rules teach of a code."""

    def __init__(self) -> None:
        super().__init__()
        self.shared, self.renju_black, self.renju_white = Codes(), Codes(), Codes()

    def forward(self) -> Tensor:
        shared = self.shared()
        return torch.cat([shared, shared + self.renju_black(), shared + self.renju_white()])


class Windows(nn.Module):
    """A small network over the two sides of a window. It costs nothing in play."""

    def __init__(self) -> None:
        super().__init__()
        reach = SHAPES["edge_gates"][0]
        numbers, digits = torch.arange((3 ** (reach + 1) - 1) // 2), []
        for _ in range(reach):
            # As `side_number` in `src/eval/nodes.rs` counts, with 0 from a wall on.
            digits.append(torch.where(numbers > 0, (numbers - 1) % 3 + 1, 0))
            numbers = (numbers - digits[-1]) // 3
        self.points = nn.Buffer(one_hot(torch.stack(digits, 1)).flatten(1).float(), persistent=False)
        self.pairs = nn.Buffer(torch.tril_indices(len(numbers), len(numbers)), persistent=False)
        self.by_point = nn.Parameter(0.3 * torch.randn(self.points.shape[1], CHANNELS))
        self.by_side = nn.Parameter(0.1 * torch.randn(len(numbers), CHANNELS))
        self.middle = nn.Parameter(0.25 * torch.randn(CHANNELS, CHANNELS))
        self.last = nn.Parameter(torch.zeros(CHANNELS, CHANNELS))
        self.remainders = nn.Parameter(torch.zeros(SHAPES["node_windows"]))

    def forward(self) -> Tensor:
        sides = self.by_side + self.points @ self.by_point
        both = sides.index_select(0, self.pairs[0]) + sides.index_select(0, self.pairs[1])
        return (both.relu() @ self.middle).relu() @ (0.3 * self.last) + 0.2 * self.remainders


class Gates(nn.Module):
    """A part for each of the two classes, and for the pair."""

    def __init__(self) -> None:
        super().__init__()
        self.own, self.other = (nn.Parameter(torch.zeros(16, CHANNELS)) for _ in range(2))
        self.pairs = nn.Parameter(torch.zeros(SHAPES["edge_gates"][1:]))
        self.by_distance = nn.Parameter(torch.ones(SHAPES["edge_gates"][0], 1, CHANNELS))
        self.remainders = nn.Parameter(torch.zeros(SHAPES["edge_gates"]))

    def forward(self) -> Tensor:
        return ((self.other[:, None] + self.own).flatten(0, 1) + self.pairs) * self.by_distance + self.remainders


class Student(nn.Module):
    def __init__(self, start: Weights) -> None:
        super().__init__()
        self.start = nn.ParameterDict({name: nn.Parameter(start[name], requires_grad=False) for name in _TABLES})
        self.views, self.nodes, self.windows, self.gates = Patterns(), Patterns(), Windows(), Gates()
        rest = (name for name in SHAPES if name not in _TABLES)
        self.dense = nn.ParameterDict({name: start[name].reshape(-1, CHANNELS).clone() for name in rest})
        self._wake(start)

    @torch.no_grad()
    def _wake(self, start: Weights) -> None:
        """Deals weights to each layer that has none, as zeros would never learn. What it feeds stays as it is."""
        for table, name in ((self.views, "view_patterns"), (self.nodes, "node_patterns")):
            if not start[name].any():
                # A little above zero, so that few channels start out clipped.
                table.shared.parts.uniform_(-0.1, 0.15)
        if not start["edge_gates"].any():
            self.gates.own[_TWO:].uniform_(-0.3, 0.4)
            self.gates.other[_TWO:].uniform_(-0.3, 0.4)
        for name, spread in (("node_mix", 0.15), ("region", 0.12), ("hidden", 0.1), ("second", 0.15)):
            is_idle = ~self.dense[name].any(0)
            self.dense[name].add_(spread * torch.randn_like(self.dense[name]) * is_idle)

    def forward(self) -> Weights:
        views = (self.start["view_patterns"] + self.views()).clamp(-_LARGEST_EMBEDDING, _LARGEST_EMBEDDING)
        # A common point counts hundreds of times, and so would its rounding error if it were not learned with.
        rounded = (views.detach() * ONES["view_patterns"]).round_().div_(ONES["view_patterns"])
        return {
            "view_patterns": views + rounded.sub_(views.detach()),
            "node_patterns": self.start["node_patterns"] + self.nodes().transpose(0, 1),
            "node_windows": self.start["node_windows"] + self.windows(),
            "edge_gates": (self.start["edge_gates"] + self.gates()).clamp(-1, 1),
            **{name: tensor.view(SHAPES[name]) for name, tensor in self.dense.items()},
        }

    @torch.no_grad()
    def baked(self) -> Weights:
        return {name: tensor.detach() for name, tensor in self().items()}


def random_weights() -> Weights:
    return Student(zeros()).baked()
