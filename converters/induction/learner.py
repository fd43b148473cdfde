"""The stages of induction in order, and the pack's score on sentences held out from it."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import partial
from pathlib import Path

from ...evaluation import score_sentences
from ...evaluation.scoring.scores import Scores
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.shared import nothing_shared, same_text
from ...treebanks.support.arguments import each, require_number
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.streams import PathLike
from ..engine import Converter, Item
from ..packs.syntax.settings import FORMAT_VERSION
from ..preparation.splicing import parts_of
from ..tools.scaffold import inventory, require_new_folder, write_pack
from .evidence.lessons import Lesson, shared_words
from .evidence.observations import Observations, prepared_leaves
from .evidence.samples import MAX_HOLD_OUT, MAX_RULES, Plan, planned, sound
from .evidence.sketch import Sketch
from .examples import add_examples, examples_in
from .extending.inducing import extend_pack
from .extending.suggesting import of_one_kind
from .heads import headed_phrases, learn_heads
from .labels import learn_labels
from .marks import mark_minor_words, mark_word_classes
from .outcome import Induction, gold_share, without_partner
from .post import PostLearner, trace_rules
from .prepare.learning import learn_preparation
from .spacing import learn_spacing
from .tags import group_tags, learn_tags

_HEAD_LINES = 90
_LABEL_RULES = 110
_TAG_RULES = 90
_RULES_FOR_A_VALUE = 1.5


def _learn(start: Sketch, gold: list[Sentence], lessons: list[Lesson]) -> Sketch:
    sketch = deepcopy(start)
    group_tags(sketch, lessons)
    mark_minor_words(sketch, headed_phrases(sketch, lessons))
    phrases = headed_phrases(sketch, lessons)
    learn_heads(sketch, phrases, _HEAD_LINES)
    marks = len(sketch.marks)
    mark_word_classes(sketch, phrases)
    if len(sketch.marks) > marks:
        learn_heads(sketch, headed_phrases(sketch, lessons), _HEAD_LINES)
    del phrases
    converter = sketch.converter(is_prepared=True)
    trees = [lesson.tree for lesson in lessons]
    words = [lesson.gold for lesson in lessons]
    drafts = [converter.draft(tree, tracing=True) for tree in trees]
    seen = Observations(sketch, drafts, words, prepared_leaves(sketch, trees))
    learn_labels(sketch, seen, _LABEL_RULES)
    converter = sketch.converter(is_prepared=True)
    drafts = [converter.draft(tree, tracing=True) for tree in trees]
    seen.update(drafts)
    seen.read_phrases(drafts)
    post = PostLearner(sketch, trees, words, seen)
    budget = MAX_RULES - sketch.size - _room_for_tags(lessons)
    traces = trace_rules(drafts)
    del drafts  # each round makes its own
    post.learn(traces, budget)
    learn_tags(sketch, lessons, seen, MAX_RULES - sketch.size)
    sketch.drop_dead_rules()
    if len(sketch.post) >= budget:  # the room that the tags have left
        post.go_on(len(sketch.post) + MAX_RULES - sketch.size)
    learn_spacing(sketch, lessons, gold)
    return sketch


def _room_for_tags(lessons: list[Lesson]) -> int:
    """It grows with the values that there are to give."""
    words = [word for lesson in lessons for word in lesson.gold]
    values = {word.upos for word in words} | {item for word in words for item in word.features.items()}
    return min(_TAG_RULES, int(_RULES_FOR_A_VALUE * (len(values) - 1)))


def _scores(converter: Converter, lessons: list[Lesson], gold: list[Sentence]) -> Scores:
    numbers = dict.fromkeys(number for lesson in lessons for number in lesson.partner.sentences)
    converted = [converter.convert(lesson.source, "") for lesson in lessons]
    return score_sentences(*same_text([gold[number] for number in numbers], converted))


def _first_sketch(name: str, trees: list[Tree], gold: list[Sentence]) -> Sketch:
    words = [word for sentence in gold for word in sentence.words]
    roots = Counter([word.deprel for word in words if word.head == 0] or ["root"])
    ((root, _),) = roots.most_common(1)
    settings = {"name": name, "format": str(FORMAT_VERSION), **inventory(trees)}
    settings |= {"relations": sorted({word.deprel for word in words}), "root-relation": root, "ignore-case": "yes"}
    if root == "dep":
        settings["default-relation"] = "other"
    return Sketch(settings)


def _from_nothing(
    trees: list[Tree], gold: list[Sentence], folder: PathLike, hold_out: int | None, say: Callable[[str], None]
) -> Induction:
    start = _first_sketch(Path(folder).resolve().name, trees, gold)
    pairing = learn_preparation(start, trees, gold)
    lessons = pairing.lessons()
    if not lessons:
        raise nothing_shared(trees, gold)
    used_trees = {id(lesson.source) for lesson in lessons}
    unused_trees = [part for tree in pairing.sources if id(tree) not in used_trees for part in parts_of(tree)]
    used_gold = {number for lesson in lessons for number in lesson.partner.sentences}
    share = gold_share(gold, used_gold, shared_words(pairing.overlap))
    del pairing
    parts = planned(lessons, hold_out)
    measured, sketch = parts.learn(partial(_learn, start, gold), say)
    add_examples(sketch, examples_in(sketch, parts.final))
    write_pack(folder, sketch.texts())
    return Induction(
        rules=sketch.size,
        pairs=len(parts.final),
        las=_scores(Converter(Path(folder).resolve()), parts.final, gold)["las"],
        held_out=len(parts.held_out),
        held_out_scores=_scores(measured.converter(), parts.held_out, gold) if measured else None,
        trees=len(trees),
        unpaired=without_partner(unused_trees),
        gold=share,
        unused_gold=without_partner(sentence for number, sentence in enumerate(gold) if number not in used_gold),
        set_aside=[],
        beyond_the_sample=len(lessons) - len(parts.final),
    )


def _require_sense(plan: Plan, progress: object) -> None:
    if plan.hold_out is not None:
        require_number(plan.hold_out, "hold_out", 0)
        if plan.hold_out > MAX_HOLD_OUT:
            raise UsageError(f"at most {MAX_HOLD_OUT} percent can be held out, not {plan.hold_out}")
    if plan.max_rules is not None:
        require_number(plan.max_rules, "max_rules", 1)
    if progress is not None and not callable(progress):
        raise UsageError("`progress` must be a function that takes a message")


def induce_pack(
    trees: Iterable[Item],
    gold: Iterable[Sentence],
    folder: PathLike,
    hold_out: int | None = None,
    progress: Callable[[str], None] | None = None,
    *,
    extends: PathLike | None = None,
    max_rules: int | None = None,
) -> Induction:
    """Write a pack to a new folder. `hold_out` is a percentage of the pairs: by default 10, if there are enough.

    With `extends`, or if the trees are dependency sentences, it has only post rules, and at most `max_rules`.
    """
    require_new_folder(folder)
    plan = Plan(hold_out, max_rules)
    _require_sense(plan, progress)
    say = progress or (lambda _: None)
    items = of_one_kind(trees)
    set_aside: list[DataError] = []
    sentences = sound(each(gold, Sentence, "gold"), set_aside)
    if set_aside and not sentences:
        raise set_aside[0]
    if extends is not None or (items and isinstance(items[0], Sentence)):
        result = extend_pack(items, sentences, folder, extends, plan, say)
    elif max_rules is not None:
        raise UsageError("the number of rules can be limited only on top of a pack, or for dependencies")
    else:
        sources = [tree for tree in each(items, Tree, "trees") if not tree.is_metadata]
        result = _from_nothing(sources, sentences, folder, hold_out, say)
    result.set_aside += set_aside
    return result
