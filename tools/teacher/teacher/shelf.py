"""The lessons that a teacher draws its batches from."""

import random

import torch
from torch import Tensor

from .sheets import ROW_BYTES, turned


class Shelf:
    """The latest lessons on one size of board."""

    def __init__(self, side: int, capacity: int, device: torch.device) -> None:
        self.sheets = torch.empty(capacity, 1 + side * side, ROW_BYTES, dtype=torch.uint8, device=device)
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self.sheets))

    def add(self, sheets: Tensor) -> None:
        while len(sheets):
            start = self.added % len(self.sheets)
            count = min(len(sheets), len(self.sheets) - start)
            self.sheets[start : start + count].copy_(sheets[:count], non_blocking=True)
            self.added, sheets = self.added + count, sheets[count:]

    def draw(self, count: int) -> Tensor:
        return self.sheets[torch.randint(len(self), (count,), device=self.sheets.device)]

    def draw_turned(self, count: int) -> Tensor:
        return turned(self.draw(count), random.randrange(8))
