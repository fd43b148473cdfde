"""Learning where the gold file joins a tree to the next."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from ...preparation.grouping import Edges
from ..evidence.lessons import Pairing
from ..evidence.mining import Column, Feature, Found, Table, mine
from ..evidence.observations import Coder, of_node, tests_the_source
from ..evidence.sketch import Sketch, support

_MOST_STEPS = 6
_TESTS = 3
_LEAST_WORTH = 0.5
_LEAST_USES_OF_A_WORD = 3
_JOINED = "JOINED"
_NO_STOP = Feature("last-word", "not")


class _Seam(NamedTuple):
    first: Edges
    second: Edges
    is_joined: bool


def _seams(pairing: Pairing) -> list[_Seam]:
    seams = []
    gold_sentence_of = pairing.gold_sentence_of
    edges = list(map(Edges.of, pairing.trees))
    for number, (first, second) in enumerate(zip(edges, edges[1:])):  # noqa: RUF007
        if first and second and pairing.sources[number].file == pairing.sources[number + 1].file:
            last = pairing.overlap.ours.tokens[number][-1]
            if last in gold_sentence_of and last + 1 in gold_sentence_of:
                seams.append(_Seam(first, second, gold_sentence_of[last] == gold_sentence_of[last + 1]))
    return seams


def _stops(seams: list[_Seam]) -> list[str]:
    """The words and marks after which a sentence mostly ends."""
    uses = Counter(seam.first.last_word.form.casefold() for seam in seams)
    ends = Counter(seam.first.last_word.form.casefold() for seam in seams if not seam.is_joined)
    return [
        form
        for form, count in ends.most_common()
        if 2 * count > uses[form] and (count >= _LEAST_USES_OF_A_WORD or not form.isalnum())
    ]


def learn_seams(sketch: Sketch, pairing: Pairing) -> bool:
    """Whether any step was added."""
    seams = _seams(pairing)
    if not any(seam.is_joined for seam in seams):
        return False
    coder = Coder(sketch)
    stops = _stops(seams)
    columns: dict[Feature, Column] = {}
    if stops:
        columns[_NO_STOP] = coder.coded(None if s.first.last_word.form.casefold() in stops else "yes" for s in seams)
    columns |= of_node("last-word", coder.leaf_columns([seam.first.last_word for seam in seams]))
    columns |= of_node("next-word", coder.leaf_columns([seam.second.first_word for seam in seams]))
    columns |= coder.label_columns("phrase", [seam.first.label for seam in seams])
    columns |= coder.label_columns("next-phrase", [seam.second.label for seam in seams])
    table = Table(columns, len(seams) + 1)
    gains = np.array([0, *(1 if seam.is_joined else -1 for seam in seams)])
    steps = len(sketch.prepare)
    for _ in range(_MOST_STEPS):
        found = mine(table, np.flatnonzero(gains), gains[gains != 0], _TESTS)
        if found.worth < _LEAST_WORTH:
            break
        if _JOINED not in sketch.settings["phrases"]:
            sketch.settings["phrases"].append(_JOINED)
        evidence = support(int((gains[found.cases] > 0).sum()), len(found.cases))
        step = {"join-trees": _condition(found, coder, seams, stops), "as": _JOINED}
        if tests_the_source(coder.written(found.tests).values()):
            step["sees-tags"] = "no"
        sketch.add(sketch.prepare, "run-on", step, evidence)
        gains[found.cases] = 0
    return len(sketch.prepare) > steps


def _condition(found: Found, coder: Coder, seams: list[_Seam], stops: list[str]) -> dict[str, Any]:
    """Where nothing speaks against joining, only trees that start as the joined ones did are joined."""
    if not found.tests:
        tags = [coder.category(seams[row - 1].second.first_word.label) for row in found.cases]
        return {"next-word": {"tag": list(dict.fromkeys(tag or "*" for tag in tags))}}
    nodes = coder.written(found.tests)
    if _NO_STOP in found.tests:
        nodes["last-word"]["not"] = {"form": stops}
    return nodes.pop("", {}) | nodes
