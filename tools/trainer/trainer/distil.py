"""The engine's network learns from labels that the teacher makes as they are needed.

Threads play the games and make the tables, and this one keeps the GPU busy with labelling and learning in turn.
"""

import random
from argparse import Namespace
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count, islice

import torch
from torch import Tensor

from . import games, native
from .label import Labeller
from .learner import Learner, Losses
from .tables import Tables
from .teacher import PlaneArrays, Planes, Teacher

# For each move of a game. The games cost more than their variations.
_VARIATIONS = 12
# In batches: the labels that wait to be mixed with later ones, and those that the GPU keeps to learn again.
_SHUFFLE_CAPACITY, _REPLAY_CAPACITY = 32, 256
# How often a label is learned, on average. That depends on how fast the processor is, beside the GPU.
_LEAST_REUSE, _MOST_REUSE = 3, 8
# Rounds of games that are under way at once, and threads that make tables.
_ROUNDS, _TABLE_THREADS = 2, 3
_REPORTED_BATCHES = 100

_Round = list[tuple[native.Questions, PlaneArrays]]


class Distillation:
    def __init__(self, options: Namespace, teacher: Teacher, learner: Learner, seed: int) -> None:
        self._learner, self._batch, self._labeller = learner, options.student_batch, Labeller(teacher)
        self._player, self._numbers = games.player(options, seed, None), count()
        self._game_threads, self._table_threads = ThreadPoolExecutor(_ROUNDS), ThreadPoolExecutor(_TABLE_THREADS)
        self._rounds = deque(self._start_round() for _ in range(_ROUNDS))
        self._shuffle = native.ShuffleBuffer(seed)
        self._fresh: deque[Future[Tables]] = deque()
        self._replay: deque[Tables] = deque(maxlen=_REPLAY_CAPACITY)
        self._batches = self._steps = 0
        self._losses: deque[Tensor] = deque(maxlen=_REPORTED_BATCHES)

    def step(self, share_done: float) -> None:
        while not self._fresh and self._wants_labels():
            self._label()
        if self._fresh and (self._fresh[0].done() or self._is_learned(_MOST_REUSE)):
            self._replay.append(self._fresh.popleft().result())
            self._losses.append(self._learner.step(self._replay[-1], share_done))
            self._batches += 1
        else:
            self._learner.step(random.choice(self._replay), share_done)
        self._steps += 1

    def _wants_labels(self) -> bool:
        return self._is_learned(_LEAST_REUSE if self._rounds[0].done() else _MOST_REUSE)

    def _is_learned(self, times: int) -> bool:
        return self._steps >= times * self._batches

    def _start_round(self) -> Future[_Round]:
        numbers = list(islice(self._numbers, 2 * games.GAMES_FOR_A_THREAD * native.threads()))
        return self._game_threads.submit(
            lambda: [(questions, questions.planes()) for questions in self._player.questions(numbers, _VARIATIONS)]
        )

    def _label(self) -> None:
        played = self._rounds.popleft().result()
        self._rounds.append(self._start_round())
        for questions, planes in played:
            questions.answer(*self._labeller.answers(Planes.of(planes)))
            self._shuffle.add(questions)
        while len(self._shuffle) > _SHUFFLE_CAPACITY * self._batch:
            self._fresh.append(self._table_threads.submit(Tables.of, self._shuffle.draw(self._batch)))

    def report(self) -> str:
        losses = Losses(*torch.stack(tuple(self._losses)).mean(0).tolist())
        return f"step {self._learner.steps}, {self._batches * self._batch} labels in this slice; on new ones: {losses}"

    def close(self) -> None:
        for threads in (self._game_threads, self._table_threads):
            threads.shutdown(cancel_futures=True)
