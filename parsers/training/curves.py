"""Plotting a learning curve."""

from pathlib import Path
from typing import Any

from ...treebanks.support.errors import UsageError
from ...treebanks.support.extras import require
from ...treebanks.support.streams import PathLike, as_path, replacing

_NAMES = {
    "las": "LAS",
    "uas": "UAS",
    "f1": "Bracket F1",
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "Features",
    "boundary_f1": "Boundary F1",
}


def plot_format(output: PathLike) -> str:
    kind = Path(as_path(output)).suffix.lower().removeprefix(".")
    if kind not in ("svg", "png", "pdf"):
        raise UsageError("end the plot's name in .svg, .png or .pdf")
    require("matplotlib", "parsers")
    return kind


def plot_curve(record: dict[str, Any], output: PathLike) -> None:
    """The training loss and the dev scores of a model's record, as SVG, PNG or PDF."""
    if not isinstance(record, dict) or "curve" not in record:
        raise UsageError("give a model's record, as `train` and `describe_model` return it")
    kind = plot_format(output)
    curve = record["curve"]
    epochs = [point["epoch"] for point in curve]
    figure = require("matplotlib.figure", "parsers").Figure(figsize=(9, 3.5), layout="constrained")
    losses, scores = figure.subplots(1, 2)
    losses.plot(epochs, [point.get("loss") for point in curve], marker=".")  # an SVM has none
    losses.set(xlabel="epoch", ylabel="training loss per word")
    for key in filter(curve[0].__contains__, _NAMES):
        scores.plot(epochs, [point[key] for point in curve], marker=".", label=_NAMES[key])
    scores.axvline(record["best_epoch"], color="grey", linestyle=":", label="chosen epoch")
    scores.set(xlabel="epoch", ylabel="dev score")
    scores.legend()
    with replacing(output) as stream:
        figure.savefig(stream, format=kind)
