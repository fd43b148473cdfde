"""The output that gives each sentence its phrases."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ...data.batches import Batch
from ...data.vocabulary import IGNORED
from ...layers.biaffine import Pairs
from ...layers.taggers import SMOOTHING
from .span_decoders import span_marginals


class Phrases(Pairs):
    """A random field over sets of spans; then a label for each span, which names its whole unary chain."""

    def scores(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Fencepost i has the forward state of the word before it, and the backward state of the word after."""
        forward, backward = states.chunk(2, -1)
        scores, views = self(torch.cat([forward[:, :-1], backward[:, 1:]], -1))
        return scores, views

    def loss(self, states: Tensor, batch: Batch) -> Tensor:
        scores, views = self.scores(states)
        gold = {
            (sentence, start, end): label
            for sentence, example in enumerate(batch.examples)
            for (start, end), label in (example.chains or {}).items()
        }
        spans = batch.tensor(list(gold)).long().view(-1, 3).unbind(1)
        sizes = np.where([example.chains is not None for example in batch.examples], batch.sizes, 0)
        partitions, marginals = span_marginals(scores.detach().cpu().numpy(), sizes)
        expected = (scores * batch.tensor(marginals)).sum()  # it has the gradient of the log partition
        structure = float(partitions.sum()) + expected - expected.detach() - scores[spans].sum()
        labels = batch.tensor(self.labels.numbers(gold.values(), IGNORED)).long()
        labelled = self.label_scores(views, *spans)
        return structure + cross_entropy(labelled, labels, reduction="sum", label_smoothing=SMOOTHING)
