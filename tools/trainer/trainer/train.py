"""`train`: the engine's network learns from files of labels and games."""

import time
import zlib
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import torch
from tqdm import tqdm

from . import files, native, plot, weights
from .calibration import calibrated
from .learner import Learner, Losses, losses_on
from .student import random_weights
from .weights import Weights

_HELD_OUT_SAMPLES = 40_000
_CALIBRATION_SAMPLES = 200_000
# Each one draws the plot, and saves the checkpoint.
_SAMPLES_BETWEEN_REPORTS = 1_000_000


def starting_weights(path: Path | None) -> Weights:
    return random_weights() if path == files.NOTHING else weights.load(path)


def run(options: Namespace) -> None:
    train(options, options.files, starting_weights(options.start), options.out, options.seed)


def train(options: Namespace, paths: list[Path], start: Weights, out: Path, seed: int) -> None:
    checkpoint = Path(f"{out}.checkpoint")
    files.check_writable(out, replaceable=options.force or checkpoint.exists(), inputs=paths)
    training, held_out = native.Store.open(paths)
    if len(training) < options.batch or not len(held_out):
        raise ValueError(f"{len(training) + len(held_out)} positions are too few to learn from and hold some out")
    torch.manual_seed(seed)
    learner, history = Learner(start, options.rate, options.policy_weight), []
    recipe = [options.epochs, options.batch, options.rate, options.policy_weight, seed]
    identity = [training.fingerprint(), zlib.crc32(weights.flatten(start).numpy().data), *recipe]
    if checkpoint.exists() and not options.force:
        saved = files.load("checkpoint", checkpoint)
        if saved["run"] != identity:
            raise ValueError(f"{checkpoint} is from other positions or options: give another --out, or --force")
        learner.restore(saved["learner"])
        history = saved["history"]

    steps, check = options.epochs * (len(training) // options.batch), held_out.epoch(0, 0).draw(_HELD_OUT_SAMPLES)
    print(f"{len(training)} positions, and {len(held_out)} held out: {losses_on(check, learner.weights())}", flush=True)
    batches = islice(_batches(training, options.epochs, options.batch, seed), learner.steps, None)
    with tqdm(total=steps, initial=learner.steps, unit=" steps", leave=False, disable=None) as bar:
        while learner.steps < steps:
            began, recent = time.monotonic(), []
            for batch in islice(batches, max(1, min(_SAMPLES_BETWEEN_REPORTS // options.batch, steps // 4))):
                recent.append(learner.step(batch, learner.steps / steps))
                bar.update()
            speed = len(recent) * options.batch / (time.monotonic() - began)
            learned, checked = Losses(*torch.stack(recent).mean(0).tolist()), losses_on(check, learner.weights())
            history.append([learner.steps * options.batch, *learned, *checked])
            files.save("checkpoint", {"run": identity, "learner": learner.state(), "history": history}, checkpoint)
            plot.draw(history, Path(f"{out}.svg"))
            bar.clear()
            print(f"{learner.steps / steps:.0%}, {speed:.0f} a second: {learned}; held out: {checked}", flush=True)
    # A mean with the start cancels some of the noise that either has learned.
    mean = {name: tensor.lerp(start[name], options.keep) for name, tensor in learner.weights().items()}
    weights.save(calibrated(mean, held_out.epoch(0, 0).draw(_CALIBRATION_SAMPLES)), out)


def _batches(store: native.Store, epochs: int, size: int, seed: int) -> Iterator[native.Batch]:
    for number in range(epochs):
        epoch = store.epoch(seed, number)
        for _ in range(len(store) // size):
            yield epoch.draw(size)
