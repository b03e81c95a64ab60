"""The commands run at toy size, in a folder of their own."""

import lzma
from pathlib import Path

import pytest
import torch

from trainer import native
from trainer.__main__ import parser
from trainer.__main__ import run as run_options

# Toy runs are too small to share out.
native.set_threads(1)
torch.set_num_threads(1)


@pytest.fixture(autouse=True)
def in_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    def run(arguments):
        # Compiling takes longer than a toy run. `test_teacher.py` checks the compiled code.
        with torch.compiler.set_stance("force_eager"):
            run_options(parser().parse_args(arguments.split()))

    return run


@pytest.fixture
def released():
    """Unpacks a file that release `fc17569` wrote."""

    def released(name):
        Path(name).write_bytes(lzma.decompress((Path(__file__).parent / "data" / f"{name}.xz").read_bytes()))
        return Path(name)

    return released


@pytest.fixture
def read_all():
    """The positions of the larger part of some files."""

    def read_all(*names):
        return max(native.Store.open([Path(name) for name in names]), key=len).epoch(0, 0).draw(10**6)

    return read_all
