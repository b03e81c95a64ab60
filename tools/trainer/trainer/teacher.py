"""The teacher: a residual network over the engine's line classes."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from . import files
from .machine import DEVICE, HAS_BFLOAT16, compiled_on_gpu

# Far below any logit, and finite, so that a probability of zero times its log is zero.
RULED_OUT = -1e4

_KIND = "teacher"
_CONTEXTS = 18
_ROLE, _CANDIDATE = 4, 3
# Eight classes, the point's role and two suspects, with padding that suits a GPU.
_CLASS_INPUTS, _ROLE_INPUTS = 15, 6
_INPUTS = 8 * _CLASS_INPUTS + _ROLE_INPUTS + 2
_VALUE_WIDTH = 128

PlaneArrays = tuple[NDArray[np.uint8], NDArray[np.uint8]]


class Planes(NamedTuple):
    """Positions on one size of board, as `src/planes.rs` describes them."""

    points: Tensor
    contexts: Tensor

    @classmethod
    def of(cls, arrays: PlaneArrays) -> Self:
        return cls(*(torch.from_numpy(array).to(DEVICE) for array in arrays))

    def batches(self, positions: int) -> list["Planes"]:
        return list(map(Planes, self.points.split(positions), self.contexts.split(positions)))


class Prediction(NamedTuple):
    """The logit of the mover's win rate, and one for each point."""

    value: Tensor
    policy: Tensor


def one_hot(points: Tensor) -> Tensor:
    pairs, roles, suspects = points.split([_ROLE, 1, 2], -1)
    classes = torch.cat([pairs % 16, pairs // 16], -1)
    inputs = [
        (classes[..., None] == torch.arange(_CLASS_INPUTS, device=DEVICE)).flatten(-2),
        roles == torch.arange(_ROLE_INPUTS, device=DEVICE),
        suspects > 0,
    ]
    return torch.cat(inputs, -1).float()


def normalised(points: Tensor) -> Tensor:
    """Each point by itself, so that nothing depends on the batch or the size of the board."""
    wide = points.float()
    return (wide * (wide.square().mean(-1, keepdim=True) + 1e-5).rsqrt()).to(points.dtype)


def kernel(matrix: Tensor) -> Tensor:
    """A block's matrix as a convolution wants it."""
    return matrix.view(len(matrix), 3, 3, -1).permute(0, 3, 1, 2)


def convolved(points: Tensor, matrix: Tensor) -> Tensor:
    return functional.conv2d(points.permute(0, 3, 1, 2), kernel(matrix), padding=1).permute(0, 2, 3, 1)


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        # Matrices, as Muon wants them.
        self.first = nn.Parameter(torch.randn(width, 9 * width) * (2 / (9 * width)) ** 0.5)
        self.second = nn.Parameter(torch.randn(width, 9 * width) * (0.2 / (9 * width)) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(width))
        # Global pooling: tells each point the best that the whole board has to offer.
        self.news = nn.Linear(width, width)

    def activations(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """What each of the two convolutions is given."""
        active = (normalised(points) + self.bias.to(points.dtype)).relu()
        pooled = self.news(active.amax((1, 2))) / 4
        return active, (convolved(active, self.first) + pooled[:, None, None]).relu()

    def forward(self, points: Tensor) -> Tensor:
        return _through_block(self, points)


@compiled_on_gpu
def _through_block(block: Block, points: Tensor) -> Tensor:
    return points + convolved(block.activations(points)[1], block.second)


class Teacher(nn.Module):
    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.stem = nn.Linear(_INPUTS, width)
        nn.init.normal_(self.stem.weight, std=0.25)
        self.contexts = nn.Parameter(torch.zeros(_CONTEXTS, width))
        self.blocks = nn.ModuleList(Block(width) for _ in range(blocks))
        self.policy = nn.Parameter(torch.zeros(width))
        self.value = nn.Sequential(nn.Linear(2 * width, _VALUE_WIDTH), nn.ReLU(), nn.Linear(_VALUE_WIDTH, 1))

    @classmethod
    def of(cls, weights: dict[str, Tensor]) -> Self:
        teacher = cls(sum(name.endswith(".first") for name in weights), len(weights["policy"]))
        teacher.load_state_dict(weights)
        return teacher.to(DEVICE)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.of(files.load(_KIND, path))

    def save(self, path: Path) -> None:
        """In 16-bit floats, which are finer than those that it computes in."""
        files.save(_KIND, {name: tensor.half().cpu() for name, tensor in self.state_dict().items()}, path)

    def forward(self, planes: Planes) -> Prediction:
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_BFLOAT16):
            points = self.embed(planes)
            for block in self.blocks:
                points = block(points)
            return self.heads(points, planes)

    @compiled_on_gpu
    def embed(self, planes: Planes) -> Tensor:
        points: Tensor = self.stem(one_hot(planes.points))
        return points + self.context(planes).to(points.dtype)

    def context(self, planes: Planes) -> Tensor:
        return self.contexts[planes.contexts.long()].sum(1)[:, None, None]

    @compiled_on_gpu
    def heads(self, points: Tensor, planes: Planes) -> Prediction:
        active = normalised(points.float()).relu().flatten(1, 2)
        value = self.value(torch.cat([active.mean(1), active.amax(1) / 4], 1))
        # Scaled up, as a good move and a poor one lie ten logits apart.
        policy = 4 * (active * self.policy).sum(-1)
        is_ruled_out = planes.points[..., _ROLE].flatten(1) != _CANDIDATE
        return Prediction(value.float().squeeze(1), policy.masked_fill(is_ruled_out, RULED_OUT))
