"""Reads the networks and checkpoints of formats 1 and 2."""

import math
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from . import weights
from .student import CODES, pattern_formulas
from .weights import Weights

NETWORK = b"PENTADNN"

_PATTERNS, _PAIRS, _CONTEXTS = 4760, 256, 18
_ILLEGAL, _OPEN_THREES, _FOURS, _FIVE = 1, (9, 10), (11, 12), 13
# The scale of the one part that all suspect patterns shared.
_SUSPECT_SCALE = 0.6
_DENSE_ONE, _BIAS_ONE, _GATE_ONE = 1 << 10, 1 << 18, 1 << 15


class Former(NamedTuple):
    """All that today's shape shares with the former one, and any line layer as `src/migrate/lines.rs` takes it."""

    shared: Weights
    lines: Tensor | None


class _Reader:
    """The numbers between a file's header and its checksum."""

    def __init__(self, path: Path, header_bytes: int) -> None:
        self._path, contents = path, path.read_bytes()
        self.version = int.from_bytes(contents[8:12], "little")
        if self.version not in (1, 2):
            raise ValueError(f"{path} has format {self.version}, which no release wrote")
        if zlib.crc32(contents[:-4]).to_bytes(4, "little") != contents[-4:]:
            raise ValueError(f"{path} is damaged: its checksum does not match")
        self._rest = memoryview(contents)[header_bytes:-4]

    def read(self, *shape: int, numbers: str = "<f4", one: int = 1) -> Tensor:
        size = math.prod(shape) * np.dtype(numbers).itemsize
        if size > len(self._rest):
            raise ValueError(f"{self._path} is damaged: it is cut off")
        tensor, self._rest = torch.tensor(np.frombuffer(self._rest[:size], numbers)), self._rest[size:]
        return tensor.view(shape) / one

    def matrix(self, inputs: int, outputs: int) -> Tensor:
        """For each two inputs, the file has the two weights of each output side by side."""
        return self.read(inputs // 2, outputs, 2, numbers="<i2", one=_DENSE_ONE).transpose(1, 2).flatten(0, 1)


def read_network(path: Path) -> Former:
    file = _Reader(path, 44)
    shared = _padded(
        view_patterns=_by_role(file.read(_PATTERNS, 2, 32, numbers="<i2", one=512)),
        hidden=file.matrix(64, 32).unflatten(0, (2, 32)),
        second=file.matrix(32, 16),
        policy=file.matrix(32, 32)[None],
        contexts=file.read(_CONTEXTS, 32, numbers="<i4", one=_BIAS_ONE),
        second_bias=file.read(16, numbers="<i4", one=_BIAS_ONE),
        policy_bias=file.read(1, 32, numbers="<i4", one=_BIAS_ONE),
        nearness=file.read(2, 32, numbers="<i2", one=64),
        value=file.read(16, numbers="<i2", one=_DENSE_ONE),
        value_bias=file.read(8, numbers="<i4", one=_BIAS_ONE)[:1],
    )
    if file.version == 1:
        return Former(shared, None)
    # Black's gates serve any mover, as White's are their mirror image.
    feeds, reads, _ = file.read(3, _PAIRS, 32, numbers="<i2", one=_GATE_ONE)
    return Former(shared, torch.cat([feeds, reads, file.read(1, 32, numbers="<i2", one=512), file.matrix(32, 32)]))


def read_checkpoint(path: Path) -> Former:
    file = _Reader(path, 16)
    model, _, variance = (_read_model(file) for _ in range(3))
    # A run without `--lines` left that layer as it was dealt.
    return model if variance.lines is not None and variance.lines.any() else Former(model.shared, None)


def _read_model(file: _Reader) -> Former:
    part_scales, remainder_scales = pattern_formulas()
    remainders, parts = file.read(2, len(CODES), 64), file.read(part_scales.shape[1], 64)
    embeddings = remainder_scales * remainders + part_scales @ parts
    embeddings[1] += _SUSPECT_SCALE * file.read(64)
    shared = _padded(
        view_patterns=_by_role(embeddings.clamp(-31, 31).view(-1, 2, 32)),
        hidden=file.read(32, 64).T.unflatten(0, (2, 32)),
        second=file.read(16, 32).T,
        policy=file.read(32, 32).T[None],
        value=file.read(16),
        contexts=file.read(_CONTEXTS, 32),
        second_bias=file.read(16),
        policy_bias=file.read(1, 32),
        nearness=file.read(2, 32),
        value_bias=file.read(1),
    )
    if file.version == 1:
        return Former(shared, None)
    feeds, reads, hidden, bias = file.read(16, 16, 16), file.read(_PAIRS, 32), file.read(32, 32).T, file.read(1, 16)
    both_feeds = torch.cat([feeds, feeds.transpose(0, 1)], 2).flatten(0, 1)
    return Former(shared, torch.cat([both_feeds, reads, bias.repeat(1, 2), hidden]))


def _by_role(rows: Tensor) -> Tensor:
    """These formats have the rows of each code, and then those that Black has in renju if the code is suspect."""

    def is_suspect(lines: tuple[int, ...]) -> bool:
        is_double = any(sum(map(lines.count, classes)) >= 2 for classes in (_OPEN_THREES, _FOURS))
        return _FIVE not in lines and (is_double or _ILLEGAL in lines)

    plain, suspect = rows.chunk(2)
    return torch.cat([plain, suspect.where(torch.tensor([*map(is_suspect, CODES)]).view(-1, 1, 1), plain), plain])


def _padded(**tensors: Tensor) -> Weights:
    """Each in the corner of today's tensor. With zeros in the rest, the network says what it said before."""
    padded = weights.zeros()
    for name, tensor in tensors.items():
        padded[name][tuple(map(slice, tensor.shape))] = tensor
    return padded
