"""All that follows from a production, which is a phrase's label with its children's. Each is decided once."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ...treebanks.model.labels import split_label
from ...treebanks.model.trees import OUTER_LABELS
from ...treebanks.patterns.profiles import Profile, Profiler
from .. import provenance
from ..packs.loading import Pack
from ..provenance import Note, Origin, Site
from .heads import HeadTable
from .labels import LabelTable, Mapping

Remarks = tuple[list[Note], str | None]  # what to count, and the node's index
Arc = tuple[int, str, Profile, Origin]  # a child's number, its relation, what its head word gains, and the rule
_OpenArc = tuple[int, list[Mapping], Profile]  # one whose rule depends on more than the production


class Symbol:
    """A child as its parent's rules see it. Symbols are shared, so that a production is a cheap key."""

    __slots__ = ("as_top", "is_empty", "is_phrase", "label")

    def __init__(self, label: str, is_phrase: bool, is_empty: bool, as_top: Profile) -> None:
        self.label = label
        self.is_phrase = is_phrase
        self.is_empty = is_empty
        self.as_top = as_top  # for its head word, if this is the highest node that the word heads


class Decision:
    __slots__ = ("_sites", "arcs", "children", "head", "label", "open_arcs", "origin", "profile", "remarks", "symbol")
    head: int
    origin: Origin  # the line that chose it
    profile: Profile  # for the head word
    symbol: Symbol
    remarks: Remarks | None

    def __init__(self, label: str, children: tuple[Symbol, ...]) -> None:
        self.label = label
        self.children = children
        self.arcs: list[Arc] = []
        self.open_arcs: list[_OpenArc] = []
        self._sites: list[Site] = []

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
        self._candidates = lru_cache(maxsize=1 << 14)(self._find_candidates)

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
        filled = [i for i, child in enumerate(children) if not child.is_empty]
        visible = filled or list(range(len(children)))
        names = [children[i].label for i in visible]
        decision = Decision(label, children)
        chosen, decision.origin, by_default = self._heads.choose(label, names, [children[i].is_phrase for i in visible])
        decision.head = visible[chosen]
        decision.profile = self._profiler.of("phrase", label)
        for i, child in enumerate(children):
            if i != decision.head:
                rules, profile, needs_sisters = self._candidates(child, label, names[chosen], i < decision.head)
                if needs_sisters:
                    rules = self._labels.among_sisters(rules, names, bisect_left(visible, i), bisect_right(visible, i))
                if len(rules) == 1 and rules[0] is not self._labels.default:
                    decision.arcs.append(
                        (
                            i,
                            rules[0].relation,
                            profile | self._profiler.of("relation", rules[0].relation),
                            rules[0].origin,
                        )
                    )
                else:
                    decision.open_arcs.append((i, rules, profile))
        category, _, index, _ = split_label(label, self._vocabulary.separator)
        notes = self.unknown(label, "phrases")
        if by_default and len(filled) > 1:
            notes = [*notes, (provenance.DEFAULT_HEAD, category or "outer")]
        decision.remarks = (notes, index) if notes or index else None
        # The outer bracket is no phrase of the grammar: the root's largest phrase is the one inside it.
        decision.symbol = children[decision.head] if label in OUTER_LABELS else self.symbol(label, True, not filled)
        return decision

    def _find_candidates(
        self, child: Symbol, parent: str, head: str, left: bool
    ) -> tuple[list[Mapping], Profile, bool]:
        """The rules that may label the child, what its head word gains, and whether its sisters matter."""
        rules = self._labels.candidates(child.label, parent, head, "left" if left else "right")
        return rules, child.as_top | self._profiler.of("parent", parent), any(rule.on_sisters for rule in rules)

    def root_rule(self, top: Symbol, word: Profile) -> Mapping | None:
        """The label rule for the root, whose phrase stands alone in the outer bracket."""
        rules = self._labels.among_sisters(self._labels.candidates(top.label, "", top.label, ""), [top.label], 0, 1)
        rule = self._labels.choose(rules, word, word, "", 0)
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
