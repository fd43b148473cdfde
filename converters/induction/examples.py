"""Giving learnt post rules their examples, which are cut from the user's sentences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...treebanks.files.reading import parse_trees
from ...treebanks.files.writing import to_text
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import DataError, UsageError
from ..engine import Converter, Item
from ..examples import run_examples
from ..packs.example_syntax import spelled_arc
from .evidence.lessons import Lesson
from .evidence.sketch import Sketch

Example = tuple[Item, str | None]  # with what it claims; None asks no more than that the rule fires
_TRIES = 3


def examples_in(sketch: Sketch, lessons: list[Lesson]) -> dict[str, list[Example]]:
    """For each post rule, first the short sentences in which it has the last word on an arc, and the arc is right."""
    converter = sketch.converter(is_prepared=True)
    found: defaultdict[str, list[tuple[tuple[bool, bool, int], Example]]] = defaultdict(list)
    for lesson in lessons:
        for (word, all_origins, _), wanted in zip(converter.explain(lesson.tree), lesson.gold):
            origins = [origin for origin in all_origins if origin.stage == "post"]
            for origin in origins:
                is_wrong = (word.head, word.deprel) != (wanted.head, wanted.deprel)
                rank = is_wrong, origin is not origins[-1], len(lesson.gold)
                found[origin.name].append((rank, (lesson.source, None if is_wrong else arc_claim(word))))
    return {
        name: [example for _, example in sorted(ranked, key=lambda pair: pair[0])] for name, ranked in found.items()
    }


def arc_claim(word: Word) -> str | None:
    """A relation with brackets or commas cannot stand in one."""
    return spelled_arc(word) if set(word.deprel).isdisjoint("(),") else None


def add_examples(sketch: Sketch, examples: dict[str, list[Example]]) -> None:
    """Each rule gets the first of its own that passes once it is written down."""
    lacking = {entry.rule["name"]: entry.rule for entry in sketch.post}
    for turn in range(_TRIES):
        for name, rule in lacking.items():
            rule["examples"] = _written(examples.get(name, [])[turn : turn + 1])
            if not rule["examples"]:
                del rule["examples"]
        for name in _passing(sketch, lacking):
            del lacking[name]
    for rule in lacking.values():
        rule.pop("examples", None)


def _passing(sketch: Sketch, names: Iterable[str]) -> list[str]:
    """Those of the rules so named whose examples pass."""
    if not names:
        return []
    converter = sketch.converter()
    pack = converter.pack
    passing = []
    for rule in pack.post:
        if rule.name in names:
            converter.pack = replace(pack, post=[rule], tags=[])  # it has been compiled whole
            if _passes(converter):
                passing.append(rule.name)
    return passing


def _passes(converter: Converter) -> bool:
    try:
        return not any(outcome.problems for outcome in run_examples(converter))
    except DataError:
        return False


def _written(examples: Sequence[Example]) -> list[dict[str, str]]:
    try:
        return [_shown(item) | ({"has": claim} if claim else {"fires": "yes"}) for item, claim in examples]
    except (DataError, UsageError):  # no format can hold it
        return []


def _shown(item: Item) -> dict[str, str]:
    return {"tree": _tree_text(item)} if isinstance(item, Tree) else {"sentence": _sentence_text(item)}


def _tree_text(tree: Tree) -> str:
    """Only the export format holds the fields of leaves, and a tree with nothing else is best read in brackets."""
    text = to_text(Tree(tree.root), "ptb" if tree.is_continuous else "export").strip()
    if tree.is_continuous and parse_trees(text)[0].root.leaves() != tree.root.leaves():
        return to_text(Tree(tree.root), "export").strip()
    return text


def _sentence_text(sentence: Sentence) -> str:
    """As CoNLL-U, which holds whatever a rule may test."""
    has_graph = any(word.deps != UNSET for word in sentence.words)
    return to_text(Sentence(sentence.words, [], sentence.extra_rows if has_graph else []), "conllu").strip() + "\n"
