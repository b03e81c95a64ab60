"""The device that the teacher runs on."""

from collections import Counter
from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

import torch
from torch import Tensor

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Without instructions for them, 16-bit floats are far slower than whole ones.
HAS_BFLOAT16 = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
HAS_INT8 = DEVICE.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx2"))

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def compiled_on_gpu(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Fuses the function's steps on a GPU, where memory sets their speed."""
    return torch.compile(function, dynamic=False) if DEVICE.type == "cuda" else function


def compiled_for_any_length(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """The same, for tensors whose lengths differ from call to call."""
    return torch.compile(function, dynamic=True, fullgraph=True) if DEVICE.type == "cuda" else function


class Recorded(Generic[_Result]):
    """A function that a GPU replays from a recording, as Python cannot launch its steps fast enough.

    It must take the same steps for each batch of one shape. The next call may overwrite what it returns.
    """

    _REHEARSALS = 3

    def __init__(self, function: Callable[..., _Result]) -> None:
        self._function = function
        self._stream = torch.cuda.Stream() if DEVICE.type == "cuda" else None
        self._calls: Counter[torch.Size] = Counter()
        self._recordings: dict[torch.Size, tuple[torch.cuda.CUDAGraph, list[Tensor], _Result]] = {}

    def __call__(self, *batch: Tensor) -> _Result:
        if self._stream is None:
            return self._function(*batch)
        shape = batch[0].shape
        self._calls[shape] += 1
        if self._calls[shape] <= self._REHEARSALS:
            return self._rehearse(batch, self._stream)
        if shape not in self._recordings:
            graph, inputs = torch.cuda.CUDAGraph(), [tensor.clone() for tensor in batch]
            with torch.cuda.graph(graph, stream=self._stream, capture_error_mode="thread_local"):
                self._recordings[shape] = (graph, inputs, self._function(*inputs))
        graph, inputs, result = self._recordings[shape]
        for recorded, tensor in zip(inputs, batch, strict=True):
            recorded.copy_(tensor)
        graph.replay()
        return result

    def _rehearse(self, batch: tuple[Tensor, ...], stream: torch.cuda.Stream) -> _Result:
        """Compiling and tuning cannot be recorded, so they happen first, on the stream that will record."""
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            result = self._function(*batch)
        torch.cuda.current_stream().wait_stream(stream)
        return result
