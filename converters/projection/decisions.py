"""All that follows from a production, which is a phrase's label with its children's. Each is decided once."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import Struct

from ...treebanks.model.labels import split_label
from ...treebanks.model.trees import OUTER_LABELS
from ...treebanks.patterns.profiles import Profile, Profiler
from ...treebanks.support.memo import memoized
from .. import provenance
from ..packs.loading import Pack
from ..provenance import Note, Origin, Site
from .heads import HeadTable
from .labels import LabelTable, Mapping, Rules

Remarks = tuple[list[Note], str | None, str | None]  # what to count, the node's index, and its index of gapping
Arc = tuple[int, str, Profile, Origin]  # a child's number, its relation, what its head word gains, and the rule
_OpenArc = tuple[int, list[Mapping], Profile]  # one whose rule depends on more than the production
_Outcome = tuple[list[Mapping], Mapping | None, Profile]  # a child's candidates, the rule if it is sure, and the gain
_IS_EMPTY = attrgetter("is_empty")


class Symbol:
    """A child as its parent's rules see it. Symbols are shared, so that a production is a cheap key."""

    __slots__ = ("as_top", "is_empty", "is_phrase", "label")

    def __init__(self, label: str, is_phrase: bool, is_empty: bool, as_top: Profile) -> None:
        self.label = label
        self.is_phrase = is_phrase
        self.is_empty = is_empty
        self.as_top = as_top  # for its head word, if this is the highest node that the word heads


class Decision(Struct, eq=False, gc=False):
    label: str
    children: tuple[Symbol, ...]
    head: int
    origin: Origin  # the line that chose it
    profile: Profile  # for the head word
    symbol: Symbol
    arcs: list[Arc]
    open_arcs: list[_OpenArc]
    remarks: Remarks | None
    _sites: list[Site] | None = None

    @property
    def sites(self) -> list[Site]:
        """Each child's."""
        if not self._sites:
            labels = tuple(child.label for child in self.children)
            self._sites = [Site(self.label, labels, place, self.head) for place in range(len(labels))]
        return self._sites


class Decider:
    def __init__(self, pack: Pack, profiler: Profiler) -> None:
        self._profiler = profiler
        self._vocabulary = profiler.vocabulary
        self._heads = HeadTable(pack.heads, profiler.vocabulary)
        self._labels = LabelTable(pack.labels, profiler, pack.root_relation, pack.default_relation)
        self.symbol = lru_cache(maxsize=1 << 14)(self._new_symbol)
        self.unknown = lru_cache(maxsize=1 << 14)(self._unknown_parts)
        self._of_phrase = memoized(self._find_of_phrase)
        self._candidates = memoized(self._find_candidates)
        self._outcome = memoized(self._find_outcome)

    def _new_symbol(self, label: str, is_phrase: bool, is_empty: bool) -> Symbol:
        return Symbol(label, is_phrase, is_empty, self._profiler.of("top", label))

    def _unknown_parts(self, label: str, kind: str) -> list[Note]:
        if label in OUTER_LABELS and kind == "phrases":
            return []
        return [(provenance.UNKNOWN, part) for part in self._vocabulary.unknown_parts(label, kind)]

    def decide(self, production: tuple[Any, ...]) -> Decision:
        """Of a phrase's label, followed by its children's symbols."""
        label: str = production[0]
        children: tuple[Symbol, ...] = production[1:]
        # Empty children are no context for their sisters, and head only a phrase that is all empty.
        visible = []
        names = []
        are_phrases = []
        is_empty = all(map(_IS_EMPTY, children))
        for i, child in enumerate(children):
            if is_empty or not child.is_empty:
                visible.append(i)
                names.append(child.label)
                are_phrases.append(child.is_phrase)
        chosen, origin, by_default = self._heads.choose(label, names, are_phrases)
        head = visible[chosen]
        profile, symbol, remarks = self._of_phrase((label, is_empty, by_default and not is_empty and len(names) > 1))
        decision = Decision(label, children, head, origin, profile, symbol or children[head], [], [], remarks)
        for i, child in enumerate(children):
            if i != head:
                rules, outcome = self._candidates((child, label, names[chosen], i < head))
                if outcome is None:
                    rules = self._labels.among_sisters(rules, names, bisect_left(visible, i), bisect_right(visible, i))
                    outcome = self._outcome((rules, child, label))
                candidates, rule, gain = outcome
                if rule:
                    decision.arcs.append((i, rule.relation, gain, rule.origin))
                else:
                    decision.open_arcs.append((i, candidates, gain))
        return decision

    def _find_of_phrase(self, key: tuple[str, bool, bool]) -> tuple[Profile, Symbol | None, Remarks | None]:
        """The outer bracket is no phrase of the grammar, and has no symbol: the root's largest phrase is inside it."""
        label, is_empty, has_default_head = key
        category, _, index, gap = split_label(label, self._vocabulary.separator)
        notes = self.unknown(label, "phrases")
        if has_default_head:
            notes = [*notes, (provenance.DEFAULT_HEAD, category or "outer")]
        symbol = None if label in OUTER_LABELS else self.symbol(label, True, is_empty)
        return self._profiler.of("phrase", label), symbol, (notes, index, gap) if notes or index or gap else None

    def _find_candidates(self, key: tuple[Symbol, str, str, bool]) -> tuple[Rules, _Outcome | None]:
        """The rules that may label the child; and what comes of them, unless its sisters matter."""
        child, parent, head, is_left = key
        rules = self._labels.candidates(child.label, parent, head, "left" if is_left else "right")
        return rules, None if rules & self._labels.on_sisters else self._outcome((rules, child, parent))

    def _find_outcome(self, key: tuple[Rules, Symbol, str]) -> _Outcome:
        rules, child, parent = key
        candidates = self._labels.listed(rules)
        gain = child.as_top | self._profiler.of("parent", parent)
        rule = candidates[0]
        if len(candidates) > 1 or rule is self._labels.default:
            return candidates, None, gain
        return candidates, rule, gain | self._profiler.of("relation", rule.relation)

    def root_rule(self, top: Symbol, word: Profile) -> Mapping | None:
        """The label rule for the root, whose phrase stands alone in the outer bracket."""
        rules = self._labels.among_sisters(self._labels.candidates(top.label, "", top.label, ""), [top.label], 0, 1)
        rule = self._labels.choose(self._labels.listed(rules), word, word, "", 0)
        return None if rule is self._labels.default else rule

    def settle(
        self,
        decision: Decision,
        words: list[int],
        profile_of: Callable[[int], Profile],
        grandparent: str,
        level: int,
        notes: Counter[Note],
    ) -> list[Arc]:
        """The open arcs of one phrase, by its words and its place in the tree."""
        arcs = []
        head_word = profile_of(words[decision.head])
        for i, candidates, profile in decision.open_arcs:
            rule = self._labels.choose(candidates, profile_of(words[i]), head_word, grandparent, level)
            if rule is self._labels.default and not decision.children[i].is_empty:
                notes[provenance.DEFAULT_RELATION, f"{decision.children[i].label} in {decision.label or 'outer'}"] += 1
            arcs.append((i, rule.relation, profile | self._profiler.of("relation", rule.relation), rule.origin))
        return arcs
