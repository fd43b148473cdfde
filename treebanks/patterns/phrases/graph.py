"""A phrase tree as patterns see it when there is no pack to convert it: phrases are nodes too."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from ...model.sentences import Word
from ...model.trees import METADATA, WORD, Leaf, Phrase, Tree, coindex
from ...support.memo import memoized
from ..graph import NO_WORD, Graph
from ..profiles import NO_PROFILE, Profile, Profiler
from .extents import Extent, extent_over


class _Node(Struct, gc=False):
    word: Word
    profile: Profile
    label: str
    leaf: Leaf | None = None  # of a tag, and of the word under it
    coindex: str | None = None
    is_lowest: bool = False  # of the nodes of a leaf
    is_word: bool = False  # it is the lowest, and no empty element


_ABOVE_THE_ROOT = _Node(NO_WORD, NO_PROFILE, "")


class _Edges(NamedTuple):
    """For each node, how many leaves stand before its first, and how many up to its last."""

    starts: list[int]
    ends: list[int]


class PhraseGraph(Graph):
    """The nodes are the tree's own, each before those under it, and a node's head is its mother.

    Order goes by their words. Sisters stand in the order of their first words.
    """

    nodes: list[_Node]
    is_continuous: bool
    has_word_nodes: bool  # then, as in Tregex, empty elements have a place in the order as words do

    @cached_property
    def leaves(self) -> list[Leaf | None]:
        return [node.leaf for node in self.nodes]

    def forms(self) -> list[str]:
        """Those of the tree's words."""
        nodes = self.nodes if self.is_continuous else [self.nodes[node] for node in self._in_sentence_order()]
        return [node.word.form for node in nodes if node.is_word]

    def extent(self, node: int) -> Extent:
        starts, ends = self._word_edges
        if not self.is_continuous:
            leaves = (other for other in [node, *self.descendants(node)] if self.leaves[other])
            if extent := extent_over(starts[leaf] for leaf in leaves if starts[leaf] < ends[leaf]):
                return extent
        return starts[node], ends[node]

    @cached_property
    def _word_edges(self) -> _Edges:
        return self._edges_by(counts_empties=False)

    @cached_property
    def edges(self) -> _Edges:
        if self.has_word_nodes and any(node.is_lowest != node.is_word for node in self.nodes):
            return self._edges_by(counts_empties=True)
        return self._word_edges

    def _edges_by(self, counts_empties: bool) -> _Edges:
        heads, nodes = self.heads, self.nodes
        starts = [0] * len(heads)
        ends = [0] * len(heads)
        count = 0
        for node in range(1, len(heads)) if self.is_continuous else self._in_sentence_order():
            starts[node] = count
            if nodes[node].is_lowest if counts_empties else nodes[node].is_word:
                count += 1
            ends[node] = count
        for node in range(len(heads) - 1, 0, -1):
            head = heads[node]
            starts[head] = starts[node]
            if ends[head] < ends[node]:
                ends[head] = ends[node]
        return _Edges(starts, ends)

    def _in_sentence_order(self) -> list[int]:
        """The nodes of the leaves."""
        return [node for _, node in sorted((leaf.position or 0, n) for n, leaf in enumerate(self.leaves) if leaf)]

    def precedes(self, first: int, second: int) -> bool:
        """All of the one before all of the other."""
        starts, ends = self.edges
        return ends[first] <= starts[second] and (first < second or starts[first] < ends[first])

    def earlier(self, word: int) -> Sequence[int]:
        self.effort += len(self.heads)
        starts, ends = self.edges
        start = starts[word]
        return [n for n in range(1, len(ends)) if ends[n] <= start and (n < word or starts[n] < ends[n])]

    def later(self, word: int) -> Sequence[int]:
        self.effort += len(self.heads)
        starts, ends = self.edges
        end = ends[word]
        return [n for n in range(1 if starts[word] < end else word + 1, len(starts)) if end <= starts[n]]

    def just_earlier(self, word: int) -> Sequence[int]:
        return [other for other in self._by_end[self.edges.starts[word]] if self.precedes(other, word)]

    def just_later(self, word: int) -> Sequence[int]:
        return [other for other in self._by_start[self.edges.ends[word]] if self.precedes(word, other)]

    @cached_property
    def _by_start(self) -> dict[int, list[int]]:
        return _nodes_by(self.edges.starts)

    @cached_property
    def _by_end(self) -> dict[int, list[int]]:
        return _nodes_by(self.edges.ends)

    def sisters_of(self, word: int) -> list[int]:
        return self.dependents[self.heads[word]]


def _nodes_by(edges: list[int]) -> dict[int, list[int]]:
    nodes = defaultdict(list)
    for node in range(1, len(edges)):
        nodes[edges[node]].append(node)
    return nodes


class PhraseGraphs:
    """Makes the graphs of many trees, whose labels and words repeat. With `word_nodes`, a word is its tag's child."""

    def __init__(self, profiler: Profiler, word_nodes: bool = False) -> None:
        self._profiler = profiler
        self._word_nodes = word_nodes
        self._phrase = memoized(self._describe_phrase)
        self._leaf = memoized(self._describe_leaf)

    def __call__(self, tree: Tree) -> PhraseGraph:
        is_continuous = tree.is_continuous
        nodes, heads = self._flattened(tree.root if is_continuous else _ordered_by_first_words(tree.root))
        profiles = [node.profile for node in nodes]
        profiler = self._profiler
        if profiler.first_test_of(["parent"]):
            profiles[1:] = [profiles[n] | profiler.of("parent", nodes[heads[n]].label) for n in range(1, len(heads))]
        if of_comments := profiler.of_comments(tree.comments):
            profiles[1:] = [profile | of_comments for profile in profiles[1:]]
        given = [node.word for node in nodes]
        graph = PhraseGraph(profiler, given, profiles, heads, [NO_WORD.deprel] * len(heads), tree.comments)
        graph.nodes = nodes
        graph.is_continuous = is_continuous
        graph.has_word_nodes = self._word_nodes
        if not self._word_nodes:
            graph.indices = {place: {node.coindex} for place, node in enumerate(nodes) if node.coindex}
        return graph

    def _flattened(self, root: Phrase) -> tuple[list[_Node], list[int]]:
        """The nodes, and their mothers."""
        of_phrase, of_leaf, word_nodes = self._phrase, self._leaf, self._word_nodes
        nodes = [_ABOVE_THE_ROOT, of_phrase(root.label)]
        heads = [0, 0]
        mother = 1
        unread = [iter(root.children)]
        while unread:
            for child in unread[-1]:
                if isinstance(child, Phrase):
                    heads.append(mother)
                    mother = len(nodes)
                    nodes.append(of_phrase(child.label))
                    unread.append(iter(child.children))
                    break
                if of_child := of_leaf(child):
                    heads += (mother, len(nodes)) if word_nodes else (mother,)
                    nodes += of_child
            else:
                unread.pop()
                mother = heads[mother]
        return nodes, heads

    def _describe_phrase(self, label: str) -> _Node:
        profiler = self._profiler
        profile = profiler.of_node(label) | profiler.of("top", label) | profiler.of("phrase", label)
        return _Node(NO_WORD, profile, label, None, coindex(Phrase(label, [])))

    def _describe_leaf(self, leaf: Leaf) -> tuple[_Node, ...]:
        """Metadata has no node."""
        if leaf.role == METADATA:
            return ()
        profiler = self._profiler
        word = leaf.as_word()
        is_word = leaf.role == WORD
        if self._word_nodes:
            of_tag = profiler.of_node(leaf.label) | profiler.of_word(word, leaf.label)
            below = _Node(word, profiler.of_node(leaf.word), leaf.word, leaf, is_lowest=True, is_word=is_word)
            return _Node(word, of_tag, leaf.label, leaf), below
        profile = profiler.of_word(word, leaf.label) if is_word else profiler.of_empty(word.form, leaf.label)
        profile |= profiler.of("top", leaf.label)
        return (_Node(word, profile, leaf.label, leaf, coindex(leaf), is_lowest=True, is_word=is_word),)


def _ordered_by_first_words(root: Phrase) -> Phrase:
    """A copy of a discontinuous tree, without metadata and phrases that have no leaves."""
    open_phrases: list[tuple[str, list[tuple[int, Phrase | Leaf]]]] = [("", [])]  # each child with its first position
    for node in root.walk():
        if isinstance(node, Phrase):
            open_phrases.append((node.label, []))
        elif node is None:
            label, children = open_phrases.pop()
            children.sort(key=lambda child: child[0])
            if children:
                root = Phrase(label, [child for _, child in children])
                open_phrases[-1][1].append((children[0][0], root))
        elif node.role != METADATA:
            open_phrases[-1][1].append((node.position or 0, node))
    return root
