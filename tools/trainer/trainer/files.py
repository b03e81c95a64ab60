"""Files that are written whole or not at all, and that say what they hold."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, BinaryIO

import torch

# Stands for no file, where an option names one to start from.
NOTHING = Path("nothing")

# For each kind of file, its key in the dictionary that PyTorch saves, and its format.
_KINDS = {"teacher": ("weights", 1), "answers": ("answers", 1), "checkpoint": ("checkpoint", 3), "stay": ("stay", 1)}
# What a checkpoint of format 1 or 2 begins with.
FORMER_CHECKPOINT = b"PENTADCK"


@contextmanager
def replace(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    try:
        with _draft(path).open("wb") as file:
            yield file
        _draft(path).replace(path)
    finally:
        _draft(path).unlink(missing_ok=True)


def copy(source: Path, path: Path) -> None:
    with replace(path) as file:
        file.write(source.read_bytes())


def check_writable(path: Path, replaceable: bool, inputs: Iterable[Path] = ()) -> None:
    """Fails now if `replace` would fail after the work, or lose a file. It leaves what is at `path` alone."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder")
    if path.exists() and any(path.samefile(other) for other in inputs):
        raise ValueError(f"{path} is an input of this command: give the output another name")
    if path.exists() and not replaceable:
        raise ValueError(f"{path} exists: give the output another name, or replace it with --force")
    _draft(path).touch()
    _draft(path).unlink()


def _draft(path: Path) -> Path:
    return path.with_name(path.name + ".part")


def save(kind: str, contents: dict[str, Any], path: Path) -> None:
    key, version = _KINDS[kind]
    with replace(path) as file:
        torch.save({"format": version, key: contents}, file)


def begins_with(path: Path, mark: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(mark)) == mark


def load(kind: str, path: Path) -> dict[str, Any]:
    if begins_with(path, FORMER_CHECKPOINT):
        raise ValueError(f"{path} is a checkpoint of an earlier release: `trainer migrate` makes a network of it")
    key, version = _KINDS[kind]
    try:
        stored = torch.load(path, map_location="cpu", mmap=True)
    except (RuntimeError, UnpicklingError) as error:
        raise ValueError(f"{path} is damaged, or holds no {kind}") from error
    if not isinstance(stored, dict) or key not in stored:
        raise ValueError(f"{path} holds no {kind}")
    if stored.get("format") != version:
        raise ValueError(f"{path} has format {stored.get('format')}, and this release reads format {version}")
    return dict(stored[key])
