"""A teacher whose convolutions run in 8-bit integers, which an x86 processor does twice as fast as 16-bit floats."""

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from .teacher import Block, Planes, Prediction, Teacher, kernel, normalised, one_hot

# Without VNNI two products are summed in 16 bits, which the eighth bit of an activation could overflow.
_CEILING = 255 if torch.cpu.get_capabilities().get("avx512_vnni") else 127
# Room for activations above those that calibration saw.
_HEADROOM = 1.1
_GEOMETRY = ([1, 1], [1, 1], [1, 1], 1)


class _Convolution:
    """Each input channel has a step of its own, which the weights absorb, and so has each output channel."""

    def __init__(self, matrix: Tensor, inputs: Tensor) -> None:
        highest = inputs.float().amax((0, 1, 2))
        self.steps_in_one = _CEILING / (_HEADROOM * highest.clamp(min=highest.mean().item() / 2 + 1e-6))
        weights = kernel(matrix) / self.steps_in_one[:, None, None]
        self._scales = weights.abs().amax((1, 2, 3)).clamp(min=1e-12) / 127
        self._zeros = torch.zeros_like(self._scales, dtype=torch.long)
        whole = (weights / self._scales[:, None, None, None]).round().to(torch.int8).contiguous()
        shape = list(inputs.permute(0, 3, 1, 2).shape)
        self._packed = torch.ops.onednn.qconv_prepack(whole, self._scales, 1.0, 0, *_GEOMETRY, shape)

    def __call__(self, steps: Tensor) -> Tensor:
        weights = (self._packed, self._scales, self._zeros, None)
        result: Tensor = torch.ops.onednn.qconv_pointwise(
            steps.permute(0, 3, 1, 2), 1.0, 0, *weights, *_GEOMETRY, 1.0, 0, torch.float32, "none", [], ""
        )
        return result.permute(0, 2, 3, 1)


def _quantised(active: Tensor, steps_in_one: Tensor) -> Tensor:
    return (active * steps_in_one + 0.5).clamp(0, _CEILING).to(torch.uint8)


@torch.compile(dynamic=False)
def _enter_block(points: Tensor, gain: Tensor, bias: Tensor, steps_in_one: Tensor) -> tuple[Tensor, Tensor]:
    points = points + gain
    return points, _quantised(normalised(points) + bias, steps_in_one)


@torch.compile(dynamic=False)
def _highest(steps: Tensor, steps_in_one: Tensor) -> Tensor:
    return steps.float().amax((1, 2)) / steps_in_one


@torch.compile(dynamic=False)
def _between_convolutions(sums: Tensor, pooled: Tensor, steps_in_one: Tensor) -> Tensor:
    return _quantised(sums + pooled[:, None, None] / 4, steps_in_one)


@torch.compile(dynamic=False)
def _leave(teacher: Teacher, points: Tensor, gain: Tensor, planes: Planes) -> Prediction:
    return teacher.heads(points + gain, planes)


class Int8Teacher:
    @torch.no_grad()
    def __init__(self, teacher: Teacher, calibration: Planes) -> None:
        self._teacher = teacher
        # The stem is linear, so each value of each byte of a point adds a row to what a point of zeros gets.
        bytes_ = torch.eye(calibration.points.shape[-1], dtype=torch.uint8)
        rows = teacher.stem(one_hot(bytes_[:, None] * torch.arange(256, dtype=torch.uint8)[:, None]))
        self._stem = (rows - rows[0, 0] * (1 - 1 / len(rows))).flatten(0, 1)
        self._first_rows = 256 * torch.arange(len(rows), dtype=torch.int32)
        self._blocks: list[tuple[Block, _Convolution, _Convolution]] = []
        points = teacher.embed(calibration)
        for block in teacher.blocks:
            assert isinstance(block, Block)
            active, inner = block.activations(points)
            self._blocks.append((block, _Convolution(block.first, active), _Convolution(block.second, inner)))
            points = block(points)

    @torch.no_grad()
    def __call__(self, planes: Planes) -> Prediction:
        rows = (planes.points + self._first_rows).flatten(0, 2)
        points = embedding_bag(rows, self._stem, mode="sum").unflatten(0, planes.points.shape[:3])
        gain = self._teacher.context(planes).expand_as(points).contiguous()
        for block, first, second in self._blocks:
            points, active = _enter_block(points, gain, block.bias.data, first.steps_in_one)
            pooled = block.news(_highest(active, first.steps_in_one))
            gain = second(_between_convolutions(first(active), pooled, second.steps_in_one))
        return _leave(self._teacher, points, gain, planes)
