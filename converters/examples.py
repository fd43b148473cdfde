"""Running the examples that stand inside post rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..treebanks.files.reading import parse_trees
from ..treebanks.model.sentences import Word
from ..treebanks.model.trees import Tree
from ..treebanks.support.errors import DataError
from ..treebanks.support.yamlfile import Place, Text, place_of
from .engine import Converter
from .packs.syntax import Example
from .rewriting.post import CompiledRule

_ARC = re.compile(r"\s*([^\s(),]+)\s*\(\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\)\s*(?:,|\Z)")
Arc = tuple[str, int, int]  # relation, head, dependent


@dataclass
class Outcome:
    """One example's result. It passed if there are no problems."""

    rule: str
    place: Place
    problems: list[str]
    words: list[Word]

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.rule}: {problem}" for problem in self.problems]
        return "\n".join([*lines, *(f"    {word.id} {word.form}  {_spelled(word)}" for word in self.words)])


def _arcs(items: list[str], tree_length: int, converter: Converter) -> list[Arc]:
    """YAML cuts [obj(2, 1)] at its comma, so the items are joined again."""
    text, arcs = ",".join(items), []
    while text:
        match = _ARC.match(text)
        if not match:
            place_of(items[0]).fail(f"write each arc as relation(head, dependent), such as obj(2, 1), not '{text}'")
        if max(int(match[2]), int(match[3])) > tree_length or not int(match[3]):
            place_of(items[0]).fail(
                f"{match[0].strip(', ')} names a word that is not there: the tree has {tree_length}"
            )
        relation = Text(match[1])
        relation.place = place_of(items[0])
        arcs.append((converter.pack.vocabulary().relation(relation), int(match[2]), int(match[3])))
        text = text[match.end() :]
    return arcs


def _tree(example: Example) -> Tree:
    place = place_of(example.tree)
    try:
        trees = parse_trees(example.tree.replace("\n", " "))
    except DataError as error:
        place.fail(error.problem)
    if len(trees) != 1 or not (example.has or example.lacks or example.fires is not None):
        place.fail("an example needs one tree, and the arcs that it `has` or `lacks`, or `fires: no`")
    trees[0].file, trees[0].line = place
    return trees[0]


def _spelled(word: Word) -> str:
    return f"{word.deprel}({word.head}, {word.id})"


def _matches(converter: Converter, rule: CompiledRule, tree: Tree) -> bool:
    """Whether the rule matches when its turn comes. A trace misses a match whose actions change nothing."""
    draft = converter.first_draft(tree)
    for earlier in converter.post[: converter.post.index(rule)]:
        if draft.present & earlier.needs == earlier.needs:
            earlier.apply(draft)
    if draft.present & rule.needs != rule.needs:
        return False
    return any(rule.pattern.complete(draft, [word]) for word in rule.pattern.anchors(draft))


def run_examples(converter: Converter) -> Iterator[Outcome]:
    """Convert each example by the whole pack. On one with only `has`, its own rule must also fire."""
    for rule, compiled in zip(converter.pack.post, converter.post):
        for example in rule.examples:
            draft = converter.draft(tree := _tree(example), tracing=True)
            words = converter.finish(draft, tree).words
            actual = {(word.deprel, word.head, word.id) for word in words}
            problems = [
                f"expected {relation}({head}, {i}) but found {_spelled(words[i - 1])}"
                for relation, head, i in _arcs(example.has, len(words), converter)
                if (relation, head, i) not in actual
            ]
            problems += [
                f"found {_spelled(words[arc[2] - 1])}, which must not be there"
                for arc in _arcs(example.lacks, len(words), converter)
                if arc in actual
            ]
            fired = {(origin.stage, origin.name) for origins in draft.trace or () for origin in origins}
            must_fire = bool(example.has and not example.lacks) if example.fires is None else example.fires
            if must_fire and ("post", rule.name) not in fired:
                problems.append("the rule does not fire on this tree")
            if example.fires is False and _matches(converter, compiled, tree):
                problems.append("the rule fires, but must not")
            yield Outcome(str(rule.name), example.place, problems, words)
