import copy
import pickle
import xml.dom.minidom

import pytest

import pentad

FORK = "g8 a1 i8 a3 h7 a5 h9 a7"


def test_an_illegal_move_names_its_cause_and_changes_nothing():
    game = pentad.Game("renju", 15, FORK)
    for move, cause in [
        ("h8", "forbidden"),
        ("g8", "taken"),
        ("p1", "off the board"),
        (225, "0 to 224"),
        (-1, "0 to 224"),
        ("?", '"\\?"'),
    ]:
        with pytest.raises(ValueError, match=cause):
            game.play(move)
    assert game.moves == FORK.split()
    for arguments in [{"rule": "go"}, {"size": 4}, {"size": -1}, {"moves": "h8 h8"}, {"to_move": "red"}]:
        with pytest.raises(ValueError):
            pentad.Game(**arguments)


def test_arrays_are_by_row_and_column():
    game = pentad.Game("renju", "15x12", FORK)
    mask = game.legal_mask()
    assert mask.shape == (12, 15) and mask.sum() == 180 - 9 and not mask[7, 7]
    assert (game.board()[7, 6], game.board()[2, 0]) == (1, -1)
    assert list(mask.ravel().nonzero()[0]) == game.legal_actions() == [game.action(at) for at in game.legal_moves()]
    game.play(mask.argmax())
    assert game.undo() == "b1" == game.point(1)


def test_a_game_pickles_copies_and_draws_itself():
    game = pentad.Game("renju", "9x7", "e4", black="a1 b2", white="c3", to_move="black", max_moves=5)
    for twin in [pickle.loads(pickle.dumps(game)), copy.copy(game), copy.deepcopy(game)]:
        assert twin == game
        twin.play("f4")
        assert (twin.result, game.result) == ("draw", None)
    assert len(xml.dom.minidom.parseString(game._repr_svg_()).getElementsByTagName("circle")) == 4


def test_a_file_is_read_back_and_never_replaced_unasked(tmp_path):
    game, path = pentad.Game("renju", 13, FORK), tmp_path / "game.sgf"
    game.save(path)
    with pytest.raises(FileExistsError):
        pentad.Game().save(path)
    assert [record.game() for record in pentad.read(path)] == [game]
    with pytest.raises(FileNotFoundError):
        pentad.read(tmp_path / "missing.sgf")


def test_a_record_keeps_its_tree_and_names_an_illegal_move():
    (record,) = pentad.parse("(;SZ[15]PB[黑];B[hh](;W[ii];B[ii])(;W[aa]C[why]))")
    assert record.black == "黑" and "C[why]" in record.sgf() and record.game(2).moves == ["h8", "i7"]
    with pytest.raises(ValueError, match="move 3: i7 is taken"):
        record.game()
