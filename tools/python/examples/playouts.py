"""Times random play-outs on 15x15 beside OpenSpiel's, which `pip install open_spiel` brings."""

import random
import time
from collections.abc import Callable

import pyspiel

import pentad

SECONDS = 3
open_spiel_game = pyspiel.load_game("gomoku")


def open_spiel() -> int:
    state = open_spiel_game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return len(state.history())


def one_board(rule: str) -> int:
    game = pentad.Game(rule)
    while game.result is None:
        game.play(random.choice(game.legal_actions()))
    return len(game.moves)


def in_batch(batch: pentad.Batch, *extras: Callable[[pentad.Batch], object]) -> int:
    for extra in extras:
        extra(batch)
    _, done = batch.step(batch.sample())
    batch.reset(done)
    return len(batch)


def report(name: str, work: Callable[[], int]) -> None:
    moves, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        moves += work()
    print(f"{name:40}{moves / elapsed:12,.0f} moves a second")


def report_rule(rule: str) -> None:
    batch = pentad.Batch(1024, rule, seed=1)
    report(f"{rule}, one board", lambda: one_board(rule))
    report(f"{rule}, batch", lambda: in_batch(batch))
    report(f"{rule}, batch with masks", lambda: in_batch(batch, pentad.Batch.legal_mask))
    report(f"{rule}, batch with the network", lambda: in_batch(batch, pentad.Batch.evaluate))


report("OpenSpiel", open_spiel)
report_rule("freestyle")
report_rule("renju")
