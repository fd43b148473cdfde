"""The label table: the relation of each child that is not the head."""

from functools import lru_cache
from typing import NamedTuple

from ...treebanks.patterns.profiles import Profile, Profiler, WordTest
from ..packs.syntax.phrases import LabelRule
from ..provenance import Origin


class _LabelTest(NamedTuple):
    key: str
    patterns: tuple[str, ...]
    wanted: bool  # else it stands under `not`


class Mapping(NamedTuple):
    """A label rule. Its tests are sorted by how much must be known to settle them."""

    relation: str
    origin: Origin
    side: str | None = None
    on_child: tuple[_LabelTest, ...] = ()
    on_phrase: tuple[_LabelTest, ...] = ()  # on its label and its head's
    on_sisters: tuple[_LabelTest, ...] = ()
    on_grandparent: tuple[_LabelTest, ...] = ()
    levels: frozenset[int] = frozenset()
    word: WordTest | None = None
    head_word: WordTest | None = None
    is_certain: bool = True  # whether the production alone settles it


class LabelTable:
    def __init__(self, rules: list[LabelRule], profiler: Profiler, root: str, default: str) -> None:
        self._profiler = profiler
        self._matches = profiler.vocabulary.matches
        self.default = Mapping(default, Origin("labels", "label:default"))
        self._rules = [self._compile(rule, root) for rule in rules]
        self._rules_for = lru_cache(maxsize=1 << 12)(self._find_rules)

    def _compile(self, rule: LabelRule, root: str) -> Mapping:
        if rule.label == root:
            rule.place.fail(
                f"the head of the whole tree is the {root} and no other word can be; choose it in heads.yaml"
            )
        for tests in filter(None, [rule.word, rule.head_word]):
            if any(part and (part.relation or part.top or part.parent) for part in (tests, tests.not_)):
                tests.place.fail("`relation`, `top` and `parent` are not settled yet here; test them in post.yaml")
        on_grandparent = self._label_tests(rule, "grandparent")
        return Mapping(
            on_child=self._label_tests(rule, "child"),
            on_phrase=self._label_tests(rule, "parent", "head"),
            on_sisters=self._label_tests(rule, "sister", "previous", "next"),
            on_grandparent=on_grandparent,
            relation=self._profiler.vocabulary.relation(rule.label),
            origin=Origin.at("labels", rule.name, rule.place),
            side=rule.side,
            levels=frozenset(rule.level or ()),
            word=self._profiler.compile(rule.word, before_tags=not rule.sees_tags) if rule.word else None,
            head_word=self._profiler.compile(rule.head_word, before_tags=not rule.sees_tags)
            if rule.head_word
            else None,
            is_certain=not (on_grandparent or rule.level or rule.word or rule.head_word),
        )

    def _label_tests(self, rule: LabelRule, *keys: str) -> tuple[_LabelTest, ...]:
        tests = []
        for key in keys:
            kinds = ["phrases"] if key.endswith("parent") else ["tags", "phrases"]
            for conditions, wanted in [(rule, True), (rule.not_, False)]:
                if patterns := getattr(conditions, key, None):
                    tests.append(_LabelTest(key, self._profiler.vocabulary.labels(patterns, *kinds), wanted))
        return tuple(tests)

    def _hold(self, tests: tuple[_LabelTest, ...], labels: dict[str, list[str]]) -> bool:
        """`labels` has, for each key, those of which one must match."""
        matches = self._matches
        for key, patterns, wanted in tests:
            found = False
            for label in labels[key]:
                if matches(label, patterns):
                    found = True
                    break
            if found != wanted:
                return False
        return True

    def _find_rules(self, child: str) -> list[Mapping]:
        labels = {"child": [child]}
        return [rule for rule in self._rules if self._hold(rule.on_child, labels)]

    def candidates(self, child: str, parent: str, head: str, side: str) -> list[Mapping]:
        """The rules that fit these labels, up to the first that is certain to."""
        labels = {"parent": [parent], "head": [head]}
        found = []
        for rule in self._rules_for(child):
            if rule.side in (None, side) and self._hold(rule.on_phrase, labels):
                found.append(rule)
                if rule.is_certain and not rule.on_sisters:
                    return found
        return [*found, self.default]

    def among_sisters(self, rules: list[Mapping], row: list[str], start: int, end: int) -> list[Mapping]:
        """The candidates that fit the child at row[start:end]."""
        labels = {"previous": row[start - 1 : start], "next": row[end : end + 1], "sister": row[:start] + row[end:]}
        found = []
        for rule in rules:
            if self._hold(rule.on_sisters, labels):
                found.append(rule)
                if rule.is_certain:
                    break
        return found

    def choose(
        self, candidates: list[Mapping], word: Profile, head_word: Profile, grandparent: str, level: int
    ) -> Mapping:
        """The first candidate that fits the two words and the place in the tree."""
        for rule in candidates:
            if rule.is_certain or (
                (rule.word is None or rule.word.holds(word))
                and (rule.head_word is None or rule.head_word.holds(head_word))
                and (not rule.levels or level in rule.levels)
                and (not rule.on_grandparent or self._hold(rule.on_grandparent, {"grandparent": [grandparent]}))
            ):
                return rule
        return self.default
