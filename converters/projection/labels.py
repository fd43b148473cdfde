"""The label table: the relation of each child that is not the head."""

from functools import lru_cache
from typing import NamedTuple

from ...treebanks.patterns import Facts
from ..packs.syntax import Context, LabelRule
from ..provenance import Origin

_Test = tuple[str, tuple[str, ...], bool]  # a key of Context, its patterns, and whether it must hold
_CONTEXT_KEYS = [key for key in Context.__struct_fields__ if key != "place"]


class Mapping(NamedTuple):
    """A label rule. The production settles `fixed` and `side`; the rest depends on the sentence."""

    relation: str
    origin: Origin
    fixed: tuple[_Test, ...] = ()
    side: str | None = None
    grandparent: tuple[_Test, ...] = ()
    levels: frozenset[int] = frozenset()
    word: tuple[int, int] = (0, 0)
    head_word: tuple[int, int] = (0, 0)

    @property
    def is_certain(self) -> bool:
        return not (self.grandparent or self.levels or self.word[0] or self.head_word[0])


class LabelTable:
    def __init__(self, rules: list[LabelRule], facts: Facts, root: str, default: str) -> None:
        self._facts, self._matches = facts, facts.vocabulary.matches
        self.default = Mapping(default, Origin("labels", "label:default"))
        self._rules = [self._compile(rule, root) for rule in rules]
        self._rules_for = lru_cache(maxsize=1 << 12)(self._find_rules)

    def _compile(self, rule: LabelRule, root: str) -> Mapping:
        vocabulary = self._facts.vocabulary
        if rule.label == root:
            rule.place.fail(
                f"the head of the whole tree is the {root} and no other word can be; choose it in heads.yaml"
            )
        for tests in filter(None, [rule.word, rule.head_word]):
            if any(t and (t.relation or t.top or t.parent) for t in (tests, tests.not_)):
                tests.place.fail("`relation`, `top` and `parent` are not settled yet here; test them in post.yaml")
        context = [
            (key, vocabulary.labels(patterns, *(["phrases"] if key.endswith("parent") else ["tags", "phrases"])), holds)
            for spec, holds in [(rule, True), (rule.not_, False)]
            for key in _CONTEXT_KEYS
            if (patterns := getattr(spec, key, None))
        ]
        return Mapping(
            vocabulary.relation(rule.label),
            Origin.at("labels", rule.name, rule.place),
            tuple(test for test in context if test[0] != "grandparent"),
            rule.side,
            tuple(test for test in context if test[0] == "grandparent"),
            frozenset(rule.level or ()),
            self._facts.compile(rule.word) if rule.word else (0, 0),
            self._facts.compile(rule.head_word) if rule.head_word else (0, 0),
        )

    def _find_rules(self, child: str) -> list[Mapping]:
        return [
            rule
            for rule in self._rules
            if all(self._matches(child, labels) == holds for key, labels, holds in rule.fixed if key == "child")
        ]

    def candidates(self, child: str, parent: str, head: str, side: str) -> list[Mapping]:
        """The rules that fit these labels, up to the first that is certain to. Each keeps its tests on sisters."""
        known, found = {"child": child, "parent": parent, "head": head}, []
        for rule in self._rules_for(child):
            tests = (self._matches(known[key], labels) == holds for key, labels, holds in rule.fixed if key in known)
            if rule.side in (None, side) and all(tests):
                found.append(rule._replace(fixed=tuple(test for test in rule.fixed if test[0] not in known)))
                if rule.is_certain and not found[-1].fixed:
                    return found
        return [*found, self.default]

    def among_sisters(self, rules: list[Mapping], row: list[str], start: int, end: int) -> list[Mapping]:
        """The candidates that fit the child at row[start:end]."""
        if not any(rule.fixed for rule in rules):
            return rules
        around = {"previous": row[start - 1 : start], "next": row[end : end + 1], "sister": {*row[:start], *row[end:]}}
        found = []
        for rule in rules:
            if all(any(self._matches(s, labels) for s in around[key]) == holds for key, labels, holds in rule.fixed):
                found.append(rule)
                if rule.is_certain:
                    break
        return found

    def choose(self, candidates: list[Mapping], word: int, head_word: int, grandparent: str, level: int) -> Mapping:
        """The first candidate that fits the facts of the two words and the place in the tree."""
        for rule in candidates:
            if (
                word & rule.word[0] == rule.word[1]
                and head_word & rule.head_word[0] == rule.head_word[1]
                and (not rule.levels or level in rule.levels)
                and (
                    not rule.grandparent
                    or all(self._matches(grandparent, labels) == holds for _, labels, holds in rule.grandparent)
                )
            ):
                return rule
        return self.default
