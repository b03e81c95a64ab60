from pathlib import Path

import pytest
import torch

from trainer import files, native, plot, train, weights
from trainer.calibration import best_factor, fitted_uncertainty
from trainer.learner import losses_on
from trainer.student import Student

OPENINGS = Path(__file__).parents[2] / "openings/freestyle15.txt"
TOY = "--epochs 1 --batch 32"


@pytest.fixture
def games(run):
    run("selfplay --out a.games --seed 1 --games 50 --nodes 100")


def test_a_student_starts_as_the_network_that_it_is_given():
    shipped = weights.load(None)
    torch.testing.assert_close(Student(shipped)(), shipped)


@pytest.mark.usefixtures("games")
def test_a_network_learns_from_nothing(run, read_all):
    run("train a.games --from nothing --out new.net --epochs 4 --batch 32")
    learned, blind = (losses_on(read_all("a.games"), w) for w in (weights.load(Path("new.net")), weights.zeros()))
    assert learned.value < 0.7 * blind.value
    assert learned.policy < 0.7 * blind.policy
    assert "held out" in Path("new.net.svg").read_text()


@pytest.mark.usefixtures("games")
def test_a_killed_run_goes_on_to_the_same_network(run, monkeypatch):
    run(f"train a.games --out whole.net {TOY}")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(plot, "draw", lambda history, _: 1 / (len(history) - 2))
        run(f"train a.games --out cut.net {TOY}")
    assert not Path("cut.net").exists()
    with pytest.raises(ValueError, match="other positions or options"):
        run(f"train a.games --out cut.net {TOY} --rate 0.1")
    run(f"train a.games --out cut.net {TOY}")
    torch.testing.assert_close(weights.load(Path("cut.net")), weights.load(Path("whole.net")), rtol=0, atol=0)


@pytest.mark.usefixtures("games")
def test_a_finished_run_is_averaged_with_its_start(run):
    run(f"train a.games --out new.net {TOY}")
    start, learned = (weights.load(path)["hidden"] for path in (None, Path("new.net")))
    run(f"train a.games --out new.net {TOY} --keep 0.25")
    assert (learned - start).abs().max() > 0.02
    torch.testing.assert_close(weights.load(Path("new.net"))["hidden"], learned.lerp(start, 0.25), rtol=0, atol=0.001)


@pytest.mark.usefixtures("games")
def test_beside_labels_games_do_not_fit_the_uncertainty(run, read_all):
    run("label --out a.labels --seed 2 --games 3 --nodes 100 --teacher nothing --label-nodes 50")

    def judged(*names):
        win_rates = torch.from_numpy(read_all(*names).judged_win_rates())
        return sorted(win_rates[~win_rates.isnan()].tolist())

    assert judged("a.games") and judged("a.labels")
    assert judged("a.games", "a.labels") == judged("a.labels")


def test_a_cautious_value_is_stretched_to_fit():
    logits = torch.tensor([-1.0, 0.5, 2.0])
    assert best_factor(logits, (1.6 * logits).sigmoid()) == 1.6


@pytest.mark.usefixtures("games")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.games --out a.games --force", "is an input"),
        ("a.games --out old.net", "old.net exists"),
        ("a.games --out .", "is a folder"),
        ("a.games --out missing/new.net", "No such file"),
        ("a.games --out new.net --batch 60000", "too few"),
        ("a.games --out new.net --from old.net", "not a Pentad network"),
        ("old.net --out new.net", "not a file of games"),
    ],
)
def test_a_refusal_names_its_cause_and_loses_nothing(run, arguments, cause):
    Path("old.net").write_text("hours of work")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises((OSError, ValueError, RuntimeError), match=cause):
        run(f"train {arguments}")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


GENERATION = f"generation --folder run --games 26 --nodes 50 --size 9 --openings {OPENINGS} --match-time 10 {TOY}"


def test_a_generation_labels_plays_trains_and_matches(run):
    run(f"{GENERATION} --match-games 2")
    assert len(native.Store.open([Path("run/generation-1.games")])[0]) > 4 * 26
    assert "new vs best" in Path("run/generation-1.verdict").read_text()
    assert not weights.load(Path("run/generation-1.net"))["hidden"].equal(weights.load(None)["hidden"])


@pytest.mark.parametrize(
    ("start", "learned", "verdict"), [("--from nothing", None, "kept"), ("", files.NOTHING, "dropped")]
)
def test_a_generation_keeps_the_winner(run, monkeypatch, start, learned, verdict):
    # The shipped network against random weights, so that the result is no matter of chance.
    monkeypatch.setattr(train, "train", lambda *given: weights.save(train.starting_weights(learned), given[3]))
    run(f"{GENERATION} --games 1 --match-games 12 {start}")
    assert f"generation 1 is {verdict}" in Path("run/generation-1.verdict").read_text()
    assert weights.load(Path("run/best.net"))["hidden"].equal(weights.load(None)["hidden"])


def test_the_uncertainty_rises_two_steps_where_the_error_doubles_and_is_zero_on_the_whole():
    torch.manual_seed(1)
    hidden, logits = torch.rand(20_000, 32), torch.zeros(20_000)
    hidden[:, 5] = 0
    errors = 0.3 * 2 ** hidden[:, 0] * torch.randn(20_000)
    fit = fitted_uncertainty(hidden, logits, errors.sigmoid())
    assert 1.6 < fit["uncertainty"][0] < 2.2 and fit["uncertainty"][1:].abs().max() < 0.3
    assert abs((hidden @ fit["uncertainty"]).mean() + fit["uncertainty_bias"][0]) < 1e-3
    assert fitted_uncertainty(hidden, logits + 5, errors.sigmoid()) == {}
