"""Malt-style baselines: one linear SVM chooses each move, and another each arc's relation."""

import warnings
from collections.abc import Collection

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from ....converters.linearizers import Arcs
from ....treebanks.model.arcs import lifted
from ....treebanks.support.extras import require
from ...data.batches import Batch
from ...data.examples import Example
from ...data.vocabulary import Vocabularies, Vocabulary
from ...layers.outputs import allowed_relations, relation_vocabularies
from ...recipes.recipe import Recipe
from ..base import Network
from .templates import TEMPLATES, Features, Hashes
from .transitions import LEFT, MOVES, ROOT, SYSTEMS

_MIN_COUNT = {"moves": 2, "relations": 3}


def _instances(
    examples: list[Example], recipe: Recipe, labels: Vocabulary
) -> dict[str, tuple[Hashes, NDArray[np.int64]]]:
    """For each SVM, the features along the oracle's paths, and the right answers. Crossing arcs are lifted."""
    features, rows, moves, relations = Features(examples, recipe.pos), [], [], []
    for number, example in enumerate(examples):
        assert example.arcs
        heads, own = lifted([0, *example.arcs.heads]), [-1, *labels.numbers(example.arcs.relations)]
        dependents, state = np.bincount(heads, minlength=len(heads)).tolist(), SYSTEMS[recipe.system](len(example))
        while not state.done:
            rows.append(features.row(number, state))
            moves.append(state.oracle(heads, dependents))
            relations.append(own[state.dependent(moves[-1])])
            state.apply(moves[-1], 1 + relations[-1])
    table, arcs = np.array(rows), np.array(relations) >= 0
    for_moves = features.hashes(table, "moves")
    table[:, -1] = moves
    return {
        "moves": (for_moves, np.array(moves)),
        "relations": (features.hashes(table[arcs], "relations"), np.array(relations)[arcs]),
    }


class Classifier(nn.Module):
    """The weights of each known feature, after a row of zeros for all others."""

    def __init__(self, features: Vocabulary, classes: int) -> None:
        super().__init__()
        self._index = pd.Index(np.array([int(item, 16) for item in features.items], np.uint64))
        self.weights = nn.Parameter(torch.zeros(1 + len(features), classes), requires_grad=False)
        self.bias = nn.Parameter(torch.zeros(classes), requires_grad=False)

    def _rows(self, hashes: Hashes) -> NDArray[np.intp]:
        return self._index.get_indexer(pd.Index(hashes.ravel())).reshape(hashes.shape) + 1

    def fit(self, hashes: Hashes, answers: NDArray[np.int64], recipe: Recipe) -> None:
        svm, sparse = require("sklearn.svm", "parsers"), require("scipy.sparse", "parsers")
        rows, classes = self._rows(hashes), np.unique(answers).tolist()
        self.bias[:], self.bias[classes] = -1000, 0
        if len(classes) > 1:
            starts = np.concatenate([[0], (rows > 0).sum(1).cumsum()]).astype(np.int32)
            shape = (len(rows), len(self.weights))
            matrix = sparse.csr_array((np.ones(starts[-1]), rows[rows > 0].astype(np.int32), starts), shape)
            model = svm.LinearSVC(
                C=recipe.cost, multi_class="crammer_singer", tol=0.1, fit_intercept=False, random_state=recipe.seed
            )
            with warnings.catch_warnings(action="ignore"):  # on a few sentences, that there are many classes
                weights = torch.from_numpy(model.fit(matrix, answers).coef_).float().T
            # Two classes share one row of weights, which is the second's margin. Model files hold halves.
            self.weights[:, classes[-weights.shape[1] :]] = weights.half().float()

    def forward(self, hashes: Hashes) -> Tensor:
        rows = torch.as_tensor(self._rows(hashes), device=self.weights.device)
        return (embedding_bag(rows, self.weights, mode="sum") + self.bias).cpu()


class MaltNetwork(Network):
    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__(recipe, vocabularies)
        self.moves = Classifier(vocabularies["moves-features"], len(MOVES))
        self.relations = Classifier(vocabularies["relations-features"], len(vocabularies["relations"]))
        self._allowed = allowed_relations(vocabularies)

    @classmethod
    def vocabularies_of(cls, examples: list[Example], recipe: Recipe) -> Vocabularies:
        vocabularies = relation_vocabularies(examples)
        for kind, (hashes, _) in _instances(examples, recipe, vocabularies["relations"]).items():
            distinct, counts = np.unique(hashes, return_counts=True)
            common = distinct[counts >= min(_MIN_COUNT[kind], counts.max())]
            vocabularies[f"{kind}-features"] = Vocabulary([f"{number:x}" for number in common.tolist()])
        return vocabularies

    def prepare(self, examples: list[Example]) -> None:
        instances = _instances(examples, self.recipe, self.vocabularies["relations"])
        for kind in TEMPLATES:
            getattr(self, kind).fit(*instances[kind], self.recipe)

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        """All sentences make their next move together."""
        features = Features(batch.examples, self.recipe.pos)
        states = [SYSTEMS[self.recipe.system](len(example)) for example in batch.examples]
        while active := [(number, state) for number, state in enumerate(states) if not state.done]:
            rows = np.array([features.row(number, state) for number, state in active])
            legal = np.array([state.legal() for _, state in active])
            rows[:, -1] = moves = np.where(legal, self.moves(features.hashes(rows, "moves")), -np.inf).argmax(1)
            relations, arcs = np.zeros_like(moves), moves >= LEFT
            scores = self.relations(features.hashes(rows[arcs], "relations"))
            relations[arcs] = np.where(self._allowed[(moves[arcs] != ROOT) * 1], scores, -np.inf).argmax(1)
            for (_, state), move, relation in zip(active, moves.tolist(), relations.tolist()):
                state.apply(move, 1 + relation)
        names = self.vocabularies["relations"].names
        return [
            Example(example.forms, example.tags, Arcs(state.heads[1:], names(r - 1 for r in state.relations[1:])))
            for example, state in zip(batch.examples, states)
        ]
