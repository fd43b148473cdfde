"""The prepare steps that change or drop children one by one, and finding the phrases that a step concerns."""

from collections import Counter
from collections.abc import Callable
from itertools import compress

from msgspec import Struct

from ...treebanks.model.trees import METADATA, WORD, Leaf, Phrase
from .. import provenance
from ..provenance import Note
from .recutting import unplaced

Node = Phrase | Leaf
Children = list[Node]
Test = Callable[[Node], bool]


class EachNode:
    """A step that changes each selected child of one kind by itself."""

    def __init__(
        self, kind: type[Node], has_label: Callable[[str], bool], selected: Test, change: Callable[[Node], Node]
    ) -> None:
        self._kind = kind
        self.has_label = has_label
        self._selected = selected
        self._change = change

    def selects(self, node: Node) -> bool:
        return isinstance(node, self._kind) and self.has_label(node.label) and self._selected(node)

    def on(self, node: Node) -> Node:
        return self._change(node) if self.selects(node) else node

    def changes(self, node: Node) -> bool:
        return self.on(node) is not node

    def __call__(self, children: Children, _: Counter[Note]) -> Children:
        return list(map(self.on, children))


class Dropper(Struct):
    selects: Test
    name: str

    def __call__(self, children: Children, notes: Counter[Note]) -> Children:
        kept = []
        for node in children:
            if self.selects(node):
                leaves = [node] if isinstance(node, Leaf) else node.leaves()
                notes.update(_note_of_dropped(leaf, self.name) for leaf in leaves)
            else:
                kept.append(node)
        return kept


class Leaves:
    """Those of a tree, without their positions, and the phrase of each."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self.leaves: list[Leaf] = []
        self.parents: list[Phrase] = []
        for phrase in phrases:
            for child in phrase.children:
                if isinstance(child, Leaf):
                    self.leaves.append(child if child.position is None else unplaced(child))
                    self.parents.append(phrase)

    def have(self, needs: list[Callable[[Leaf], bool]]) -> bool:
        return all(any(map(test, self.leaves)) for test in needs)

    def phrases_with(self, test: Callable[[Leaf], bool]) -> list[Phrase]:
        return list({id(phrase): phrase for phrase in compress(self.parents, map(test, self.leaves))}.values())


def _note_of_dropped(leaf: Leaf, rule: str) -> Note:
    if leaf.role == METADATA:
        return provenance.METADATA, leaf.label
    return (provenance.DROPPED, rule) if leaf.role == WORD else (provenance.EMPTIES, "")
