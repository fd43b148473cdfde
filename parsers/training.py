"""The one trainer. It keeps a running average of the weights, scores that on dev, and can resume after any epoch."""

import math
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import torch
from torch import Tensor

from ..treebanks.errors import UsageError
from ..treebanks.files import PathLike, replacing
from . import modelfile
from .assessment import headline
from .batches import Batch, by_length
from .corpus import Corpus
from .examples import TAG_COLUMNS
from .families import FAMILIES, Network
from .features import Words, input_vocabularies
from .running import device_named, precision, predict
from .vectors import word_vectors

Epoch = dict[str, float]  # one point of the learning curve
Progress = Callable[[int, int, Epoch | None], None]  # steps done, steps in all, and an epoch's figures at its end
_WARM_UP = 0.04
_CHECKPOINT_SECONDS = 20


def _build(corpus: Corpus) -> Network:
    recipe, family = corpus.recipe, FAMILIES[corpus.recipe.family]
    vocabularies = input_vocabularies(corpus.train, recipe)
    vocabularies |= {
        name: labels for name, labels in family.output_vocabularies(corpus.train, recipe).items() if labels
    }
    if "word2vec" in recipe.features:
        vocabularies["word2vec"], table = word_vectors(corpus.train, recipe)
        recipe = msgspec.structs.replace(recipe, vector_size=table.shape[1])
    torch.manual_seed(recipe.seed)
    network = family(recipe, vocabularies)
    for module in network.modules():
        if isinstance(module, Words) and module.frozen:
            module.table.weight.copy_(table)
        if hasattr(module, "remembering"):
            module.remembering = True  # type: ignore[assignment]
    return network


class Trainer:
    def __init__(self, corpus: Corpus, output: PathLike, device: str = "cpu") -> None:
        self.corpus, self.output, self.device = corpus, Path(output), device_named(device)
        self.checkpoint = self.output.with_name(self.output.name + ".checkpoint")
        self._fingerprint = corpus.fingerprint()
        self._check_writable()
        self.network = _build(corpus).to(self.device)
        self.recipe = recipe = self.network.recipe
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

    def _check_writable(self) -> None:
        """Find out now, not after an hour."""
        if self.output.is_dir():
            raise UsageError(f"'{self.output}' is a folder; a model is one file, so name a file")
        if self.output.exists():
            modelfile.load(self.output, weights=False)  # only a model may be replaced
        if not self.checkpoint.exists():
            with replacing(self.checkpoint):
                pass
            self.checkpoint.unlink()

    def _groups(self, epoch: int) -> list[list[int]]:
        return by_length(self._lengths, self.recipe.batch_words, random.Random(f"{self.recipe.seed} {epoch}"))

    def run(self, progress: Progress | None = None) -> dict[str, Any]:
        """Train, write the model of the best epoch, and give its record."""
        report = progress or (lambda *_: None)
        if self.checkpoint.exists():
            self._resume()
        total, saved = self.epochs * self._steps_per_epoch, time.monotonic()
        for epoch in range(len(self.curve), self.epochs):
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
        return self._finish()

    def _update(self, batch: Batch, share: float) -> float:
        """One step, when this share of the training is done. The rate rises, then falls in a straight line."""
        self._step += 1
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * min(share / _WARM_UP, max(1 - share, 0.03) / (1 - _WARM_UP))
        with precision(self.recipe.precision, self.device):
            loss = self.network.loss(batch)
        if not loss.isfinite():
            raise UsageError("the training diverged; lower the learning-rate")
        self._optimizer.zero_grad()
        (loss / int(batch.sizes.sum())).backward()  # type: ignore[no-untyped-call]
        weights: list[Tensor] = list(self._weights.values())
        torch.nn.utils.clip_grad_norm_(weights, 2.0, foreach=True)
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
        predicted = predict(self.network, self.corpus.dev, self.recipe.structures)
        self._swap_average()
        columns = [name for name in TAG_COLUMNS if name in self.network.vocabularies]
        figures = headline(self.corpus.dev, predicted, columns, self.recipe.functions)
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

    def _finish(self) -> dict[str, Any]:
        best = max(reversed(self.curve), key=lambda epoch: epoch["selection"])
        record = {
            "recipe": self.recipe.as_dict(),
            "data": self.corpus.sources,
            "outer": self.corpus.outer,
            "best_epoch": best["epoch"],
            "curve": [{key: round(value, 4) for key, value in epoch.items()} for epoch in self.curve],
        }
        vocabularies = {name: vocabulary.items for name, vocabulary in self.network.vocabularies.items()}
        tensors = {name: tensor.half() for name, tensor in self.network.state_dict().items()} | self._best
        modelfile.save(self.output, tensors, record | {"vocabularies": vocabularies})
        self.checkpoint.unlink(missing_ok=True)
        return record
