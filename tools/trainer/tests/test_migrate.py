"""`lined.net` and its checkpoint are from one run. The answers hold what the engine of that release said with it, and
with its line layer cut off."""

import zlib
from pathlib import Path

import pytest
import torch

from trainer import former, weights
from trainer.learner import losses_on

MODEL_BYTES = 4 * 315_713
LINE_LAYER_BYTES = 4 * 13_328


def write_format_1(name, mark, body):
    contents = mark + (1).to_bytes(4, "little") + body
    Path(name).write_bytes(contents + zlib.crc32(contents).to_bytes(4, "little"))


def test_a_network_of_format_1_converts_exactly_and_so_do_answers(run, released, read_all):
    write_format_1("plain.net", b"PENTADNN", released("lined.net").read_bytes()[12:619_180])
    with pytest.raises(RuntimeError, match="trainer migrate"):
        weights.load(Path("plain.net"))
    with pytest.raises(RuntimeError, match="trainer migrate"):
        read_all(released("plain.answers"))
    run("migrate plain.net --out new.net")
    run("migrate plain.answers --out plain.labels")
    positions = read_all("plain.labels")
    assert len(positions) == len(torch.load("plain.answers")["answers"]["sheets"])
    losses = losses_on(positions, weights.load(Path("new.net")))
    assert losses.value < 1e-4
    assert losses.policy < 5e-3


def test_a_line_layer_is_relearned(run, released, read_all):
    run(f"migrate {released('lined.answers')} --out lined.labels")
    run(f"migrate {released('lined.net')} --out new.net --games 100 --nodes 50 --size 13 --batch 64 --epochs 3")
    positions = read_all("lined.labels")
    without = losses_on(positions, former.read_network(Path("lined.net")).shared)
    assert losses_on(positions, weights.load(Path("new.net"))).value < without.value / 5


def test_a_checkpoint_holds_the_network_of_its_run(run, released):
    network, saved = former.read_network(released("lined.net")), released("lined.net.checkpoint")
    # That run's calibration tripled the value.
    expected = network.shared | {name: network.shared[name] / 3 for name in ("value", "value_bias")}
    torch.testing.assert_close(tuple(former.read_checkpoint(saved)), (expected, network.lines), rtol=0, atol=0.01)

    contents, stride = saved.read_bytes(), MODEL_BYTES + LINE_LAYER_BYTES
    models = b"".join(contents[16 + nth * stride :][:MODEL_BYTES] for nth in range(3))
    write_format_1("first.checkpoint", b"PENTADCK", contents[12:16] + models + contents[16 + 3 * stride : -4])
    run("migrate first.checkpoint --out new.net")
    torch.testing.assert_close(weights.load(Path("new.net")), expected, rtol=0, atol=0.01)


def test_a_damaged_file_is_refused(run, released):
    path = released("lined.net")
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match="damaged"):
        run("migrate lined.net --out new.net")
    assert not Path("new.net").exists()
