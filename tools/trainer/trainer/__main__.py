"""The command line. PyTorch is slow to load, so each command loads only what it needs."""

import importlib
import math
import random
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from . import games, native

_Number = TypeVar("_Number", int, float)

SHIPPED_TEACHER = Path(__file__).with_name("teacher.pt")


def _within(kind: type[_Number], low: _Number, high: _Number) -> Callable[[str], _Number]:
    def number(text: str) -> _Number:
        if not low <= kind(text) <= high:
            raise ArgumentTypeError(f"{text} is not from {low} to {high}")
        return kind(text)

    return number


_count, _short, _amount = _within(int, 1, 2**32 - 1), _within(int, 1, 2**16 - 1), _within(float, 0.0, math.inf)
_share = _within(float, 0.0, 1.0)


def _names(text: str) -> list[str]:
    return text.split(",")


def _add_play(command: ArgumentParser, nodes: int) -> None:
    command.add_argument("--nodes", type=_count, default=nodes, help="nodes a move")
    command.add_argument("--rule", type=_names, action="extend", help="rules to draw from, as renju,renju,caro5")
    command.add_argument("--size", type=_names, action="extend", help="sizes to draw from, as 15,20,15x12")
    command.add_argument("--draw-after", type=_count, help="call a draw after this many level scores in a row")
    command.add_argument("--lead", type=_within(int, 0, 6000), default=0, help="the least lead that an opening gives")


def _add_shard(command: ArgumentParser) -> None:
    command.add_argument("--out", type=Path, required=True, help="the file to add to")
    command.add_argument("--seed", type=_within(int, 0, 2**32 - 1), required=True, help="give each shard its own")
    command.add_argument("--games", type=_count, required=True, help="games that the file should hold with this seed")
    command.add_argument("--network", type=Path, help="the network that plays, instead of the built-in one")


def _add_teacher(command: ArgumentParser) -> None:
    command.add_argument("--teacher", type=Path, default=SHIPPED_TEACHER, help="the teacher, or `nothing`")


def _add_labelling(command: ArgumentParser) -> None:
    _add_teacher(command)
    _add_play(command, 800)
    command.add_argument(
        "--label-nodes", type=_within(int, 0, 2**32 - 1), default=500, help="nodes of search for each label, or 0"
    )


def _add_learning(command: ArgumentParser, with_start: bool = True, with_epochs: bool = True) -> None:
    if with_start:
        command.add_argument("--from", dest="start", type=Path, help="a network or `nothing`; else the built-in one")
    if with_epochs:
        command.add_argument("--epochs", type=_short, default=4, help="passes over the positions")
    if with_start and with_epochs:
        command.add_argument("--keep", type=_share, default=0.0, help="the starting weights' share of the result")
    command.add_argument("--batch", type=_short, default=1024, help="positions in a step")
    command.add_argument("--rate", type=_amount, default=0.006, help="the highest learning rate")
    command.add_argument("--policy-weight", type=_amount, default=0.15, help="the policy's weight beside the value's")
    command.add_argument("--seed", type=_short, default=1, help="decides all that is random")
    command.add_argument("--force", action="store_true", help="replace files that are in the way")


def parser() -> ArgumentParser:
    whole = ArgumentParser(prog="trainer", description="Trains Pentad's network")
    whole.add_argument("--threads", type=_short, help="threads to work on; else one for each core")
    commands = whole.add_subparsers(required=True, dest="command")

    def add(name: str, summary: str) -> ArgumentParser:
        command = commands.add_parser(name, help=summary, formatter_class=ArgumentDefaultsHelpFormatter)
        command.add_argument("--threads", type=_short, dest="own_threads", metavar="THREADS", help="as above")
        return command

    command = add("generation", "label, play, train, match the new network against the best, and keep the winner")
    command.add_argument("--folder", type=Path, required=True, help="the folder of all generations")
    command.add_argument("--games", type=_count, required=True, help="games to label; more are only played")
    command.add_argument("--openings", type=Path, required=True, help="openings for the match")
    command.add_argument("--match-games", type=_count, default=400, help="games in the match")
    command.add_argument("--match-time", type=_count, default=20, help="its milliseconds a move")
    command.add_argument("--match-rule", default="freestyle", help="its rule")
    command.add_argument("--match-size", default="15", help="its board")
    _add_labelling(command)
    _add_learning(command)

    command = add("label", "let the teacher judge positions of the engine's games, and add them to a file")
    _add_shard(command)
    _add_labelling(command)

    command = add("selfplay", "let the engine play itself, and add the games to a file")
    _add_shard(command)
    _add_play(command, 1500)

    command = add("train", "learn a network from files of labels and games")
    command.add_argument("files", type=Path, nargs="+", help="what `label` and `selfplay` wrote")
    command.add_argument("--out", type=Path, required=True, help="the network to write")
    _add_learning(command)

    command = add("teach", "grow and improve the teacher, and distil it: for a GPU, in slices")
    command.add_argument("--folder", type=Path, required=True, help="keeps the work from slice to slice")
    command.add_argument("--minutes", type=_amount, default=9.0, help="the length of this slice")
    command.add_argument("--teacher-minutes", type=_amount, default=17.0, help="for the teacher, over all slices")
    command.add_argument("--student-minutes", type=_amount, default=6.0, help="for the engine's network after that")
    command.add_argument("--blocks", type=_short, default=8, help="the teacher grows to this depth")
    command.add_argument("--width", type=_short, default=128, help="and to this width")
    command.add_argument("--visits", type=_short, default=24, help="new visits for each move of its games")
    command.add_argument("--teacher-nodes", type=_count, default=3000, help="nodes a move in the games that it studies")
    command.add_argument("--student-batch", type=_short, default=8192, help="positions in a step of the student")
    command.add_argument("--calibration-games", type=_count, default=1000, help="games to fit the student's scale to")
    command.add_argument("--study", type=Path, nargs="+", help="games or labels to fill its replay buffer with")
    _add_teacher(command)
    _add_play(command, 400)
    _add_learning(command, with_epochs=False)

    command = add("migrate", "convert a network, a checkpoint or answers of an earlier release")
    command.add_argument("source", type=Path, help="the file, or a folder of answers")
    command.add_argument("--out", type=Path, required=True, help="the network or the labels to write")
    command.add_argument("--games", type=_count, default=5000, help="games to relearn a line layer from")
    _add_play(command, 200)
    _add_learning(command, with_start=False)
    command.set_defaults(keep=0.0)

    add("engine", "play with a network, as in a generation's match").add_argument("network", type=Path)
    return whole


def run(options: Namespace) -> None:
    if options.command == "engine":
        return native.serve(options.network)
    if options.command == "selfplay":
        return games.selfplay(options, options.out, options.seed, options.network, options.games)
    import torch

    random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.set_num_threads(native.threads())
    # The moments of rare rows decay into subnormal numbers, which are slow.
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("high" if torch.cuda.is_available() else "highest")
    torch.backends.cudnn.benchmark = True
    # One compiled shape for each size of board.
    torch.compiler.config.recompile_limit = 64
    importlib.import_module(f"trainer.{options.command}").run(options)


def main() -> None:
    options = parser().parse_args()
    try:
        native.set_threads(options.own_threads or options.threads or 0)
        run(options)
    except (OSError, ValueError, RuntimeError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + 2)


if __name__ == "__main__":
    main()
