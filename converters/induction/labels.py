"""Learning the label table."""

from itertools import islice
from typing import Any

import numpy as np

from ..provenance import Site
from .evidence.mining import Column, Feature, Integers, Table
from .evidence.observations import Observations, of_node, parent_of, tests_the_source
from .evidence.sketch import Sketch
from .tables import exceptions, majorities, plain_rules

_SISTERS = 25  # the commonest, whose presence a rule can test


def _sister(site: Site, step: int) -> str:
    return site.children[site.place + step] if 0 <= site.place + step < len(site.children) else ""


def _lessons(seen: Observations) -> tuple[Integers, Integers]:
    """Each row's right relation, and whether its head is right too. A trace has those of the phrase that moved."""
    wanted = seen.gold_relation.copy()
    usable = seen.head_right.copy()
    moved = np.flatnonzero((seen.gap > 0) & (seen.gold_head == seen.head[seen.gap]) & ~seen.head_right)
    wanted[seen.gap[moved]] = wanted[moved]
    usable[seen.gap[moved]] = True
    return wanted, usable


def _columns(seen: Observations) -> dict[Feature, Column]:
    return {
        **seen.by_site("child", lambda site: site.label),
        **seen.by_site("parent", parent_of),
        **seen.side_column("", "left", "right"),
        **seen.by_site("head", lambda site: site.children[site.head]),
        **of_node("word", seen.of_word),
        **of_node("head-word", seen.of_word, seen.head),
        **seen.by_site("previous", lambda site: _sister(site, -1)),
        **seen.by_site("next", lambda site: _sister(site, 1)),
        **seen.sister_columns(_SISTERS),
    }


def _telling_functions(child: Integers, function: Integers, rows: Integers, wanted: Integers) -> list[int]:
    """Those that foretell the relation better than their phrases' categories do."""
    without_function = majorities(child, rows[function[rows] == 0], wanted)
    usual = {key: value for value, counts in without_function.items() for key in counts}
    by_category = np.array([usual.get(key, 0) for key in child.tolist()]) == wanted
    return [
        key
        for counts in majorities(function, rows, wanted).values()
        for key, (right, _) in counts.items()
        if right > by_category[rows][function[rows] == key].sum()
    ]


def learn_labels(sketch: Sketch, seen: Observations, budget: int) -> None:
    """Categories label what the functions that foretell the relation do not, and exceptions come before both."""
    root = seen.codes([sketch.root_relation])[0]
    wanted, usable = _lessons(seen)
    child, function = seen.of_top("category"), seen.of_top("function")
    # Where the head is wrong the relation is doubtful, but it is all there is for some labels.
    usable |= seen.is_word & ~np.isin(child, child[usable])
    rows = np.flatnonzero(usable & (seen.head > 0) & (wanted != root) & (wanted > 0))
    has_function = np.isin(function[rows], _telling_functions(child, function, rows, wanted))
    given = np.zeros(seen.size, np.int64)
    table = Table(_columns(seen), seen.size)
    names = seen.codes.values()
    rules: list[tuple[dict[str, Any], str]] = []
    for keys, part in (child, rows[~has_function]), (function, rows[has_function]):
        plain = plain_rules(keys, part, given, wanted, names)
        rules = [({"child": found, "label": label}, evidence) for found, label, evidence in plain] + rules
    rules = rules[-budget:]
    for found, value, evidence in islice(exceptions(table, rows, given, wanted), max(budget - len(rules), 0)):
        nodes = seen.written(found.tests)
        rule = nodes.pop("", {}) | nodes | {"label": names[value]}
        if tests_the_source(nodes.values()):
            rule["sees-tags"] = "no"
        rules.insert(0, (rule, evidence))
    sketch.labels = []
    for rule, evidence in rules:
        sketch.add(sketch.labels, f"label-{rule['label']}", rule, evidence)
