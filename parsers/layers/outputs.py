"""Output heads over the encoder's states. Each has a summed `loss`, and `predict`, which fills in examples."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding, leaky_relu, linear

from ...converters.linearizers import Arcs, split_chain
from ...treebanks.model.labels import split_label
from ..data.batches import Batch
from ..data.examples import Example
from ..data.vocabulary import IGNORED, Vocabularies, Vocabulary, of_labels
from ..recipes.recipe import Recipe
from .decoders import best_heads, cky, span_marginals
from .encoders import drop

SMOOTHING = 0.03
_PAIR_VALUES = 1 << 22  # how many are held at once
_REACH = 16  # longer distances share one bias


def distance_table() -> nn.Parameter:
    return nn.Parameter(torch.zeros(2 * _REACH + 1, 1))


def by_distance(table: Tensor, width: int) -> Tensor:
    """A bias for each pair of positions."""
    positions = torch.arange(width, device=table.device)
    return 4 * embedding((positions - positions[:, None]).clamp(-_REACH, _REACH) + _REACH, table)[..., 0]


def relation_vocabularies(examples: list[Example]) -> Vocabularies:
    arcs = [arc for example in examples if example.arcs for arc in zip(*example.arcs)]
    return {
        "relations": of_labels(relation for _, relation in arcs),
        "root-relations": of_labels(relation for head, relation in arcs if not head),
        "other-relations": of_labels(relation for head, relation in arcs if head),
    }


def allowed_relations(vocabularies: Vocabularies) -> Tensor:
    """Row 0: the relations that training had on roots. Row 1: those on other words."""
    labels = vocabularies["relations"]
    places = (vocabularies.get(name, labels).items for name in ("root-relations", "other-relations"))
    return torch.tensor([[label in own for label in labels.items] for own in places])


class Labeller(nn.Module):
    """One label for each word."""

    def __init__(self, size: int, labels: Vocabulary) -> None:
        super().__init__()
        self.labels, self.linear = labels, nn.Linear(size, len(labels))

    def forward(self, states: Tensor) -> Tensor:
        return self.linear(states).float()  # type: ignore[no-any-return]

    def loss(self, scores: Tensor, batch: Batch, gold: list[list[str] | None]) -> Tensor:
        targets = batch.by_word(self.labels.numbers(row or (), IGNORED) for row in gold)
        return cross_entropy(scores.flatten(0, 1), targets.flatten(), reduction="sum", label_smoothing=SMOOTHING)

    def best(self, scores: Tensor, batch: Batch) -> list[list[str]]:
        return [self.labels.names(row) for row in batch.rows(scores.argmax(-1))]


class Pairs(nn.Module):
    """Scores every pair of positions (biaffine, with a bias for their distance), and labels chosen pairs."""

    def __init__(self, size: int, recipe: Recipe, labels: Vocabulary) -> None:
        super().__init__()
        self.labels, self.dropout = labels, recipe.dropout
        self._add_layers(size, recipe.output_size)

    def _add_layers(self, size: int, width: int) -> None:
        self.views = nn.Linear(size, 4 * width)
        self.bilinear = nn.Linear(width, width)
        self.distance = distance_table()
        self.classify = nn.Linear(2 * width, len(self.labels))
        nn.init.zeros_(self.bilinear.weight)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Scores as [sentences, first, second], and what `label_scores` needs."""
        for_scores, for_labels = self.views(states).chunk(2, -1)
        first, second = drop(leaky_relu(for_scores, 0.1), self.dropout, self.training).chunk(2, -1)
        bias = by_distance(self.distance, states.shape[1])
        return (self.bilinear(first) @ second.transpose(1, 2)).float() + bias, for_labels

    def label_scores(self, views: Tensor, sentence: Tensor, first: Tensor, second: Tensor) -> Tensor:
        left, right = (view.flatten(0, 1) for view in views.chunk(2, -1))
        a, b = (
            left.index_select(0, sentence * views.shape[1] + first),
            right.index_select(0, sentence * views.shape[1] + second),
        )
        hidden = torch.cat([leaky_relu(a + b, 0.1), a * b], -1)
        return self.classify(drop(hidden, self.dropout / 2, self.training)).float()  # type: ignore[no-any-return]


class Dependencies(Pairs):
    def __init__(self, size: int, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__(size, recipe, vocabularies["relations"])
        self.projective = recipe.decoder == "eisner"
        self.allowed: Tensor
        self.register_buffer("allowed", allowed_relations(vocabularies), persistent=False)

    def _scores(self, states: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        scores, views = self(states)
        positions = torch.arange(batch.width, device=batch.device)
        impossible = (positions > batch.lengths[:, None, None]) | ((positions == positions[:, None]) & (positions > 0))
        return scores.masked_fill(impossible, -torch.inf), views

    def loss(self, states: Tensor, batch: Batch) -> Tensor:
        scores, views = self._scores(states, batch)
        arcs = [example.arcs for example in batch.examples]
        heads = batch.by_word(own and own.heads for own in arcs)
        relations = batch.by_word(own and self.labels.numbers(own.relations, IGNORED) for own in arcs)
        known = torch.where(heads != IGNORED)
        labelled = self.label_scores(views, known[0], known[1], heads[known])
        attaching = cross_entropy(scores[known], heads[known], reduction="sum")
        return attaching + cross_entropy(labelled, relations[known], reduction="sum", label_smoothing=SMOOTHING)

    def predict(self, states: Tensor, batch: Batch, results: list[Example]) -> None:
        scores, views = self._scores(states, batch)
        heads = batch.tensor(best_heads(scores.cpu().numpy(), batch.sizes, self.projective))
        words = torch.where(batch.is_word)
        chosen = heads[words]
        labelled = self.label_scores(views, words[0], words[1], chosen).masked_fill(
            ~self.allowed[chosen.clamp(max=1)], -torch.inf
        )
        sure, relations = labelled.softmax(-1).max(-1)
        sure = sure * scores[words].softmax(-1).gather(1, chosen[:, None])[:, 0]
        all_heads, names, confidences, end = chosen.tolist(), self.labels.names(relations.tolist()), sure.tolist(), 0
        for result in results:
            start, end = end, end + len(result)
            result.arcs, result.confidences = Arcs(all_heads[start:end], names[start:end]), confidences[start:end]


class PointerDependencies(Dependencies):
    """Arcs and relations by MLPs over [vi, vj, vi * vj, |vi - vj|], as in Nguyen and Verspoor (2018)."""

    def _add_layers(self, size: int, width: int) -> None:
        self.views, self.distance = nn.Linear(size, 2 * width), distance_table()
        self.hidden, self.label_hidden = nn.Linear(4 * width, width), nn.Linear(4 * width, width)
        self.score, self.classify = nn.Linear(width, 1), nn.Linear(width, len(self.labels))

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        v, for_labels = drop(self.views(states), self.dropout / 2, self.training).chunk(2, -1)
        count, width, size = v.shape
        # The first layer is a sum over its four inputs, and two of those are the same for a whole row or column.
        for_first, for_second, for_product, for_difference = self.hidden.weight.chunk(4, 1)
        first, second, rows = linear(v, for_first, self.hidden.bias), linear(v, for_second), []
        for part in torch.split(torch.arange(width, device=v.device), max(1, _PAIR_VALUES // (count * width * size))):
            a, b = v[:, part, None], v[:, None]
            hidden = (
                linear(a * b, for_product)
                + linear((a - b).abs(), for_difference)
                + first[:, part, None]
                + second[:, None]
            )
            rows.append(self.score(hidden.relu_())[..., 0])
        return torch.cat(rows, 1).float() + by_distance(self.distance, width), for_labels

    def label_scores(self, views: Tensor, sentence: Tensor, first: Tensor, second: Tensor) -> Tensor:
        a, b = views[sentence, first], views[sentence, second]
        hidden = leaky_relu(self.label_hidden(torch.cat([a, b, a * b, (a - b).abs()], -1)), 0.1)
        return self.classify(drop(hidden, self.dropout / 2, self.training)).float()  # type: ignore[no-any-return]


class Phrases(Pairs):
    """A random field over sets of spans; then a label for each span, which names its whole unary chain."""

    def __init__(self, size: int, recipe: Recipe, labels: Vocabulary) -> None:
        super().__init__(size, recipe, labels)
        self._chains = [split_chain(label) for label in labels.items]
        categories = [tuple(split_label(label).category for label in chain) for chain in self._chains]
        self.same_categories: Tensor
        same = torch.tensor([[a == b for a in categories] for b in categories], dtype=torch.float32)
        self.register_buffer("same_categories", same, persistent=False)

    def _scores(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Fencepost i has the forward state of the word before it, and the backward state of the word after."""
        forward, backward = states.chunk(2, -1)
        return self(torch.cat([forward[:, :-1], backward[:, 1:]], -1))  # type: ignore[no-any-return]

    def loss(self, states: Tensor, batch: Batch) -> Tensor:
        scores, views = self._scores(states)
        known = np.array([example.chains is not None for example in batch.examples])
        gold = [(s, *span, label) for s, e in enumerate(batch.examples) for span, label in (e.chains or {}).items()]
        spans = batch.tensor([span[:3] for span in gold]).long().view(-1, 3).unbind(1)
        partitions, marginals = span_marginals(scores.detach().cpu().numpy(), batch.sizes * known)
        expected = (scores * batch.tensor(marginals)).sum()  # it has the gradient of the log partition
        structure = float(partitions.sum()) + expected - expected.detach() - scores[spans].sum()
        labels = batch.tensor(self.labels.numbers((span[3] for span in gold), IGNORED)).long()
        return structure + cross_entropy(
            self.label_scores(views, *spans), labels, reduction="sum", label_smoothing=SMOOTHING
        )

    def predict(self, states: Tensor, batch: Batch, results: list[Example]) -> None:
        scores, views = self._scores(states)
        # The tree with the most right spans to be expected. Some phrase always covers the sentence.
        gains = span_marginals(scores.cpu().numpy(), batch.sizes)[1] - np.float32(0.5)
        gains[np.arange(len(results)), 0, batch.sizes] = 1
        spans = np.nonzero(cky(gains, batch.sizes))
        chances = self.label_scores(views, *map(batch.tensor, spans)).softmax(-1)
        # The likeliest categories first, whatever their functions; then the likeliest functions for them.
        with torch.autocast(batch.device.type, enabled=False):
            best = (chances * self.same_categories[(chances @ self.same_categories).argmax(-1)]).argmax(-1)
        chains: list[dict[tuple[int, int], str]] = [{} for _ in results]
        for s, start, end, label in zip(*(axis.tolist() for axis in spans), self.labels.names(best.tolist())):
            chains[s][start, end] = label
        for result, own in zip(results, chains):
            result.chains = own
