"""The engine's network learns from labels that the teacher makes as they are needed."""

from argparse import Namespace
from itertools import count

import torch

from . import games, native
from .label import Labeller
from .learner import Learner, Losses
from .teacher import Teacher

# In batches.
_REPLAY_CAPACITY = 500
# How often a label is learned, on average.
_REUSE = 3


class Distillation:
    def __init__(self, options: Namespace, teacher: Teacher, learner: Learner, seed: int) -> None:
        self._learner, self._batch, self._labeller = learner, options.batch, Labeller(teacher)
        self._player, self._numbers = games.player(options, seed, None), count()
        self._replay = native.ReplayBuffer(_REPLAY_CAPACITY * options.batch, seed)
        self._owed = 0
        self._losses: list[Losses] = []

    def step(self, share_done: float) -> None:
        if self._owed < self._batch:
            numbers = [next(self._numbers) for _ in range(games.GAMES_FOR_A_THREAD * native.threads())]
            for questions in self._player.questions(numbers):
                # Compiling for each size of board would cost a GPU more than it saves here.
                with torch.compiler.set_stance("force_eager"):
                    self._labeller.answer(questions)
                self._replay.add(questions)
                self._owed += _REUSE * len(questions)
        self._losses.append(self._learner.step(self._replay.draw(self._batch), share_done))
        self._owed -= self._batch

    def report(self) -> str:
        losses = Losses(*torch.tensor(self._losses).mean(0).tolist())
        self._losses.clear()
        return f"step {self._learner.steps}: {losses}"
