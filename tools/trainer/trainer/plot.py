"""The losses of a run, as a picture."""

from pathlib import Path

from matplotlib.figure import Figure

from . import files


def draw(history: list[list[float]], path: Path) -> None:
    """Each row has the positions learned, the two losses in training, and the two held out."""
    positions, *losses = zip(*history, strict=True)
    figure = Figure(figsize=(9, 3.5), layout="constrained")
    for nth, title in enumerate(("value", "policy")):
        axes = figure.add_subplot(1, 2, nth + 1, title=title, xlabel="positions learned", ylabel="divergence")
        axes.plot(positions, losses[nth], marker=".", label="training")
        axes.plot(positions, losses[nth + 2], marker=".", label="held out")
        axes.legend()
    with files.replace(path) as file:
        figure.savefig(file, format="svg")
