"""`generation`: label, play, train, quantise, match the new network against the best, and keep the winner."""

import sys
from argparse import Namespace
from itertools import count
from pathlib import Path

from tqdm import tqdm

from . import files, games, label, native, train, weights

# With so many of its own games for each labelled one, games give more than half of the positions.
_PLAYED_PER_LABELLED = 4


def run(options: Namespace) -> None:
    """Runs the first generation that has no verdict yet. Each step goes on from where a kill left it."""
    folder: Path = options.folder.absolute()
    number = next(number for number in count(1) if not (folder / f"generation-{number}.verdict").exists())
    best, new, labels, played, match, verdict = (
        folder / "best.net",
        *(folder / f"generation-{number}.{kind}" for kind in ("net", "labels", "games", "match", "verdict")),
    )
    # The network that a generation starts from is kept apart, so that a kill after `best.net` has changed does no harm.
    parent = folder / f"generation-{number}.parent.net"
    # What the match needs is checked before hours go into the labels.
    engines = [[sys.executable, "-m", "trainer", "engine", str(network)] for network in (new, parent)]
    league = options.match_rule, options.match_size
    gate = native.Gate(engines, league, options.openings, options.match_games, options.match_time, match)
    folder.mkdir(parents=True, exist_ok=True)
    if not best.exists():
        weights.save(train.starting_weights(options.start), best)
    if not parent.exists():
        files.copy(best, parent)

    print(f"generation {number}", flush=True)
    # Far from the seeds that people give their shards.
    seed = 1_000_000 + number
    label.label(options, labels, seed, parent)
    games.selfplay(options, played, seed + 1_000_000, parent, _PLAYED_PER_LABELLED * options.games)
    if not new.exists():
        train.train(
            options, sorted([*folder.glob("*.labels"), *folder.glob("*.games")]), weights.load(parent), new, seed
        )
    with tqdm(total=options.match_games, unit=" games", leave=False, disable=None) as bar:
        is_better, result = gate.play(lambda done: bar.update(done - bar.n))
    if is_better:
        files.copy(new, best)
    report = f"{result}\ngeneration {number} is {'kept' if is_better else 'dropped'}\n"
    print(report, end="")
    with files.replace(verdict) as file:
        file.write(report.encode())
