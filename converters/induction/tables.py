"""Learning the two tables in which the first match wins: labels and tags. Exceptions go in front of what they mend."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

import numpy as np

from ...treebanks.model.sentences import UNIVERSAL_TAGS, Word
from ..provenance import Site
from ..rewriting.draft import Draft
from .mining import Feature, Found, Integers, mine
from .observations import FUNCTION, Observations
from .sketch import Entry, Pair, Sketch, support

_LEAST_WORTH = 0.9
_TESTS_OF_AN_EXCEPTION = 3
# A tag's feature is written if so many of its words have it, and at least this share
_LEAST_WORDS = 3
_NEARLY_ALL = 0.95


def _exceptions(
    columns: dict[Feature, Integers], key: Feature, rows: Integers, given: Integers, wanted: Integers, budget: int
) -> Iterator[tuple[Found, int, str]]:
    """Error-driven search: rules that each test `key`, with the value to give and their support. It changes `given`."""
    others = {feature: column for feature, column in columns.items() if feature != key}
    known: dict[tuple[int, int], Found] = {}
    for _ in range(budget):
        wrong = rows[given[rows] != wanted[rows]]
        for (group, value), count in Counter(zip(columns[key][wrong].tolist(), wanted[wrong].tolist())).items():
            if count > 1 and group and (group, value) not in known:
                cases = rows[columns[key][rows] == group]
                gains = (wanted[cases] == value).astype(np.int64) - (wanted[cases] == given[cases])
                known[group, value] = mine(others, cases, gains, _TESTS_OF_AN_EXCEPTION)
        if not known:
            return
        (group, value), best = max(known.items(), key=lambda item: item[1].worth)
        if best.worth < _LEAST_WORTH:
            return
        right = int((wanted[best.cases] == value).sum())
        given[best.cases] = value
        known = {pair: found for pair, found in known.items() if pair[0] != group}
        yield best._replace(tests={key: [group]} | best.tests), value, support(right, len(best.cases))


def _majorities(keys: Integers, rows: Integers, wanted: Integers) -> dict[int, dict[int, tuple[int, int]]]:
    """For each value, the keys that mostly take it, each with how often it does and how often it occurs."""
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for key, value in zip(keys[rows].tolist(), wanted[rows].tolist()):
        counts[key][value] += 1
    by_value: dict[int, dict[int, tuple[int, int]]] = {}
    for key, values in sorted(counts.items(), key=lambda item: -item[1].total()):
        if key:
            ((value, right),) = values.most_common(1)
            by_value.setdefault(value, {})[key] = right, values.total()
    return by_value


def _plain_rules(
    keys: Integers, rows: Integers, given: Integers, wanted: Integers, names: list[Any]
) -> Iterator[tuple[Any, str, str]]:
    for value, counts in _majorities(keys, rows, wanted).items():
        given[np.isin(keys, list(counts))] = value
        right, total = map(sum, zip(*counts.values()))
        yield [names[key] for key in counts], names[value], support(right, total)


def _sister(site: Site, step: int) -> str:
    return site.children[site.place + step] if 0 <= site.place + step < len(site.children) else ""


def _label_lessons(drafts: list[Draft], seen: Observations) -> tuple[Integers, Integers]:
    """Each row's right relation, and whether its head is right too. A trace has those of the phrase that moved."""
    wanted = seen.gold_relation.copy()
    usable = seen.head_right.copy()
    for draft, offset in zip(drafts, seen.offset[np.searchsorted(seen.sentence, np.arange(len(drafts)))]):
        for gap in filter(draft.is_empty, draft.indices):
            for moved in filter(draft.is_word, draft.coindexed(gap)):
                if seen.gold_head[offset + moved] == seen.head[offset + gap]:
                    wanted[offset + gap] = wanted[offset + moved]
                    usable[offset + gap] = True
    return wanted, usable


def _label_columns(seen: Observations) -> dict[Feature, Integers]:
    child = seen.by_site(lambda site: site.label)
    function = seen.by_site(lambda site: site.label, FUNCTION)
    return {
        ("", "child"): child,
        ("", "parent"): seen.by_site(lambda site: site.parent),
        ("", "parent'"): seen.by_site(lambda site: site.parent, FUNCTION),
        ("", "side"): seen.sides("left", "right"),
        ("", "head"): seen.by_site(lambda site: site.children[site.head]),
        ("", "head'"): seen.by_site(lambda site: site.children[site.head], FUNCTION),
        ("", "previous"): seen.by_site(lambda site: _sister(site, -1)),
        ("", "next"): seen.by_site(lambda site: _sister(site, 1)),
        ("", "function"): function,
        ("word", "tag"): seen.tag,
        ("word", "form"): seen.form,
        ("head-word", "tag"): seen.tag[seen.head],
        ("head-word", "form"): seen.form[seen.head],
    }


def _telling_functions(child: Integers, function: Integers, rows: Integers, wanted: Integers) -> list[int]:
    """Those that foretell the relation better than their phrases' categories do."""
    without_function = _majorities(child, rows[function[rows] == 0], wanted)
    usual = {key: value for value, counts in without_function.items() for key in counts}
    by_category = np.array([usual.get(key, 0) for key in child.tolist()]) == wanted
    return [
        key
        for counts in _majorities(function, rows, wanted).values()
        for key, (right, _) in counts.items()
        if right > by_category[rows][function[rows] == key].sum()
    ]


def _label_exception(nodes: dict[str, dict[str, Any]], label: str) -> dict[str, Any]:
    """The child's categories and functions are written as one test."""
    tests = nodes.pop("")
    parts = (tests.pop(name, "") for name in ("child", "function"))
    choices = [[part] if isinstance(part, str) else part for part in parts]
    return {"child": list(map("".join, product(*choices))), **tests, **nodes, "label": label}


def learn_labels(sketch: Sketch, drafts: list[Draft], seen: Observations, budget: int) -> None:
    """Functions that foretell the relation come first, each with its exceptions. Categories label what is left."""
    root = seen.codes([sketch.settings["root-relation"]])[0]
    wanted, usable = _label_lessons(drafts, seen)
    columns = _label_columns(seen)
    child = columns["", "child"]
    function = columns["", "function"]
    # Where the head is wrong the relation is doubtful, but it is all there is for some labels.
    usable |= seen.is_word & ~np.isin(child, child[usable])
    rows = np.flatnonzero(usable & (seen.head > 0) & (wanted != root))
    has_function = np.isin(function[rows], _telling_functions(child, function, rows, wanted))
    given = np.zeros(seen.size, np.int64)
    names = seen.codes.values()
    sketch.labels = []
    for key, part, share in [("function", rows[has_function], budget // 2), ("child", rows[~has_function], budget)]:
        rules = [
            Entry({"child": keys, "label": label}, evidence)
            for keys, label, evidence in _plain_rules(columns["", key], part, given, wanted, names)
        ]
        room = share - len(sketch.labels) - len(rules)
        for found, value, evidence in _exceptions(columns, ("", key), part, given, wanted, room):
            rules.insert(0, Entry(_label_exception(found.nodes(seen.codes), names[value]), evidence))
        sketch.labels += rules


def _upos_rules(words: list[Word], seen: Observations, budget: int) -> list[Entry]:
    wanted = np.zeros(seen.size, np.int64)
    wanted[seen.is_word] = seen.codes(word.upos if word.upos in UNIVERSAL_TAGS else None for word in words)
    rows = np.flatnonzero(wanted)
    given = np.zeros(seen.size, np.int64)
    names = seen.codes.values()
    rules = [
        Entry({"word": {"tag": tags}, "set": {"upos": upos}}, evidence)
        for tags, upos, evidence in _plain_rules(seen.tag, rows, given, wanted, names)
    ]
    columns = {
        ("", "tag"): seen.tag,
        ("", "relation"): seen.relation,
        ("", "form"): seen.form,
        ("", "parent"): seen.by_site(lambda site: site.parent),
    }
    for found, value, evidence in _exceptions(columns, ("", "tag"), rows, given, wanted, budget - len(rules)):
        rules.insert(0, Entry({"word": found.nodes(seen.codes)[""], "set": {"upos": names[value]}}, evidence))
    return rules


def _feature_rules(words: list[Word], seen: Observations) -> Iterator[Entry]:
    """The commonest tag first. What a rule could not write is left out."""
    names = seen.codes.values()
    tags = [names[tag] for tag in seen.tag[seen.is_word]]
    features: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for tag, word in zip(tags, words):
        pairs = word.features.items()
        features[tag].update((name, value) for name, value in pairs if value and not {" ", "="} & {*name, *value})
    for tag, total in Counter(tags).most_common():
        least = max(_LEAST_WORDS, _NEARLY_ALL * total)
        steady = {feature: count for feature, count in features[tag].items() if count >= least}
        if steady and tag:
            rule = {"word": {"tag": tag}, "set": {"features": dict(sorted(steady))}}
            yield Entry(rule, support(min(steady.values()), total))


def learn_tags(sketch: Sketch, pairs: list[Pair], seen: Observations, budget: int) -> None:
    """UPOS by tag, with exceptions in two thirds of the room; then the features that nearly all words of a tag have."""
    words = [word for pair in pairs for word in pair.gold.words]
    sketch.tags = _upos_rules(words, seen, budget * 2 // 3)
    sketch.tags += islice(_feature_rules(words, seen), max(budget - len(sketch.tags), 0))
