"""The stages of induction in order, and the pack's score on sentences held out from it."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from copy import deepcopy
from pathlib import Path

from ...evaluation import score_sentences
from ...evaluation.scoring.scores import Scores
from ...treebanks.model.checks import tree_problem
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.sameness import Share
from ...treebanks.pairing.shared import nothing_shared, same_text
from ...treebanks.support.arguments import each, require_number
from ...treebanks.support.errors import DataError, UsageError, excerpt
from ...treebanks.support.streams import PathLike
from ..packs.syntax.settings import FORMAT_VERSION
from ..preparation.splicing import parts_of
from ..tools.scaffold import inventory, require_new_folder, write_pack
from .evidence.lessons import Lesson
from .evidence.observations import Observations
from .evidence.sketch import Sketch
from .heads import headed_phrases, learn_heads
from .labels import learn_labels
from .marks import mark_minor_words, mark_word_classes
from .outcome import Induction
from .post import add_examples, learn_post
from .prepare.learning import learn_preparation
from .tags import group_tags, learn_tags

MAX_RULES = 400
HOLD_OUT = 10  # percent
MAX_HOLD_OUT = 50
_HEAD_LINES = 90
_LABEL_RULES = 110
_TAG_RULES = 90
_RULES_FOR_A_VALUE = 1.5
_SEED = 1


def _learn(start: Sketch, lessons: list[Lesson]) -> Sketch:
    sketch = deepcopy(start)
    group_tags(sketch, lessons)
    mark_minor_words(sketch, headed_phrases(sketch, lessons))
    phrases = headed_phrases(sketch, lessons)
    learn_heads(sketch, phrases, _HEAD_LINES)
    marks = len(sketch.marks)
    mark_word_classes(sketch, phrases)
    if len(sketch.marks) > marks:
        learn_heads(sketch, headed_phrases(sketch, lessons), _HEAD_LINES)
    converter = sketch.converter(is_prepared=True)
    drafts = [converter.draft(lesson.tree, tracing=True) for lesson in lessons]
    seen = Observations(sketch, drafts, lessons)
    learn_labels(sketch, seen, _LABEL_RULES)
    learn_post(sketch, lessons, drafts, seen, MAX_RULES - sketch.size - _room_for_tags(lessons))
    learn_tags(sketch, lessons, seen, MAX_RULES - sketch.size)
    return sketch


def _room_for_tags(lessons: list[Lesson]) -> int:
    """It grows with the values that there are to give."""
    words = [word for lesson in lessons for word in lesson.gold]
    values = {word.upos for word in words} | {item for word in words for item in word.features.items()}
    return min(_TAG_RULES, int(_RULES_FOR_A_VALUE * (len(values) - 1)))


def _scores(sketch: Sketch, lessons: list[Lesson], gold: list[Sentence]) -> Scores:
    converter = sketch.converter(is_prepared=True)
    numbers = dict.fromkeys(number for lesson in lessons for number in lesson.sentences)
    converted = [converter.convert(lesson.tree, "") for lesson in lessons]
    return score_sentences(*same_text([gold[number] for number in numbers], converted))


def _first_sketch(name: str, trees: list[Tree], gold: list[Sentence]) -> Sketch:
    words = [word for sentence in gold for word in sentence.words]
    roots = Counter([word.deprel for word in words if word.head == 0] or ["root"])
    settings = {"name": name, "format": str(FORMAT_VERSION), **inventory(trees)}
    settings |= {
        "relations": sorted({word.deprel for word in words}),
        "root-relation": roots.most_common(1)[0][0],
        "ignore-case": "yes",
    }
    return Sketch(settings)


def _sound(gold: Iterable[Sentence], set_aside: list[DataError]) -> list[Sentence]:
    sound = []
    for sentence in gold:
        unfit = (word for word in sentence.words if word.deprel == UNSET or len(word.deprel.split()) != 1)
        if problem := tree_problem(sentence):
            set_aside.append(problem)
        elif word := next(unfit, None):
            set_aside.append(sentence.error(word, f"word {word.id} has no relation, or one with a space"))
        else:
            sound.append(sentence)
    return sound


def _without_partner(items: Iterable[Tree | Sentence]) -> list[DataError]:
    return [DataError(item.file, item.line, excerpt(" ".join(item.forms))) for item in items]


def _held_out_count(hold_out: int | None, lessons: int) -> int:
    count = lessons * (HOLD_OUT if hold_out is None else hold_out) // 100
    if hold_out and not count:
        raise UsageError(f"{hold_out}% of {lessons} sentences is less than one; hold out more, or 0")
    return count


def induce_pack(
    trees: Iterable[Tree],
    gold: Iterable[Sentence],
    folder: PathLike,
    hold_out: int | None = None,
    progress: Callable[[str], None] | None = None,
) -> Induction:
    """Write a pack to a new folder. `hold_out` is a percentage of the pairs: by default 10, if there are enough."""
    require_new_folder(folder)
    if hold_out is not None:
        require_number(hold_out, "hold_out", 0)
        if hold_out > MAX_HOLD_OUT:
            raise UsageError(f"at most {MAX_HOLD_OUT} percent can be held out, not {hold_out}")
    if progress is not None and not callable(progress):
        raise UsageError("`progress` must be a function that takes a message")
    say = progress or (lambda _: None)
    sources = [tree for tree in each(trees, Tree, "trees") if not tree.is_metadata]
    set_aside: list[DataError] = []
    sentences = _sound(each(gold, Sentence, "gold"), set_aside)
    if set_aside and not sentences:
        raise set_aside[0]
    sketch = _first_sketch(Path(folder).resolve().name, sources, sentences)
    pairing = learn_preparation(sketch, sources, sentences)
    lessons = pairing.lessons()
    if not lessons:
        raise nothing_shared(sources, sentences)
    count = _held_out_count(hold_out, len(lessons))
    held_out_scores = None
    if count:
        say(f"Learning from {len(lessons) - count:,} sentences, to measure on the other {count:,} ...")
        shuffled = random.Random(_SEED).sample(lessons, len(lessons))
        held_out_scores = _scores(_learn(sketch, shuffled[count:]), shuffled[:count], sentences)
    say(f"Learning from all {len(lessons):,} sentences ...")
    sketch = _learn(sketch, lessons)
    add_examples(sketch, lessons)
    write_pack(folder, sketch.texts())
    used_trees = {id(lesson.source) for lesson in lessons}
    unused_trees = [part for tree in pairing.sources if id(tree) not in used_trees for part in parts_of(tree)]
    used_gold = {number for lesson in lessons for number in lesson.sentences}
    shared_words = sum(len(pairing.gold_words(piece)) for piece in pairing.overlap.pieces)
    return Induction(
        rules=sketch.size,
        pairs=len(lessons),
        las=_scores(sketch, lessons, sentences)["las"],
        held_out=count,
        held_out_scores=held_out_scores,
        trees=len(sources),
        unpaired=_without_partner(unused_trees),
        gold=Share(shared_words, sum(len(sentence.words) for sentence in sentences), len(used_gold), len(sentences)),
        unused_gold=_without_partner(s for number, s in enumerate(sentences) if number not in used_gold),
        set_aside=set_aside,
    )
