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
from ..data.batches import Batch
from ..data.coining import Coiner
from ..data.examples import Example
from ..data.grouping import by_length
from ..exported.running import Array
from ..families.base import Network
from ..models import modelfile
from ..models.devices import precision
from ..models.prediction import predict
from ..settings.neural import NeuralSettings
from .corpus import Corpus
from .scoring import headline
from .substitution import Substituter
from .teaching import Teacher

Epoch = dict[str, float]  # one point of the learning curve
Progress = Callable[[int, int, Epoch | None], None]  # steps done, steps in all, and an epoch's figures at its end
_WARM_UP = 0.04  # the share of the training in which the rate rises
_LEAST_RATE = 0.03  # as a share of the peak
_ADAM_BETAS = (0.9, 0.95)
_MAX_GRADIENT_NORM = 2.0
_SEED_STRIDE = 100_003  # so that no epoch of one seed has the dropout of another seed's
_CHECKPOINT_SECONDS = 20


def dev_figures(network: Network[Any], corpus: Corpus) -> Epoch:
    return headline(corpus.dev, predict(network, corpus.dev, network.settings.structures), network.settings)


def as_arrays(tensors: dict[str, Tensor]) -> dict[str, Array]:
    return {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}


def _optimizer(weights: dict[str, Tensor], settings: NeuralSettings) -> torch.optim.AdamW:
    """The tuned layers of a pretrained encoder have a rate of their own."""
    new = [weight for name, weight in weights.items() if ".tuned." not in name]
    tuned = [weight for name, weight in weights.items() if ".tuned." in name]
    groups = [{"params": new, "peak": settings.learning_rate}]
    if tuned:
        groups.append({"params": tuned, "peak": settings.transformer_learning_rate})
    return torch.optim.AdamW(groups, betas=_ADAM_BETAS, weight_decay=settings.weight_decay, fused=True)


class Trainer:
    def __init__(self, network: Network[Any], corpus: Corpus, checkpoint: Path, teacher: Teacher | None = None) -> None:
        self.network = network
        self.corpus = corpus
        self.checkpoint = checkpoint
        self.settings: NeuralSettings = network.settings
        self.device = next(network.parameters()).device
        self._fingerprint = corpus.fingerprint()
        self._weights: dict[str, Tensor] = {
            name: weight for name, weight in network.named_parameters() if weight.requires_grad
        }
        self._average = {name: weight.detach().clone() for name, weight in self._weights.items()}
        self._best = {name: weight.half() for name, weight in self._average.items()}
        self._optimizer = _optimizer(self._weights, self.settings)
        self._substituter = Substituter(corpus.train) if self.settings.substituted_share else None
        self._coiner = Coiner(corpus.train) if self.settings.coined_share else None
        self._teacher = teacher
        self._steps_per_epoch = len(self._groups(corpus.train, 0))
        # A small treebank takes more epochs, since it needs about as many steps as a large one to learn anything.
        self.epochs = max(self.settings.epochs, math.ceil(self.settings.min_steps / self._steps_per_epoch))
        self.curve: list[Epoch] = []
        self._step = 0

    def _examples(self, epoch: int) -> list[Example]:
        examples = self.corpus.train
        chance = random.Random(f"{self.settings.seed} {epoch} substitution")
        if self._substituter:
            examples = self._substituter.varied(self.settings.substituted_share, chance)
        if self._coiner:
            examples = self._coiner.varied(examples, self.settings.coined_share, chance)
        return examples

    def _groups(self, examples: list[Example], epoch: int) -> list[list[int]]:
        shuffler = random.Random(f"{self.settings.seed} {epoch}")
        return by_length(list(map(len, examples)), self.settings.batch_words, shuffler)

    def run(self, report: Progress) -> tuple[list[Epoch], dict[str, Tensor]]:
        """The learning curve, and the weights of the best epoch."""
        if self.checkpoint.exists():
            self._resume()
        saved = time.monotonic()
        while len(self.curve) < self.epochs and not self._is_out_of_patience():
            self.curve.append(self._train_epoch(len(self.curve), report))
            if len(self.curve) == 1 or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                self._save_checkpoint()
                saved = time.monotonic()
            report(len(self.curve) * self._steps_per_epoch, self.epochs * self._steps_per_epoch, self.curve[-1])
        return self.curve, self._best

    def _is_out_of_patience(self) -> bool:
        """A tie is no gain."""
        scores = [epoch["selection"] for epoch in self.curve]
        return bool(scores) and 0 < self.settings.patience < len(scores) - scores.index(max(scores))

    def _train_epoch(self, epoch: int, report: Progress) -> Epoch:
        """Epochs count from 0 here, and from 1 in the curve."""
        started = time.monotonic()
        if self.settings.schedule == "restarts" and epoch % self.settings.restart_epochs == 0:
            self._optimizer.state.clear()
        torch.manual_seed(self.settings.seed * _SEED_STRIDE + epoch)
        self.network.train()
        total = self.epochs * self._steps_per_epoch
        examples = self._examples(epoch)
        groups = self._groups(examples, epoch)
        loss = 0.0
        for done, group in enumerate(groups, 1):
            share = (epoch + done / len(groups)) / self.epochs
            loss += self._update(Batch([examples[i] for i in group], self.device), share)
            report(round(share * total), total, None)
        figures = self._assess()
        words = sum(map(len, examples))
        return {"epoch": epoch + 1, "loss": loss / words, **figures, "seconds": time.monotonic() - started}

    def _rate(self, share: float) -> float:
        """It rises, then falls in a straight line; or it halves at each restart, which also clears Adam's moments."""
        if self.settings.schedule == "restarts":
            return 0.5 ** (len(self.curve) // self.settings.restart_epochs)
        return min(share / _WARM_UP, max(1 - share, _LEAST_RATE) / (1 - _WARM_UP))

    def _update(self, batch: Batch, share: float) -> float:
        """One step, when this share of the training is done."""
        self._step += 1
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * self._rate(share)
        with precision(self.settings, self.device):
            if self._teacher:
                batch.taught = self._teacher.chances(batch)
            loss = self.network.loss(batch)
        if not loss.isfinite():
            raise UsageError("the training diverged; lower the learning-rate")
        self._optimizer.zero_grad()
        (loss / int(batch.sizes.sum())).backward()  # type: ignore[no-untyped-call]
        weights: list[Tensor] = list(self._weights.values())
        torch.nn.utils.clip_grad_norm_(weights, _MAX_GRADIENT_NORM)
        self._optimizer.step()
        with torch.no_grad():
            rate = min(1.0, 1 / self.settings.averaging / self._step)
            torch._foreach_lerp_(list(self._average.values()), weights, rate)
        return loss.item()

    def _swap_average(self) -> None:
        for name, weight in self._weights.items():
            weight.data, self._average[name] = self._average[name], weight.data

    def _assess(self) -> Epoch:
        self._swap_average()
        figures = dev_figures(self.network, self.corpus)
        self._swap_average()
        if all(figures["selection"] >= earlier["selection"] for earlier in self.curve):
            self._best = {name: weight.half() for name, weight in self._average.items()}
        return figures

    def _state(self) -> dict[str, dict[str, Tensor]]:
        return {
            "weights": {name: weight.data for name, weight in self._weights.items()},
            "average": self._average,
            "best": self._best,
        }

    def _save_checkpoint(self) -> None:
        tensors = {f"{part}/{name}": tensor for part, named in self._state().items() for name, tensor in named.items()}
        for number, state in self._optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{key}": tensor for key, tensor in state.items()}
        modelfile.save(
            self.checkpoint, as_arrays(tensors), {"run": self._fingerprint, "curve": self.curve, "step": self._step}
        )

    def _resume(self) -> None:
        arrays, record = modelfile.load(self.checkpoint)
        if record.get("run") != self._fingerprint:
            raise UsageError(
                f"{self.checkpoint} is from a run with another recipe or other data; remove it, or name another output"
            )
        self.curve = record["curve"]
        self._step = record["step"]
        state = self._state()
        optimizer = self._optimizer.state_dict()
        for key, array in arrays.items():
            tensor = torch.tensor(array)
            part, name, *rest = key.split("/")
            if part == "optimizer":
                optimizer["state"].setdefault(int(name), {})[rest[0]] = tensor
            else:
                state[part][name].copy_(tensor)
        self._optimizer.load_state_dict(optimizer)
