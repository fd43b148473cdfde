"""The relations that a model can give, to roots and to other words."""

import numpy as np
from numpy.typing import NDArray

from .examples import Example
from .vocabulary import Vocabularies, of_labels


def relation_vocabularies(examples: list[Example]) -> Vocabularies:
    arcs = [arc for example in examples if example.arcs for arc in zip(*example.arcs)]
    return {
        "relations": of_labels(relation for _, relation in arcs),
        "root-relations": of_labels(relation for head, relation in arcs if not head),
        "other-relations": of_labels(relation for head, relation in arcs if head),
    }


def allowed_relations(vocabularies: Vocabularies) -> NDArray[np.bool_]:
    """Row 0: the relations that training had on roots. Row 1: those on other words."""
    labels = vocabularies["relations"]
    rows = [vocabularies.get(name, labels).items for name in ("root-relations", "other-relations")]
    return np.array([[label in allowed for label in labels.items] for allowed in rows])
