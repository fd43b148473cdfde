"""The output that gives each sentence its phrases."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ....converters.linearizers import Chains, split_chain
from ....treebanks.model.labels import split_label
from ...data.batches import Batch
from ...data.examples import Example
from ...data.vocabulary import IGNORED, Vocabulary
from ...layers.biaffine import Pairs
from ...layers.taggers import SMOOTHING
from ...settings.neural import NeuralSettings
from .span_decoders import cky, span_marginals

_EVEN_CHANCE = np.float32(0.5)


class Phrases(Pairs):
    """A random field over sets of spans; then a label for each span, which names its whole unary chain."""

    same_categories: Tensor

    def __init__(self, size: int, settings: NeuralSettings, labels: Vocabulary) -> None:
        super().__init__(size, settings, labels)
        categories = [[split_label(label).category for label in split_chain(chain)] for chain in labels.items]
        same = torch.tensor([[a == b for a in categories] for b in categories], dtype=torch.float32)
        self.register_buffer("same_categories", same, persistent=False)

    def _scores(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Fencepost i has the forward state of the word before it, and the backward state of the word after."""
        forward, backward = states.chunk(2, -1)
        scores, views = self(torch.cat([forward[:, :-1], backward[:, 1:]], -1))
        return scores, views

    def loss(self, states: Tensor, batch: Batch) -> Tensor:
        scores, views = self._scores(states)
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

    def predict(self, states: Tensor, batch: Batch, results: list[Example]) -> None:
        scores, views = self._scores(states)
        # The tree with the most right spans to be expected. Some phrase always covers the sentence.
        gains = span_marginals(scores.cpu().numpy(), batch.sizes)[1] - _EVEN_CHANCE
        gains[np.arange(len(results)), 0, batch.sizes] = 1
        spans = np.nonzero(cky(gains, batch.sizes))
        chances = self.label_scores(views, *map(batch.tensor, spans)).softmax(-1)
        # The likeliest categories first, whatever their functions; then the likeliest functions for them.
        with torch.autocast(batch.device.type, enabled=False):
            categories = (chances @ self.same_categories).argmax(-1)
            best = (chances * self.same_categories[categories]).argmax(-1)
        chains: list[Chains] = [{} for _ in results]
        for sentence, start, end, label in zip(*(axis.tolist() for axis in spans), self.labels.names(best.tolist())):
            chains[sentence][start, end] = label
        for result, found in zip(results, chains):
            result.chains = found
