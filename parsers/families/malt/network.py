"""Malt-style baselines: one linear SVM chooses each move, and another each arc's relation."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from ....converters.linearizers import Arcs
from ....treebanks.model.arcs import lifted
from ...data.batches import Batch
from ...data.examples import Example
from ...data.relations import allowed_relations, relation_vocabularies
from ...data.vocabulary import Vocabularies, Vocabulary
from ..base import Network
from .classifier import Classifier, feature_vocabulary
from .settings import MaltSettings
from .templates import FeatureHasher, Hashes
from .transitions import LEFT, MOVES, ROOT, SYSTEMS

_MIN_COUNT = {"moves": 2, "relations": 3}
_NO_RELATION = -1  # configurations count relations from 1, so that theirs is 0


def _instances(
    examples: list[Example], settings: MaltSettings, labels: Vocabulary
) -> dict[str, tuple[Hashes, NDArray[np.int64]]]:
    """For each SVM, the features along the oracle's paths, and the right answers. Crossing arcs are lifted."""
    features = FeatureHasher(examples, settings.pos)
    rows = []
    moves = []
    relations = []
    for number, example in enumerate(examples):
        assert example.arcs
        heads = lifted([0, *example.arcs.heads])
        relation_of = [_NO_RELATION, *labels.numbers(example.arcs.relations)]
        dependents = np.bincount(heads, minlength=len(heads)).tolist()
        state = SYSTEMS[settings.system](len(example))
        while not state.done:
            rows.append(features.row(number, state))
            moves.append(state.oracle(heads, dependents))
            relations.append(relation_of[state.dependent(moves[-1])])
            state.apply(moves[-1], 1 + relations[-1])
    table = np.array(rows)
    for_moves = features.hashes(table, "moves")
    table[:, -1] = moves
    makes_arc = np.array(relations) != _NO_RELATION
    return {
        "moves": (for_moves, np.array(moves)),
        "relations": (features.hashes(table[makes_arc], "relations"), np.array(relations)[makes_arc]),
    }


class MaltNetwork(Network[MaltSettings]):
    def __init__(self, settings: MaltSettings, vocabularies: Vocabularies) -> None:
        super().__init__(settings, vocabularies)
        self.moves = Classifier(vocabularies["moves-features"], len(MOVES))
        self.relations = Classifier(vocabularies["relations-features"], len(vocabularies["relations"]))
        self._allowed = allowed_relations(vocabularies)

    @classmethod
    def vocabularies_of(cls, examples: list[Example], settings: MaltSettings) -> Vocabularies:
        vocabularies = relation_vocabularies(examples)
        for kind, (hashes, _) in _instances(examples, settings, vocabularies["relations"]).items():
            vocabularies[f"{kind}-features"] = feature_vocabulary(hashes, _MIN_COUNT[kind])
        return vocabularies

    def prepare(self, examples: list[Example]) -> None:
        instances = _instances(examples, self.settings, self.vocabularies["relations"])
        self.moves.fit(*instances["moves"], self.settings)
        self.relations.fit(*instances["relations"], self.settings)

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        """All sentences make their next move together."""
        features = FeatureHasher(batch.examples, self.settings.pos)
        states = [SYSTEMS[self.settings.system](len(example)) for example in batch.examples]
        while active := [(number, state) for number, state in enumerate(states) if not state.done]:
            rows = np.array([features.row(number, state) for number, state in active])
            legal = np.array([state.legal() for _, state in active])
            moves = np.where(legal, self.moves(features.hashes(rows, "moves")), -np.inf).argmax(1)
            rows[:, -1] = moves
            makes_arc = moves >= LEFT
            scores = self.relations(features.hashes(rows[makes_arc], "relations"))
            allowed = self._allowed[np.where(moves[makes_arc] == ROOT, 0, 1)]
            relations = np.zeros_like(moves)
            relations[makes_arc] = np.where(allowed, scores, -np.inf).argmax(1)
            for (_, state), move, relation in zip(active, moves.tolist(), relations.tolist()):
                state.apply(move, 1 + relation)
        results = []
        for example, state in zip(batch.examples, states):
            names = self.vocabularies["relations"].names(relation - 1 for relation in state.relations[1:])
            results.append(Example(example.forms, example.tags, Arcs(state.heads[1:], names)))
        return results
