"""`migrate`: converts a network, a checkpoint or answers of an earlier release. The original is left as it is."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from . import files, former, games, native, train, weights


def run(options: Namespace) -> None:
    source: Path = options.source
    files.check_writable(options.out, options.force, [source])
    if source.is_dir():
        _convert_answers(sorted(source.glob("*.answers")), options.out)
    elif files.begins_with(source, former.NETWORK):
        _convert_network(former.read_network(source), options)
    elif files.begins_with(source, files.FORMER_CHECKPOINT):
        _convert_network(former.read_checkpoint(source), options)
    else:
        _convert_answers([source], options.out)


def _convert_answers(paths: list[Path], out: Path) -> None:
    if not paths:
        raise ValueError("the folder has no files of answers")
    with files.replace(out) as file:
        for path in paths:
            positions = files.load("answers", path)["sheets"]
            file.write(native.convert_answers(int(np.sqrt(positions.shape[1])), positions.flatten().numpy()))


def _convert_network(network: former.Former, options: Namespace) -> None:
    if network.lines is None:
        return weights.save(network.shared, options.out)
    print("today's shape has no line layer, so it learns to say what this network says", flush=True)
    shared, lines = weights.flatten(network.shared).numpy(), network.lines.flatten().numpy()
    player = games.player(options, options.seed, None)
    with TemporaryDirectory() as folder:
        labels, learned = Path(folder, "former.labels"), Path(folder, options.out.name)
        shard = native.Shard(labels, options.seed, str(player))
        games.fill_with_labels(
            shard, options.games, player, lambda asked: native.answer_with_lines(asked, shared, lines)
        )
        train.train(options, [labels], network.shared, learned, options.seed)
        files.copy(learned, options.out)
