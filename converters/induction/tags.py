"""Learning tags.yaml: UPOS, features and lemmas, from the parts of a tag and the fields of a leaf."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np

from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET
from ...treebanks.model.values import Attributes, Features
from .evidence.lessons import UNKNOWN, Lesson
from .evidence.mining import Feature, Found, Integers, Table, mine
from .evidence.observations import Observations
from .evidence.sketch import Sketch, support
from .evidence.values import Way, feature_value, is_writable, ways_to
from .tables import exceptions, plain_rules

_OTHER = "X"
_LEARNABLE = 0.85  # the share of the words whose features the rules must get right, to compete for all the room
_PART_FOR_GUESSES = 3  # else they get one of so many parts
_MOST_RULES_OF_A_FIELD = 40
_LEMMA_WAYS = 30
_LEAST_WORTH = 2
_TESTS_OF_A_LEMMA = 2
_MINED_FOR_A_PLACE = 2  # rules for features; some join others, and take no place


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
            if word.upos in UNIVERSAL_TAGS and (category := sketch.patterns(leaf.label).category):
                counts[category][word.upos] += 1
    members: defaultdict[str, list[str]] = defaultdict(list)
    for tag, uses in sorted(counts.items(), key=lambda item: -item[1].total()):
        if tag not in sketch.settings["phrases"] and "*" not in tag:
            members[f"any{uses.most_common(1)[0][0].capitalize()}"].append(tag)
    labels = {*sketch.settings["tags"], *sketch.settings["phrases"], *sketch.settings["relations"]}
    if groups := {name: tags for name, tags in members.items() if len(tags) > 1 and name not in labels}:
        sketch.declare_groups(groups)


class _Learner:
    def __init__(self, sketch: Sketch, lessons: list[Lesson], seen: Observations) -> None:
        self._sketch = sketch
        self._seen = seen
        gold = iter([word for lesson in lessons for word in lesson.gold])
        self.words = [next(gold) if leaf.is_word() else UNKNOWN for leaf in seen.leaves]
        self._rows = np.flatnonzero([False, *(word is not UNKNOWN for word in self.words)])
        self._table = Table(seen.of_word | seen.place_columns(), seen.size)
        self._features: list[tuple[Integers, Integers]] = []  # for each, what the rules give and what is wanted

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
        tags = seen.coded(seen.category(leaf.label) for leaf in seen.leaves)
        plain = list(plain_rules(tags, rows, given, wanted, seen.codes.values()))
        yield _Rule(np.inf, {}, {"upos": _OTHER}, "for tags that are like no other")
        given[given == 0] = seen.codes([_OTHER])[0]
        yield from self._upos_of_unseen_tags({tag: upos for found, upos, _ in plain for tag in found})
        for found_tags, upos, evidence in reversed(plain):
            yield _Rule(np.inf, {"tag": found_tags}, {"upos": upos}, evidence)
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

    def feature_rules(self, most: int) -> list[_Rule]:
        """The next rule is always that of the feature which gains most, so few are mined in vain."""
        names = Counter(name for word in self.words for name in word.features if is_writable(name))
        by_name: dict[str, list[_Rule]] = {name: [] for name, _ in names.most_common()}
        order = count()
        waiting = [(-np.inf, next(order), name, self._rules_of_feature(name)) for name in by_name]
        while waiting and sum(map(len, by_name.values())) < most + len(by_name):
            _, _, name, rules = heapq.heappop(waiting)
            if rule := next(rules, None):
                by_name[name].append(rule)
                heapq.heappush(waiting, (-rule.worth, next(order), name, rules))
        return [rule for rules in by_name.values() for rule in rules]

    def _rules_of_feature(self, name: str) -> Iterator[_Rule]:
        seen = self._seen
        wanted = seen.coded(feature_value(word.feats, name) for word in self.words)
        given = seen.coded(feature_value(leaf.feats, name) for leaf in seen.leaves)
        self._features.append((given, wanted))
        spelled = seen.codes.values()
        found_rules = exceptions(self._table, self._rows, given, wanted)
        for found, value, evidence in islice(found_rules, _MOST_RULES_OF_A_FIELD):
            yield _Rule(found.worth, self._tests(found.tests), {"features": {name: spelled[value]}}, evidence)

    def share_with_right_features(self) -> float:
        """Of the words, by all the rules that were found."""
        is_right = np.ones(len(self._rows), bool)
        for given, wanted in self._features:
            is_right &= (given == wanted)[self._rows]
        return float(is_right.mean())

    def lemma_rules(self) -> Iterator[_Rule]:
        """A leaf keeps its own lemma, unless its form, another ending or one of its fields does better."""
        rows = np.flatnonzero([False, *(word is not UNKNOWN and word.lemma != UNSET for word in self.words)])
        pairs = [(self._seen.leaves[row - 1].as_word(), self.words[row - 1].lemma) for row in rows]
        is_right = np.array([word.lemma == lemma for word, lemma in pairs], bool)
        ways = Counter(way for word, lemma in pairs if word.lemma != lemma for way in ways_to(lemma, word))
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

    def _best_way(self, gains: dict[Way, Integers], rows: dict[Way, Integers]) -> tuple[Way | None, Found | None]:
        best_way = None
        best = None
        for way in sorted(gains, key=lambda way: -(gains[way] > 0).sum()):
            to_beat = best.worth if best else _LEAST_WORTH
            if (gains[way] > 0).sum() > to_beat:
                found = mine(self._table, rows[way], gains[way], _TESTS_OF_A_LEMMA)
                if found.worth > to_beat:
                    best_way = way
                    best = found
        return best_way, best

    def removals(self) -> list[str]:
        """The leaves' own features and attributes, where the gold file does without them."""
        gold_features = {name for word in self.words for name in word.features}
        gold_attributes = {name for word in self.words for name in word.attributes}
        leaves = self._seen.leaves
        features = {name for feats in {leaf.feats for leaf in leaves} for name in Features.parse(feats)}
        attributes = {name for misc in {leaf.misc for leaf in leaves} for name in Attributes.parse(misc)}
        fields = [f"feature.{name}" for name in sorted(features - gold_features) if gold_features and name]
        return fields + [f"misc.{name}" for name in sorted(attributes - gold_attributes - {"SpaceAfter", ""})]


def learn_tags(sketch: Sketch, lessons: list[Lesson], seen: Observations, budget: int) -> None:
    learner = _Learner(sketch, lessons, seen)
    upos = list(learner.upos_rules())
    features = learner.feature_rules(_MINED_FOR_A_PLACE * budget)
    if learner.share_with_right_features() < _LEARNABLE:  # such as a tagger's, which the trees do not foretell
        (features,) = _within([features], budget // _PART_FOR_GUESSES)
    removals = learner.removals()
    sketch.tags = []
    # Lemmas are set last, since the other rules test the leaves' own.
    for rules in _within([upos, features, list(learner.lemma_rules())], budget - bool(removals)):
        for rule in _merged(rules[::-1]):
            sketch.add(sketch.tags, _name_of(rule.fields), {"word": rule.tests, "set": rule.fields}, rule.support)
    if removals:
        evidence = "the gold file has none of these"
        sketch.add(sketch.tags, "source-fields", {"word": {}, "set": {"remove": removals}}, evidence)


def _within(by_field: list[list[_Rule]], budget: int) -> list[list[_Rule]]:
    """Without those that gain least, until the others fit once they are merged."""
    kept = by_field
    for too_little in sorted({rule.worth for rules in by_field for rule in rules} - {np.inf}):
        if sum(len(_merged(rules[::-1])) for rules in kept) <= budget:
            break
        kept = [[rule for rule in rules if rule.worth > too_little] for rules in kept]
    return kept


def _merged(rules: list[_Rule]) -> list[_Rule]:
    """A feature joins an earlier rule with the same tests, if no rule between them sets it."""
    merged: list[_Rule] = []
    for rule in rules:
        features = rule.fields.get("features", {})
        for place in reversed(range(len(merged))):
            earlier = merged[place]
            if not features or features.keys() & earlier.fields["features"].keys():
                merged.append(rule)
                break
            if (earlier.tests, earlier.support) == (rule.tests, rule.support):
                merged[place] = earlier._replace(fields={"features": earlier.fields["features"] | features})
                break
        else:
            merged.append(rule)
    return merged


def _name_of(fields: dict[str, Any]) -> str:
    if "features" in fields:
        return "-".join(f"{name}-{'none' if value == UNSET else value}" for name, value in fields["features"].items())
    return f"upos-{fields['upos']}" if "upos" in fields else f"lemma-{fields.get('lemma', '')}"
