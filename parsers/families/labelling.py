"""The Urdu paper's parsers: BiLSTMs that give each word its phrase labels and its dependency label."""

from collections import Counter
from collections.abc import Collection

import numpy as np
import torch
from torch import Tensor, nn

from ...converters.linearizers import dependency_scheme, phrase_scheme
from ...treebanks.model.sentences import UNSET
from ..data.batches import Batch
from ..data.examples import Example
from ..data.vocabulary import Vocabularies, of_labels
from ..layers.decoders import best_sides
from ..layers.encoders import BiLSTM
from ..layers.features import WordFeatures
from ..layers.outputs import Labeller
from ..recipes.recipe import Recipe
from .base import Network, Taggers

# The labels of a word, and the structure that each belongs to.
TASKS = {"unary-labels": "phrases", "phrase-labels": "phrases", "dependency-labels": "dependencies"}
_FED_SIZE = 64
_SIDES = {"lL": 0, "lR": 1, "rL": 2, "rR": 3}  # the last word has only a side of its own


def _tags(example: Example, recipe: Recipe) -> list[str]:
    return example.tags.get(recipe.pos) or [UNSET] * len(example)


def _gold_labels(example: Example, recipe: Recipe) -> dict[str, list[str]]:
    """Encoded once, and kept with the example."""
    if example.labels is None:
        example.labels = {}
        if example.chains is not None:
            unary, phrases = phrase_scheme(recipe.phrase_scheme).encode(example.chains, len(example))
            example.labels |= {"unary-labels": unary, "phrase-labels": phrases}
        if example.arcs:
            scheme = dependency_scheme(recipe.dependency_scheme)
            example.labels["dependency-labels"] = scheme.encode(example.arcs, _tags(example, recipe))
    return example.labels


def _best_tree_labels(labeller: Labeller, scores: Tensor, batch: Batch) -> list[list[str]]:
    """For `tetra` and `hexa`: the likeliest sides that make a tree, then the likeliest label with each."""
    kinds = np.array([_SIDES.get(label[:2], len(_SIDES)) for label in labeller.labels.items])
    has_kind, rows = kinds == np.arange(len(_SIDES) + 1)[:, None], []
    for chances, size in zip(scores.softmax(-1).cpu().numpy(), batch.sizes):
        own = chances[1 : size + 1] + 1e-12
        sides = best_sides(np.log(own[:-1] @ has_kind[:-1].T + 1e-30))
        rows.append(labeller.labels.names((own * has_kind[[*sides, len(_SIDES)]]).argmax(1).tolist()))
    return rows


class Tower(nn.Module):
    """Shared BiLSTM layers under one softmax for each task.

    Where it has both structures, each gets a BiLSTM of its own, which reads the shared states and the distributions
    predicted for the other two tasks, and gives the final label. No gold label is ever fed.
    """

    def __init__(self, recipe: Recipe, vocabularies: Vocabularies, tasks: list[str]) -> None:
        super().__init__()
        self.features = WordFeatures(recipe, vocabularies)
        self.encoder = BiLSTM(self.features.size, recipe.hidden, recipe.layers, recipe.dropout)
        size = self.encoder.size
        self.taggers = Taggers(self.features.size, size, vocabularies)
        self.first = nn.ModuleDict({task: Labeller(size, vocabularies[task]) for task in tasks})
        crossed = tasks[1:] if len(tasks) == len(TASKS) else []
        self.fed = nn.ModuleDict({task: nn.Linear(len(vocabularies[task]), _FED_SIZE) for task in tasks if crossed})
        self.cross = nn.ModuleDict(
            {task: BiLSTM(size + 2 * _FED_SIZE, recipe.hidden, 1, recipe.dropout) for task in crossed}
        )
        self.final = nn.ModuleDict({task: Labeller(size, vocabularies[task]) for task in crossed})

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, list[tuple[str, Labeller, Tensor]]]:
        """The word features, the shared states, and each softmax's task and scores. A task's final one is last."""
        states = self.encoder(words := self.features(batch), batch)
        scores = {task: labeller(states) for task, labeller in self.first.items()}
        outputs = [(task, self.first[task], scores[task]) for task in scores]
        fed = {task: 4 * project(scores[task].softmax(-1)) for task, project in self.fed.items()}
        for task, encoder in self.cross.items():
            crossed = encoder(torch.cat([states, *(fed[other] for other in fed if other != task)], -1), batch)
            outputs.append((task, self.final[task], self.final[task](crossed)))
        return words, states, outputs  # type: ignore[return-value]


class LabellingNetwork(Network):
    """With `sharing: none`, each structure has a tower of its own: the single-task parsers."""

    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__(recipe, vocabularies)
        groups: dict[str, list[str]] = {}
        for task in filter(vocabularies.__contains__, TASKS):
            groups.setdefault(TASKS[task] if recipe.sharing == "none" else "shared", []).append(task)
        self._towers = [Tower(recipe, vocabularies, tasks) for tasks in groups.values() or [[]]]
        self.towers = nn.ModuleList(self._towers)

    @classmethod
    def vocabularies_of(cls, examples: list[Example], recipe: Recipe) -> Vocabularies:
        gold = [_gold_labels(example, recipe) for example in examples]
        labels = {task: of_labels(label for own in gold for label in own.get(task, ())) for task in TASKS}
        roots = of_labels(r for example in examples if example.arcs for head, r in zip(*example.arcs) if not head)
        return super().vocabularies_of(examples, recipe) | labels | {"root-relations": roots}

    def loss(self, batch: Batch) -> Tensor:
        gold, losses = [_gold_labels(example, self.recipe) for example in batch.examples], []
        for tower in self._towers:
            words, states, outputs = tower(batch)
            losses += tower.taggers.losses(words, states, batch)
            losses += [
                labeller.loss(scores, batch, [own.get(task) for own in gold]) for task, labeller, scores in outputs
            ]
        return torch.stack(losses).sum()

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        labels, chances = {}, {}
        schemes = {"phrase-labels": self.recipe.phrase_scheme, "dependency-labels": self.recipe.dependency_scheme}
        for tower in self._towers:
            words, states, outputs = tower(batch)
            results = tower.taggers.predict(words, states, batch)
            for task, (labeller, scores) in {task: rest for task, *rest in outputs}.items():
                best = _best_tree_labels if schemes.get(task) in ("tetra", "hexa") else Labeller.best
                labels[task], chances[task] = best(labeller, scores, batch), scores.softmax(-1).amax(-1)
        repairs: Counter[str] = Counter()
        if "phrases" in structures:
            for result, unary, phrases in zip(results, labels["unary-labels"], labels["phrase-labels"]):
                result.chains = phrase_scheme(self.recipe.phrase_scheme).decode(unary, phrases, repairs)
        if "dependencies" in structures:
            scheme, root = (
                dependency_scheme(self.recipe.dependency_scheme),
                self.vocabularies["root-relations"].items[0],
            )
            for result, own, sure in zip(
                results, labels["dependency-labels"], batch.rows(chances["dependency-labels"])
            ):
                result.arcs, result.confidences = scheme.decode(own, _tags(result, self.recipe), repairs, root), sure
        return results
