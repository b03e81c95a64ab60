"""The device and the clock."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

import torch
from torch import Tensor

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Without instructions for them, 16-bit floats are far slower than whole ones.
HAS_BFLOAT16 = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def compiled(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Fuses the function's steps on a GPU, where memory sets their speed."""
    return torch.compile(function, dynamic=False) if DEVICE.type == "cuda" else function


class Recorded(Generic[_Result]):
    """A function that a GPU replays from a recording, as Python cannot launch its steps fast enough.

    It must take the same steps for each batch of one shape. The next call may overwrite what it returns.
    """

    _REHEARSALS = 3

    def __init__(self, function: Callable[[Tensor], _Result]) -> None:
        self._function = function
        self._stream = torch.cuda.Stream() if DEVICE.type == "cuda" else None
        self._calls: Counter[torch.Size] = Counter()
        self._recordings: dict[torch.Size, tuple[torch.cuda.CUDAGraph, Tensor, _Result]] = {}

    def __call__(self, batch: Tensor) -> _Result:
        if self._stream is None:
            return self._function(batch)
        self._calls[batch.shape] += 1
        if self._calls[batch.shape] <= self._REHEARSALS:
            return self._rehearse(batch, self._stream)
        if batch.shape not in self._recordings:
            graph, inputs = torch.cuda.CUDAGraph(), batch.clone()
            with torch.cuda.graph(graph, stream=self._stream, capture_error_mode="thread_local"):
                self._recordings[batch.shape] = (graph, inputs, self._function(inputs))
        graph, inputs, result = self._recordings[batch.shape]
        inputs.copy_(batch)
        graph.replay()
        return result

    def _rehearse(self, batch: Tensor, stream: torch.cuda.Stream) -> _Result:
        """Compiling and tuning cannot be recorded, so they happen first, on the stream that will record."""
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            result = self._function(batch)
        torch.cuda.current_stream().wait_stream(stream)
        return result


class Timetable:
    """A run of fixed length, with a report at intervals."""

    _SECONDS_BETWEEN_REPORTS = 30

    def __init__(self, minutes: float) -> None:
        self._start, self._seconds = time.monotonic(), 60 * minutes
        self._reports = 0

    def elapsed(self) -> float:
        return time.monotonic() - self._start

    def is_over(self) -> bool:
        return self.elapsed() >= self._seconds

    def is_report_due(self) -> bool:
        before, self._reports = self._reports, int(self.elapsed() / self._SECONDS_BETWEEN_REPORTS)
        return self._reports > before

    def share_left(self) -> float:
        return max(0.0, 1 - self.elapsed() / self._seconds)
