"""The engine's network files of format 1, as floats. `src/eval/layers.rs` lays them out."""

import math
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .files import replace
from .sheets import CONTEXTS, POINT_CODES

VIEW, NEARNESS = 32, 32
_HIDDEN, _SECOND = 32, 16
_DENSE_ONE, _BIAS_ONE = 1024, 1024 * 256
_HEADER = b"PENTADNN" + (1).to_bytes(4, "little")
_NAME_BYTES, _PADDING_BYTES = 32, 28


class Layer(NamedTuple):
    shape: tuple[int, ...]
    # The integer that stands for 1.0.
    one: int
    integers: str = "<i2"
    # For each two inputs, a matrix has the two weights of each output side by side.
    is_matrix: bool = False

    def size(self) -> int:
        return math.prod(self.shape) * np.dtype(self.integers).itemsize

    def decode(self, contents: bytes) -> Tensor:
        weights = torch.tensor(np.frombuffer(contents, self.integers)) / self.one
        if self.is_matrix:
            weights = weights.view(-1, self.shape[0], 2).transpose(0, 1)
        return weights.reshape(self.shape)

    def encode(self, weights: Tensor) -> bytes:
        if self.is_matrix:
            weights = weights.unflatten(1, (-1, 2)).transpose(0, 1)
        limits = np.iinfo(self.integers)
        whole = (weights.double() * self.one).round().clamp(limits.min, limits.max)
        return whole.numpy(force=True).astype(self.integers).tobytes()


LAYERS = {
    "embeddings": Layer((2 * POINT_CODES, 2 * VIEW), 512),
    "hidden": Layer((_HIDDEN, 2 * VIEW), _DENSE_ONE, is_matrix=True),
    "second": Layer((_SECOND, _HIDDEN), _DENSE_ONE, is_matrix=True),
    "policy": Layer((VIEW, _HIDDEN), _DENSE_ONE, is_matrix=True),
    "contexts": Layer((CONTEXTS, _HIDDEN), _BIAS_ONE, "<i4"),
    "second_bias": Layer((_SECOND,), _BIAS_ONE, "<i4"),
    "policy_bias": Layer((VIEW,), _BIAS_ONE, "<i4"),
    "nearness": Layer((2, NEARNESS), 64),
    "value": Layer((_SECOND,), _DENSE_ONE),
    "value_bias": Layer((), _BIAS_ONE, "<i4"),
}

Weights = dict[str, Tensor]


def load(path: Path) -> Weights:
    contents = path.read_bytes()
    if not contents.startswith(_HEADER):
        raise ValueError(f"{path} is not a Pentad network of format 1, which has no line layer")
    if contents != _sealed(contents[:-4]):
        raise ValueError(f"{path} is damaged: its checksum does not match")
    weights, rest = {}, contents[len(_HEADER) + _NAME_BYTES :]
    for name, layer in LAYERS.items():
        weights[name], rest = layer.decode(rest[: layer.size()]), rest[layer.size() :]
    return weights


def save(weights: Weights, path: Path) -> None:
    """The network takes the name of the file."""
    title = path.stem.encode()[:_NAME_BYTES].ljust(_NAME_BYTES, b"\0")
    layers = b"".join(layer.encode(weights[name]) for name, layer in LAYERS.items())
    with replace(path) as file:
        file.write(_sealed(_HEADER + title + layers + bytes(_PADDING_BYTES)))


def _sealed(contents: bytes) -> bytes:
    return contents + zlib.crc32(contents).to_bytes(4, "little")
