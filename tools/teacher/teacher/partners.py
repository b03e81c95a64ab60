"""The `trainer spar` processes, which play the games and ask about their positions."""

import socket
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import torch
from torch import Tensor

from .sheets import ROW_BYTES, Judgement

# One process for each. The smaller board is the more common in play, and costs half as much.
SIDES = (15, 15, 15, 15, 15, 20)


class Partner:
    """One process. A thread talks to it, so that it plays while the others are answered."""

    def __init__(self, trainer: str, side: int, options: Sequence[str]) -> None:
        self.side = side
        # Unlike a pipe, a socket fills a whole batch in one call, with the interpreter's lock released.
        self._socket, theirs = socket.socketpair()
        with theirs:
            command = [trainer, "spar", f"--side={side}", *options]
            self._process = subprocess.Popen(command, stdin=theirs.fileno(), stdout=theirs.fileno())
        self._thread = ThreadPoolExecutor(1)
        self.blanks = self._receive()
        # The lessons of `--study`.
        self.studies: list[Tensor] = []
        while len(sheets := self._receive()):
            self.studies.append(sheets)
        self._round = self._thread.submit(self._receive_round)

    def next_round(self) -> tuple[Tensor, Tensor]:
        """The lessons of the games that have ended, and a question from each game."""
        return self._round.result()

    def answer(self, judgement: Judgement) -> None:
        logits = torch.cat([judgement.value[:, None], judgement.policy], 1)
        on_host = logits.to("cpu", non_blocking=True)
        copied = torch.cuda.Event(blocking=True) if logits.is_cuda else None
        if copied:
            copied.record()
        self._round = self._thread.submit(self._exchange, on_host, copied)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._thread.shutdown()
        self._socket.close()

    def _exchange(self, logits: Tensor, copied: torch.cuda.Event | None) -> tuple[Tensor, Tensor]:
        if copied:
            copied.synchronize()
        self._socket.sendall(logits.numpy().data)
        return self._receive_round()

    def _receive_round(self) -> tuple[Tensor, Tensor]:
        return self._receive(), self._receive()

    def _receive(self) -> Tensor:
        count = bytearray(4)
        self._fill(memoryview(count))
        shape = (int.from_bytes(count, "little"), 1 + self.side**2, ROW_BYTES)
        sheets = torch.empty(shape, dtype=torch.uint8, pin_memory=torch.cuda.is_available())
        self._fill(sheets.flatten().numpy().data)
        return sheets

    def _fill(self, buffer: memoryview) -> None:
        while buffer:
            received = self._socket.recv_into(buffer, 0, socket.MSG_WAITALL)
            if not received:
                raise ChildProcessError(f"`trainer spar` ended with status {self._process.wait()}")
            buffer = buffer[received:]


def scaled(count: int, side: int) -> int:
    """How many positions on this board cost about as much as `count` on 15x15."""
    return count if side == SIDES[0] else max(1, count // 2)


@contextmanager
def partners(
    trainer: str, games: int, seed: int, options: Sequence[str], study: Path | None = None
) -> Iterator[list[Partner]]:
    """One for each of `SIDES`. The first on each board reads out `study`."""
    threads = 1 + torch.get_num_threads() // len(SIDES)
    with ExitStack() as stack:
        started = []
        for nth, side in enumerate(SIDES):
            own = [f"--games={scaled(games, side)}", f"--seed={seed * len(SIDES) + nth}", f"--threads={threads}"]
            if study and SIDES.index(side) == nth:
                own.append(f"--study={study}")
            started.append(stack.enter_context(closing(Partner(trainer, side, [*own, *options]))))
        yield started
