"""From a corpus to a model's file: building the network, training it, and recording how."""

import time
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ...treebanks.support.errors import UsageError
from ...treebanks.support.streams import STANDARD_STREAM, PathLike
from ..data.vectors import train_vectors
from ..families.base import Network
from ..families.table import FAMILIES
from ..layers.contextual import Contextual
from ..layers.word_features import Words
from ..models import modelfile
from ..models.devices import device_named, has_bfloat16
from ..models.prediction import require_encoder
from ..settings.neural import NeuralSettings
from .corpus import Corpus
from .trainer import Progress, Trainer, dev_figures
from .writable import require_writable


def train_model(
    corpus: Corpus, output: PathLike, device: str = "cpu", progress: Progress | None = None
) -> dict[str, Any]:
    """Train, write the model of the best epoch, and give its record."""
    started = time.monotonic()
    target = device_named(device)
    path = Path(output)
    checkpoint = checkpoint_of(path)
    _check_writable(path, checkpoint)
    if corpus.recipe.precision == "bfloat16" and not has_bfloat16(target):
        raise UsageError("this processor has no bfloat16 instructions; set precision to auto or float32")
    network = _build(corpus).to(target)
    weights: dict[str, Tensor] = {}
    if isinstance(network.settings, NeuralSettings):
        curve, weights = Trainer(network, corpus, checkpoint).run(progress or (lambda *_: None))
    else:  # it has learnt all in preparing
        curve = [{"epoch": 1, **dev_figures(network, corpus), "seconds": time.monotonic() - started}]
    best = max(reversed(curve), key=lambda epoch: epoch["selection"])
    record = {
        "recipe": corpus.recipe.as_dict(),
        "data": corpus.sources,
        "rules": corpus.rules,
        "encoder": corpus.encoder,
        "outer": corpus.outer,
        "best_epoch": int(best["epoch"]),
        "curve": [{key: round(value, 4) for key, value in epoch.items()} for epoch in curve],
    }
    vocabularies = {name: vocabulary.items for name, vocabulary in network.vocabularies.items()}
    tensors = {name: tensor.half() for name, tensor in network.state_dict().items()} | weights
    modelfile.save(path, tensors, record | {"vocabularies": vocabularies})
    checkpoint.unlink(missing_ok=True)
    return record


def checkpoint_of(model: PathLike) -> Path:
    return Path(f"{model}.checkpoint")


def _check_writable(output: Path, checkpoint: Path) -> None:
    """Find out now, not after an hour."""
    if str(output) == STANDARD_STREAM or (output.exists() and not output.is_file()):
        raise UsageError(f"'{output}' is a folder or a stream; a model is one file, so name a file")
    require_writable(output)
    require_writable(checkpoint)
    if output.exists():
        modelfile.load(output, weights=False)  # only a model may be replaced


def _build(corpus: Corpus) -> Network[Any]:
    settings = corpus.recipe.settings
    network_class = FAMILIES[settings.family].network_class()
    vocabularies = network_class.vocabularies_of(corpus.train, settings)
    vocabularies = {name: vocabulary for name, vocabulary in vocabularies.items() if vocabulary}
    if isinstance(settings, NeuralSettings) and "word2vec" in settings.features:
        vocabularies["word2vec"], table = corpus.vectors or train_vectors(corpus.train, settings)
    torch.manual_seed(settings.seed)
    network = network_class(settings, vocabularies)
    require_encoder(network, corpus.encoder)
    for module in network.modules():
        if isinstance(module, Words) and module.frozen:
            module.table.weight.copy_(table)
        elif isinstance(module, Contextual):
            module.remembering = True
    network.prepare(corpus.train)
    return network
