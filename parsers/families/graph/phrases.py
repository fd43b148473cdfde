"""The output that gives each sentence its phrases."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...data.batches import Batch
from ...data.vocabulary import IGNORED
from ...decoding.arrays import Ints
from ...layers.biaffine import Pairs
from ...layers.choices import TEACHERS_SHARE, Choices, OneOfMany
from .span_decoders import span_marginals


class Phrases(Pairs):
    """A random field over sets of spans; then a label for each span, which names its whole unary chain."""

    def scores(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Fencepost i has the forward state of the word before it, and the backward state of the word after."""
        forward, backward = states.chunk(2, -1)
        scores, views = self(torch.cat([forward[:, :-1], backward[:, 1:]], -1))
        return scores, views

    def choices(self, states: Tensor, batch: Batch) -> dict[str, Choices]:
        scores, views = self.scores(states)
        gold = {
            (sentence, start, end): label
            for sentence, example in enumerate(batch.examples)
            for (start, end), label in (example.chains or {}).items()
        }
        spans = batch.tensor(list(gold)).long().view(-1, 3).unbind(1)
        sizes = np.where([example.chains is not None for example in batch.examples], batch.sizes, 0)
        labels = batch.tensor(self.labels.numbers(gold.values(), IGNORED)).long()
        return {"spans": _Spans(scores, spans, sizes), "chains": OneOfMany(self.label_scores(views, *spans), labels)}


class _Spans(NamedTuple):
    """The gold ones are given by sentence, start and end. A sentence without a tree has the size 0."""

    scores: Tensor
    gold: tuple[Tensor, ...]
    sizes: Ints

    def _summed_out(self) -> tuple[float, Tensor]:
        partitions, marginals = span_marginals(self.scores.detach().cpu().numpy(), self.sizes)
        return float(partitions.sum()), torch.as_tensor(marginals, device=self.scores.device)

    def chances(self) -> Tensor:
        return self._summed_out()[1]

    def loss(self, taught: Tensor | None = None) -> Tensor:
        partition, marginals = self._summed_out()
        expected = (self.scores * marginals).sum()  # it has the gradient of the log partition
        wanted = self.scores[self.gold].sum()
        if taught is not None:
            wanted = (1 - TEACHERS_SHARE) * wanted + TEACHERS_SHARE * (self.scores * taught).sum()
        return partition + expected - expected.detach() - wanted
