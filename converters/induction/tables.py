"""Learning the two tables in which the first match wins: labels and tags. Exceptions go in front of what they mend."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from ...treebanks.model.sentences import UNIVERSAL_TAGS, attributes
from ..provenance import Site
from ..rewriting.draft import Draft
from .mining import Feature, Found, Integers, mine
from .observations import Observations
from .sketch import Entry, Pair, Sketch

_LEAST_WORTH = 0.9


def _exceptions(
    columns: dict[Feature, Integers], key: Feature, rows: Integers, given: Integers, wanted: Integers, budget: int
) -> Iterator[tuple[Found, int, str]]:
    """Error-driven search: rules that each test `key`, with the value to give and their support. It changes `given`."""
    others, known = (
        {feature: column for feature, column in columns.items() if feature != key},
        dict[tuple[int, int], Found](),
    )
    for _ in range(budget):
        wrong = rows[given[rows] != wanted[rows]]
        for (group, value), count in Counter(zip(columns[key][wrong].tolist(), wanted[wrong].tolist())).items():
            if count > 1 and group and (group, value) not in known:
                cases = rows[columns[key][rows] == group]
                known[group, value] = mine(
                    others, cases, (wanted[cases] == value) * 1 - (wanted[cases] == given[cases]), 3
                )
        (group, value), best = max(known.items(), key=lambda item: item[1].worth, default=((0, 0), Found(0, {}, rows)))
        if best.worth < _LEAST_WORTH:
            return
        right = int((wanted[best.cases] == value).sum())
        given[best.cases] = value
        known = {pair: found for pair, found in known.items() if pair[0] != group}
        yield best._replace(tests={key: [group]} | best.tests), value, f"right for {right:,} of {len(best.cases):,}"


def _majorities(keys: Integers, rows: Integers, wanted: Integers) -> dict[int, dict[int, tuple[int, int]]]:
    """For each value, the keys that mostly take it, each with how often it does and how often it occurs."""
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for key, value in zip(keys[rows].tolist(), wanted[rows].tolist()):
        counts[key][value] += 1
    by_value: dict[int, dict[int, tuple[int, int]]] = {}
    for key, own in sorted(counts.items(), key=lambda item: -item[1].total()):
        if key:
            ((value, right),) = own.most_common(1)
            by_value.setdefault(value, {})[key] = right, own.total()
    return by_value


def _plain_rules(
    keys: Integers, rows: Integers, given: Integers, wanted: Integers, names: list[Any]
) -> Iterator[tuple[Any, str, str]]:
    for value, own in _majorities(keys, rows, wanted).items():
        given[np.isin(keys, list(own))] = value
        right, total = map(sum, zip(*own.values()))
        yield [names[key] for key in own], names[value], f"right for {right:,} of {total:,}"


def _sister(site: Site, step: int) -> str:
    return site.children[site.place + step] if 0 <= site.place + step < len(site.children) else ""


def learn_labels(sketch: Sketch, drafts: list[Draft], seen: Observations, budget: int) -> None:
    wanted, root = seen.gold_relation.copy(), seen.codes([sketch.settings["root-relation"]])[0]
    usable = seen.head_right.copy()
    # A trace takes the relation of the phrase that moved from it.
    for draft, offset in zip(drafts, seen.offset[np.searchsorted(seen.sentence, np.arange(len(drafts)))]):
        for gap in (i for i in draft.indices if draft.is_empty(i)):
            for moved in (offset + i for i in draft.coindexed(gap) if draft.is_word(i)):
                if seen.gold_head[moved] == seen.head[offset + gap]:
                    wanted[offset + gap], usable[offset + gap] = wanted[moved], True
    # Where the head is wrong the relation is doubtful, but it is all there is for some labels.
    child, function = seen.by_site(lambda site: site.label), seen.by_site(lambda site: site.label, 1)
    usable |= seen.is_word & ~np.isin(child, child[usable])
    rows = np.flatnonzero(usable & (seen.head > 0) & (wanted != root))
    columns = {
        ("", "child"): child,
        ("", "parent"): seen.by_site(lambda site: site.parent),
        ("", "parent'"): seen.by_site(lambda site: site.parent, 1),
        ("", "side"): seen.coded(np.where(np.arange(1, seen.size) < seen.head[1:], "left", "right").tolist()),
        ("", "head"): seen.by_site(lambda site: site.children[site.head]),
        ("", "head'"): seen.by_site(lambda site: site.children[site.head], 1),
        ("", "previous"): seen.by_site(lambda site: _sister(site, -1)),
        ("", "next"): seen.by_site(lambda site: _sister(site, 1)),
        ("", "function"): function,
        ("word", "tag"): seen.tag,
        ("word", "form"): seen.form,
        ("head-word", "tag"): seen.tag[seen.head],
        ("head-word", "form"): seen.form[seen.head],
    }
    # Functions that foretell the relation come first, each with its exceptions. Categories label what is left.
    plain = {key: value for value, own in _majorities(child, rows[function[rows] == 0], wanted).items() for key in own}
    by_category = np.array([plain.get(key, 0) for key in child.tolist()]) == wanted
    telling = [
        key
        for own in _majorities(function, rows, wanted).values()
        for key, (right, _) in own.items()
        if right > by_category[rows][function[rows] == key].sum()
    ]
    has_function, given = np.isin(function[rows], telling), np.zeros(seen.size, np.int64)
    sketch.labels = []
    for key, own, share in [("function", rows[has_function], budget // 2), ("child", rows[~has_function], budget)]:
        rules = [
            Entry({"child": keys, "label": label}, support)
            for keys, label, support in _plain_rules(columns["", key], own, given, wanted, seen.codes.values())
        ]
        for found, value, support in _exceptions(
            columns, ("", key), own, given, wanted, share - len(sketch.labels + rules)
        ):
            nodes = found.nodes(seen.codes)
            rule = nodes.pop("")
            parts = (rule.pop(name, "") for name in ("child", "function"))
            patterns = list(map("".join, product(*([part] if isinstance(part, str) else part for part in parts))))
            rules.insert(0, Entry({"child": patterns, **rule, **nodes, "label": seen.codes.values()[value]}, support))
        sketch.labels += rules


def learn_tags(sketch: Sketch, pairs: list[Pair], seen: Observations, budget: int) -> None:
    """UPOS by tag, with exceptions; and the features that nearly all words of a tag have."""
    words, wanted = [word for pair in pairs for word in pair.gold.words], np.zeros(seen.size, np.int64)
    wanted[seen.is_word] = seen.codes(word.upos if word.upos in UNIVERSAL_TAGS else None for word in words)
    rows, given, names = np.flatnonzero(wanted), np.zeros(seen.size, np.int64), seen.codes.values()
    rules = [
        Entry({"word": {"tag": own}, "set": {"upos": upos}}, support)
        for own, upos, support in _plain_rules(seen.tag, rows, given, wanted, names)
    ]
    columns = {
        ("", "tag"): seen.tag,
        ("", "relation"): seen.relation,
        ("", "form"): seen.form,
        ("", "parent"): seen.by_site(lambda site: site.parent),
    }
    for found, value, support in _exceptions(columns, ("", "tag"), rows, given, wanted, budget * 2 // 3 - len(rules)):
        rules.insert(0, Entry({"word": found.nodes(seen.codes)[""], "set": {"upos": names[value]}}, support))
    features: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    totals = Counter(tags := [names[tag] for tag in seen.tag[seen.is_word]])
    for tag, word in zip(tags, words):
        features[tag].update(item for item in attributes(word.feats).items() if item[1] and " " not in word.feats)
    for tag, total in totals.most_common():
        steady = {
            item: count for item, count in features[tag].items() if count >= max(3, 0.95 * total) and "=" not in item[1]
        }
        if steady and tag and len(rules) < budget:
            rules.append(
                Entry(
                    {"word": {"tag": tag}, "set": {"features": dict(sorted(steady))}},
                    f"right for {min(steady.values()):,} of {total:,}",
                )
            )
    sketch.tags = rules
