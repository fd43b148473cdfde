"""Learning the labels of trees, and making trees of the predicted ones."""

from collections import Counter
from collections.abc import Collection

import torch
from torch import Tensor, nn

from ....converters.linearizers import dependency_scheme, phrase_scheme
from ...data.batches import Batch
from ...data.examples import Example
from ...data.relations import relation_vocabularies
from ...data.vocabulary import Vocabularies, of_labels
from ...layers.taggers import tag_vocabularies
from ...layers.word_features import input_vocabularies
from ..base import Network
from .labels import DEPENDENCY, PHRASE, TASKS, UNARY, gold_labels
from .multitask import Output, Tower
from .settings import LabellingSettings
from .side_decoder import SCHEMES_OF_SIDES, best_tree_labels


class LabellingNetwork(Network[LabellingSettings]):
    """With `sharing: none`, each structure has a tower of its own: the single-task parsers."""

    def __init__(self, settings: LabellingSettings, vocabularies: Vocabularies) -> None:
        super().__init__(settings, vocabularies)
        groups: dict[str, list[str]] = {}
        for task, structure in TASKS.items():
            if task in vocabularies:
                groups.setdefault(structure if settings.sharing == "none" else "shared", []).append(task)
        tasks_by_tower = list(groups.values()) or [[]]  # a model of tags alone has one too
        self._towers = [Tower(settings, vocabularies, tasks) for tasks in tasks_by_tower]
        self.towers = nn.ModuleList(self._towers)

    @classmethod
    def vocabularies_of(cls, examples: list[Example], settings: LabellingSettings) -> Vocabularies:
        vocabularies = input_vocabularies(examples, settings) | tag_vocabularies(examples, settings)
        gold = [gold_labels(example, settings) for example in examples]
        for task in TASKS:
            vocabularies[task] = of_labels(label for labels in gold for label in labels.get(task, ()))
        vocabularies["root-relations"] = relation_vocabularies(examples)["root-relations"]
        return vocabularies

    def loss(self, batch: Batch) -> Tensor:
        gold = [gold_labels(example, self.settings) for example in batch.examples]
        losses = []
        for tower in self._towers:
            words, states, outputs = tower(batch)
            losses += tower.taggers.losses(words, states, batch)
            for task, labeller, scores in outputs:
                losses.append(labeller.loss(scores, batch, [labels.get(task) for labels in gold]))
        return torch.stack(losses).sum()

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        final: dict[str, Output] = {}
        for tower in self._towers:
            words, states, outputs = tower(batch)
            results = tower.taggers.predict(words, states, batch)
            final |= {output.task: output for output in outputs}
        if "phrases" in structures:
            self._add_phrases(results, final[UNARY], final[PHRASE], batch)
        if "dependencies" in structures:
            self._add_arcs(results, final[DEPENDENCY], batch)
        return results

    def _add_phrases(self, results: list[Example], unary: Output, phrase: Output, batch: Batch) -> None:
        scheme = phrase_scheme(self.settings.phrase_scheme)
        unary_rows = unary.labeller.best(unary.scores, batch)
        phrase_rows = _best_labels(phrase, self.settings.phrase_scheme, batch)
        for result, unary_labels, phrase_labels in zip(results, unary_rows, phrase_rows):
            result.chains = scheme.decode(unary_labels, phrase_labels, Counter())

    def _add_arcs(self, results: list[Example], output: Output, batch: Batch) -> None:
        scheme = dependency_scheme(self.settings.dependency_scheme)
        root_relation = self.vocabularies["root-relations"].items[0]
        rows = _best_labels(output, self.settings.dependency_scheme, batch)
        chances = batch.rows(output.scores.softmax(-1).amax(-1))
        for result, labels, confidences in zip(results, rows, chances):
            result.arcs = scheme.decode(labels, result.column(self.settings.pos), Counter(), root_relation)
            result.confidences = confidences


def _best_labels(output: Output, scheme: str, batch: Batch) -> list[list[str]]:
    if scheme in SCHEMES_OF_SIDES:
        return best_tree_labels(output.labeller.labels, output.scores, batch)
    return output.labeller.best(output.scores, batch)
