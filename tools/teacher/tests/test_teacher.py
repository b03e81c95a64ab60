"""The commands at toy size. `TRAINER` names the program that plays the games."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import torch

from teacher import answers, network
from teacher.__main__ import main
from teacher.distil import as_bold_as
from teacher.learn import Pupil
from teacher.machine import Timetable
from teacher.partners import Partner
from teacher.resnet import Teacher
from teacher.sheets import CANDIDATE, board_of, engine_opinion, policy_loss, turned, win_rates
from teacher.student import judge

TRAINER = os.environ.get("TRAINER", "trainer")
SHIPPED_TEACHER = Path(__file__).parents[1] / "teacher.pt"
SHIPPED_NETWORK = Path(__file__).parents[3] / "src/eval/pentad.net"


@pytest.fixture
def run(monkeypatch, tmp_path):
    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["teacher", *arguments.split()])
        main()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(TRAINER).parent}{os.pathsep}{os.environ['PATH']}")
    Path("teacher.pt").symlink_to(SHIPPED_TEACHER)
    Path("shipped.net").symlink_to(SHIPPED_NETWORK)
    return run


def sparred(path, side=15, rounds=40):
    """The blanks, questions and lessons of games in which the network at `path` gives the answers."""
    weights, questions, lessons = network.load(path), [], []
    with closing(Partner(TRAINER, side, ["--games=24", "--seed=1", "--visits=1", f"--network={path}"])) as partner:
        for _ in range(rounds):
            finished, asked = partner.next_round()
            partner.answer(judge(weights, asked, partner.blanks))
            questions.append(asked)
            lessons.append(finished)
    return partner.blanks, torch.cat(questions), torch.cat(lessons)


@pytest.mark.parametrize("side", [15, 20])
def test_the_floats_agree_with_the_engine(side):
    blanks, sheets, _ = sparred(SHIPPED_NETWORK, side)
    value, policy = judge(network.load(SHIPPED_NETWORK), sheets, blanks)
    estimate, favourite = engine_opinion(sheets)
    assert (value - estimate).abs().max() < 0.06
    assert (policy.amax(1) - policy.gather(1, favourite[:, None])[:, 0]).max() < 0.1


def test_a_finished_game_gives_lessons_for_the_side_to_move():
    _, _, lessons = sparred(SHIPPED_NETWORK, rounds=120)
    assert torch.corrcoef(torch.stack([win_rates(lessons), engine_opinion(lessons)[0].sigmoid()]))[0, 1] > 0.7
    shares = (lessons[:, 1:, -1] / 255).square()
    assert (shares.sum(1) - 1).abs().max() < 0.05
    assert shares[board_of(lessons).roles != CANDIDATE].sum() == 0


@pytest.mark.parametrize("symmetry", range(8))
def test_turning_a_sheet_turns_its_lines(symmetry):
    # The empty board is its own image, and its classes differ by direction near the edges.
    blanks, sheets, _ = sparred(SHIPPED_NETWORK, rounds=1)
    assert turned(blanks, symmetry).equal(blanks)
    assert turned(sheets, symmetry).equal(sheets) == (symmetry == 0)


def test_a_network_is_saved_as_it_was_loaded(tmp_path):
    network.save(network.load(SHIPPED_NETWORK), tmp_path / "copy.net")
    assert (tmp_path / "copy.net").read_bytes()[44:-4] == SHIPPED_NETWORK.read_bytes()[44:-4]


def test_a_timid_network_is_scaled_back():
    blanks, sheets, _ = sparred(SHIPPED_NETWORK, rounds=4)
    win_rates(sheets).fill_(0.5)
    bold = network.load(SHIPPED_NETWORK)
    timid = bold | {name: bold[name] / 2 for name in ("value", "value_bias")}
    timid |= {name: bold[name] / 4 for name in ("policy", "policy_bias", "nearness")}
    torch.testing.assert_close(as_bold_as(bold, timid, answers.Answers(blanks, sheets)), bold)


def test_a_teacher_learns_from_the_games_of_the_engine(tmp_path):
    games = tmp_path / "a.games"
    subprocess.run(
        [TRAINER, "selfplay", f"--out={games}", *"--seed 1 --games 4 --threads 1 --nodes 100 --size 15".split()],
        check=True,
    )
    with closing(Partner(TRAINER, 15, ["--games=1", "--seed=1", f"--study={games}"])) as partner:
        sheets = torch.cat(partner.studies)[:4]
    torch.manual_seed(1)
    teacher = Teacher()
    pupil, before = Pupil(teacher, Timetable(minutes=60)), policy_loss(sheets, teacher.judge(sheets).policy)
    for _ in range(40):
        pupil.step(sheets)
    value, policy = teacher.judge(sheets)
    assert policy_loss(sheets, policy) < before - 0.5
    assert (value.sigmoid() - win_rates(sheets)).abs().mean() < (0.5 - win_rates(sheets)).abs().mean() / 2


def test_a_run_goes_on_from_the_teacher_that_it_is_given(run):
    run("learn --out new.pt --from teacher.pt --minutes 0 --batch 2")
    before, after = Teacher(), Teacher()
    before.load(SHIPPED_TEACHER)
    after.load(Path("new.pt"))
    torch.testing.assert_close(after.state_dict(), before.state_dict())


@pytest.mark.parametrize(
    ("arguments", "cause"), [("", "old.pt exists"), ("--from teacher.pt --trainer missing", "'missing'")]
)
def test_a_run_that_learns_nothing_leaves_the_old_teacher(run, arguments, cause):
    Path("old.pt").write_text("hours of work")
    with pytest.raises(SystemExit, match=cause):
        run(f"learn --out old.pt --minutes 0 --batch 2 {arguments}")
    assert Path("old.pt").read_text() == "hours of work"
    assert not list(Path().glob("*.part"))


def test_answers_mend_a_network_that_has_lost_its_policy(run, capsys):
    for seed in (1, 2):
        run(f"label teacher.pt --out answers --minutes 0 --batch 64 --seed {seed}")
    weights = network.load(SHIPPED_NETWORK)
    network.save(weights | {name: weights[name] / 50 for name in ("policy", "policy_bias")}, Path("poor.net"))
    run("distil answers --from poor.net --out new.net --epochs 60")
    losses = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines() if "held-out" in line]
    assert losses[-1] < losses[0] - 0.3
    assert len(sparred(Path("new.net"), rounds=1)[1]) == 24


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("label shipped.net --out a --minutes 0", "shipped.net is damaged, or holds no weights"),
        ("label teacher.pt --out a --minutes 0 --trainer missing", "No such file or directory: 'missing'"),
        ("learn --out new.pt --study shipped.net --minutes 0 --batch 2", "`trainer spar` ended with status 1"),
        ("learn --out missing/new.pt --minutes 60 --batch 2", "No such file or directory"),
        ("learn --out . --from teacher.pt --minutes 60 --batch 2", "is a folder"),
        ("distil . --from shipped.net --out missing/new.net", "No such file or directory"),
        ("distil . --from teacher.pt --out new.net", "teacher.pt is not a Pentad network"),
        ("distil . --from shipped.net --out new.net", "too few answers"),
    ],
)
def test_a_refusal_names_its_cause(run, arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        run(arguments)
