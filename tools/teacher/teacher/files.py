"""Files that are written whole or not at all, and that say what they hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pickle import UnpicklingError
from typing import BinaryIO

import torch
from torch import Tensor

_FORMAT = 1


@contextmanager
def replace(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    with _draft(path).open("wb") as file:
        yield file
    _draft(path).replace(path)


def check_writable(path: Path) -> None:
    """Fails now if `replace` would fail after the work, and leaves what is at `path` alone."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder")
    _draft(path).touch()
    _draft(path).unlink()


def _draft(path: Path) -> Path:
    return path.with_name(path.name + ".part")


def save(kind: str, tensors: dict[str, Tensor], path: Path) -> None:
    with replace(path) as file:
        torch.save({"format": _FORMAT, kind: tensors}, file)


def load(kind: str, path: Path) -> dict[str, Tensor]:
    try:
        stored = torch.load(path, map_location="cpu", mmap=True)
    except (RuntimeError, UnpicklingError) as error:
        raise ValueError(f"{path} is damaged, or holds no {kind}") from error
    if not isinstance(stored, dict) or kind not in stored:
        raise ValueError(f"{path} holds no {kind}")
    if stored.get("format") != _FORMAT:
        raise ValueError(f"{path} has format {stored.get('format')}, and this release reads format {_FORMAT}")
    return dict(stored[kind])
