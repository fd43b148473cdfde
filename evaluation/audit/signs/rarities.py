"""Configurations that are rare in the treebank. They suggest nothing, since the commonest is seldom the right one."""

from collections.abc import Callable

import numpy as np

from ....treebanks.model.arcs import nonprojective
from ..tallies import Ints, Tally, keyed
from ..words import NOBODY, Words
from .weighing import Remark, Sign, times

_OUTNUMBERED = 5  # a rival that is so many times as common is worth a mention
_FEW = 3
_RARE_SHARE = 0.05
_SIDES = {-1: "an earlier", 1: "a later"}


def _under(words: Words, row: int) -> str:
    side = words.side[row]
    return f"under {_SIDES[side]} {words.class_of(words.head[row])}" if side else "as the root"


def rare_attachment(words: Words) -> Sign:
    """The relation between two parts of speech: as they are, with the word's features, and with its function word."""
    place = keyed(words.tag.codes[words.head], words.side)
    marker = words.markers[0]

    def inflected(row: int) -> str:
        features = words.words[row].features
        values = " ".join(f"{name}={features[name]}" for name in words.telling_features if name in features)
        return f" with {values}" if values else " without features"

    def marked(row: int) -> str:
        if marker[row] != NOBODY:
            return f" with `{words.relation[marker[row]]}`"
        return " without function words" if words.valency[row] else " without dependents"

    views: list[tuple[Ints, Callable[[int], str]]] = [
        (words.tag.codes, lambda _: ""),
        (words.inflection, inflected),
        (keyed(words.tag.codes, words.relation.codes[marker], words.valency == 0), marked),
    ]
    tallies = [Tally(keyed(kind, place), words.universal.codes) for kind, _ in views]

    def remark(row: int) -> Remark | None:
        for tally, (_, detail) in zip(tallies, views):
            if tally.is_outnumbered(row, _OUTNUMBERED) or tally.same[row] <= _FEW:
                arc = f"`{words.universal[row]}` for {words.class_of(row)}{detail(row)} {_under(words, row)}"
                text = f"{arc}: {times(tally.same[row])} here"
                if tally.rivals[row] > tally.same[row]:
                    text += f", against {tally.rivals[row]:,} `{words.universal[tally.rival(row)]}`"
                return Remark(text)
        return None

    return Sign(np.mean([np.log(len(words.rows) / tally.same) for tally in tallies], axis=0), remark)


def rare_relation_of_form(words: Words) -> Sign:
    tally = Tally(words.form.codes, words.universal.codes)

    def remark(row: int) -> Remark | None:
        if not tally.is_outnumbered(row, _OUTNUMBERED):
            return None
        rival = f"{tally.rivals[row]:,} `{words.universal[tally.rival(row)]}`"
        return Remark(f"{words.quoted(row)} is `{words.universal[row]}` {times(tally.same[row])}, against {rival}")

    return Sign(tally.surprise(), remark)


def rare_tag_of_form(words: Words) -> Sign:
    tally = Tally(words.spelling.codes, words.tag.codes)

    def remark(row: int) -> Remark | None:
        if not tally.is_outnumbered(row, _OUTNUMBERED):
            return None
        rival = f"{tally.rivals[row]:,} {words.tag[tally.rival(row)]}"
        return Remark(f"{words.quoted(row)} is {words.tag[row]} {times(tally.same[row])}, against {rival}")

    return Sign(tally.surprise(), remark)


def _rare_for_relation(words: Words, values: Ints, say: Callable[[int], str]) -> Sign:
    tally = Tally(words.universal.codes, values)

    def remark(row: int) -> Remark | None:
        if tally.same[row] > _RARE_SHARE * tally.total[row]:
            return None
        return Remark(f"`{words.universal[row]}` {say(row)}: {tally.same[row]:,} of {tally.total[row]:,}")

    return Sign(tally.surprise(), remark)


def rare_dependents(words: Words) -> Sign:
    def say(row: int) -> str:
        relations = {words.universal[below] for below in words.dependents(row) if not words.is_punctuation[below]}
        listed = ", ".join(f"`{relation}`" for relation in sorted(relations))
        return f"with just {listed} under it" if relations else "without dependents"

    return _rare_for_relation(words, words.valency, say)


def rare_position(words: Words) -> Sign:
    distances = np.clip(words.distance(words.rows, words.head), -2, 2)
    wording = {-2: "some way after", -1: "just after", 0: "wrapped around", 1: "just before", 2: "some way before"}
    return _rare_for_relation(words, distances, lambda row: f"{wording[distances[row]]} its head")


def rare_twin(words: Words) -> Sign:
    def say(row: int) -> str:
        return "twice under one head" if words.has_twin[row] else "only once under its head"

    return _rare_for_relation(words, words.has_twin.astype(np.int64), say)


def crossing(words: Words) -> Sign:
    """It says less, the more such arcs the treebank has."""
    first, last = words.extent
    sizes = np.ones(len(words.rows), np.int64)
    for level in reversed(words.levels):
        np.add.at(sizes, words.head[level], sizes[level])
    has_gap = (last - first + 1 > sizes) & words.is_word
    crosses = np.zeros(len(words.rows), bool)
    for sentence in np.unique(words.sentence[has_gap]):
        start, end = words.starts[sentence : sentence + 2]
        if words.attached[start + 1 : end].all():
            crosses[start:end][nonprojective((words.head[start:end] - start).tolist())] = True
    count = int(crosses.sum())
    remark = Remark(f"this arc crosses another: {count:,} of {words.attached.sum():,} do")
    return Sign(crosses * np.log(len(words.rows) / max(count, 1)), lambda row: remark if crosses[row] else None)
