"""The teacher learns from its own games, in which a small search improves on it, and from the engine's."""

import random
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from . import games, native
from .learner import pace
from .machine import DEVICE, Recorded
from .muon import Muon
from .teacher import PlaneArrays, Planes, Prediction, Teacher

_RATE = 2e-3
_VALUE_WEIGHT = 2.0
# The groups of games on each size. Each size costs a GPU time to compile, so there are few.
_GROUPS = {"15": 3, "20": 2, "11": 1}
# In batches, for each group.
_REPLAY_CAPACITY, _LEAST_REPLAY = 600, 10
# How often a position is learned, on average.
_REUSE = 4


class _Group:
    """Games that go on together. A thread moves them while the teacher answers the other groups."""

    def __init__(self, games: native.TreeGames) -> None:
        self._games, self._thread = games, ThreadPoolExecutor(1)
        self._asked: Future[PlaneArrays] = self._thread.submit(self._games.ask)

    def questions(self) -> Planes:
        return Planes.of(self._asked.result())

    def answer(self, prediction: Prediction, replay: native.ReplayBuffer) -> None:
        self._games.hand_over(replay)
        self._thread.submit(self._games.answer, *(part.numpy(force=True) for part in prediction))
        self._asked = self._thread.submit(self._games.ask)


class _Board:
    """The games on one size of board, and their latest positions."""

    def __init__(self, options: Namespace, size: str, seed: int) -> None:
        usual = games.leagues(Namespace(rule=options.rule, size=None))
        self.leagues = [league for league in usual if league[1] == size]
        # A position costs as its area.
        self._batch = max(1, options.batch * 15**2 // max(15, int(size)) ** 2)
        self.replay = native.ReplayBuffer(size, _GROUPS[size] * _REPLAY_CAPACITY * self._batch, seed)
        self._drawn = 0
        rules = [rule for rule, _ in random.choices(self.leagues, k=self._batch)]
        seeds = (random.getrandbits(32) for _ in range(_GROUPS[size]))
        self.groups = [_Group(native.TreeGames(size, rules, options.visits, seed)) for seed in seeds]

    def draw(self) -> tuple[PlaneArrays, NDArray[np.float32], NDArray[np.float32]] | None:
        """A batch to learn, if enough positions have come since the last."""
        if self.replay.added() < _LEAST_REPLAY * self._batch or self._drawn > _REUSE * self.replay.added():
            return None
        self._drawn += self._batch
        return self.replay.draw_planes(self._batch)


class _EngineGames:
    """Half the processor is idle beside a GPU, so the engine plays on it. It searches further than the teacher."""

    def __init__(self, player: native.SelfPlayer) -> None:
        self._player, self._numbers = player, count()
        workers = max(1, native.threads() // 2)
        self.threads = ThreadPoolExecutor(workers)
        self._games = [self._start() for _ in range(4 * workers)]

    def _start(self) -> Future[native.Batch]:
        return self.threads.submit(self._player.samples, [next(self._numbers)])

    def finished(self) -> Iterator[native.Batch]:
        for nth, game in enumerate(self._games):
            if game.done():
                self._games[nth] = self._start()
                yield game.result()


class Reinforcement:
    def __init__(self, options: Namespace, teacher: Teacher, seed: int) -> None:
        self._teacher = teacher
        weights = dict(teacher.named_parameters())
        kernels: list[Tensor] = [weights.pop(name) for name in list(weights) if name.endswith(("first", "second"))]
        self._rate = torch.tensor(_RATE, device=DEVICE)
        self._muon = Muon(kernels, self._rate)
        self._adam = torch.optim.AdamW(
            weights.values(), self._rate, (0.9, 0.99), weight_decay=0.02, fused=True, capturable=self._rate.is_cuda
        )
        self._predict: Recorded[Prediction] = Recorded(torch.no_grad()(lambda *planes: teacher(Planes(*planes))))
        self._recorded_step = Recorded(self._learn)
        random.seed(seed)
        self._boards = [_Board(options, size, seed) for size in _GROUPS]
        if options.study:
            store, _ = native.Store.open(options.study)
            for board in self._boards:
                board.replay.study(store)
        leagues = [league for board in self._boards for league in board.leagues]
        self._engine_games = _EngineGames(native.SelfPlayer(seed, None, leagues, options.teacher_nodes, None, 0))
        self._steps = self._engine_positions = 0
        self._losses: list[Tensor] = []

    def step(self, share_done: float) -> None:
        for game in self._engine_games.finished():
            self._engine_positions += len(game)
            for board in self._boards:
                board.replay.add(game)
        for board in self._boards:
            for group in board.groups:
                prediction = self._predict(*group.questions())
                # While a GPU predicts.
                batch = board.draw()
                group.answer(prediction, board.replay)
                if batch:
                    planes, *targets = batch
                    self._rate.fill_(_RATE * pace(self._steps, share_done))
                    labels = (torch.from_numpy(target).to(DEVICE) for target in targets)
                    self._losses.append(self._recorded_step(*Planes.of(planes), *labels).clone())
                    self._steps += 1

    def _learn(self, points: Tensor, contexts: Tensor, win_rates: Tensor, policies: Tensor) -> Tensor:
        value, policy = self._teacher(Planes(points, contexts))
        value_loss = binary_cross_entropy_with_logits(value, win_rates)
        policy_loss = -(policies.view_as(policy) * policy.log_softmax(1)).sum(1).mean()
        torch.autograd.backward(_VALUE_WEIGHT * value_loss + policy_loss)
        self._muon.step()
        self._adam.step()
        self._teacher.zero_grad()
        return torch.stack([value_loss, policy_loss]).detach()

    def report(self) -> str:
        if not self._losses:
            return "the first games are under way"
        value, policy = torch.stack(self._losses).mean(0).tolist()
        self._losses.clear()
        positions = sum(board.replay.added() for board in self._boards)
        return (
            f"step {self._steps}, {positions} positions in this slice ({self._engine_positions} the engine's): "
            f"cross-entropy of value {value:.4f}, of policy {policy:.3f}"
        )

    def close(self) -> None:
        self._engine_games.threads.shutdown(cancel_futures=True)
