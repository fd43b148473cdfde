"""A phrase tree as patterns see it when there is no pack to convert it: phrases are nodes too."""

from collections.abc import Sequence
from functools import lru_cache

from ..model.sentences import Word
from ..model.trees import METADATA, WORD, Leaf, Phrase, Tree, coindex
from .graph import NO_WORD, Graph
from .profiles import NO_PROFILE, Profile, Profiler

Extent = tuple[int, int]  # a node's words: the first, counted from 0, and the one after the last


class PhraseGraph(Graph):
    """The nodes are the tree's own, in reading order, and a node's head is its mother. Order goes by their words."""

    __slots__ = ("_by_edge", "extents")
    extents: list[Extent]
    _by_edge: dict[tuple[int, int], list[int]]  # the nodes that start (0) or end (1) at each fencepost

    def precedes(self, first: int, second: int) -> bool:
        return first < second and self.extents[first][1] <= self.extents[second][0]

    def earlier(self, word: int) -> Sequence[int]:
        self.effort += word
        return [other for other in range(1, word) if self.precedes(other, word)]

    def later(self, word: int) -> Sequence[int]:
        self.effort += len(self.heads) - word
        return [other for other in range(word + 1, len(self.heads)) if self.precedes(word, other)]

    def just_earlier(self, word: int) -> Sequence[int]:
        return [other for other in self._with_edge(1, self.extents[word][0]) if other < word]

    def just_later(self, word: int) -> Sequence[int]:
        return [other for other in self._with_edge(0, self.extents[word][1]) if other > word]

    def _with_edge(self, side: int, at: int) -> list[int]:
        if not self._by_edge:
            for node in range(1, len(self.extents)):
                for edge in enumerate(self.extents[node]):
                    self._by_edge.setdefault(edge, []).append(node)
        return self._by_edge.get((side, at), [])


class PhraseGraphs:
    """Makes the graphs of many trees, whose labels and words repeat."""

    def __init__(self, profiler: Profiler) -> None:
        self._profiler = profiler
        self._node = lru_cache(maxsize=1 << 16)(self._describe)

    def __call__(self, tree: Tree) -> PhraseGraph:
        tree.require_continuous("a search without --rules")
        given, profiles, heads, extents = [NO_WORD], [NO_PROFILE], [0], [(0, 0)]
        indices: dict[int, set[str]] = {}
        above: list[tuple[int, str]] = []
        mother, parent, count = 0, "", 0
        for node in tree.root.walk():
            if node is None:
                extents[mother] = extents[mother][0], count
                mother, parent = above.pop()
                continue
            word, profile, index = self._node(node if type(node) is Leaf else node.label, parent)
            if not profile:
                continue
            if index:
                indices[len(heads)] = {index}
            given.append(word)
            profiles.append(profile)
            heads.append(mother)
            if isinstance(node, Leaf):
                start = count
                count += node.role == WORD
                extents.append((start, count))
            else:
                extents.append((count, count))
                above.append((mother, parent))
                mother, parent = len(heads) - 1, node.label
        if of_comments := self._profiler.of_comments(tree.comments):
            profiles[1:] = [profile | of_comments for profile in profiles[1:]]
        graph = PhraseGraph(self._profiler, given, profiles, heads, [NO_WORD.deprel] * len(heads), tree.comments)
        graph.sisters = [graph.dependents[head] for head in heads]
        graph.indices, graph.extents, graph._by_edge = indices, extents, {}
        return graph

    def _describe(self, node: Leaf | str, parent: str) -> tuple[Word, Profile, str | None]:
        """The columns, profile and index of a leaf or a phrase's label. Metadata has no profile."""
        profiler = self._profiler
        label = node if isinstance(node, str) else node.label
        place = profiler.of("top", label) | profiler.of("parent", parent)
        if isinstance(node, str):
            return NO_WORD, place | profiler.of_phrase(label), coindex(Phrase(label, []))
        if node.role == METADATA:
            return NO_WORD, NO_PROFILE, None
        word = node.as_word()
        of_leaf = profiler.of_word(word, label) if node.role == WORD else profiler.of_empty(word.form, label)
        return word, place | of_leaf, coindex(node)
