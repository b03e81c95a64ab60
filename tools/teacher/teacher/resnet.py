"""The teacher: a residual network over the engine's line classes."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import files
from .machine import HAS_BFLOAT16, compiled
from .sheets import CANDIDATE, CONTEXTS, POINT_CODES, RULED_OUT, Judgement, board_of, side_of

_KIND = "weights"
_BLOCKS = 6
_WIDTH = 96
# Eight classes, the point's role and two suspects, with padding that suits a GPU.
_CLASS_INPUTS, _ROLE_INPUTS = 15, 6
_INPUTS = 8 * _CLASS_INPUTS + _ROLE_INPUTS + 2


def _normalised(points: Tensor) -> Tensor:
    """Each point by itself, so that nothing depends on the batch or the size of the board."""
    wide = points.float()
    return (wide * (wide.square().mean(-1, keepdim=True) + 1e-5).rsqrt()).to(points.dtype)


def _convolved(points: Tensor, weight: Tensor) -> Tensor:
    kernel = weight.view(_WIDTH, 3, 3, _WIDTH).permute(0, 3, 1, 2)
    return functional.conv2d(points.permute(0, 3, 1, 2), kernel, padding=1).permute(0, 2, 3, 1)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Matrices, as Muon wants them.
        self.first = nn.Parameter(torch.randn(_WIDTH, 9 * _WIDTH) * (2 / (9 * _WIDTH)) ** 0.5)
        self.second = nn.Parameter(torch.randn(_WIDTH, 9 * _WIDTH) * (0.2 / (9 * _WIDTH)) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(_WIDTH))
        # Tells each point the best that the whole board has to offer.
        self.news = nn.Linear(_WIDTH, _WIDTH)

    def forward(self, points: Tensor) -> Tensor:
        return _through_block(self, points)


@compiled
def _through_block(block: Block, points: Tensor) -> Tensor:
    active = (_normalised(points) + block.bias.to(points.dtype)).relu()
    news = block.news(active.amax((1, 2))) / 4
    inner = (_convolved(active, block.first) + news[:, None, None]).relu()
    return points + _convolved(inner, block.second)


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Linear(_INPUTS, _WIDTH)
        nn.init.normal_(self.stem.weight, std=0.25)
        self.contexts = nn.Parameter(torch.zeros(CONTEXTS, _WIDTH))
        self.blocks = nn.ModuleList(Block() for _ in range(_BLOCKS))
        self.policy = nn.Parameter(torch.zeros(_WIDTH))
        self.value = nn.Sequential(nn.Linear(2 * _WIDTH, 128), nn.ReLU(), nn.Linear(128, 1))

    def judge(self, sheets: Tensor) -> Judgement:
        with torch.autocast(sheets.device.type, torch.bfloat16, enabled=HAS_BFLOAT16):
            side = side_of(sheets)
            points = _through_stem(self, sheets).unflatten(1, (side, side))
            for block in self.blocks:
                points = block(points)
            return _through_heads(self, points.flatten(1, 2), sheets)

    def save(self, path: Path) -> None:
        files.save(_KIND, self.state_dict(), path)

    def load(self, path: Path) -> None:
        self.load_state_dict(files.load(_KIND, path))


@compiled
def _through_stem(teacher: Teacher, sheets: Tensor) -> Tensor:
    board = board_of(sheets)
    classes = torch.cat([board.classes % 16, board.classes // 16], -1)
    inputs = [
        (classes[..., None] == torch.arange(_CLASS_INPUTS, device=sheets.device)).flatten(2),
        board.roles[..., None] == torch.arange(_ROLE_INPUTS, device=sheets.device),
        board.patterns >= POINT_CODES,
    ]
    points: Tensor = teacher.stem(torch.cat(inputs, -1).float())
    return points + teacher.contexts[board.contexts].sum(1)[:, None].to(points.dtype)


@compiled
def _through_heads(teacher: Teacher, points: Tensor, sheets: Tensor) -> Judgement:
    active = _normalised(points.float()).relu()
    value = teacher.value(torch.cat([active.mean(1), active.amax(1) / 4], 1))
    # Scaled up, as a good move and a poor one lie ten logits apart.
    policy = 4 * (active * teacher.policy).sum(-1)
    return Judgement(value.float().squeeze(1), policy.masked_fill(board_of(sheets).roles != CANDIDATE, RULED_OUT))
