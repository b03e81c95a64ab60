"""The engine's network as floats, by the names of its tensors. `src/eval/weights.rs` declares them."""

import math
from pathlib import Path

import torch
from torch import Tensor

from . import files, native

Weights = dict[str, Tensor]

SHAPES = {name: shape for name, shape, _ in native.layout()}
# The integer that stands for 1.0.
ONES = {name: one for name, _, one in native.layout()}


def zeros() -> Weights:
    return {name: torch.zeros(shape) for name, shape in SHAPES.items()}


def flatten(weights: Weights) -> Tensor:
    return torch.cat([weights[name].flatten() for name in SHAPES])


def load(path: Path | None) -> Weights:
    """Without a path, the network that is built in."""
    parts = torch.from_numpy(native.network_weights(path)).split([math.prod(shape) for shape in SHAPES.values()])
    return {name: part.view(shape) for (name, shape), part in zip(SHAPES.items(), parts, strict=True)}


def save(weights: Weights, path: Path) -> None:
    """Quantises them. The network takes the name of the file."""
    contents = native.network_bytes(path.stem, flatten(weights).numpy(force=True))
    with files.replace(path) as file:
        file.write(contents)
