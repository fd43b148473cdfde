"""What a post rule may do to a word's tags, features and lemma."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from ....treebanks.model.sentences import UNIVERSAL_TAGS, UNSET
from ..changes import Aim, Nodes, Role, listed, pattern_of
from ..evidence.mining import Feature, Integers
from ..evidence.sketch import Rule
from ..evidence.values import Way, feature_value, is_writable, ways_to
from .results import TAGS, Results, differences

_LEMMA_WAYS = 30


def field_aims(seen: Results, roles: dict[str, Role]) -> Iterator[Aim]:
    """One for each value that should replace another, and for each way to the lemmas that are wrong."""
    hopes: Counter[tuple[str, str, str]] = Counter()
    ways: Counter[Way] = Counter()
    for word, gold in zip(seen.words, seen.gold_words):
        for field, old, new in differences(word, gold):
            if not isinstance(new, str) or seen.judge.wanted(gold, field) is None:
                continue
            if field == "lemma":
                ways.update(ways_to(new, word))
            elif _can_be_written(field, str(old), new):
                hopes[field, str(old), new] += 1
    for change, hope in hopes.items():
        field = change[0]
        settled = Feature("word", field) if field in TAGS else Feature("word", "feature", field)
        yield Aim(
            change, hope, partial(_value_cases, seen, *change), settled, partial(_value_rule, seen, roles, *change)
        )
    for way, hope in ways.most_common(_LEMMA_WAYS):
        yield Aim(way, hope, partial(_lemma_cases, seen, way), None, partial(_lemma_rule, seen, roles, way))


def _can_be_written(field: str, old: str, new: str) -> bool:
    if field == "upos":
        return new in UNIVERSAL_TAGS and old.split() == [old]
    return new.split() == [new] and (field == "xpos" or is_writable(field))


def _value_cases(seen: Results, field: str, old: str, new: str) -> tuple[Integers, Integers]:
    values = (getattr(word, field) if field in TAGS else feature_value(word.feats, field) for word in seen.words)
    cases = np.flatnonzero(np.array([False, *(value == old for value in values)]) & seen.is_word)
    wanted = (seen.judge.wanted(seen.gold_words[row - 1], field) for row in cases.tolist())
    return cases, np.array([(value == new) - (value == old) for value in wanted], np.int64)


def _value_rule(seen: Results, roles: dict[str, Role], field: str, old: str, new: str, nodes: Nodes) -> Rule:
    tests = nodes.setdefault("word", {})
    if field in TAGS:
        nodes["word"] = {field: old, **tests}
    elif old == UNSET:
        tests.setdefault("not", {})["feature"] = field
    else:
        both = [f"{field}={old}|{other}" for other in listed(tests.get("feature", []))]
        tests["feature"] = both or f"{field}={old}"
    fields: dict[str, object] = {field: new} if field in TAGS else {"features": {field: new}}
    name = f"{field}-{new}"
    if new == UNSET:
        fields = {"remove": field}
        name = f"no-{field}"
    return {"name": name, **pattern_of(seen, roles, nodes), "do": [{"set": {"word": fields}}]}


def _lemma_cases(seen: Results, way: Way) -> tuple[Integers, Integers]:
    cases = []
    gains = []
    for row, (word, gold) in enumerate(zip(seen.words, seen.gold_words), 1):
        if seen.is_word[row] and (lemma := way.lemma_of(word)):
            cases.append(row)
            gains.append(0 if gold.lemma == UNSET else (lemma == gold.lemma) - (word.lemma == gold.lemma))
    return np.array(cases, np.int64), np.array(gains, np.int64)


def _lemma_rule(seen: Results, roles: dict[str, Role], way: Way, nodes: Nodes) -> Rule:
    nodes["word"] = nodes.get("word", {}) | way.tests()
    name = f"lemma-without-{way.old}" if way.old else f"lemma-{way.new or way.field}"
    return {"name": name, **pattern_of(seen, roles, nodes), "do": [{"set": {"word": way.fields()}}]}
