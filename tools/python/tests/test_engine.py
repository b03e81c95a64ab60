import datetime
import runpy
import signal
import threading
from pathlib import Path

import pytest

import pentad

THREE = "h8 a1 i8 a15 j8 o1"


def test_a_search_reports_its_progress_and_its_lines():
    depths = []
    report = pentad.Engine().search(
        pentad.Game(moves="h8 i9 g9"), depth=4, lines=2, on_progress=lambda it: depths.append(it.depth)
    )
    assert (depths, len(report.lines), report.lines[0].move) == ([1, 2, 3], 2, report.best_move)
    assert pentad.Engine().search(pentad.Game(moves=THREE), nodes=20_000, lines=1).score == "+M3"
    with pytest.raises(ValueError, match="over"):
        pentad.Engine().search(pentad.Game(moves=THREE + " k8 l8 g8"))


@pytest.mark.parametrize(
    "work",
    [
        lambda game: pentad.Engine().search(game, time=60),
        lambda game: pentad.solve(game, time=60),
        lambda game: pentad.review(game, nodes=10**7),
    ],
)
def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work(work):
    # A job in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        work(pentad.Game(moves="h8 h9 c3 i9"))


def test_the_solver_a_review_and_the_puzzles():
    solution = pentad.solve(pentad.Game(moves=THREE), mode="vcf", shortest=True, all=True)
    assert solution["result"] == "win" and {first["move"] for first in solution["winning_moves"]} == {"g8", "k8"}
    assert (
        "missed_win"
        in pentad.review(pentad.Game(moves="h8 g8 i8 a1 j8 a15 k8 o1 o15"), nodes=2_000)["moves"][-1]["marks"]
    )
    puzzles = pentad.puzzles(datetime.date(2027, 1, 1))
    assert [it.solution for it in puzzles] == [it.solution for it in pentad.puzzles("2027-01-01")] and len(puzzles) == 5
    assert pentad.solve(puzzles[0].game, shortest=True)["line"][0] == puzzles[0].solution[0]


def test_the_example_wins(capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples/match.py"))
    assert capsys.readouterr().out.endswith("Result: black\n")
