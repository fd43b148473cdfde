"""For `tetra` and `hexa`, whose labels name sides in a binary tree: the likeliest labels that make such a tree."""

import numpy as np
from torch import Tensor

from ...data.batches import Batch
from ...data.vocabulary import Vocabulary
from ...decoding.arrays import Floats, Ints
from .compiling import compiled

SCHEMES_OF_SIDES = ("tetra", "hexa")
_SIDES = {"lL": 0, "lR": 1, "rL": 2, "rR": 3}
_LAST = len(_SIDES)  # the last word has only a side of its own
_DEPTH_CHANGES = (1, 0, 0, -1)  # what each does to the number of unfinished subtrees
# No label, and no side that the labels lack, is quite impossible.
_LEAST_LABEL_CHANCE = 1e-12
_LEAST_SIDE_CHANCE = 1e-30


def best_tree_labels(labels: Vocabulary, scores: Tensor, batch: Batch) -> list[list[str]]:
    """The likeliest sides that make a tree, then the likeliest label with each."""
    sides_of_labels = np.array([_SIDES.get(label[:2], _LAST) for label in labels.items])
    has_sides = sides_of_labels == np.arange(_LAST + 1)[:, None]
    rows = []
    for padded_chances, size in zip(scores.softmax(-1).cpu().numpy(), batch.sizes):
        chances = padded_chances[1 : size + 1] + _LEAST_LABEL_CHANCE
        sides = best_sides(np.log(chances[:-1] @ has_sides[:_LAST].T + _LEAST_SIDE_CHANCE))
        rows.append(labels.names((chances * has_sides[[*sides, _LAST]]).argmax(1).tolist()))
    return rows


@compiled
def best_sides(scores: Floats) -> Ints:
    """`scores` has a row for each word but the last, and a column for each of the sides. One subtree must be left."""
    count = len(scores)
    best = np.full((count + 1, count + 3), -np.inf)
    chosen = np.zeros((count + 1, count + 3), np.int8)
    best[0, 0] = 0
    for i in range(count):
        for depth in range(min(i, count + 1 - i) + 1):
            for side in range(len(_DEPTH_CHANGES)):
                after = depth + _DEPTH_CHANGES[side]
                score = best[i, depth] + scores[i, side]
                if after > 0 and score > best[i + 1, after]:
                    best[i + 1, after] = score
                    chosen[i + 1, after] = side
    sides = np.zeros(count, np.int64)
    depth = 1
    for i in range(count, 0, -1):
        sides[i - 1] = chosen[i, depth]
        depth -= _DEPTH_CHANGES[sides[i - 1]]
    return sides
