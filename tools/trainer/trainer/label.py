"""`label`: the teacher and a short search judge positions like those that the engine's search meets."""

import zlib
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from . import files, games, native
from .int8 import Int8Teacher
from .machine import DEVICE, HAS_INT8
from .teacher import Planes, Prediction, Teacher

# A processor is fastest on what fits its cache.
_BATCH = 1024 if DEVICE.type == "cuda" else 16
_CALIBRATION_GAMES = 4


class Labeller:
    def __init__(self, teacher: Teacher) -> None:
        self._predict: Callable[[Planes], Prediction] = teacher
        if HAS_INT8:
            player = native.SelfPlayer(0, None, [("freestyle", "15"), ("renju", "15")], 200, None, 0)
            (questions,) = player.questions(list(range(_CALIBRATION_GAMES)))
            self._predict = Int8Teacher(teacher, Planes.of(questions.planes()))

    def answer(self, questions: native.Questions) -> None:
        questions.answer(*self.answers(Planes.of(questions.planes())))

    @torch.no_grad()
    def answers(self, planes: Planes) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The win rates, and a probability for each point."""
        count = len(planes.points)
        if not count:
            return np.zeros(0, np.float32), np.zeros((0, 0), np.float32)
        # Whole batches, so that one compiled shape serves each size of board.
        rows = torch.arange(count + -count % _BATCH, device=DEVICE) % count
        predictions = map(self._predict, Planes(planes.points[rows], planes.contexts[rows]).batches(_BATCH))
        value, policy = (torch.cat(part)[:count] for part in zip(*predictions, strict=True))
        return value.sigmoid().numpy(force=True), policy.softmax(1).numpy(force=True)


def label(options: Namespace, out: Path, seed: int, network: Path | None) -> None:
    teacher = None if options.teacher == files.NOTHING else Teacher.load(options.teacher)
    if teacher is None and not options.label_nodes:
        raise ValueError("with no teacher, --label-nodes 0 leaves nothing to make the labels")
    player = games.player(options, seed, network)
    source = "no teacher" if teacher is None else f"teacher {zlib.crc32(options.teacher.read_bytes()):08x}"
    search = f"labels searched for {options.label_nodes} nodes, " if options.label_nodes else ""
    shard = native.Shard(out, seed, f"{source}, {search}{player}")
    if not shard.missing(options.games):
        return
    labeller = None if teacher is None else Labeller(teacher)

    def answer(questions: native.Questions) -> None:
        if labeller is not None:
            labeller.answer(questions)
        if options.label_nodes:
            player.rescore(questions, options.label_nodes)

    games.fill_with_labels(shard, options.games, player, answer)


def run(options: Namespace) -> None:
    label(options, options.out, options.seed, options.network)
