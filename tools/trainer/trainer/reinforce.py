"""The teacher learns from its own games, in which a small search improves on it."""

import random
from argparse import Namespace
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from . import games, native
from .learner import pace
from .machine import DEVICE, Recorded
from .muon import Muon
from .teacher import Planes, Teacher

_RATE = 2e-3
_VALUE_WEIGHT = 2.0
# One group of games for each. Each size costs a GPU time to compile, so there are few.
_SIZES = ("15", "15", "15", "20", "20", "11")
# In batches, for each group.
_REPLAY_CAPACITY, _LEAST_REPLAY = 400, 10


class _Group:
    """Games that go on together. A thread moves them while the teacher answers the other groups."""

    def __init__(self, options: Namespace, size: str, seed: int, replay: native.ReplayBuffer) -> None:
        rules = [rule for rule, _ in games.leagues(Namespace(rule=options.rule, size=[size]))]
        # A position costs as its area.
        self.batch = max(1, options.batch * 15**2 // max(15, int(size)) ** 2)
        self.replay = replay
        self._games = native.TreeGames(size, random.choices(rules, k=self.batch), options.visits, seed)
        self._thread = ThreadPoolExecutor(1)
        self._asked: Future[tuple[NDArray[np.uint8], NDArray[np.uint8]]] = self._thread.submit(self._games.ask)

    @torch.no_grad()
    def play_round(self, predict: Recorded[tuple[Tensor, Tensor]]) -> None:
        answers = [part.numpy(force=True) for part in predict(*Planes.of(self._asked.result()))]
        self._games.hand_over(self.replay)
        self._thread.submit(self._games.answer, *answers)
        self._asked = self._thread.submit(self._games.ask)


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
        self._predict: Recorded[tuple[Tensor, Tensor]] = Recorded(lambda *planes: teacher(Planes(*planes)))
        self._recorded_step = Recorded(self._learn)
        replays = {
            size: native.ReplayBuffer(_SIZES.count(size) * _REPLAY_CAPACITY * options.batch, seed) for size in _SIZES
        }
        if options.study:
            store, _ = native.Store.open(options.study)
            for size, replay in replays.items():
                replay.study(store, size)
        self._groups = [_Group(options, size, len(_SIZES) * seed + n, replays[size]) for n, size in enumerate(_SIZES)]
        self._steps = 0
        self._losses: list[Tensor] = []

    def step(self, share_done: float) -> None:
        for group in self._groups:
            group.play_round(self._predict)
        group = random.choice(self._groups)
        if len(group.replay) >= _LEAST_REPLAY * group.batch:
            planes, *targets = group.replay.draw_planes(group.batch)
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
        return f"step {self._steps}: cross-entropy of value {value:.4f}, of policy {policy:.3f}"
