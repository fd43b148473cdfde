"""The enhanced graph as patterns see it and rules change it: arcs by place, and empty nodes."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from ..model.arcs import dependents_of
from ..model.sentences import ExtraRow, Word
from ..model.upkeep.enhanced import empty_node_row, follow, is_in_no_label, with_new_markers, word_of_row
from ..model.values import UNSET, EnhancedArc, NodeId, enhanced_column

Arc = tuple[int, str]  # the place of its head, and its label
Ids = list[NodeId | None]  # by place; None for what is not written
_FEW_ARCS = 8  # a word with more has them filed by their heads


class EmptyNode(NamedTuple):
    word: Word  # its columns
    after: int  # the place of the word that it follows
    rank: float  # orders those after one word


class EnhancedGraph:
    """It starts as a copy of a basic tree. The places of empty nodes come after all those of the tree.

    Most words keep their one basic arc, so `differing` lists the others, and only they cost time.
    """

    __slots__ = ("_by_head", "_dependents", "_heads", "_relations", "_supports", "arcs", "differing", "nodes")

    def __init__(self, heads: list[int], relations: list[str], size: int) -> None:
        """`size` is the first place that no empty node has had."""
        self._heads = list(heads)
        self._relations = list(relations)
        self._dependents: list[list[int]] | None = None
        self._by_head: dict[int, dict[int, list[Arc]]] = {}
        self._supports: set[int] | None = None
        self.arcs: list[Sequence[Arc]] = list(zip(zip(heads, relations)))
        self.arcs[0] = ()
        self.arcs += [()] * (size - len(heads))
        self.nodes: dict[int, EmptyNode] = {}
        self.differing: set[int] = set()

    def copy(self) -> "EnhancedGraph":
        twin = copy(self)
        twin.arcs = list(map(tuple, self.arcs))
        twin.nodes = dict(self.nodes)
        twin.differing = set(self.differing)
        twin._dependents = None
        twin._by_head = {}
        return twin

    def possible_dependents(self, head: int) -> list[int]:
        """In order, all that hang on it, and some that once did."""
        if self._dependents is None:
            self._dependents = dependents_of(self._heads) + [[] for _ in self.arcs[len(self._heads) :]]
            for place in self.differing:
                _note_heads(place, self.arcs[place], self._dependents)
        return self._dependents[head]

    def arcs_from(self, head: int, place: int) -> Sequence[Arc]:
        """Those between these two nodes."""
        arcs = self.arcs[place]
        if len(arcs) == 1:
            return arcs if arcs[0][0] == head else ()
        if len(arcs) <= _FEW_ARCS:
            return [arc for arc in arcs if arc[0] == head]
        if place not in self._by_head:
            filed = self._by_head[place] = {}
            for arc in arcs:
                filed.setdefault(arc[0], []).append(arc)
        return self._by_head[place].get(head, ())

    def position(self, place: int) -> tuple[int, float]:
        """For comparing the order of words and empty nodes."""
        node = self.nodes.get(place)
        return (node.after, node.rank) if node else (place, 0)

    # Changes

    def set_arcs(self, place: int, arcs: tuple[Arc, ...]) -> None:
        self.arcs[place] = arcs
        self._by_head.pop(place, None)
        self._note_arcs(place, arcs)

    def add_arc(self, place: int, arc: Arc) -> None:
        """One that is not there yet. Many arcs are kept in a list, which grows without being copied."""
        arcs = self.arcs[place]
        if isinstance(arcs, list):
            arcs.append(arc)
        elif len(arcs) < _FEW_ARCS:
            self.arcs[place] = (*arcs, arc)
        else:
            self.arcs[place] = [*arcs, arc]
        if place in self._by_head:
            self._by_head[place].setdefault(arc[0], []).append(arc)
        self._note_arcs(place, (arc,))

    def _note_arcs(self, place: int, arcs: Iterable[Arc]) -> None:
        self.differing.add(place)
        self._supports = None
        if self._dependents is not None:
            _note_heads(place, arcs, self._dependents)

    def add_node(self, word: Word, beside: int, is_before: bool) -> int:
        """Next to a word or another empty node. It gives the new place."""
        after, rank = self.position(beside)
        if is_before and not rank:
            after -= 1
            rank = max((node.rank for node in self.nodes.values() if node.after == after), default=0)
            is_before = False
        ranks = [0, *(node.rank for node in self.nodes.values() if node.after == after)]
        if is_before:
            neighbour = max(other for other in ranks if other < rank)
        else:
            neighbour = min((other for other in ranks if other > rank), default=rank + 2)
        place = len(self.arcs)
        self.nodes[place] = EmptyNode(word, after, (rank + neighbour) / 2)
        self.arcs.append(())
        self._dependents = None
        return place

    def remove_node(self, place: int) -> None:
        """With all its arcs."""
        for dependent in self.possible_dependents(place):
            self.set_arcs(dependent, tuple(arc for arc in self.arcs[dependent] if arc[0] != place))
        self.set_arcs(place, ())
        self.nodes.pop(place, None)

    # From and to the columns of a sentence

    def read(self, words: Sequence[Word], rows: Iterable[ExtraRow]) -> None:
        """Take in a sentence's DEPS and empty nodes. `words` are by place."""
        for row in rows:
            self.nodes[len(self.arcs)] = EmptyNode(word_of_row(row), row.node.word, row.node.empty)
            self.arcs.append(())
        places = {NodeId(place): place for place in range(len(words))}
        places |= {NodeId(node.after, int(node.rank)): place for place, node in self.nodes.items()}
        for place, word in [*enumerate(words), *((place, node.word) for place, node in self.nodes.items())]:
            if place and word.deps != f"{word.head}:{word.deprel}":
                self._set_given(place, word.enhanced, places)

    def _set_given(self, place: int, arcs: Iterable[EnhancedArc], places: dict[NodeId, int]) -> None:
        self.set_arcs(place, tuple((places[head], label) for head, label in arcs if head in places))

    def ids(self, words: Iterable[int], silent: Iterable[int] = ()) -> Ids:
        """Given the places of the words, and of any empty elements that are written as empty nodes."""
        ids: Ids = [None] * len(self.arcs)
        numbered = set(words)
        ids[0] = last = NodeId(0)
        for place in sorted([*numbered, *silent, *self.nodes], key=self.position):
            ids[place] = last = NodeId(last.word + 1) if place in numbered else NodeId(last.word, last.empty + 1)
        return ids

    def deps(self, place: int, ids: Ids) -> str:
        return enhanced_column(EnhancedArc(node, label) for head, label in self.arcs[place] if (node := ids[head]))

    def all_deps(self) -> list[str]:
        """Where each place is a word, and there is no empty node. This is the usual case, and the quick one."""
        deps = [f"{head}:{relation}" for head, relation in zip(self._heads, self._relations)]
        for place in self.differing:
            if place < len(deps):
                deps[place] = "|".join([f"{head}:{label}" for head, label in sorted(self.arcs[place])]) or UNSET
        return deps[1:]

    def row(self, place: int, word: Word, ids: Ids) -> ExtraRow:
        node = ids[place]
        assert node
        return empty_node_row(node, replace(word, deps=self.deps(place, ids)))

    def follow_plainly(self, before: Sequence[Word], changed: dict[int, Word]) -> bool:
        """As `follow`, without a look at the other words, if only these words' own arcs are concerned. Else False."""
        if self._supports is None:
            self._supports = self._find_supports(before)
        supports = self._supports
        for place, new in changed.items():
            old = before[place]
            if self.arcs[place] != ((old.head, old.deprel),) or place in supports or not is_in_no_label(old, new):
                return False
            if new.head is None or new.deprel == UNSET or (supports and new.head != old.head):
                return False
        for place, new in changed.items():
            self.set_arcs(place, ((new.head or 0, new.deprel),))
        self._supports = supports
        return True

    def _find_supports(self, words: Sequence[Word]) -> set[int]:
        """At least the words whose basic arcs lie on the path of an enhanced arc that does not run beside one."""
        ends = set()
        for place in self.differing:
            heads = {head for head, _ in self.arcs[place]}
            if place >= len(words) or heads != {words[place].head}:
                ends |= {place, *heads}
        supports = set()
        for place in ends:
            while place and place not in supports:
                supports.add(place)
                place = (words[place].head or 0) if place < len(words) else 0
        return supports

    def follow(self, before: Sequence[Word], after: Sequence[Word]) -> None:
        """The basic tree or its words have changed. Both lists are by place."""
        self._supports = None
        places = range(1, len(before))
        ids = self.ids(places)
        old = [replace(before[place], deps=self.deps(place, ids)) for place in places]
        new = [replace(after[place], deps=word.deps) for place, word in zip(places, old)]
        edited = [place for place in places if old[place - 1] != new[place - 1]]
        rows = {place: self.row(place, node.word, ids) for place, node in self.nodes.items()}
        follow(old, new, edited, list(rows.values()))
        by_id = {node: place for place, node in enumerate(ids) if node}
        for place in places:
            if old[place - 1].deps != new[place - 1].deps:
                self._set_given(place, new[place - 1].enhanced, by_id)
        changes = [(old[place - 1], new[place - 1]) for place in edited]
        for place, row in rows.items():
            self._set_given(place, with_new_markers(row, changes).enhanced, by_id)


def _note_heads(place: int, arcs: Iterable[Arc], dependents: list[list[int]]) -> None:
    for head, _ in arcs:
        known = dependents[head]
        at = bisect_left(known, place)
        if at == len(known) or known[at] != place:
            known.insert(at, place)
