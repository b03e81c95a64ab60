import struct
import zlib

import numpy as np
import pytest
from pettingzoo.test import api_test

import pentad
from pentad.environment import Environment


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro5", "caro6"])
def test_a_batch_plays_as_its_games_would_and_its_policies_are_legal(rule):
    batch, games = pentad.Batch(16, rule, "9x7", seed=1), [pentad.Game(rule, "9x7") for _ in range(16)]
    while any(game.result is None for game in games):
        (win_rates, policies), mask = batch.evaluate(), batch.legal_mask()
        assert np.allclose(policies.sum(axis=(1, 2)), mask.any(axis=(1, 2))) and not policies[~mask].any()
        assert ((win_rates >= 0) & (win_rates <= 1)).all()
        actions = batch.sample()
        for game, action, reward, done in zip(games, actions, *batch.step(actions), strict=True):
            mover = game.to_move if game.result is None else "nobody"
            if game.result is None:
                game.play(action)
            assert (reward, done) == (game.result == mover, game.result is not None)
        assert list(batch) == games and (batch.boards() == [game.board() for game in games]).all()


def test_an_illegal_action_changes_no_game():
    batch = pentad.Batch(3)
    batch.step([0, 1, 2])
    for actions, cause in [([5, 5, 2], "game 2: c1 is taken"), ([5, 999, 5], "game 1"), ([5], "each of 3")]:
        with pytest.raises(ValueError, match=cause):
            batch.step(actions)
    batch.reset([False, True, False])
    assert [game.moves for game in batch] == [["a1"], [], ["c1"]]


def test_the_network_knows_who_is_ahead():
    batch = pentad.Batch(2)
    batch[0], batch[1] = pentad.Game(moves="h8 a1 i9 o1"), pentad.Game(moves="h8 a1 i9")
    win_rates, _ = batch.evaluate()
    assert win_rates[0] > 0.9 and win_rates[1] < 0.1


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rule", ["freestyle", "renju"])
def test_pettingzoo_accepts_the_environment(rule):
    api_test(Environment(rule, 9, "ansi"), num_cycles=200)


def test_labels_come_as_arrays(tmp_path):
    # One position, h8 i9, with a win rate of a half, a win, and all of its policy on j2.
    body = struct.pack("<II3B4HB", 7, 258, 2, 15, 15, 0, 2, 1, 32767, 2) + bytes([7, 7, 8, 8, 9, 1, 255])
    record = b"PLB\1" + struct.pack("<H", len(body)) + body
    path = tmp_path / "a.labels"
    path.write_bytes(record + struct.pack("<I", zlib.crc32(record)))
    (arrays,) = pentad.TrainingData(path, rule="renju")
    assert (arrays["boards"][0, 7, 7], arrays["boards"][0, 8, 8], arrays["policy"][0, 1, 9]) == (1, -1, 1)
    assert [arrays[name][0] for name in ["to_move", "win_rate", "result"]] == [1, 0.5, 1]
    assert not list(pentad.TrainingData(path)) and not list(pentad.TrainingData(path, rule="renju", held_out=True))
    path.write_text("my notes")
    with pytest.raises(ValueError, match="not a file of games"):
        pentad.TrainingData(path)
