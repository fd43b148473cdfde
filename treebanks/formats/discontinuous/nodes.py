"""From nodes with edge labels, in any order, to a tree.

An edge label becomes a function, as in NP-SB. A node with a second parent gets an index, and that parent an empty leaf.
"""

import itertools
import sys
from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from ...model.labels import split_label
from ...model.sentences import UNSET
from ...model.trees import EMPTY, WORD, Leaf, Phrase, Role, Tree
from ...model.values import Attributes, escaped
from ...support.errors import DataError, UsageError
from ...support.limits import MAX_DEPTH, MAX_WORDS
from ...support.memo import memoized

ROOT = "ROOT"
VIRTUAL_ROOT = "VROOT"
NO_VALUE = "--"
NO_EDGE = (NO_VALUE, "")
SHARED = "*"  # with the index, the word of a leaf that stands for a shared node
NOWHERE = sys.maxsize  # the first word of what has none
_FIRST = attrgetter("first")
_BUILT = attrgetter("built")
_JUST_BEFORE = -0.25
_JUST_AFTER = 0.25


class NodeError(Exception):
    """A fault in one sentence. Whoever catches it knows the file."""


class Node(Struct, eq=False):
    """A phrase if it has a list of children, a secondary edge if it has an antecedent, and else a terminal."""

    category: str
    edge: str = NO_VALUE
    index: str | None = None
    children: "list[Node] | None" = None
    first: float = NOWHERE  # any number that orders its first word in the sentence
    word: str = ""
    lemma: str = UNSET
    feats: str = UNSET
    misc: str = UNSET
    xpos: str | None = None
    role: Role = WORD
    antecedent: "Node | None" = None
    position: int | None = None
    built: Phrase | Leaf | None = None


@memoized
def _label(parts: tuple[str, str, str | None]) -> str:
    category, edge, index = parts
    label = category if edge in NO_EDGE else f"{category}-{edge}"
    return f"{label}-{index}" if index else label


def column_of(values: Iterable[tuple[str, str]]) -> str:
    """FEATS or MISC, from names and values."""
    return str(Attributes(f"{name}={escaped(value)}" for name, value in values))


def unwritable(tree: Tree, what: str, format: str) -> DataError | UsageError:
    problem = f"{what} cannot be written as {format}; mend the tree, or choose another format"
    return DataError(tree.file, tree.line, problem) if tree.file else UsageError(problem)


def build(root: Node, secondary: list[Node], count: int | None = None) -> Phrase:
    """`secondary` lists the secondary edges, each already among its parent's children.

    `count` is the number of terminals and phrases, if some may be out of the root's reach.
    """
    phrases = _phrases_downward(root)
    for phrase in reversed(phrases):
        if children := phrase.children:
            children.sort(key=_FIRST)
            phrase.first = children[0].first
    if count is not None and sum(len(phrase.children or ()) for phrase in phrases) - len(secondary) != count:
        raise NodeError("some phrases of this sentence are each other's parents; attach one of them to the rest")
    if root.first == NOWHERE:
        raise NodeError("this sentence has no words; mend it or remove it")
    if secondary:
        _put_among_sisters(secondary, phrases)
    leaves = _leaves_of(root)
    if len(leaves) > MAX_WORDS:
        raise NodeError(
            f"this sentence passes the limit of {MAX_WORDS:,} words; are the breaks between sentences lost?"
        )
    if secondary:
        _index(secondary, [*phrases, *leaves])
    _give_positions(leaves)
    for leaf in leaves:
        label = _label((leaf.category, leaf.edge, leaf.index))
        leaf.built = Leaf(label, leaf.word, leaf.role, leaf.position, leaf.lemma, leaf.feats, leaf.misc, leaf.xpos)
    for phrase in reversed(phrases):
        label = _label((phrase.category, phrase.edge, phrase.index))
        phrase.built = Phrase(label, list(map(_BUILT, phrase.children or ())))
    return root.built  # type: ignore[return-value]


def _phrases_downward(root: Node) -> list[Node]:
    """Each comes before those inside it."""
    phrases = [root]
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for phrase in level for child in phrase.children if child.children is not None]  # type: ignore[union-attr]
        if not level:
            break
        phrases += level
    else:
        raise NodeError(f"this tree passes the limit of {MAX_DEPTH:,} levels; check its phrases")
    for phrase in phrases[1:]:
        if not phrase.children:
            raise NodeError(f"the phrase {phrase.category} has nothing in it; give it its words, or remove it")
    return phrases


def _leaves_of(root: Node) -> list[Node]:
    """In the order of the children."""
    leaves = []
    pending = [root]
    while pending:
        node = pending.pop()
        if node.children is None:
            leaves.append(node)
        else:
            pending += node.children
    leaves.reverse()
    return leaves


def _put_among_sisters(secondary: list[Node], phrases: list[Node]) -> None:
    """What has no words stands among its sisters where its antecedent's first word would.

    In the sentence, it comes just before the next sister or just after the last, so that it parts no phrase.
    """
    ranks = {edge: edge.antecedent.first for edge in secondary if edge.antecedent}
    parents = []
    for phrase in reversed(phrases):
        children = phrase.children or []
        if children[-1].first == NOWHERE:
            children.sort(key=lambda child: (ranks.get(child, child.first), child in ranks, child.edge))
            parents.append(phrase)
            if phrase.first == NOWHERE:
                ranks[phrase] = ranks[children[0]]
    lasts = _last_words(phrases) if any(parent.children[-1] in ranks for parent in parents) else {}  # type: ignore[index]
    for parent in reversed(parents):
        place = parent.first if parent in ranks else lasts.get(parent, 0) + _JUST_AFTER
        for child in reversed(parent.children or []):
            if child in ranks:
                child.first = place
            else:
                place = child.first + _JUST_BEFORE


def _last_words(phrases: list[Node]) -> dict[Node, float]:
    lasts: dict[Node, float] = {}
    for phrase in reversed(phrases):
        if phrase.first != NOWHERE:
            lasts[phrase] = max(
                lasts.get(child, child.first) for child in phrase.children or [] if child.first != NOWHERE
            )
    return lasts


def _index(secondary: list[Node], nodes: list[Node]) -> None:
    """Make each secondary edge a leaf. Antecedents without an index get one, from the top down."""
    if unnumbered := {edge.antecedent for edge in secondary if edge.antecedent and not edge.antecedent.index}:
        taken = {split_label(_label((node.category, node.edge, node.index))).index for node in nodes}
        free = (number for number in map(str, itertools.count(1)) if number not in taken)
        for node in nodes:
            if node in unnumbered:
                node.index = next(free)
    for edge in secondary:
        assert edge.antecedent
        edge.category = edge.antecedent.category
        edge.word = f"{SHARED}-{edge.antecedent.index}"
        edge.role = EMPTY
        edge.antecedent = None


def _give_positions(leaves: list[Node]) -> None:
    """A continuous tree needs none."""
    in_order = sorted(leaves, key=_FIRST)
    if in_order != leaves:
        for position, leaf in enumerate(in_order):
            leaf.position = position
