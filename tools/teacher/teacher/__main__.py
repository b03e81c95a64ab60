"""The command line."""

import random
import sys
from argparse import ArgumentParser
from pathlib import Path

import torch

from . import distil, label, learn


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parser() -> ArgumentParser:
    seeded = ArgumentParser(add_help=False)
    seeded.add_argument("--seed", type=positive, default=1, help="decides all that is random")
    playing = ArgumentParser(add_help=False, parents=[seeded])
    playing.add_argument("--minutes", type=float, required=True, help="how long to run")
    playing.add_argument("--trainer", default="trainer", help="the program that plays the games")
    playing.add_argument("--batch", type=positive, default=1024, help="positions to judge at once")

    whole = ArgumentParser(prog="teacher", description="Trains Pentad's network through a large one")
    commands = whole.add_subparsers(required=True)

    command = commands.add_parser("learn", help="train a teacher by self-play", parents=[playing])
    command.add_argument("--out", type=Path, required=True, help="the teacher to write")
    command.add_argument("--study", type=Path, help="a file of the engine's games to learn from first")
    command.add_argument("--from", dest="start", type=Path, help="a teacher to go on from")
    command.add_argument("--visits", type=positive, default=24, help="new visits for each move")
    command.set_defaults(run=learn.run)

    command = commands.add_parser("label", help="let a teacher judge positions", parents=[playing])
    command.add_argument("teacher", type=Path, help="a file that `learn` wrote")
    command.add_argument("--out", type=Path, required=True, help="the folder to add the answers to")
    command.set_defaults(run=label.run)

    command = commands.add_parser("distil", help="train the engine's network on those answers", parents=[seeded])
    command.add_argument("folder", type=Path, help="a folder that `label` wrote")
    command.add_argument("--from", dest="start", type=Path, required=True, help="the network to start from")
    command.add_argument("--out", type=Path, required=True, help="the network to write")
    command.add_argument("--epochs", type=positive, default=3, help="passes over the positions")
    command.add_argument("--rate", type=float, default=0.002, help="AdamW's highest rate")
    command.add_argument("--policy-weight", type=float, default=0.1, help="the policy's share of the loss")
    command.set_defaults(run=distil.run)
    return whole


def main() -> None:
    options = parser().parse_args()
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.set_float32_matmul_precision("high" if torch.cuda.is_available() else "highest")
    torch.backends.cudnn.benchmark = True
    try:
        options.run(options)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
