"""What the rest of the treebank expects of each word's head, relation and tag, given all else in its sentence."""

from collections.abc import Iterator

import numpy as np

from ..tallies import Flags, Ints, keyed
from ..words import NOBODY, Words
from .learning import Verdicts, judge_choices, judge_values

_CLIMB = 4  # heads are sought this far up from the words on either side of a subtree
_MOST_VALUES = 100  # rarer tags and relations are judged as one


class Context:
    """The columns that the models share."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.first, self.last = words.extent
        self.fine = keyed(words.tag.codes, words.xpos.codes)
        first, last = words.markers
        self.marker = words.form.codes[first]
        self.last_marker = words.form.codes[last]
        self.marker_relation = words.relation.codes[first]
        self.first_dependent, self.last_dependent = words.outermost_dependents(words.is_word & ~words.is_punctuation)
        marks = np.where(words.is_punctuation, words.form.codes, -words.tag.codes)
        self.opening = marks[self.first]
        self.before = marks[np.maximum(self.first - 1, 0)]
        self.after = words.beside(marks, 1)[self.last]
        self.marks_so_far = np.cumsum(words.is_punctuation)

    def marks_between(self, word: Ints, head: Ints) -> Ints:
        marks: Ints = np.abs(self.marks_so_far[word] - self.marks_so_far[head])
        return marks.clip(max=2)


def _other_heads(context: Context) -> tuple[Ints, Ints]:
    """For each word its head, then those on which its subtree could hang as well; and how each is reached."""
    words = context.words
    options = np.full((len(words.rows), 1 + 2 * _CLIMB), -1)
    routes = np.zeros(options.shape, np.int64)
    options[:, 0] = words.head
    column = 1
    for step, edge in (-1, context.first), (1, context.last):
        head = np.clip(edge + step, 0, len(edge) - 1)
        far_dependent = context.last_dependent if step < 0 else context.first_dependent
        is_open = words.is_word.copy()
        is_crossing = np.zeros(len(head), bool)
        for height in range(_CLIMB):
            is_open &= words.is_word[head] & ((head - edge) * step > 0)
            beyond = far_dependent[head]
            reaches_over = (beyond != NOBODY) & ((words.rows - beyond) * step > 0)
            route = keyed(step, height, is_crossing, reaches_over)
            is_annotated = is_open & (head == words.head)
            routes[is_annotated, 0] = route[is_annotated]
            routes[:, column] = route
            options[:, column] = np.where(is_open & ~is_annotated & ~words.is_punctuation[head], head, -1)
            is_crossing |= reaches_over
            head = words.head[head]
            column += 1
    # A head that is not reached so would else be known as the annotated one by that alone.
    routes[:, 0] = np.where(routes[:, 0] == 0, routes[:, 1], routes[:, 0])
    return options, routes


def _head_keys(context: Context, word: Ints, head: Ints, route: Ints) -> Iterator[Ints]:
    words = context.words
    side = np.sign(head - word)
    distance = words.distance(word, head)
    tag = keyed(words.tag.codes[word], side)
    head_tag = words.tag.codes[head]
    tags = keyed(tag, head_tag)
    head_relation = words.relation.codes[head]
    head_stem = words.stem[head]
    head_fine = context.fine[head]
    marker = keyed(context.marker[word], side)
    stem = keyed(words.stem[word], side)
    yield route
    yield keyed(tags, route)
    yield keyed(tags, distance)
    yield keyed(tags, head_relation)
    yield keyed(tags, context.marks_between(word, head), context.opening[word])
    yield keyed(tags, context.before[word], context.after[word])
    yield keyed(tags, words.valency[word])
    yield keyed(tags, words.shape[word], words.shape[head])
    yield keyed(tags, words.feats.codes[word] == words.feats.codes[head], marker)
    yield keyed(tags, context.marker_relation[word], context.marker[word] == context.marker[head])
    yield keyed(tags, words.beside(words.tag.codes, -1)[head], words.beside(words.tag.codes, 1)[head])
    yield keyed(tags, *(values[word] == values[head] for values in words.telling_features.values()))
    yield keyed(context.fine[word], head_fine, side)
    yield keyed(context.fine[word], head_fine, context.marker_relation[word], head_relation, side)
    yield keyed(words.inflection[word], words.inflection[head], side)
    yield keyed(words.inflection[word], head_tag, distance)
    yield keyed(tag, head_stem)
    yield keyed(stem, head_tag)
    yield keyed(stem, distance)
    yield keyed(stem, head_stem)
    yield keyed(marker, head_stem)
    yield keyed(marker, head_tag, head_relation)
    yield keyed(marker, route, context.last_marker[word])
    yield keyed(context.opening[word], route, head_relation)


def judge_heads(context: Context) -> Verdicts:
    """The likeliest value is a row."""
    words = context.words
    options, routes = _other_heads(context)

    def describe(rows: Ints, columns: Ints) -> Iterator[Ints]:
        return _head_keys(context, rows, options[rows, columns], routes[rows, columns])

    has_choice = (words.side != 0) & (options[:, 1:] >= 0).any(axis=1)
    return judge_choices(words, np.flatnonzero(has_choice), options, describe)


def _relation_keys(context: Context) -> Iterator[Ints]:
    words = context.words
    head = words.head
    tag = keyed(words.tag.codes, words.side)
    head_tag = keyed(words.tag.codes[head], words.side)
    tags = keyed(tag, head_tag)
    distance = words.distance(words.rows, head)
    yield tag
    yield head_tag
    yield words.valency
    yield words.stem
    yield keyed(context.marker_relation, words.side)
    yield keyed(tags, distance)
    yield keyed(tags, words.valency)
    yield keyed(tags, words.relation.codes[head])
    yield keyed(tags, words.shape, words.shape[head])
    yield keyed(tags, context.before, context.opening)
    yield keyed(tags, context.after)
    yield keyed(tags, context.marks_between(words.rows, head), context.marker_relation)
    yield keyed(context.fine, context.fine[head], words.side)
    yield keyed(words.inflection, head_tag)
    yield keyed(tag, words.inflection[head])
    yield keyed(tag, words.feats.codes)
    yield keyed(tag, words.ending)
    yield keyed(tag, words.stem[head])
    yield keyed(words.form.codes, head_tag)
    yield keyed(words.stem, words.stem[head])
    yield keyed(context.marker, head_tag)
    yield keyed(context.last_marker, context.marker_relation, words.stem[head])
    is_only_one = ~words.has_twin & ~words.is_punctuation
    yield keyed(tag, words.valency[head] - keyed(words.universal.codes) * is_only_one)  # its siblings' relations


def _tag_keys(words: Words) -> Iterator[Ints]:
    tag = words.tag.codes
    form = words.form.codes
    relation = words.relation.codes
    yield form
    yield words.spelling.codes
    yield words.ending
    yield words.valency
    yield keyed(words.shape, words.number == 1)
    yield keyed(form, relation)
    yield keyed(words.shape, relation)
    yield keyed(relation, tag[words.head], words.side)
    yield keyed(words.beside(tag, -1), words.beside(tag, 1))
    yield keyed(words.beside(form, -1), words.shape)
    yield keyed(form, words.beside(tag, 1))


def _judge(words: Words, among: Flags, values: Ints, keys: Iterator[Ints]) -> Verdicts:
    commonest = np.argsort(-np.bincount(values), kind="stable")
    ranks = np.minimum(np.argsort(commonest), _MOST_VALUES)
    verdicts = judge_values(words, np.flatnonzero(among), ranks[values], keys)
    verdicts.best_chance[verdicts.best == _MOST_VALUES] = 0
    return verdicts._replace(best=commonest[verdicts.best])


def judge_relations(context: Context) -> Verdicts:
    """Without their subtypes."""
    words = context.words
    return _judge(words, words.side != 0, words.universal.codes, _relation_keys(context))


def judge_tags(words: Words) -> Verdicts:
    return _judge(words, words.is_word, words.tag.codes, _tag_keys(words))
