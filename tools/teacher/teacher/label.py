"""`label`: the teacher plays, and keeps its answer to each position that its searches ask about."""

from argparse import Namespace
from itertools import count

import torch
from torch import Tensor

from . import answers
from .answers import Answers
from .machine import DEVICE, Recorded, Timetable
from .partners import partners
from .resnet import Teacher
from .sheets import write_answers

# Few visits and much noise: many games, and the poor moves that the engine's search tries too.
_STYLE = ("--visits=2", "--noise=2")


@torch.no_grad()
def run(options: Namespace) -> None:
    timetable, teacher = Timetable(options.minutes), Teacher().to(DEVICE)
    teacher.load(options.teacher)
    judge, total = Recorded(teacher.judge), 0
    options.out.mkdir(parents=True, exist_ok=True)
    if any(options.out.glob(f"{options.seed}-*.answers")):
        raise ValueError(f"{options.out} already has the games of seed {options.seed}: give each run its own")
    with partners(options.trainer, options.batch, options.seed, _STYLE) as team:
        blanks = {partner.side: partner.blanks for partner in team}
        for part in count():
            answered: dict[int, list[Tensor]] = {side: [] for side in blanks}
            is_last = is_due = False
            while not (is_last or is_due):
                for partner in team:
                    questions = partner.next_round()[1].to(DEVICE)
                    judgement = judge(questions)
                    partner.answer(judgement)
                    write_answers(questions, judgement)
                    answered[partner.side].append(questions.cpu())
                is_last, is_due = timetable.is_over(), timetable.is_report_due()
            for side, batches in answered.items():
                path = options.out / f"{options.seed}-{part}-{side}.answers"
                answers.save(Answers(blanks[side], torch.cat(batches)), path)
                total += sum(map(len, batches))
            print(f"{timetable.elapsed():.0f} s, {total} positions", flush=True)
            if is_last:
                return
