"""The label table: the relation of each child that is not the head."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from ...treebanks.model.labels import LabelTests
from ...treebanks.patterns.profiles import Profile, Profiler, WordTest
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support import bits
from ...treebanks.support.memo import memoized
from ...treebanks.support.yamlfile import fields_of
from ..packs.syntax.phrases import Context, LabelRule
from ..provenance import Origin

Rules = bits.Bits  # by their numbers in the table; the default comes last


class Mapping(Struct, frozen=True):
    """A label rule, with the tests that a production does not settle."""

    relation: str
    origin: Origin
    number: int
    tests_grandparent: bool = False
    levels: frozenset[int] = frozenset()
    word: WordTest | None = None
    head_word: WordTest | None = None
    is_certain: bool = True  # whether it has none


class _Key:
    """What all the rules say under one key, such as `parent`."""

    def __init__(self, key: str, vocabulary: Vocabulary) -> None:
        self._key = key
        self._vocabulary = vocabulary
        self._wanted = LabelTests(vocabulary.separator)
        self._forbidden = LabelTests(vocabulary.separator)
        self._wanting: Rules = 0
        self.testing: Rules = 0  # also under `not`
        self._named_in = memoized(self._find_naming)
        self.allowed_by: Callable[[str], Rules] = memoized(lambda label: self.allowed_by_row([label]))

    def add(self, number: int, rule: LabelRule) -> None:
        kinds = ["phrases"] if self._key.endswith("parent") else ["tags", "phrases"]
        this = bits.only(number)
        if wanted := getattr(rule, self._key):
            self._wanted.add(this, self._vocabulary.labels(wanted, *kinds))
            self._wanting |= this
        if forbidden := getattr(rule.not_, self._key, None):
            self._forbidden.add(this, self._vocabulary.labels(forbidden, *kinds))
        if wanted or forbidden:
            self.testing |= this

    def _find_naming(self, label: str) -> tuple[Rules, Rules]:
        return self._wanted.passed_by(label), self._forbidden.passed_by(label)

    def allowed_by_row(self, labels: Iterable[str]) -> Rules:
        """One of the labels must be wanted, and none forbidden. The result is only for narrowing down other rules."""
        allowed = ~self._wanting
        forbidden = 0
        for wanting, forbidding in map(self._named_in, labels):
            allowed |= wanting
            forbidden |= forbidding
        return allowed & ~forbidden


class LabelTable:
    """The rules for a child are narrowed down by its own labels, then by its sisters, and last by its words."""

    def __init__(self, rules: list[LabelRule], profiler: Profiler, root: str, default: str) -> None:
        self._profiler = profiler
        self._keys = keys = {key: _Key(key, profiler.vocabulary) for key in fields_of(Context)}
        self.default = Mapping(default, Origin("labels", "label:default"), len(rules))
        self._rules = [*(self._compile(number, rule, root) for number, rule in enumerate(rules)), self.default]
        sides = [*(rule.side for rule in rules), None]
        self._on_side = {
            side: bits.set_of(number for number, wanted in enumerate(sides) if wanted in (None, side))
            for side in ("left", "right", "")
        }
        self.on_sisters = keys["sister"].testing | keys["previous"].testing | keys["next"].testing
        self._certain = bits.set_of(rule.number for rule in self._rules if rule.is_certain)
        self.listed = memoized(self._list)

    def _list(self, rules: Rules) -> list[Mapping]:
        return [self._rules[number] for number in bits.in_order(rules)]

    def _compile(self, number: int, rule: LabelRule, root: str) -> Mapping:
        if rule.label == root:
            rule.place.fail(
                f"the head of the whole tree is the {root} and no other word can be; choose it in heads.yaml"
            )
        for tests in filter(None, [rule.word, rule.head_word]):
            if any(part and (part.relation or part.top or part.parent) for part in (tests, tests.not_)):
                tests.place.fail("`relation`, `top` and `parent` are not settled yet here; test them in post.yaml")
        for key in self._keys.values():
            key.add(number, rule)
        tests_grandparent = bool(self._keys["grandparent"].testing & bits.only(number))
        before_tags = not rule.sees_tags
        return Mapping(
            relation=self._profiler.vocabulary.relation(rule.label),
            origin=Origin.at("labels", rule.name, rule.place),
            number=number,
            tests_grandparent=tests_grandparent,
            levels=frozenset(rule.level or ()),
            word=self._profiler.compile(rule.word, before_tags=before_tags) if rule.word else None,
            head_word=self._profiler.compile(rule.head_word, before_tags=before_tags) if rule.head_word else None,
            is_certain=not (tests_grandparent or rule.level or rule.word or rule.head_word),
        )

    def candidates(self, child: str, parent: str, head: str, side: str) -> Rules:
        """The rules that fit these labels, up to the first that is certain to."""
        keys = self._keys
        rules = self._on_side[side] & keys["child"].allowed_by(child)
        rules &= keys["parent"].allowed_by(parent) & keys["head"].allowed_by(head)
        return rules & bits.up_to(bits.lowest(rules & self._certain & ~self.on_sisters))

    def among_sisters(self, rules: Rules, row: list[str], start: int, end: int) -> Rules:
        """The candidates that fit the child at row[start:end]."""
        keys = self._keys
        if rules & keys["previous"].testing:
            rules &= keys["previous"].allowed_by_row(row[start - 1 : start])
        if rules & keys["next"].testing:
            rules &= keys["next"].allowed_by_row(row[end : end + 1])
        if rules & keys["sister"].testing:
            rules &= keys["sister"].allowed_by_row(row[:start] + row[end:])
        return rules & bits.up_to(bits.lowest(rules & self._certain))

    def choose(
        self, candidates: list[Mapping], word: Profile, head_word: Profile, grandparent: str, level: int
    ) -> Mapping:
        """The first candidate that fits the two words and the place in the tree."""
        for rule in candidates:
            if rule.is_certain or (
                (rule.word is None or rule.word.holds(word))
                and (rule.head_word is None or rule.head_word.holds(head_word))
                and (not rule.levels or level in rule.levels)
                and (
                    not rule.tests_grandparent
                    or self._keys["grandparent"].allowed_by(grandparent) & bits.only(rule.number)
                )
            ):
                return rule
        return self.default
