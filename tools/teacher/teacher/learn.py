"""`learn`: the teacher studies the engine's games, and then learns from its own."""

import random
from argparse import Namespace

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from .files import check_writable
from .machine import DEVICE, Recorded, Timetable
from .muon import Muon
from .partners import SIDES, Partner, partners, scaled
from .resnet import Teacher
from .sheets import Judgement, engine_opinion, policy_loss, win_rates
from .shelf import Shelf

# The learning rate rises over the first steps, holds, and falls to nothing over the last share of the run.
_RATE = 2e-3
_WARM_UP_STEPS = 200
_FALLING_SHARE = 0.6
_VALUE_WEIGHT = 2.0
_STUDY_EPOCHS = 2
# For each side of board, the batches of lessons that are kept.
_SHELF_BATCHES = {15: 2_000, 20: 500}
_LEAST_BATCHES = 20


class Pupil:
    """The teacher while it learns."""

    def __init__(self, teacher: Teacher, timetable: Timetable) -> None:
        self.teacher, self._timetable = teacher, timetable
        weights = dict(teacher.named_parameters())
        kernels = [weights.pop(name) for name in list(weights) if name.endswith(("first", "second"))]
        self._rate = torch.tensor(_RATE, device=DEVICE)
        self._muon = Muon(list(kernels), self._rate)
        self._adam = torch.optim.AdamW(
            weights.values(), self._rate, (0.9, 0.99), weight_decay=0.02, fused=True, capturable=self._rate.is_cuda
        )
        self._recorded = Recorded(self._learn)
        self._steps = 0
        self._losses: list[Tensor] = []

    def step(self, sheets: Tensor) -> None:
        pace = min(1.0, (self._steps + 1) / _WARM_UP_STEPS, self._timetable.share_left() / _FALLING_SHARE)
        self._rate.fill_(_RATE * pace)
        self._losses.append(self._recorded(sheets).clone())
        self._steps += 1

    def _learn(self, sheets: Tensor) -> Tensor:
        value, policy = self.teacher.judge(sheets)
        value_loss = binary_cross_entropy_with_logits(value, win_rates(sheets))
        move_loss = policy_loss(sheets, policy)
        torch.autograd.backward(_VALUE_WEIGHT * value_loss + move_loss)
        self._muon.step()
        self._adam.step()
        self.teacher.zero_grad()
        engine_loss = binary_cross_entropy_with_logits(engine_opinion(sheets)[0], win_rates(sheets))
        return torch.stack([value_loss, engine_loss, move_loss]).detach()

    def report(self) -> str:
        if not self._losses:
            return "no steps"
        value, engine, policy = torch.stack(self._losses).mean(0).tolist()
        self._losses.clear()
        return f"step {self._steps}: value {value:.4f} (the engine's {engine:.4f}), policy {policy:.3f}"


def run(options: Namespace) -> None:
    check_writable(options.out)
    timetable, teacher = Timetable(options.minutes), Teacher().to(DEVICE)
    if options.start:
        teacher.load(options.start)
    elif options.out.exists():
        raise ValueError(f"{options.out} exists: go on from it with --from, or give the new teacher another name")
    pupil, judge = Pupil(teacher, timetable), Recorded(teacher.judge)
    shelves = {side: Shelf(side, count * scaled(options.batch, side), DEVICE) for side, count in _SHELF_BATCHES.items()}
    with partners(options.trainer, options.batch, options.seed, [f"--visits={options.visits}"], options.study) as team:
        for partner in team:
            while partner.studies:
                shelves[partner.side].add(partner.studies.pop())
        studied = sum(map(len, shelves.values()))
        study_steps = 0 if options.start else _STUDY_EPOCHS * studied // options.batch
        while not timetable.is_over():
            study_steps -= 1
            if study_steps < 0:
                _play_round(judge, team, shelves)
            side = random.choice(SIDES)
            batch = scaled(options.batch, side)
            if len(shelves[side]) >= _LEAST_BATCHES * batch:
                pupil.step(shelves[side].draw_turned(batch))
            if timetable.is_report_due():
                lessons = sum(shelf.added for shelf in shelves.values())
                print(f"{timetable.elapsed():.0f} s, {lessons} lessons, {pupil.report()}", flush=True)
                teacher.save(options.out)
    teacher.save(options.out)


@torch.no_grad()
def _play_round(judge: Recorded[Judgement], team: list[Partner], shelves: dict[int, Shelf]) -> None:
    for partner in team:
        lessons, questions = partner.next_round()
        partner.answer(judge(questions.to(DEVICE, non_blocking=True)))
        shelves[partner.side].add(lessons)
