"""The one trainer. It keeps a running average of the weights, scores that on dev, and can resume after any epoch."""

import math
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ...treebanks.support.errors import UsageError
from ...treebanks.support.streams import STANDARD_STREAM, PathLike
from ..data.batches import Batch, by_length
from ..data.corpus import Corpus
from ..data.vectors import train_vectors
from ..families import Network, family_named
from ..layers.features import Words
from ..models import modelfile
from ..models.prediction import device_named, has_bfloat16, precision, predict, require_encoder
from .assessment import headline
from .writable import require_writable

Epoch = dict[str, float]  # one point of the learning curve
Progress = Callable[[int, int, Epoch | None], None]  # steps done, steps in all, and an epoch's figures at its end
_WARM_UP = 0.04
_CHECKPOINT_SECONDS = 20


def train_model(
    corpus: Corpus, output: PathLike, device: str = "cpu", progress: Progress | None = None
) -> dict[str, Any]:
    """Train, write the model of the best epoch, and give its record."""
    path, target, started = Path(output), device_named(device), time.monotonic()
    checkpoint = checkpoint_of(path)
    _check_writable(path, checkpoint)
    if corpus.recipe.precision == "bfloat16" and not has_bfloat16(target):
        raise UsageError("this processor has no bfloat16 instructions; set precision to auto or float32")
    network = _build(corpus).to(target)
    if any(weight.requires_grad for weight in network.parameters()):
        curve, weights = Trainer(network, corpus, checkpoint).run(progress or (lambda *_: None))
    else:  # it has learnt all in preparing
        curve, weights = [{"epoch": 1, **_dev_figures(network, corpus), "seconds": time.monotonic() - started}], {}
    record = {
        "recipe": network.recipe.as_dict(),
        "data": corpus.sources,
        "rules": corpus.rules,
        "encoder": corpus.encoder,
        "outer": corpus.outer,
        "best_epoch": _best_epoch(curve),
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


def _build(corpus: Corpus) -> Network:
    recipe, family = corpus.recipe, family_named(corpus.recipe.family)
    vocabularies = {name: own for name, own in family.vocabularies_of(corpus.train, recipe).items() if own}
    if "word2vec" in recipe.features:
        vocabularies["word2vec"], table = corpus.vectors or train_vectors(corpus.train, recipe)
    torch.manual_seed(recipe.seed)
    network = family(recipe, vocabularies)
    require_encoder(network, corpus.encoder)
    for module in network.modules():
        if isinstance(module, Words) and module.frozen:
            module.table.weight.copy_(table)
        if hasattr(module, "remembering"):
            module.remembering = True  # type: ignore[assignment]
    network.prepare(corpus.train)
    return network


def _dev_figures(network: Network, corpus: Corpus) -> Epoch:
    return headline(corpus.dev, predict(network, corpus.dev, network.recipe.structures), network.recipe)


def _best_epoch(curve: list[Epoch]) -> int:
    return int(max(reversed(curve), key=lambda epoch: epoch["selection"])["epoch"])


class Trainer:
    def __init__(self, network: Network, corpus: Corpus, checkpoint: Path) -> None:
        self.network, self.corpus, self.checkpoint = network, corpus, checkpoint
        self.recipe = recipe = network.recipe
        self.device, self._fingerprint = next(network.parameters()).device, corpus.fingerprint()
        self._weights = {name: weight for name, weight in self.network.named_parameters() if weight.requires_grad}
        self._average = {name: weight.detach().clone() for name, weight in self._weights.items()}
        self._best = {name: weight.half() for name, weight in self._average.items()}
        rates = {False: recipe.learning_rate, True: recipe.transformer_learning_rate}
        groups = [
            {"params": weights, "lr": rate, "peak": rate}
            for tuned, rate in rates.items()
            if (weights := [weight for name, weight in self._weights.items() if (".tuned." in name) == tuned])
        ]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.95), weight_decay=recipe.weight_decay, fused=True)
        self._lengths = [len(example) for example in corpus.train]
        self._steps_per_epoch = len(self._groups(0))
        # A small treebank takes more epochs, since it needs about as many steps as a large one to learn anything.
        self.epochs = max(recipe.epochs, math.ceil(recipe.min_steps / self._steps_per_epoch))
        self.curve: list[Epoch] = []
        self._step = 0

    def _groups(self, epoch: int) -> list[list[int]]:
        return by_length(self._lengths, self.recipe.batch_words, random.Random(f"{self.recipe.seed} {epoch}"))

    def run(self, report: Progress) -> tuple[list[Epoch], dict[str, Tensor]]:
        """The learning curve, and the weights of the best epoch."""
        if self.checkpoint.exists():
            self._resume()
        total, saved = self.epochs * self._steps_per_epoch, time.monotonic()
        for epoch in range(len(self.curve), self.epochs):
            scores = [earlier["selection"] for earlier in self.curve]
            if scores and 0 < self.recipe.patience < epoch - scores.index(max(scores)):  # a tie is no gain
                break
            if self.recipe.schedule == "restarts" and not epoch % self.recipe.restart_epochs:
                self._optimizer.state.clear()
            started, loss, groups = time.monotonic(), 0.0, self._groups(epoch)
            torch.manual_seed(self.recipe.seed * 100_003 + epoch)
            self.network.train()
            for done, group in enumerate(groups):
                share = (epoch + (done + 1) / len(groups)) / self.epochs
                loss += self._update(Batch([self.corpus.train[i] for i in group], self.device), share)
                report(round(share * total), total, None)
            figures = self._assess()
            self.curve.append(
                {
                    "epoch": epoch + 1,
                    "loss": loss / sum(self._lengths),
                    **figures,
                    "seconds": time.monotonic() - started,
                }
            )
            if time.monotonic() - saved > _CHECKPOINT_SECONDS or not epoch:
                self._save_checkpoint()
                saved = time.monotonic()
            report(round(share * total), total, self.curve[-1])
        return self.curve, self._best

    def _rate(self, share: float) -> float:
        """It rises, then falls in a straight line; or it halves at each restart, which also clears Adam's moments."""
        if self.recipe.schedule == "restarts":
            return 0.5 ** (len(self.curve) // self.recipe.restart_epochs)
        return min(share / _WARM_UP, max(1 - share, 0.03) / (1 - _WARM_UP))

    def _update(self, batch: Batch, share: float) -> float:
        """One step, when this share of the training is done."""
        self._step += 1
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * self._rate(share)
        with precision(self.recipe.precision, self.device):
            loss = self.network.loss(batch)
        if not loss.isfinite():
            raise UsageError("the training diverged; lower the learning-rate")
        self._optimizer.zero_grad()
        (loss / int(batch.sizes.sum())).backward()  # type: ignore[no-untyped-call]
        weights: list[Tensor] = list(self._weights.values())
        torch.nn.utils.clip_grad_norm_(weights, 2.0)
        self._optimizer.step()
        with torch.no_grad():
            rate = min(1.0, 1 / self.recipe.averaging / self._step)
            torch._foreach_lerp_(list(self._average.values()), weights, rate)
        return loss.item()

    def _swap_average(self) -> None:
        for name, weight in self._weights.items():
            weight.data, self._average[name] = self._average[name], weight.data

    def _assess(self) -> Epoch:
        self._swap_average()
        figures = _dev_figures(self.network, self.corpus)
        self._swap_average()
        if all(figures["selection"] >= earlier["selection"] for earlier in self.curve):
            self._best = {name: weight.half() for name, weight in self._average.items()}
        return figures

    def _state(self) -> dict[str, dict[str, Tensor]]:
        return {
            "weights": {name: w.data for name, w in self._weights.items()},
            "average": self._average,
            "best": self._best,
        }

    def _save_checkpoint(self) -> None:
        tensors = {f"{part}/{name}": tensor for part, named in self._state().items() for name, tensor in named.items()}
        for number, state in self._optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{key}": tensor for key, tensor in state.items()}
        modelfile.save(self.checkpoint, tensors, {"run": self._fingerprint, "curve": self.curve, "step": self._step})

    def _resume(self) -> None:
        tensors, record = modelfile.load(self.checkpoint)
        if record.get("run") != self._fingerprint:
            raise UsageError(
                f"{self.checkpoint} is from a run with another recipe or other data; remove it, or name another output"
            )
        self.curve, self._step = record["curve"], record["step"]
        state, optimizer = self._state(), self._optimizer.state_dict()
        for key, tensor in tensors.items():
            part, name, *rest = key.split("/")
            if part == "optimizer":
                optimizer["state"].setdefault(int(name), {})[rest[0]] = tensor
            else:
                state[part][name].copy_(tensor)
        self._optimizer.load_state_dict(optimizer)
