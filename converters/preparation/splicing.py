"""Several phrase trees as the one tree of a sentence."""

import re
from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from ...treebanks.model.sentences import comment_key
from ...treebanks.model.trees import EMPTY, OUTER_LABELS, Leaf, Phrase, Tree

_INDICES = re.compile(r"(?<=.)(?:[-=][0-9]+)+\Z")


class Spliced(Tree):
    """The tree of a whole sentence, with those of the file that it was made from. There may be only one."""

    parts: list[Tree] = []


def parts_of(tree: Tree) -> list[Tree]:
    """The trees of the file that it was made from."""
    return tree.parts if isinstance(tree, Spliced) else [tree]


def spliced(trees: Sequence[Tree], parts: Sequence[Tree], label: str | None = None) -> Spliced:
    """Their phrases stand side by side, under this label or in the outer bracket. The id is the first one's.

    `parts` are the same trees as their file has them.
    """
    if len(trees) == 1:
        return Spliced(**{name: getattr(trees[0], name) for name in Tree.__struct_fields__}, parts=list(parts))
    has_positions = any(leaf.position is not None for tree in trees for leaf in tree.root.leaves()[:1])
    copier = _Copier(has_positions)
    children = [child for tree in trees for child in copier.children_of(tree)]
    if label:
        children = [Phrase(label, children)]
    first = trees[0]
    if first.id_node:
        children.append(first.id_node)
    root = Phrase("", children)
    return Spliced(
        root,
        _comments(trees),
        first.file,
        first.line,
        tuple(line for tree in trees for line in tree.above),
        tuple(line for tree in trees for line in tree.below),
        notation=first.notation,
        parts=list(parts),
    )


def _comments(trees: Sequence[Tree]) -> list[str]:
    """Each key stands once, with the different values that it has. Texts follow each other."""
    by_key: dict[str, str] = {}
    for tree in trees:
        for comment in tree.comments:
            key = comment_key(comment)
            value = comment.partition("=")[2].strip()
            if key not in by_key:
                if key != "sent_id" or tree is trees[0]:
                    by_key[key] = comment
            elif key == "text":
                by_key[key] += f" {value}"
            elif key != "sent_id" and value not in by_key[key].partition("=")[2].strip().split("; "):
                by_key[key] += f"; {value}"
    ids = [tree.id for tree in trees if tree.id]
    if ids:
        by_key["tree_ids"] = f"# tree_ids = {' '.join(ids)}"
    return list(by_key.values())


class _Copier:
    """Indices and positions run on from tree to tree, so that no trace finds an antecedent in another."""

    def __init__(self, has_positions: bool) -> None:
        self._has_positions = has_positions
        self._next_index = count(1)
        self._indices: dict[str, int] = {}
        self._first_position = 0

    def children_of(self, tree: Tree) -> list[Phrase | Leaf]:
        self._indices = {}
        id_node = tree.id_node
        positions: list[int] = []
        path = [Phrase("", [])]
        for node in tree.root.walk():
            if node is None:
                path.pop()
            elif isinstance(node, Phrase):
                path[-1].children.append(copy := Phrase(self._reindexed(node.label), []))
                path.append(copy)
            elif node is not id_node:
                positions.append(len(positions) if node.position is None else node.position)
                path[-1].children.append(self._leaf(node, positions[-1]))
        self._first_position += max(positions, default=0) + 1
        (root,) = path[0].children
        return root.children if isinstance(root, Phrase) and root.label in OUTER_LABELS else [root]

    def _leaf(self, leaf: Leaf, position: int) -> Leaf:
        label = self._reindexed(leaf.label)
        if label != leaf.label:
            leaf = replace(leaf, label=label, xpos=leaf.xpos or leaf.label)
        if leaf.role == EMPTY:
            leaf = replace(leaf, word=self._reindexed(leaf.word))
        return replace(leaf, position=self._first_position + position) if self._has_positions else leaf

    def _reindexed(self, text: str) -> str:
        if not text[-1:].isdigit():
            return text
        return _INDICES.sub(lambda indices: re.sub("[0-9]+", self._new_index, indices[0]), text)

    def _new_index(self, old: re.Match[str]) -> str:
        if old[0] not in self._indices:
            self._indices[old[0]] = next(self._next_index)
        return str(self._indices[old[0]])
