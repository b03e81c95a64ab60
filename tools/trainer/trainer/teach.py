"""`teach`: a short stay on a GPU, in slices. It grows and improves the teacher, and then distils it."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import torch

from . import files, games, native, train, weights
from .calibration import calibrated
from .distil import Distillation
from .grow import grown
from .learner import Learner
from .machine import DEVICE
from .reinforce import Reinforcement
from .teacher import Teacher

# What a kill can lose.
_SECONDS_BETWEEN_SAVES = 30


class _Stay:
    """What has been done so far, which the folder keeps from slice to slice."""

    def __init__(self, options: Namespace) -> None:
        self._deadline = time.monotonic() + 60 * options.minutes
        self._path: Path = options.folder / "progress.pt"
        self.teacher_path: Path = options.folder / "teacher.pt"
        self.network_path: Path = options.folder / "student.net"
        self.learner = Learner(train.starting_weights(options.start), options.rate, options.policy_weight, DEVICE)
        self.seconds, self.slices = {"teacher": 0.0, "student": 0.0}, 0
        options.folder.mkdir(parents=True, exist_ok=True)
        for path in (self.teacher_path, self.network_path):
            files.check_writable(path, self._path.exists() or options.force)
        if self._path.exists():
            saved = files.load("stay", self._path)
            self.seconds, self.slices = saved["seconds"], saved["slices"]
            self.learner.restore(saved["learner"])
        if self.seconds["teacher"] or self.seconds["student"]:
            self.teacher = Teacher.load(self.teacher_path)
        elif options.teacher == files.NOTHING:
            self.teacher = Teacher.of(Teacher(options.blocks, options.width).state_dict())
        else:
            self.teacher = grown(Teacher.load(options.teacher), options.blocks, options.width)
        self.slices += 1
        self._save_progress()
        self.teacher.save(self.teacher_path)

    def spend(self, stage: str, minutes: float, begin: Callable[[], Reinforcement | Distillation]) -> bool:
        """Goes on with a stage until its minutes or the slice's are up. Returns whether it is done."""
        if self._goes_on(stage, minutes):
            with closing(begin()) as work:
                while self._goes_on(stage, minutes):
                    self._work(work, stage, minutes)
        return self.seconds[stage] >= 60 * minutes

    def _goes_on(self, stage: str, minutes: float) -> bool:
        return self.seconds[stage] < 60 * minutes and time.monotonic() < self._deadline

    def _work(self, work: Reinforcement | Distillation, stage: str, minutes: float) -> None:
        """Until the next save."""
        began, before = time.monotonic(), self.seconds[stage]
        while self._goes_on(stage, minutes) and self.seconds[stage] < before + _SECONDS_BETWEEN_SAVES:
            work.step(self.seconds[stage] / (60 * minutes))
            self.seconds[stage] = before + time.monotonic() - began
        print(f"{stage}, {self.seconds[stage]:.0f} of {60 * minutes:.0f} s, {work.report()}", flush=True)
        self.teacher.save(self.teacher_path)
        self._save_progress()

    def _save_progress(self) -> None:
        progress = {"seconds": self.seconds, "slices": self.slices, "learner": self.learner.state()}
        files.save("stay", progress, self._path)


def run(options: Namespace) -> None:
    if DEVICE.type == "cuda":
        # The games need the cores, and PyTorch's threads would spin on them.
        torch.set_num_threads(1)
    stay = _Stay(options)
    # Each slice plays other games.
    seed = 1000 * options.seed + stay.slices
    is_done = stay.spend(
        "teacher", options.teacher_minutes, lambda: Reinforcement(options, stay.teacher, seed)
    ) and stay.spend(
        "student", options.student_minutes, lambda: Distillation(options, stay.teacher, stay.learner, seed)
    )
    if is_done:
        player = native.SelfPlayer(seed + 1, None, games.leagues(options), options.teacher_nodes, None, 0)
        held_out = player.samples(list(range(options.calibration_games)))
        weights.save(calibrated(stay.learner.weights(), held_out), stay.network_path)
    print(f"done: {stay.teacher_path} and {stay.network_path}" if is_done else "the same command goes on from here")
