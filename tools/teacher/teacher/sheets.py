"""Batches of positions, as bytes. `tools/trainer/src/spar/sheet.rs` lays them out."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

ROW_BYTES = 12
CONTEXTS = 18
POINT_CODES = 2380
SCORE_PER_LOGIT = 200
CANDIDATE = 3
_SHARE_BYTE = 11
# Far below any logit, and finite, so that a probability of zero times its log is zero.
RULED_OUT = -1e4


class Board(NamedTuple):
    """What a network is shown. Each tensor has a row for each position."""

    classes: Tensor
    patterns: Tensor
    nearness: Tensor
    roles: Tensor
    contexts: Tensor


class Judgement(NamedTuple):
    """What a network says: the logit of the mover's win rate, and one for each point."""

    value: Tensor
    policy: Tensor


def side_of(sheets: Tensor) -> int:
    return math.isqrt(sheets.shape[1] - 1)


def board_of(sheets: Tensor) -> Board:
    rows = sheets[:, 1:].long()
    patterns = rows[..., 4:8:2] + 256 * rows[..., 5:8:2]
    return Board(rows[..., :4], patterns, rows[..., 8:10], rows[..., 10], sheets[:, 0, 8:11].long())


def win_rates(sheets: Tensor) -> Tensor:
    """A view of the win rates to learn. That of an open question is NaN."""
    return sheets.view(torch.float32)[:, 0, 0]


def engine_opinion(sheets: Tensor) -> tuple[Tensor, Tensor]:
    """The logit of the win rate and the favourite point, by the network that `spar` has loaded."""
    header = sheets.view(torch.int16)[:, 0]
    return header[:, 2] / SCORE_PER_LOGIT, header[:, 3].long()


def policy_loss(sheets: Tensor, policy: Tensor) -> Tensor:
    """Cross-entropy. A sheet with no move to learn adds nothing."""
    shares = sheets[:, 1:, _SHARE_BYTE].float().square()
    shares = shares / shares.sum(1, keepdim=True).clamp(min=1)
    return -(shares * policy.log_softmax(1)).sum(1).mean()


def write_answers(sheets: Tensor, judgement: Judgement) -> None:
    """Turns the open questions among `sheets` into lessons."""
    rates, shares = win_rates(sheets), sheets[:, 1:, _SHARE_BYTE]
    is_open = rates.isnan()
    said = (255 * judgement.policy.softmax(1).sqrt()).round().byte()
    shares.copy_(torch.where(is_open[:, None], said, shares))
    rates.copy_(torch.where(is_open, judgement.value.sigmoid(), rates))


def turned(sheets: Tensor, symmetry: int) -> Tensor:
    """One of the eight images of the sheets."""
    side = side_of(sheets)
    rows = sheets[:, 1:].unflatten(1, (side, side))
    row, diagonal, column, other_diagonal = range(4)
    if symmetry & 1:
        rows, row, column = rows.transpose(1, 2), column, row
    for axis in (1, 2):
        if symmetry >> axis & 1:
            rows, diagonal, other_diagonal = rows.flip(axis), other_diagonal, diagonal
    lines = [rows[..., line : line + 1] for line in (row, diagonal, column, other_diagonal)]
    return torch.cat([sheets[:, :1], torch.cat([*lines, rows[..., 4:]], -1).flatten(1, 2)], 1)
