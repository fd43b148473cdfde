"""Keeping the enhanced graph in step with the basic tree.

An enhanced arc rests on the basic arcs along the path between its two ends. If none of those has changed, it stays. If
it is a copy of the one that has, it follows that arc. Otherwise it describes a tree that is no more, and goes.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter

from msgspec.structs import replace

from ...support.memo import memoized
from ..arcs import ArcTree, top_down
from ..sentences import ExtraRow, Word
from ..values import UNSET, EnhancedArc, NodeId, enhanced_column, parse_enhanced, universal

_MARKERS = ("case", "mark", "cc")  # their lemmas stand in their head's label, as in nmod:in
_WITH_THE_SAME_MARKERS = [{"nmod", "obl"}, {"acl", "advcl"}]
_OBJECTS = {"obj", "iobj"}  # either may control a subject
_REFERENCE = "ref"
FIXED = "fixed"  # joins the words of one marker, as in because_of
_ABOVE_THE_ROOT = Word(0, "")
_DEPS = attrgetter("deps")


def follow(before: list[Word], after: list[Word], edited: Iterable[int], empty_nodes: list[ExtraRow]) -> None:
    """Give the words in `after` their new DEPS, now that the `edited` ones have changed."""
    if set(map(_DEPS, after)) == {UNSET}:
        return
    change = _Change(before, after, edited)
    cut_loose = []
    for old in change.concerned():
        if (deps := change.deps_of(old)) != old.deps:
            after[old.id - 1] = replace(after[old.id - 1], deps=deps)
            if "." in old.deps or not _heads_in(old.deps) <= _heads_in(deps):
                cut_loose.append(old.id)
    if not all(_is_plainly_reached(word, after) for word in cut_loose):
        for node in _reached(before, empty_nodes) - _reached(after, empty_nodes):
            if not node.empty:
                new = after[node.word - 1]
                after[node.word - 1] = replace(new, deps=enhanced_column({*new.enhanced, *_basic_arc(new)}))


def is_in_no_label(old: Word, new: Word) -> bool:
    """Whether a word's change concerns no label that names a marker or a case."""
    return universal(old.deprel) not in (*_MARKERS, FIXED) and _case_of(old) == _case_of(new)


@memoized
def _heads_in(deps: str) -> frozenset[int]:
    """The heads that are words."""
    return frozenset(head.word for head, _ in parse_enhanced(deps) or () if not head.empty)


def _is_plainly_reached(place: int, words: list[Word]) -> bool:
    """Whether enhanced arcs run beside the basic ones, all the way from the root."""
    for _ in words:
        word = words[place - 1]
        if word.head not in _heads_in(word.deps):
            return False
        if not word.head:
            return True
        place = word.head
    return False


class _Change:
    def __init__(self, before: list[Word], after: list[Word], edited: Iterable[int]) -> None:
        self._old = [_ABOVE_THE_ROOT, *before]
        self._new = [_ABOVE_THE_ROOT, *after]
        self._tree = ArcTree([word.head or 0 for word in self._old], [])
        self._changed: set[int] = set()
        self._with_other_markers: set[int] = set()
        self._pronouns_of: dict[int, set[int]] = {}  # the changed ones, by their antecedent
        for word in edited:
            self._note(self._old[word], self._new[word])

    def _note(self, old: Word, new: Word) -> None:
        has_moved = old.head != new.head or old.deprel != new.deprel
        if has_moved:
            self._changed.add(old.id)
            for head, label in old.enhanced:
                if label == _REFERENCE:
                    self._pronouns_of.setdefault(head.word, set()).add(old.id)
        if old.feats != new.feats and _case_of(old) != _case_of(new):
            self._with_other_markers.add(old.id)
        if universal(old.deprel) in (*_MARKERS, FIXED) and (has_moved or _name_of(old) != _name_of(new)):
            marker = self._old[old.head or 0] if old.deprel == FIXED else old
            beside = self._tree.dependents[marker.head or 0]
            conjuncts = [word for word in beside if self._old[word].deprel.startswith("conj")]
            self._with_other_markers.update([marker.head or 0, *conjuncts])

    def concerned(self) -> list[Word]:
        """The words that have changed, that have other markers, or that have an arc into a subtree which has."""
        words = self._changed | self._with_other_markers | self._pronouns_of.keys()
        moved = set(self._changed)
        above = list(moved.intersection(self._tree.heads))
        for word in above:
            above += set(self._tree.dependents[word]) - moved
            moved.update(self._tree.dependents[word])
        heads = list(map(_heads_in, map(_DEPS, self._old)))
        if len(moved) > len(self._changed) or not moved.isdisjoint(chain.from_iterable(heads)):
            has_other_heads = (word for word in self._old[1:] if heads[word.id] != {word.head})
            words.update(word.id for word in has_other_heads if word.id in moved or heads[word.id] & moved)
        concerned = (self._old[word] for word in words if 0 < word < len(heads))
        return [word for word in concerned if word.enhanced or (word.deps == UNSET and not _basic_arc(word))]

    def deps_of(self, old: Word) -> str:
        word, new = old.id, self._new[old.id]
        is_plain = word not in self._pronouns_of and word not in self._with_other_markers
        if is_plain and old.deps == f"{old.head}:{old.deprel}":
            return UNSET if new.head is None or new.deprel == UNSET else f"{new.head}:{new.deprel}"
        arcs = {followed for arc in old.enhanced if (followed := self._followed(word, arc))}
        if word in self._with_other_markers:
            arcs = {self._with_markers(word, arc) if ":" in arc.label else arc for arc in arcs}
        arcs = {arc for arc in arcs if arc.head != (word, 0)}
        if not arcs or self._needs_basic_arc(word, arcs):
            arcs |= _basic_arc(new)
        return old.deps if arcs == set(old.enhanced) else enhanced_column(arcs)

    def _needs_basic_arc(self, word: int, arcs: set[EnhancedArc]) -> bool:
        """A relative pronoun has none, since its antecedent stands in for it; nor has a word under an empty node."""
        new = self._new[word]
        if word not in self._changed or any(label == _REFERENCE or head.empty for head, label in arcs):
            return False
        return not any(head == (new.head, 0) and universal(label) == universal(new.deprel) for head, label in arcs)

    def _followed(self, word: int, arc: EnhancedArc) -> EnhancedArc | None:
        path = {word} if arc.head.empty else self._path(word, arc.head.word)
        causes = self._changed & path
        if word in self._pronouns_of:
            causes |= {pronoun for pronoun in self._pronouns_of[word] if self._old[pronoun].head in path}
        if not causes:
            return arc
        copied = [cause for cause in causes if self._is_copy(arc, cause)]
        if len(copied) == 1:
            causes.remove(copied[0])
        if not all(self._is_slight(cause, arc) for cause in causes):
            return None
        return self._moved_with(arc, copied[0]) if len(copied) == 1 else arc

    def _path(self, word: int, other: int) -> set[int]:
        """The words whose basic arcs lead from the one to the other."""
        if other == self._old[word].head:
            return {word}
        return ({word, *self._tree.ancestors(word)} ^ {other, *self._tree.ancestors(other)}) - {0}

    def _has_same_head(self, word: int) -> bool:
        return self._old[word].head == self._new[word].head

    def _is_copy(self, arc: EnhancedArc, word: int) -> bool:
        return universal(arc.label) == universal(self._old[word].deprel)

    def _is_slight(self, word: int, arc: EnhancedArc) -> bool:
        """Whether the word's change leaves an arc that is no copy of its own as true as it was."""
        kinds = {universal(self._old[word].deprel), universal(self._new[word].deprel)}
        same_kind = len(kinds) == 1 or (kinds == _OBJECTS and arc.label.endswith(":xsubj"))
        is_pronoun = arc.label == _REFERENCE and arc in self._old[word].enhanced
        return self._has_same_head(word) and (same_kind or is_pronoun)

    def _moved_with(self, arc: EnhancedArc, word: int) -> EnhancedArc | None:
        old, new = self._old[word], self._new[word]
        is_direct = arc.head == (old.head, 0)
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

    def _with_markers(self, word: int, arc: EnhancedArc) -> EnhancedArc:
        """The arc without the lemma of a marker that has gone, or with its new lemma, or with the word's new case."""
        kind, *subtypes = arc.label.split(":")
        for marker in self._markers_of(word):
            old, new = self._old[marker], self._new[marker]
            if not (self._has_same_head(marker) and universal(new.deprel) in (*_MARKERS, FIXED)):
                subtypes = [subtype for subtype in subtypes if _name_of(old) not in subtype.split("_")]
            else:
                subtypes = [_with_part(subtype, _name_of(old), _name_of(new)) for subtype in subtypes]
        old_case, new_case = _case_of(self._old[word]), _case_of(self._new[word])
        if subtypes[-1:] == [old_case]:
            subtypes[-1:] = [new_case] if new_case else []
        return EnhancedArc(arc.head, ":".join([kind, *subtypes]))

    def _markers_of(self, word: int) -> list[int]:
        """A conjunct shares those of the first conjunct."""
        old, dependents = self._old[word], self._tree.dependents
        candidates = dependents[word] + (dependents[old.head] if old.head and universal(old.deprel) == "conj" else [])
        markers = [other for other in candidates if universal(self._old[other].deprel) in _MARKERS]
        return markers + [part for marker in markers for part in dependents[marker] if self._old[part].deprel == FIXED]


def word_of_row(row: ExtraRow) -> Word:
    """An empty node's columns."""
    return Word(
        0, row["form"], row["lemma"], row["upos"], row["xpos"], row["feats"], deps=row["deps"], misc=row["misc"]
    )


def empty_node_row(node: NodeId, word: Word) -> ExtraRow:
    """With this word's columns, but without a basic arc."""
    columns = [word.form, word.lemma, word.upos, word.xpos, word.feats, UNSET, UNSET, word.deps, word.misc]
    return ExtraRow(node.word, [str(node), *columns])


def connect(words: list[Word], empty_nodes: list[ExtraRow]) -> list[NodeId]:
    """Give its basic arc back to each word that the root does not reach. It returns the empty nodes still cut off."""
    heads = [word.head for word in words]
    if not empty_nodes:
        has_basic_arc = list(map(frozenset.__contains__, map(_heads_in, map(_DEPS, words)), heads))
        if all(has_basic_arc) or _hang_on_plain_words(words, has_basic_arc):
            return []
    dependents = _dependents_in(words, empty_nodes)
    reached = _reached_from(NodeId(0), dependents)
    if len(reached) <= len(words) + len(empty_nodes):
        for place in top_down([0, *(head or 0 for head in heads)]):
            word = words[place - 1]
            if NodeId(place) not in reached and _basic_arc(word):
                words[place - 1] = replace(word, deps=enhanced_column({*word.enhanced, *_basic_arc(word)}))
                reached |= _reached_from(NodeId(place), dependents)
    if None in heads:  # the tree is unfinished, and so is the graph
        return []
    return [row.node for row in empty_nodes if row.node not in reached]


def _hang_on_plain_words(words: list[Word], has_basic_arc: list[bool]) -> bool:
    """Whether each word without its basic arc, such as a relative pronoun, hangs on one that is plainly reached."""
    others = (word for word, has in zip(words, has_basic_arc) if not has)
    return all(any(not head or _is_plainly_reached(head, words) for head in _heads_in(word.deps)) for word in others)


def with_new_markers(node: ExtraRow, changes: Iterable[tuple[Word, Word]]) -> ExtraRow:
    """An empty node, whose markers hang on it only in the enhanced graph."""
    arcs = list(node.enhanced)
    for old, new in changes:
        if any(head == node.node and universal(label) in _MARKERS for head, label in old.enhanced):
            for place, (head, label) in enumerate(arcs):
                kind, *subtypes = label.split(":")
                subtypes = [_with_part(subtype, _name_of(old), _name_of(new)) for subtype in subtypes]
                arcs[place] = EnhancedArc(head, ":".join([kind, *subtypes]))
    return node if arcs == list(node.enhanced) else node.changed(deps=enhanced_column(arcs))


def _name_of(marker: Word) -> str:
    return (marker.form if marker.lemma == UNSET else marker.lemma).lower()


def _with_part(subtype: str, old: str, new: str) -> str:
    """A marker of several words is written as in because_of."""
    return "_".join(new if part == old else part for part in subtype.split("_"))


def _case_of(word: Word) -> str:
    """As it ends a label, such as obl:v:loc."""
    return word.features.get("Case", "").lower()


def _basic_arc(word: Word) -> set[EnhancedArc]:
    return set() if word.head is None or word.deprel == UNSET else {EnhancedArc(NodeId(word.head), word.deprel)}


def _reached(words: list[Word], empty_nodes: list[ExtraRow]) -> set[NodeId]:
    """The nodes to which a path leads from the root."""
    return _reached_from(NodeId(0), _dependents_in(words, empty_nodes))


def _dependents_in(words: list[Word], empty_nodes: list[ExtraRow]) -> dict[NodeId, list[NodeId]]:
    """A word that is yet to get its arc stands under the root, so that what hangs on it is not cut off meanwhile."""
    dependents: defaultdict[NodeId, list[NodeId]] = defaultdict(list)
    for word in words:
        if word.deps == UNSET and not _basic_arc(word):
            dependents[NodeId(0)].append(NodeId(word.id))
        for head, _ in word.enhanced:
            dependents[head].append(NodeId(word.id))
    for row in empty_nodes:
        for head, _ in row.enhanced:
            dependents[head].append(row.node)
    return dependents


def _reached_from(start: NodeId, dependents: dict[NodeId, list[NodeId]]) -> set[NodeId]:
    """It uses up the lists of the nodes that it reaches."""
    reached = [start]
    for node in reached:
        reached += dependents.pop(node, [])
    return set(reached)
