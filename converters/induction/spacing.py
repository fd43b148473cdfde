"""Learning where the gold file's text has no space, and which words it writes as one token."""

from itertools import islice, pairwise

import numpy as np

from ...treebanks.model.sentences import Sentence
from .evidence.lessons import Lesson
from .evidence.mining import Integers, Table
from .evidence.observations import Coder, of_node
from .evidence.sketch import Entry, Sketch, support
from .tables import exceptions

_MOST_RULES = 12
_SPACE = "space"
_NONE = "none"
_TOKEN = "token"
_LIKE_MARKS = ('"', "'")  # those that open and close alike
_LEAST_PAIRS = 2
_USUALLY = 0.8


def _gaps(sentence: Sentence) -> list[str | None]:
    """After each word. None inside a token that is not spelled as its words, since no spacing gives that."""
    gaps: list[str | None] = []
    forms = sentence.forms
    for token in sentence.tokens:
        is_as_its_words = token.form == "".join(forms[token.first - 1 : token.last])
        gaps += [_TOKEN if is_as_its_words else None] * (token.last - token.first)
        gaps.append(_SPACE if token.space_after else _NONE)
    return gaps


def _wanted(lessons: list[Lesson], gold: list[Sentence]) -> list[str | None]:
    """For each word, the gap to the next, where the two are neighbours in the gold file too."""
    gaps = {number: _gaps(gold[number]) for lesson in lessons for number in lesson.partner.sentences}
    wanted: list[str | None] = []
    for lesson in lessons:
        for place, following in pairwise([*lesson.partner.places, None]):
            wanted.append(gaps[place[0]][place[1]] if place and following == (place[0], place[1] + 1) else None)
    return wanted


def _inside_pairs(lessons: list[Lesson], mark: str) -> Integers:
    """The rows of the words before the gaps just inside a pair of this mark."""
    rows = []
    first = 1
    for lesson in lessons:
        marks = [row for row, leaf in enumerate(lesson.tree.words, first) if leaf.form == mark]
        for opening, closing in zip(marks[::2], marks[1::2]):
            rows += [opening, closing - 1]
        first += len(lesson.gold)
    return np.array(rows, np.int64)


def learn_spacing(sketch: Sketch, lessons: list[Lesson], gold: list[Sentence]) -> None:
    """Trees that have spacing of their own keep it."""
    leaves = [leaf for lesson in lessons for leaf in lesson.tree.words]
    coder = Coder(sketch)
    wanted = coder.coded(_wanted(lessons, gold))
    space, none = coder.codes([_SPACE, _NONE])
    rows = np.flatnonzero(wanted)
    if (wanted[rows] == space).all() or any("SpaceAfter" in leaf.as_word().attributes for leaf in leaves):
        return
    given = np.full(len(wanted), space)
    rules = []
    for mark in _LIKE_MARKS:
        inside = np.intersect1d(_inside_pairs(lessons, mark), rows)
        right = int((wanted[inside] == none).sum())
        if right >= max(2 * _LEAST_PAIRS, _USUALLY * len(inside)):
            given[inside] = none
            rules.append(Entry({"paired": {"form": mark}}, support(right, len(inside))))
    # Spacing rules see the tags stage's fields, so only those that it leaves alone are tested.
    columns = {f: column for f, column in coder.leaf_columns(leaves).items() if f.key in ("tag", "form")}
    following = np.r_[np.arange(1, len(wanted)), 0]
    table = Table(of_node("left", columns) | of_node("right", columns, following), len(wanted))
    names = coder.codes.values()
    for found, gap, evidence in islice(exceptions(table, rows, given, wanted), _MOST_RULES):
        rules.append(Entry((coder.written(found.tests) or {"left": {"tag": "*"}}) | {"gap": names[gap]}, evidence))
    for rule, evidence in reversed(rules):
        sketch.add(sketch.spacing, f"gap-{rule.get('gap', 'inside-a-pair')}", rule, evidence)
