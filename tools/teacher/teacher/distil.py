"""`distil`: a network of the engine's learns the teacher's answers."""

import random
from argparse import Namespace
from collections import defaultdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from . import answers, network
from .answers import Answers
from .files import check_writable
from .machine import DEVICE
from .network import Weights
from .sheets import RULED_OUT, policy_loss, win_rates
from .student import Student, judge

_BATCH = 256
_WARM_UP_STEPS = 200
# Every so many files, one is held out.
_HELD_OUT_EVERY = 25
_POSITIONS_FOR_SPREADS = 20_000


def run(options: Namespace) -> None:
    check_writable(options.out)
    start = network.load(options.start)
    training, held_out = _split(options.folder)
    student = Student(start).to(DEVICE)
    optimiser = torch.optim.AdamW(student.parameters(), options.rate, (0.9, 0.995), weight_decay=0.01, fused=True)
    steps = options.epochs * sum(len(board.sheets) // _BATCH for board in training)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(step / _WARM_UP_STEPS, 1 - step / steps))
    print(f"at the start: {_report(student.weights(), held_out)}", flush=True)
    for epoch in range(1, options.epochs + 1):
        for board, rows in _shuffled(training):
            value, policy = _losses(student.weights(), board, rows)
            torch.autograd.backward(value + options.policy_weight * policy)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        print(f"epoch {epoch}: {_report(student.weights(), held_out)}", flush=True)
    network.save(as_bold_as(start, student.weights(), held_out[0]), options.out)


@torch.no_grad()
def as_bold_as(model: Weights, weights: Weights, board: Answers) -> Weights:
    """Scales the value and the policy to spread as `model`'s do, which the search's margins were tuned to."""
    value, policy = _spreads(model, board) / _spreads(weights, board)
    factors = {"value": value, "value_bias": value, "policy": policy, "policy_bias": policy, "nearness": policy}
    return {name: layer.cpu() * factors.get(name, 1) for name, layer in weights.items()}


def _spreads(weights: Weights, board: Answers) -> Tensor:
    """The mean size of the value, and the mean lead of the best move over the next few."""
    sheets = board.sheets[win_rates(board.sheets) < 1]
    sheets = sheets[:: 1 + len(sheets) // _POSITIONS_FOR_SPREADS]
    value, policy = judge({name: layer.cpu() for name, layer in weights.items()}, sheets, board.blanks)
    best = policy.topk(6).values
    best = best[best[:, -1] > RULED_OUT]
    return torch.stack([value.abs().mean(), (best[:, :1] - best[:, 1:]).mean()])


def _split(folder: Path) -> tuple[list[Answers], list[Answers]]:
    """The positions to learn from and those held out, each by size of board."""
    paths = sorted(folder.glob("*.answers"))
    held_out = paths[::_HELD_OUT_EVERY]
    parts = _joined([path for path in paths if path not in held_out]), _joined(held_out)
    if not all(any(len(board.sheets) >= _BATCH for board in part) for part in parts):
        raise ValueError(f"{folder} has too few answers to learn from and hold some out")
    return parts


def _joined(paths: list[Path]) -> list[Answers]:
    by_area = defaultdict(list)
    for part in map(answers.load, paths):
        by_area[part.sheets.shape[1]].append(part)
    return [Answers(parts[0].blanks, torch.cat([part.sheets for part in parts])) for parts in by_area.values()]


def _shuffled(boards: list[Answers]) -> list[tuple[Answers, Tensor]]:
    """Whole batches, each of one size of board."""
    batches = [(board, rows) for board in boards for rows in torch.randperm(len(board.sheets)).split(_BATCH)]
    random.shuffle(batches)
    return [(board, rows) for board, rows in batches if len(rows) == _BATCH]


def _losses(weights: Weights, board: Answers, rows: Tensor) -> tuple[Tensor, Tensor]:
    """The value's divergence from the teacher's, and the policy's cross-entropy."""
    sheets = board.sheets.index_select(0, rows).to(DEVICE)
    value, policy = judge(weights, sheets, board.blanks.to(DEVICE))
    rates = win_rates(sheets)
    # The engine finds a win by fours itself, so there only the move is worth learning.
    counts = (rates < 1).float()
    floor = binary_cross_entropy_with_logits(rates.logit(1e-6), rates, counts)
    return binary_cross_entropy_with_logits(value, rates, counts) - floor, policy_loss(sheets, policy)


@torch.no_grad()
def _report(weights: Weights, held_out: list[Answers]) -> str:
    losses = [torch.stack(_losses(weights, board, rows)) for board, rows in _shuffled(held_out)]
    value, policy = torch.stack(losses).mean(0).tolist()
    return f"held-out value {value:.4f}, policy {policy:.3f}"
