"""A dependency tree as the schemes take it, and making one of any heads."""

from collections import Counter
from typing import NamedTuple

from ....treebanks.model.arcs import top_down
from .labels import Repairs

DEFAULT_RELATION = "dep"


class Arcs(NamedTuple):
    """Each word's head, counted from 1, and relation."""

    heads: list[int]
    relations: list[str]


def repaired(heads: list[int | None], relations: list[str], repairs: Repairs, root_relation: str) -> Arcs:
    """One tree, however wrong the heads. Words whose head cannot stand hang on the root."""
    count = len(heads)
    usable = [
        head if head is not None and 0 <= head <= count and head != word else None for word, head in enumerate(heads, 1)
    ]
    roots = [word for word, head in enumerate(usable, 1) if head == 0]
    if roots:
        root = next((word for word in roots if relations[word - 1] == root_relation), roots[0])
    else:
        repairs["no root"] += 1
        root = _likeliest_root(usable, relations, root_relation)
    tree = [0, *(head or root for head in usable)]
    tree[root] = 0
    repairs["a second root"] += max(len(roots) - 1, 0)
    headless = usable.count(None)
    repairs["no such head"] += headless - 1 if usable[root - 1] is None else headless
    _break_cycles(tree, root, repairs)
    mended = list(relations)
    if not roots:
        mended[root - 1] = root_relation
    for word, relation in enumerate(relations, 1):
        if relation == root_relation and word != root and (usable[word - 1] != tree[word] or not roots):
            mended[word - 1] = DEFAULT_RELATION
    return Arcs(tree[1:], mended)


def _likeliest_root(heads: list[int | None], relations: list[str], root_relation: str) -> int:
    """The word called the root, else the one that most words hang on among those without a head."""
    dependents = Counter(heads)

    def claim(word: int) -> tuple[bool, bool, int]:
        return relations[word - 1] == root_relation, heads[word - 1] is None, dependents[word]

    return max(range(1, len(heads) + 1), key=claim)


def _break_cycles(tree: list[int], root: int, repairs: Repairs) -> None:
    """One word of each cycle comes to hang on the root."""
    reached = set(top_down(tree))
    if len(reached) >= len(tree) - 1:
        return
    for word in range(1, len(tree)):
        path = set()
        while word not in reached and word not in path:
            path.add(word)
            word = tree[word]
        if word in path:
            repairs["a cycle"] += 1
            tree[word] = root
        reached |= path
