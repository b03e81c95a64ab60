"""Files of positions with the teacher's answers."""

from pathlib import Path
from typing import NamedTuple

from torch import Tensor

from . import files

_KIND = "answers"


class Answers(NamedTuple):
    """For one size of board."""

    blanks: Tensor
    sheets: Tensor


def save(answers: Answers, path: Path) -> None:
    files.save(_KIND, answers._asdict(), path)


def load(path: Path) -> Answers:
    return Answers(**files.load(_KIND, path))
