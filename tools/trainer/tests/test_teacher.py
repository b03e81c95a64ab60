from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from trainer import files, native, weights
from trainer.__main__ import SHIPPED_TEACHER, parser
from trainer.grow import grown
from trainer.int8 import Int8Teacher
from trainer.machine import HAS_INT8
from trainer.reinforce import Reinforcement
from trainer.teacher import Planes, Teacher


def planes(seed):
    (questions,) = native.SelfPlayer(seed, None, [("renju", "15")], 100, None, 0).questions([0, 1, 2])
    return Planes.of(questions.planes())


@torch.no_grad()
def assert_alike(predict, teacher):
    positions = planes(2).batches(32)[0]
    said, expected = predict(positions), teacher(positions)
    assert expected.value.std() > 0.3
    assert (said.value.sigmoid() - expected.value.sigmoid()).abs().max() < 0.04
    assert (said.policy.softmax(1) - expected.policy.softmax(1)).abs().max() < 0.06


@pytest.mark.skipif(not HAS_INT8, reason="only an x86 processor labels in integers")
def test_the_integers_say_what_the_floats_say():
    teacher = Teacher.load(SHIPPED_TEACHER)
    assert_alike(Int8Teacher(teacher, planes(1)), teacher)


def test_a_grown_teacher_says_the_same_and_its_new_parts_can_learn():
    teacher = Teacher.load(SHIPPED_TEACHER)
    large = grown(teacher, 7, 112)
    assert_alike(large, teacher)
    optimiser = torch.optim.SGD(large.parameters(), 0.01)
    for _ in range(2):
        optimiser.zero_grad()
        large(planes(1).batches(4)[0]).value.sum().backward()
        optimiser.step()
    assert large.blocks[6].first.grad.any()
    assert large.blocks[0].second.grad[96:].any()
    assert large.blocks[0].first.grad[96:].any()


def test_a_teacher_learns_from_nothing(run):
    run("selfplay --out a.games --seed 1 --games 90 --nodes 50 --size 11,15,20")
    options = parser().parse_args(
        "teach --folder stay --batch 16 --visits 1 --teacher-nodes 50 --study a.games".split()
    )
    teacher, studied = Teacher(1, 16), native.ReplayBuffer("15", 1000, 1)
    studied.study(native.Store.open([Path("a.games")])[0])
    arrays, _, policies = studied.draw_planes(200)

    def cross_entropy():
        return -(torch.from_numpy(policies) * teacher(Planes.of(arrays)).policy.log_softmax(1).flatten()).sum() / 200

    reinforcement, before = Reinforcement(options, teacher, 1), cross_entropy()
    for _ in range(40):
        reinforcement.step(0)
    reinforcement.close()
    assert cross_entropy() < before - 0.3


def test_a_stay_goes_on_from_slice_to_slice(run, capsys, monkeypatch):
    # A clock that ticks when it is read, so that a slice has its steps however slow the machine is.
    monkeypatch.setattr("trainer.teach.time", SimpleNamespace(monotonic=count(step=0.01).__next__))
    command = "teach --folder stay --teacher nothing --blocks 1 --width 8 --batch 4 --visits 1 --nodes 50 --size 9"
    command += (
        " --student-batch 16 --teacher-nodes 50 --calibration-games 2 --teacher-minutes 0.05 --student-minutes 0.05"
    )
    run(f"{command} --minutes 0")
    assert "goes on from here" in capsys.readouterr().out
    untaught = Teacher.load(Path("stay/teacher.pt"))
    while not Path("stay/student.net").exists():
        run(f"{command} --minutes 0.04")
    assert files.load("stay", Path("stay/progress.pt"))["slices"] > 2
    assert not Teacher.load(Path("stay/teacher.pt")).policy.equal(untaught.policy)
    assert not weights.load(Path("stay/student.net"))["hidden"].equal(weights.load(None)["hidden"])


def test_a_stay_replaces_no_teacher_of_someone_else(run):
    Path("teacher.pt").write_text("hours of work")
    with pytest.raises(ValueError, match="teacher.pt exists"):
        run("teach --folder . --minutes 0")
    assert Path("teacher.pt").read_text() == "hours of work"
