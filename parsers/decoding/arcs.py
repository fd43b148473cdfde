"""Giving each sentence its best labelled tree, around any arcs that are given."""

from collections.abc import Callable, Sequence

import numpy as np

from ...converters.linearizers import Arcs
from ...treebanks.model.sentences import UNSET
from ..data.examples import Example, Given
from ..data.relations import allowed_relations
from ..data.vocabulary import Vocabularies
from .arrays import Floats, Ints, softmax, word_mask
from .heads import best_heads
from .spanning import chu_liu_edmonds

LabelScores = Callable[[Ints, Ints, Ints], Floats]  # of arcs, each by its sentence, its word and its head
_BINDING = 1e7  # added to the score of a given arc, which no other arcs can then outweigh
_LEAST_CHANCE = 1e-30
ROOT = "root"
_UNSPECIFIED = "dep"


class ArcChooser:
    def __init__(self, vocabularies: Vocabularies, projective: bool) -> None:
        self._labels = vocabularies["relations"]
        self._allowed = allowed_relations(vocabularies)
        self._projective = projective

    def choose(self, scores: Floats, label_scores: LabelScores, results: Sequence[Example]) -> None:
        """Set the arcs and their confidences. In the scores, impossible arcs have minus infinity."""
        sizes = np.array([len(result) for result in results])
        heads = best_heads(scores, sizes, self._projective)
        for i, result in enumerate(results):
            if result.given and result.given.has_arcs:
                end = len(result) + 1
                heads[i, :end] = _best_around(self._weighed(scores, label_scores, i, result.given), result.given)
        sentences, words = np.nonzero(word_mask(sizes, scores.shape[1]))
        chosen = heads[sentences, words]
        relation_chances = self._chances(label_scores, sentences, words, chosen)
        head_chances = softmax(scores[sentences, words])[np.arange(len(words)), chosen]
        all_heads = chosen.tolist()
        names = self._labels.names(relation_chances.argmax(-1).tolist())
        confidences = (relation_chances.max(-1) * head_chances).tolist()
        start = 0
        for result in results:
            end = start + len(result)
            result.arcs = Arcs(all_heads[start:end], names[start:end])
            result.confidences = confidences[start:end]
            start = end

    def _chances(self, label_scores: LabelScores, sentences: Ints, words: Ints, heads: Ints) -> Floats:
        allowed = self._allowed[np.minimum(heads, 1)]
        return softmax(np.where(allowed, label_scores(sentences, words, heads), -np.inf))

    def _weighed(self, scores: Floats, label_scores: LabelScores, sentence: int, given: Given) -> Floats:
        """One sentence's scores. Where only the relation is given, each head counts by how well it goes with that."""
        end = len(given.heads) + 1
        weighed = scores[sentence, :end, :end].astype(np.float64)
        for word, (head, relation) in enumerate(zip(given.heads, given.relations), 1):
            if head is not None or relation == UNSET:
                continue
            exact, general = self._labels.numbers([relation, relation.partition(":")[0]], missing=-1)
            label = exact if exact >= 0 else general
            if label < 0:  # all that is known of it is that no root had it
                weighed[word, 0] += np.log(_LEAST_CHANCE)
            else:
                chances = self._chances(label_scores, np.full(end, sentence), np.full(end, word), np.arange(end))
                weighed[word] += np.log(chances[:, label] + _LEAST_CHANCE)
        return weighed


def _best_around(scores: Floats, given: Given) -> list[int]:
    """The given arcs may cross, whatever the model's decoder. If all are given, they need not even make a tree."""
    if None not in given.heads:
        return [0, *(head or 0 for head in given.heads)]
    for word, head in enumerate(given.heads, 1):
        if head is not None:
            scores[word, head] += _BINDING
    return chu_liu_edmonds(scores)


def fitted_to_given(arcs: Arcs, given: Given) -> Arcs:
    """The tree that has the given heads, and as many as it can of a model's. It is for models that score no arcs."""
    if all(head in (None, predicted) for head, predicted in zip(given.heads, arcs.heads)):
        return arcs
    positions = np.arange(len(arcs.heads) + 1)
    scores = -abs(positions - positions[:, None]) / len(positions) ** 2  # of heads that are as good, the nearest
    scores[positions[1:], arcs.heads] += 1
    heads = _best_around(scores, given)[1:]
    relations = []
    for head, predicted, relation in zip(heads, arcs.heads, arcs.relations):
        if bool(head) == bool(predicted) and relation != UNSET:
            relations.append(relation)
        else:
            relations.append(_UNSPECIFIED if head else ROOT)
    return Arcs(heads, relations)
