from pathlib import Path

import pytest

from trainer import native, weights
from trainer.learner import losses_on


def test_a_killed_shard_goes_on_to_the_same_games(run):
    run("selfplay --out whole.games --seed 1 --games 30 --nodes 100")
    whole = Path("whole.games").read_bytes()
    Path("cut.games").write_bytes(whole[: len(whole) // 2])
    run("selfplay --out cut.games --seed 1 --games 30 --nodes 100")
    stores = [native.Store.open([Path(name)])[0] for name in ("whole.games", "cut.games")]
    assert len(stores[0]) > 100
    assert stores[0].fingerprint() == stores[1].fingerprint()


def test_a_shard_refuses_other_options_for_its_seed(run):
    run("selfplay --out a.games --seed 1 --games 2 --nodes 100")
    with pytest.raises(RuntimeError, match="seed 1 with .* 100 nodes.* 200 nodes"):
        run("selfplay --out a.games --seed 1 --games 4 --nodes 200")
    run("selfplay --out a.games --seed 2 --games 2 --nodes 200")


def test_a_foreign_file_is_not_added_to(run):
    Path("notes.txt").write_text("hours of work")
    with pytest.raises(RuntimeError, match="not a file of games"):
        run("selfplay --out notes.txt --seed 1 --games 1")
    assert Path("notes.txt").read_text() == "hours of work"


def test_labels_are_small_and_the_shipped_network_is_near_them(run, read_all):
    run("label --out a.labels --seed 1 --games 4 --nodes 100 --size 11,15x13 --label-nodes 0")
    positions = read_all("a.labels")
    assert Path("a.labels").stat().st_size < 200 * len(positions)
    shipped, blind = (losses_on(positions, network) for network in (weights.load(None), weights.zeros()))
    assert shipped.value < blind.value / 3
    # The network has gone on to learn the moves of searches, which the teacher has not.
    assert shipped.policy < blind.policy / 2


def test_a_search_changes_the_labels_of_the_same_positions(run, read_all):
    for name, nodes in (("taught", 0), ("searched", 300)):
        run(f"label --out {name}.labels --seed 1 --games 3 --nodes 100 --size 11 --label-nodes {nodes}")
    taught, searched = read_all("taught.labels"), read_all("searched.labels")
    assert len(taught) == len(searched)
    assert losses_on(taught, weights.load(None)) != losses_on(searched, weights.load(None))
    with pytest.raises(RuntimeError, match="searched for 300 nodes"):
        run("label --out searched.labels --seed 1 --games 4 --nodes 100 --size 11")


def test_with_no_teacher_a_search_labels_the_same_positions(run, read_all):
    command = "label --seed 1 --games 3 --nodes 100 --size 11"
    run(f"{command} --out taught.labels --label-nodes 0")
    run(f"{command} --out searched.labels --teacher nothing")
    searched = read_all("searched.labels")
    assert len(searched) == len(read_all("taught.labels"))
    assert 0 < losses_on(searched, weights.load(None)).value < 0.2
    with pytest.raises(ValueError, match="leaves nothing to make the labels"):
        run(f"{command} --out empty.labels --teacher nothing --label-nodes 0")
