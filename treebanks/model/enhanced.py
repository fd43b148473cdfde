"""Keeping the enhanced graph in step with the basic tree.

An enhanced arc rests on the basic arcs along the path between its two ends. If none of those has changed, it stays. If
it is a copy of the one that has, it follows that arc. Otherwise it describes a tree that is no more, and goes.
"""

from collections import defaultdict

from .arcs import ArcTree
from .sentences import ExtraRow, Word
from .values import UNSET, EnhancedArc, NodeId, universal

_MARKERS = ("case", "mark", "cc")  # their lemmas stand in their head's label, as in nmod:in
_WITH_THE_SAME_MARKERS = [{"nmod", "obl"}, {"acl", "advcl"}]
_REFERENCE = "ref"


def followed(before: list[Word], after: list[Word], empty_nodes: list[ExtraRow]) -> dict[int, set[EnhancedArc]]:
    """The enhanced arcs of the words that may need others, once the words have changed so."""
    change = _Change(before, after)
    graph = {}
    for old, new in zip(before, after):
        if (old.enhanced or (old.head is None and old.deps == UNSET)) and change.may_concern(old):
            graph[old.id] = arcs = change.arcs_of(old)
            if not arcs or change.needs_basic_arc(old.id, arcs):
                arcs |= _basic_arc(new)
    if any(
        {arc.head for arc in before[word - 1].enhanced} - {arc.head for arc in arcs} for word, arcs in graph.items()
    ):
        old_graph = {word.id: set(word.enhanced) for word in before}
        for node in _reached(old_graph, empty_nodes) - _reached(old_graph | graph, empty_nodes):
            if not node.empty:
                graph[node.word] = graph.get(node.word, old_graph[node.word]) | _basic_arc(after[node.word - 1])
    return graph


class _Change:
    def __init__(self, before: list[Word], after: list[Word]) -> None:
        self._old = dict(enumerate(before, 1))
        self._new = dict(enumerate(after, 1))
        self._tree = ArcTree([0, *[word.head or 0 for word in before]], [])
        pairs = [(old, new) for old, new in zip(before, after) if old is not new]
        self._changed = {old.id for old, new in pairs if (old.head, old.deprel) != (new.head, new.deprel)}
        self._has_other_markers = any(universal(old.deprel) in (*_MARKERS, "fixed") for old, _ in pairs)
        self._pronouns_of: defaultdict[int, set[int]] = defaultdict(set)  # the changed ones, by their antecedent
        for word in self._changed:
            for head, label in self._old[word].enhanced:
                if label == _REFERENCE:
                    self._pronouns_of[head.word].add(word)

    def may_concern(self, word: Word) -> bool:
        """Most words have only a copy of their basic arc, which is as it was."""
        if self._has_other_markers or word.id in self._changed:
            return True
        return len(word.enhanced) != 1 or word.enhanced[0].head != (word.head, 0)

    def arcs_of(self, word: Word) -> set[EnhancedArc]:
        arcs = (self._followed(word.id, arc) for arc in word.enhanced)
        return {EnhancedArc(arc.head, self._with_markers(word.id, arc)) for arc in arcs if arc}

    def needs_basic_arc(self, word: int, arcs: set[EnhancedArc]) -> bool:
        """A relative pronoun has none, since its antecedent stands in for it."""
        new = self._new[word]
        if word not in self._changed or any(label == _REFERENCE for _, label in arcs):
            return False
        return not any(head == (new.head, 0) and universal(label) == universal(new.deprel) for head, label in arcs)

    def _followed(self, word: int, arc: EnhancedArc) -> EnhancedArc | None:
        if arc.head.empty:
            return None if word in self._changed else arc
        path = self._path(word, arc.head.word)
        causes = self._changed & path
        causes |= {pronoun for pronoun in self._pronouns_of[word] if self._old[pronoun].head in path}
        copied = [cause for cause in causes if self._is_copy(arc, cause)]
        if len(copied) == 1:
            causes.remove(copied[0])
        if not all(self._is_slight(cause, arc) for cause in causes):
            return None
        return self._moved_with(arc, copied[0]) if len(copied) == 1 else arc

    def _path(self, word: int, other: int) -> set[int]:
        """The words whose basic arcs lead from the one to the other."""
        return ({word, *self._tree.ancestors(word)} ^ {other, *self._tree.ancestors(other)}) - {0}

    def _has_same_head(self, word: int) -> bool:
        return self._old[word].head == self._new[word].head

    def _is_copy(self, arc: EnhancedArc, word: int) -> bool:
        return universal(arc.label) == universal(self._old[word].deprel)

    def _is_slight(self, word: int, arc: EnhancedArc) -> bool:
        """Whether the word's change leaves an arc that is no copy of its own as true as it was."""
        same_kind = universal(self._old[word].deprel) == universal(self._new[word].deprel)
        is_pronoun = arc.label == _REFERENCE and arc in self._old[word].enhanced
        return self._has_same_head(word) and (same_kind or is_pronoun)

    def _moved_with(self, arc: EnhancedArc, word: int) -> EnhancedArc | None:
        old, new = self._old[word], self._new[word]
        is_direct = arc.head.word == old.head
        kinds = {universal(old.deprel), universal(new.deprel)}
        if new.head is None or new.deprel == UNSET:
            return None
        if not is_direct:  # it is shared with a conjunct, or is a controlled subject
            if not self._has_same_head(word):
                return None
            if len(kinds) == 1 and ":" not in old.deprel:  # a new subtype, such as pass, need not hold there too
                return arc
            if len(kinds) > 1 and arc.label.endswith(":xsubj"):
                return None
        keeps_marker = len(kinds) == 1 or kinds in _WITH_THE_SAME_MARKERS
        if arc.label != old.deprel and not arc.label.startswith(f"{old.deprel}:"):  # it has another subtype
            label = arc.label if len(kinds) == 1 else new.deprel
        else:
            label = new.deprel + arc.label.removeprefix(old.deprel) if keeps_marker else new.deprel
        return EnhancedArc(NodeId(new.head) if is_direct else arc.head, label)

    def _with_markers(self, word: int, arc: EnhancedArc) -> str:
        """The label without the lemma of a marker that has gone, or with its new lemma."""
        kind, *subtypes = arc.label.split(":")
        if not (subtypes and self._has_other_markers):
            return arc.label
        for marker in self._markers_of(word):
            old, new = self._old[marker], self._new[marker]
            lemma = (old.form if old.lemma == UNSET else old.lemma).lower()
            if not (self._has_same_head(marker) and universal(new.deprel) in (*_MARKERS, "fixed")):
                subtypes = [subtype for subtype in subtypes if lemma not in subtype.split("_")]
            elif new.lemma not in (old.lemma, UNSET):
                subtypes = [new.lemma.lower() if subtype == lemma else subtype for subtype in subtypes]
        return ":".join([kind, *subtypes])

    def _markers_of(self, word: int) -> list[int]:
        """A conjunct shares those of the first conjunct."""
        old, dependents = self._old[word], self._tree.dependents
        candidates = dependents[word] + (dependents[old.head] if old.head and universal(old.deprel) == "conj" else [])
        markers = [other for other in candidates if universal(self._old[other].deprel) in _MARKERS]
        return markers + [part for own in markers for part in dependents[own] if self._old[part].deprel == "fixed"]


def _basic_arc(word: Word) -> set[EnhancedArc]:
    return set() if word.head is None or word.deprel == UNSET else {EnhancedArc(NodeId(word.head), word.deprel)}


def _reached(graph: dict[int, set[EnhancedArc]], empty_nodes: list[ExtraRow]) -> set[NodeId]:
    """The nodes to which a path leads from the root."""
    dependents: defaultdict[NodeId, list[NodeId]] = defaultdict(list)
    for word, arcs in graph.items():
        for head, _ in arcs:
            dependents[head].append(NodeId(word))
    for row in empty_nodes:
        for head, _ in row.enhanced:
            dependents[head].append(row.node)
    reached = [NodeId(0)]
    for node in reached:
        reached += dependents.pop(node, [])
    return set(reached)
