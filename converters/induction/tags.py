"""Learning tags.yaml: UPOS, features and lemmas, from the parts of a tag and the fields of a leaf."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET, Word
from ...treebanks.model.values import Attributes, Features
from .evidence.lessons import UNKNOWN, Lesson
from .evidence.mining import Feature, Integers, Table, mine
from .evidence.observations import Observations
from .evidence.sketch import Sketch, support
from .tables import exceptions, plain_rules

_OTHER = "X"
_WRITABLE = re.compile(r"[^\s=|]+")
_MOST_RULES_OF_A_FIELD = 40
_LEMMA_WAYS = 30
_LEAST_WORTH = 2
_LONGEST_ENDING = 4


class _Rule(NamedTuple):
    worth: float
    tests: dict[str, Any]
    fields: dict[str, Any]
    support: str


def group_tags(sketch: Sketch, lessons: list[Lesson]) -> None:
    """Declare a group for the tags of each part of speech, so that a rule learnt on some serves them all."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for lesson in lessons:
        for leaf, word in zip(lesson.tree.words, lesson.gold):
            if word.upos in UNIVERSAL_TAGS:
                counts[sketch.split(leaf.label).category][word.upos] += 1
    members: defaultdict[str, list[str]] = defaultdict(list)
    for tag, uses in sorted(counts.items(), key=lambda item: -item[1].total()):
        if tag not in sketch.settings["phrases"] and "*" not in tag:
            members[f"any{uses.most_common(1)[0][0].capitalize()}"].append(tag)
    if groups := {name: tags for name, tags in members.items() if len(tags) > 1}:
        sketch.declare_groups(groups)


class _Learner:
    def __init__(self, sketch: Sketch, lessons: list[Lesson], seen: Observations) -> None:
        self._sketch = sketch
        self._seen = seen
        gold = iter([word for lesson in lessons for word in lesson.gold])
        self.words = [next(gold) if leaf.is_word() else UNKNOWN for leaf in seen.leaves]
        self._rows = np.flatnonzero([False, *(word is not UNKNOWN for word in self.words)])
        self._table = Table(
            {
                **seen.of_word,
                **seen.relation_columns(),
                **seen.by_site("parent", lambda site: site.parent),
                **seen.by_site("top", lambda site: site.label),
            }
        )

    def _tests(self, tests: dict[Feature, list[int]]) -> dict[str, Any]:
        return self._seen.written(tests).get("", {})

    def upos_rules(self) -> Iterator[_Rule]:
        """The last to be tried come first."""
        seen = self._seen
        wanted = seen.coded(word.upos if word.upos in UNIVERSAL_TAGS else None for word in self.words)
        rows = np.flatnonzero(wanted)
        if not len(rows):
            return
        given = np.zeros(seen.size, np.int64)
        plain = list(plain_rules(seen.tag, rows, given, wanted, seen.codes.values()))
        yield _Rule(np.inf, {}, {"upos": _OTHER}, "for tags that are like no other")
        yield from self._upos_of_unseen_tags({tag: upos for tags, upos, _ in plain for tag in tags})
        for tags, upos, evidence in reversed(plain):
            yield _Rule(np.inf, {"tag": tags}, {"upos": upos}, evidence)
        names = seen.codes.values()
        for found, value, evidence in islice(exceptions(self._table, rows, given, wanted), _MOST_RULES_OF_A_FIELD):
            yield _Rule(found.worth, self._tests(found.tests), {"upos": names[value]}, evidence)

    def _upos_of_unseen_tags(self, known: dict[str, str]) -> Iterator[_Rule]:
        """A tag that no gold word has shown is like the tags that start as it does, if they have kin."""
        by_family: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
        for tag, upos in known.items():
            by_family[self._sketch.patterns(tag).family][upos] += 1
        patterns: defaultdict[str, list[str]] = defaultdict(list)
        for family, counts in by_family.items():
            if family:
                patterns[counts.most_common(1)[0][0]].append(family)
        for upos, families in patterns.items():
            yield _Rule(np.inf, {"tag": families}, {"upos": upos}, "for tags that no gold word has shown")

    def feature_rules(self) -> Iterator[_Rule]:
        seen = self._seen
        names = Counter(name for word in self.words for name in word.features if _WRITABLE.fullmatch(name))
        for name, _ in names.most_common():
            values = (word.features.get(name) or UNSET for word in self.words)
            wanted = seen.coded(value if _WRITABLE.fullmatch(value) else UNSET for value in values)
            given = seen.coded(Features.parse(leaf.feats).get(name) or UNSET for leaf in seen.leaves)
            spelled = seen.codes.values()
            found_rules = exceptions(self._table, self._rows, given, wanted)
            for found, value, evidence in islice(found_rules, _MOST_RULES_OF_A_FIELD):
                yield _Rule(found.worth, self._tests(found.tests), {"features": {name: spelled[value]}}, evidence)

    def lemma_rules(self) -> Iterator[_Rule]:
        """A leaf keeps its own lemma, unless its form, another ending or one of its fields does better."""
        rows = np.flatnonzero([False, *(word is not UNKNOWN and word.lemma != UNSET for word in self.words)])
        pairs = [(self._seen.leaves[row - 1].as_word(), self.words[row - 1].lemma) for row in rows]
        is_right = np.array([word.lemma == lemma for word, lemma in pairs], bool)
        ways = Counter(way for word, lemma in pairs if word.lemma != lemma for way in _ways_to(lemma, word))
        results = {way: [way.lemma_of(word) for word, _ in pairs] for way, _ in ways.most_common(_LEMMA_WAYS)}
        fits = {way: np.array([lemma is not None for lemma in found]) for way, found in results.items()}
        gives = {way: np.array([a == b for a, (_, b) in zip(found, pairs)]) for way, found in results.items()}
        for _ in range(_MOST_RULES_OF_A_FIELD):
            gains = {way: (gives[way].astype(np.int64) - is_right)[fits[way]] for way in results}
            best_way, best = self._best_way(gains, {way: rows[fits[way]] for way in results})
            if not best_way or not best:
                return
            changed = np.isin(rows, best.cases)
            is_right[changed] = gives[best_way][changed]
            evidence = support(int(is_right[changed].sum()), len(best.cases))
            yield _Rule(best.worth, self._tests(best.tests) | best_way.tests(), best_way.fields(), evidence)

    def _best_way(self, gains: "dict[_Way, Integers]", rows: "dict[_Way, Integers]") -> Any:
        best_way = best = None
        for way in sorted(gains, key=lambda way: -(gains[way] > 0).sum()):
            to_beat = best.worth if best else _LEAST_WORTH
            if (gains[way] > 0).sum() > to_beat and (
                found := mine(self._table, rows[way], gains[way], 2)
            ).worth > to_beat:
                best_way, best = way, found
        return best_way, best

    def removals(self) -> list[str]:
        """The leaves' own features and attributes, where the gold file does without them."""
        gold_features = {name for word in self.words for name in word.features}
        gold_attributes = {name for word in self.words for name in word.attributes}
        leaves = self._seen.leaves
        features = {name for feats in {leaf.feats for leaf in leaves} for name in Features.parse(feats)}
        attributes = {name for misc in {leaf.misc for leaf in leaves} for name in Attributes.parse(misc)}
        fields = [f"feature.{name}" for name in sorted(features - gold_features) if gold_features]
        return fields + [f"misc.{name}" for name in sorted(attributes - gold_attributes - {"SpaceAfter"})]


class _Way(NamedTuple):
    """To a lemma: from a field, with one ending in place of another. Without a field, `new` is the whole lemma."""

    field: str = ""
    old: str = ""
    new: str = ""

    def lemma_of(self, word: Word) -> str | None:
        if not self.field:
            return self.new
        value = word.form if self.field == "form" else word.attributes.get(self.field.removeprefix("misc."))
        if not value or not value[1:].casefold().endswith(self.old):
            return None
        return value[: len(value) - len(self.old)] + self.new

    def tests(self) -> dict[str, Any]:
        return {"matches": {self.field: f"(.+){self.old}"}} if self.old else {}

    def fields(self) -> dict[str, Any]:
        if not self.field:
            return {"lemma": self.new}
        return {"build": {"lemma": f"{{word.{'1' if self.old else self.field}}}{self.new}"}}


def _ways_to(lemma: str, word: Word) -> Iterator[_Way]:
    yield from (_Way(f"misc.{name}") for name, value in word.attributes.items() if value == lemma)
    stem = len(os.path.commonprefix([word.form, lemma]))
    old, new = word.form[stem:], lemma[stem:]
    if stem and max(len(old), len(new)) <= _LONGEST_ENDING and (old + new == "" or (old + new).isalpha()):
        yield _Way("form", old.casefold(), new)
    if lemma != word.form and lemma == lemma.strip():
        yield _Way(new=lemma)


def learn_tags(sketch: Sketch, lessons: list[Lesson], seen: Observations, budget: int) -> None:
    learner = _Learner(sketch, lessons, seen)
    # Lemmas are set last, since the other rules test the leaves' own.
    by_field = [list(learner.upos_rules()), list(learner.feature_rules()), list(learner.lemma_rules())]
    worths = sorted((rule.worth for rules in by_field for rule in rules), reverse=True)
    too_little = worths[budget - 1] if len(worths) >= budget > 0 else 0
    sketch.tags = []
    for rules in by_field:
        for rule in _merged([rule for rule in reversed(rules) if rule.worth > too_little or rule.worth == np.inf]):
            sketch.add(sketch.tags, _name_of(rule.fields), {"word": rule.tests, "set": rule.fields}, rule.support)
    if fields := learner.removals():
        evidence = "the gold file has none of these"
        sketch.add(sketch.tags, "source-fields", {"word": {}, "set": {"remove": fields}}, evidence)


def _merged(rules: list[_Rule]) -> list[_Rule]:
    """A feature joins an earlier rule with the same tests, if no rule between them sets it."""
    merged: list[_Rule] = []
    for rule in rules:
        features = rule.fields.get("features", {})
        for earlier in reversed(merged):
            if not features or features.keys() & earlier.fields["features"].keys():
                merged.append(rule)
                break
            if (earlier.tests, earlier.support) == (rule.tests, rule.support):
                earlier.fields["features"] |= features
                break
        else:
            merged.append(rule)
    return merged


def _name_of(fields: dict[str, Any]) -> str:
    if "features" in fields:
        return "-".join(f"{name}-{'none' if value == UNSET else value}" for name, value in fields["features"].items())
    return f"upos-{fields['upos']}" if "upos" in fields else f"lemma-{fields.get('lemma', '')}"
