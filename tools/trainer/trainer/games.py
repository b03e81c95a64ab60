"""`selfplay` and `label`: games are played, and added to a file as they end."""

import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from . import native

# Games in a hundred. Gomocup's main board is 20x20, and renju has the most analysts.
LEAGUES = {
    ("freestyle", "15"): 28,
    ("freestyle", "20"): 28,
    ("renju", "15"): 16,
    ("standard", "15"): 8,
    ("caro5", "15"): 5,
    ("caro6", "15"): 2,
    ("standard", "20"): 2,
    ("freestyle", "13"): 2,
    ("freestyle", "11"): 6,
    ("standard", "11"): 1,
    ("renju", "11"): 1,
    ("freestyle", "9"): 1,
}
# So many are played at once, which is what a kill can lose.
GAMES_FOR_A_THREAD = 16


def leagues(options: Namespace) -> list[tuple[str, str]]:
    """Each as often as it is to be played. `--rule` replaces the usual rules, and `--size` the usual sizes."""
    if options.rule and options.size:
        return [(rule, size) for rule in options.rule for size in options.size]
    return [
        (rule, size)
        for (usual_rule, usual_size), games in LEAGUES.items()
        for rule in options.rule or [usual_rule]
        for size in games * (options.size or [usual_size])
    ]


def player(options: Namespace, seed: int, network: Path | None) -> native.SelfPlayer:
    return native.SelfPlayer(seed, network, leagues(options), options.nodes, options.draw_after, options.lead)


def fill(shard: native.Shard, games: int, play: Callable[[list[int]], tuple[bytes, int]]) -> None:
    """`play` gives the records of the games with these numbers, and the count of their positions."""
    missing, at_once = shard.missing(games), GAMES_FOR_A_THREAD * native.threads()
    start, added = time.monotonic(), 0
    with tqdm(total=games, initial=games - len(missing), unit=" games", leave=False, disable=None) as bar:
        for first in range(0, len(missing), at_once):
            numbers = missing[first : first + at_once]
            records, positions = play(numbers)
            shard.append(records)
            added += positions
            bar.update(len(numbers))
    print(f"added {added} positions, at {added / (time.monotonic() - start):.0f} a second")


def fill_with_labels(
    shard: native.Shard, games: int, engine: native.SelfPlayer, answer: Callable[[native.Questions], None]
) -> None:
    def play(numbers: list[int]) -> tuple[bytes, int]:
        boards = engine.questions(numbers)
        for questions in boards:
            answer(questions)
        return b"".join(questions.records() for questions in boards), sum(map(len, boards))

    fill(shard, games, play)


def selfplay(options: Namespace, out: Path, seed: int, network: Path | None, games: int) -> None:
    engine = player(options, seed, network)
    fill(native.Shard(out, seed, str(engine)), games, engine.records)
