"""The prepare steps that keep what a node says, in a comment or in MISC, and take the node out of the tree."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import comment_key
from ...treebanks.model.trees import EMPTY, WORD, Leaf, Phrase
from ...treebanks.model.values import Attributes
from ...treebanks.support.yamlfile import place_of
from ..packs.syntax.phrases import PrepareStep
from ..provenance import Note, Origin
from .recutting import changed, slots
from .steps import origin_of

MOVED = "words moved to comments or MISC by prepare.yaml"
_OWN_COMMENTS = ("sent_id", "text")
_NAME = re.compile(r"[^\s=|#]+")


class _Move(NamedTuple):
    selects: Callable[[str], bool]
    to_misc: bool
    name: str | None
    origin: Origin

    def name_for(self, label: str) -> str:
        """As UD writes them: comments in small letters, and attributes with a capital."""
        category = split_label(label).category or label
        return self.name or (category.capitalize() if self.to_misc else category.lower())


def text_of(node: Phrase | Leaf) -> str:
    leaves = [node] if isinstance(node, Leaf) else node.leaves()
    return " ".join(leaf.form for leaf in leaves if leaf.role != EMPTY)


class MetadataMover:
    def __init__(self, steps: list[PrepareStep], labels: Callable[[list[str] | None], Callable[[str], bool]]) -> None:
        self._moves = []
        for step in steps:
            if step.as_ and (not _NAME.fullmatch(step.as_) or (step.to_comment and step.as_ in _OWN_COMMENTS)):
                place_of(step.as_).fail(f"'{step.as_}' cannot name this; use one word, other than sent_id and text")
            selects = labels(step.to_misc or step.to_comment)
            self._moves.append(_Move(selects, bool(step.to_misc), step.as_, origin_of(step)))

    def __bool__(self) -> bool:
        return bool(self._moves)

    def selects(self, label: str) -> bool:
        return any(move.selects(label) for move in self._moves)

    def __call__(self, root: Phrase, comments: list[str], notes: Counter[Note], fired: list[Origin]) -> list[str]:
        """Change the tree, and give its comments. An attribute goes to the next word, or at the end to the last."""
        comments = list(comments)
        attributes: dict[int, list[tuple[str, str]]] = {}  # by the number of words before them
        words = 0
        positions = [leaf.position for leaf in root.leaves() if leaf.role == WORD and leaf.position is not None]
        path = [(root, iter(root.children))]
        root.children = []
        while path:
            phrase, unread = path[-1]
            node = next(unread, None)
            if node is None:
                path.pop()
            elif move := next((move for move in self._moves if move.selects(node.label)), None):
                fired.append(move.origin)
                leaves = [node] if isinstance(node, Leaf) else node.leaves()
                notes[MOVED, move.origin.name] += sum(leaf.role == WORD for leaf in leaves)
                if move.to_misc:
                    position = leaves[0].position if leaves else None
                    before = words if position is None else bisect_left(positions, position)
                    attributes.setdefault(before, []).append((move.name_for(node.label), text_of(node)))
                else:
                    _add_comment(comments, move.name_for(node.label), text_of(node))
            else:
                phrase.children.append(node)
                if isinstance(node, Phrase):
                    path.append((node, iter(node.children)))
                    node.children = []
                elif node.role == WORD:
                    words += 1
        _add_attributes(root, attributes)
        return comments


def _add_comment(comments: list[str], key: str, text: str) -> None:
    """A key stands once, so further values follow the first."""
    for place, comment in enumerate(comments):
        if comment_key(comment) == key:
            comments[place] = f"{comment}; {text}"
            return
    comments.append(f"# {key} = {text}".rstrip(" ="))


def _add_attributes(root: Phrase, attributes: dict[int, list[tuple[str, str]]]) -> None:
    words = [slot for slot in slots(root) if slot.leaf.role == WORD] if attributes else []
    if not words:
        return
    for number, items in attributes.items():
        phrase, place, _ = words[min(number, len(words) - 1)]
        for name, text in items:
            leaf = phrase.children[place]
            assert isinstance(leaf, Leaf)
            misc = Attributes.parse(leaf.misc)
            value = f"{misc[name]},{text}" if name in misc else text
            phrase.children[place] = changed(leaf, misc=str(misc.changed({name: value or None})))
