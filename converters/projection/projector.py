"""From a phrase tree to a first dependency tree, by the head table and the label table."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from ...treebanks.model.trees import OUTER_LABELS, Leaf, Phrase, Tree
from ...treebanks.patterns.graph import NO_WORD
from ...treebanks.patterns.profiles import NO_PROFILE, Profile, Profiler
from ...treebanks.support.memo import memoized
from ..packs.loading import Pack
from ..preparation.prepare import Preparer
from ..preparation.recutting import unplaced
from ..provenance import Note, Origin, Site
from ..rewriting.draft import Draft
from ..rewriting.tags import TagTable
from .decisions import Arc, Decider, Decision, Remarks, Symbol
from .leaves import LeafReader, Reading

# A phrase: what follows from its labels, its children's head words, and its parent's label and its depth
_Step = tuple[Decision, list[int], str, int]


class _Walk:
    """What one pass over a tree finds."""

    def __init__(self, notes: Counter[Note]) -> None:
        self.notes = notes
        self.readings: list[Reading] = []  # of places 1 and on
        self.positions: dict[int, int] = {}  # by the number of a reading, where leaves have them
        self.phrases: list[_Step] = []  # each after those inside it
        self.indices: dict[int, set[str]] = {}
        self.gap_indices: dict[int, set[str]] = {}
        self.top: Symbol | None = None
        self.root = 0
        self.root_rules: list[Origin] = []

    def record(self, remarks: Remarks, place: int) -> None:
        found, index, gap = remarks
        self.notes.update(found)
        if index:
            self.indices.setdefault(place, set()).add(index)
        if gap:
            self.gap_indices.setdefault(place, set()).add(gap)

    def put_in_order(self) -> None:
        """Where phrases are discontinuous, places go by the leaves' positions."""
        order = sorted(range(len(self.readings)), key=lambda i: self.positions.get(i, 0))
        places = {old + 1: new for new, old in enumerate(order, 1)}
        self.readings = [self.readings[i] for i in order]
        for _, words, _, _ in self.phrases:
            words[:] = map(places.__getitem__, words)
        self.indices = {places[place]: indices for place, indices in self.indices.items() if place in places}
        self.gap_indices = {places[place]: gaps for place, gaps in self.gap_indices.items() if place in places}
        self.root = places[self.root]


class Projector:
    def __init__(self, pack: Pack, profiler: Profiler, tags: TagTable) -> None:
        self._profiler = profiler
        self._tags = tags
        self._root_relation = pack.root_relation
        self._labels_root = pack.settings.label_root
        self.prepare = Preparer(pack.prepare, profiler, tags)
        self._decider = decider = Decider(pack, profiler)
        # Productions and words repeat heavily; the limits keep memory flat.
        self._decide = memoized(decider.decide)
        self._read_leaf = memoized(LeafReader(pack, profiler, decider, self.prepare).read)

    def __call__(self, tree: Tree, notes: Counter[Note], tracing: bool) -> Draft | None:
        """None if the tree has no words."""
        fired: list[Origin] = []
        tree = self.prepare.on_tree(tree, notes, fired)
        walk = self._walk(tree.root, notes)
        if walk.top is None or walk.top.is_empty:
            return None
        is_in_order = not walk.positions
        if not is_in_order:
            walk.put_in_order()
        draft, arcs = self._draft(walk, tree, tree.root.label in OUTER_LABELS)
        if tracing or not is_in_order:  # the walk's own lists must stay in the order of the children
            draft.sort_sisters_anew()
        if self.prepare.splits:
            draft.multiwords = {place: leaf.multiword for place, leaf in enumerate(walk.readings, 1) if leaf.multiword}
        if tracing:
            _trace(draft, walk, arcs, fired)
        return draft

    def _walk(self, root: Phrase, notes: Counter[Note]) -> _Walk:  # noqa: C901
        """This is the hot loop, so it stays in one piece."""
        walk = _Walk(notes)
        read_leaf, decide = self._read_leaf, self._decide
        readings, phrases = walk.readings, walk.phrases
        # The phrase being read: its label and its children's symbols, their head words, and the children to come
        production: list[Any] = [""]
        words: list[int] = []
        unread: Iterator[Phrase | Leaf] = iter([root])
        above: list[tuple[list[Any], list[int], Iterator[Phrase | Leaf]]] = []
        place = 0
        while True:
            for child in unread:
                if type(child) is Phrase:
                    above.append((production, words, unread))
                    production = [child.label]
                    words = []
                    unread = iter(child.children)
                    break
                leaf: Leaf = child  # type: ignore[assignment]
                if leaf.position is not None:
                    walk.positions[place] = leaf.position
                    leaf = unplaced(leaf)
                reading = read_leaf(leaf)
                if reading.remarks:
                    walk.record(reading.remarks, place + 1)
                if reading.symbol:
                    place += 1
                    readings.append(reading)
                    words.append(place)
                    production.append(reading.symbol)
            else:
                if not above:
                    break
                children = words
                decision = decide(tuple(production)) if children else None
                production, words, unread = above.pop()
                if decision:
                    head = children[decision.head]
                    if decision.remarks:
                        walk.record(decision.remarks, head)
                    phrases.append((decision, children, production[0], len(above) + 1))
                    production.append(decision.symbol)
                    words.append(head)
        if words:
            walk.root, walk.top = words[0], production[1]
        return walk

    def _draft(self, walk: _Walk, tree: Tree, has_outer: bool) -> tuple[Draft, list[list[Arc]]]:
        """The draft, and the arcs of each phrase."""
        profiler, readings = self._profiler, walk.readings
        given = [NO_WORD, *[reading.word for reading in readings]]
        profiles = [NO_PROFILE, *[reading.profile for reading in readings]]
        if of_comments := profiler.of_comments(tree.comments):
            profiles[1:] = [profile | of_comments for profile in profiles[1:]]
        heads = [0] * len(given)
        relations = [""] * len(given)
        sisters = [[0]] * len(given)
        all_arcs = []

        def seen(place: int) -> Profile:
            return self._tags.seen(profiles[place], given[place], tree.comments)

        profile_of = seen if self._tags and profiler.tests_annotation() else profiles.__getitem__
        for decision, words, parent, depth in walk.phrases:
            head = words[decision.head]
            arcs = decision.arcs
            if decision.open_arcs:
                arcs = arcs + self._decider.settle(decision, words, profile_of, parent, depth - has_outer, walk.notes)
            for child, relation, profile, _ in arcs:
                word = words[child]
                heads[word] = head
                relations[word] = relation
                sisters[word] = words
                profiles[word] |= profile
            if decision.profile:
                profiles[head] |= decision.profile
            all_arcs.append(arcs)
        assert walk.top
        relations[walk.root] = self._root_relation
        if self._labels_root and (rule := self._decider.root_rule(walk.top, profile_of(walk.root))):
            relations[walk.root] = rule.relation
            walk.root_rules = [rule.origin]
        sisters[walk.root] = [walk.root]
        profiles[walk.root] |= profiler.of("relation", relations[walk.root]) | walk.top.as_top
        draft = Draft(profiler, given, profiles, heads, relations, tree.comments)
        draft.sisters = sisters
        draft.indices = walk.indices
        draft.gap_indices = walk.gap_indices
        return draft.start(self._tags, tracing=False), all_arcs


def _trace(draft: Draft, walk: _Walk, all_arcs: list[list[Arc]], fired: list[Origin]) -> None:
    assert walk.top
    trace: list[list[Origin]] = [[]] * len(draft.heads)
    trace[0] = fired + [step for reading in walk.readings if reading.steps for step in reading.steps]
    by_root = []
    children = []  # each dependent, with its phrase and its number there
    for (decision, words, _, _), arcs in zip(walk.phrases, all_arcs):
        if arcs:
            line = decision.origin
            by_root = [line]
            for child, _, _, origin in arcs:
                word = words[child]
                trace[word] = [line, origin]
                children.append((word, decision, child))
    trace[walk.root] = by_root + walk.root_rules
    draft.trace = trace
    draft.first_sites = partial(_sites, children, walk.root, walk.top.label)


def _sites(children: list[tuple[int, Decision, int]], root: int, top: str) -> dict[int, Site]:
    sites = {word: decision.sites[child] for word, decision, child in children}
    sites[root] = Site(children=(top,))
    return sites
