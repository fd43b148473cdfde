"""Where the phrases of a discontinuous tree go, for any kind of picture. Its words stay in their order."""

from bisect import bisect_left
from collections.abc import Callable

from msgspec import Struct

from ..model.spans import Bracket, all_spans, in_sentence_order, places_in_sentence, runs_of
from ..model.trees import Leaf, Tree
from .shapes import LABEL_SIZE, MARGIN, WORD_SIZE, measured

_GAP = 12  # between labels


class Node(Struct, eq=False):
    """A leaf or a phrase. It stands over a run of its own leaves, so no other branch passes through its label."""

    label: str
    first: int  # its first leaf in the sentence, counted from 0
    last: int
    children: "list[Node]" = []  # in the order of their first leaves
    runs: list[range] = []
    number: int | None = None  # among the phrases that have words, each after those inside it
    home: int = 0  # a leaf of the run that it stands over
    height: int = 0  # of its label over the leaves
    x: int = 0


class Chart:
    """`thickness` is the room that a phrase with this label takes above those inside it or in its gaps."""

    def __init__(self, tree: Tree, thickness: Callable[[str], int] = lambda _: 1) -> None:
        in_tree_order, spans = all_spans(tree.root, lambda _: True)
        self.leaves, brackets = in_sentence_order(in_tree_order, spans)
        self.leaf_nodes = [Node(leaf.label, i, i, home=i) for i, leaf in enumerate(self.leaves)]
        self.phrases: list[Node] = []  # each after those inside it
        self._build(in_tree_order, [span[1:] for span in spans], brackets)
        heights = [0] * len(self.leaves)
        for phrase in sorted(self.phrases, key=lambda phrase: phrase.last - phrase.first):
            covered = slice(phrase.first, phrase.last + 1)
            phrase.height = max(heights[covered]) + thickness(phrase.label)
            heights[covered] = [phrase.height] * (phrase.last + 1 - phrase.first)

    def _build(self, leaves: list[Leaf], extents: list[tuple[int, int]], brackets: list[Bracket]) -> None:
        """The extents count the leaves in the order of the tree."""
        # For the first leaf of each node that awaits its parent: the node, and the leaf after its last
        waiting = {i: (self.leaf_nodes[place], i + 1) for i, place in enumerate(places_in_sentence(leaves))}
        with_words = 0
        for (start, end), bracket in zip(extents, brackets):
            children = []
            unread = start
            while unread < end:
                child, unread = waiting.pop(unread)
                children.append(child)
            children.sort(key=lambda child: child.first)
            phrase = Node(bracket[0], bracket[1], bracket[-1] - 1, children, runs_of(bracket))
            if any(map(self._has_words, children)):
                phrase.number = with_words
                with_words += 1
            if not phrase.label and len(children) == 1:  # the outer bracket is not drawn
                phrase = children[0]
            else:
                self.phrases.append(phrase)
            waiting[start] = phrase, end

    def _has_words(self, node: Node) -> bool:
        return node.number is not None if node.children else self.leaves[node.first].is_word()

    def spread(self) -> int:
        """Give each node its x, from left to right. The result is the width of the whole."""
        widths = [
            max(measured(leaf.form, WORD_SIZE)[1], measured(leaf.label, LABEL_SIZE)[1]) + _GAP for leaf in self.leaves
        ]
        homes = [_settle(phrase, widths) for phrase in self.phrases]
        edges = [MARGIN]
        for node, width in zip(self.leaf_nodes, widths):
            node.x = edges[-1] + width // 2
            edges.append(edges[-1] + width)
        for phrase, run in zip(self.phrases, homes):
            xs = [child.x for child in phrase.children if child.home in run]
            half = _room_for(phrase) // 2
            phrase.x = min(max((min(xs) + max(xs)) // 2, edges[run.start] + half), edges[run.stop] - half)
        return edges[-1] + MARGIN

    def crossings(self) -> dict[Node, tuple[int, ...]]:
        """For each phrase, once they are spread, the x of each branch of another that passes through its bar."""
        branches = sorted((child.x, child.height, above.height) for above in self.phrases for child in above.children)
        found = {}
        for phrase in self.phrases:
            ends = [(child.x, child.height) for child in phrase.children]
            passed = branches[bisect_left(branches, min(ends)) : bisect_left(branches, max(ends))]
            found[phrase] = tuple(x for x, foot, top in passed if foot < phrase.height < top)
        return found


def _room_for(phrase: Node) -> int:
    return measured(phrase.label, LABEL_SIZE)[1] + _GAP


def _settle(phrase: Node, widths: list[int]) -> range:
    """Choose the longest run that a child stands over, and widen it until the label fits."""
    by_length = sorted(phrase.runs, key=len, reverse=True)
    run, phrase.home = next((run, child.home) for run in by_length for child in phrase.children if child.home in run)
    room = _room_for(phrase)
    if len(run) * _GAP < room:
        widths[phrase.home] += max(0, room - sum(widths[run.start : run.stop]))
    return run
