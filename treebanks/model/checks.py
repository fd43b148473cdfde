"""What keeps a sentence from being a valid tree, though a reader takes it."""

import sys
from collections.abc import Iterator
from functools import lru_cache

from ..support.errors import DataError, excerpt, require_type
from .arcs import has_cycle
from .sentences import UNSET, ExtraRow, Sentence
from .trees import WORD, Leaf, Tree
from .values import NodeId, parse_enhanced

_SILENT_IN_A_RANGE = ("LEMMA", "UPOS", "XPOS", "HEAD", "DEPREL", "DEPS")
_SILENT_IN_AN_EMPTY_NODE = ("HEAD", "DEPREL")
_NO_WORD = sys.maxsize
_CYCLE_WORDS_SHOWN = 10


def tree_problem(sentence: Sentence) -> DataError | None:
    """Why the arcs are not a tree, if they are not. Only CoNLL-X may have several words on 0."""
    for word in sentence.words:
        if word.head is None:
            return sentence.error(word, f"word {word.id} has no HEAD; annotate or parse this sentence first")
    return attachment_problem(sentence, several_roots=sentence.format == "conllx")


def attachment_problem(sentence: Sentence, several_roots: bool) -> DataError | None:
    """Why the arcs cannot become a tree, whatever the missing heads turn out to be."""
    words = sentence.words
    given = [word.head for word in words]
    heads = [0, *[head or 0 for head in given]]
    if has_cycle(heads):
        cycle = _cycle(heads)
        path = " -> ".join(f"{i} ({words[i - 1].form})" for i in [*cycle[:_CYCLE_WORDS_SHOWN], cycle[0]])
        return sentence.error(words[cycle[0] - 1], f"the heads form a cycle: {path}; give one of them another HEAD")
    if given.count(0) > 1 and not several_roots:
        first, second, *_ = (word for word in words if word.head == 0)
        advice = "keep one root" if sentence.format != "conllx" else "only CoNLL-X allows that, so keep one root"
        return sentence.error(second, f"words {first.id} and {second.id} both have HEAD 0; {advice}")
    return None


def _cycle(heads: list[int]) -> list[int]:
    """A cycle, from its first word."""
    import networkx

    graph = networkx.DiGraph(list(enumerate(heads))[1:])
    cycle: list[int] = min(networkx.simple_cycles(graph), key=min)
    first = cycle.index(min(cycle))
    return cycle[first:] + cycle[:first]


def require_tree(sentence: Sentence) -> Sentence:
    """The sentence, or an error at the line where it is no tree."""
    if problem := tree_problem(require_type(sentence, Sentence, "a sentence")):
        raise problem
    return sentence


def no_words(tree: Tree) -> DataError:
    problem = "this tree has only empty elements or metadata, and no words; mend it or remove it"
    return DataError(tree.file, tree.line, problem, str(tree))


def is_wordless(tree: Tree) -> bool:
    return not any(type(node) is Leaf and node.role == WORD for node in tree.root.walk()) and not tree.is_metadata


def row_problems(sentence: Sentence) -> Iterator[DataError]:
    """The faults of ranges, empty nodes and DEPS."""
    if sentence.extra_rows:
        yield from _extra_row_problems(sentence)
    if sentence.format == "conllu":
        yield from _enhanced_problems(sentence)


def _extra_row_problems(sentence: Sentence) -> Iterator[DataError]:
    covered = 0
    last_empty = NodeId(0)
    for earlier, row in enumerate(sentence.extra_rows):
        name = row.columns[0]
        if span := row.span:
            first, last = span
            problem = _filled(row, "range", _SILENT_IN_A_RANGE, "annotate its words")
            if first != row.after + 1 or first <= covered or not first < last <= len(sentence.words):
                problem = f"the range {name} must stand just before its words, of which no other range has any"
            covered = last
        else:
            last_empty = NodeId(row.after, last_empty.empty + 1 if last_empty.word == row.after else 1)
            problem = _filled(row, "empty node", _SILENT_IN_AN_EMPTY_NODE, "attach it in DEPS")
            if name != str(last_empty):
                problem = f"the empty node {name} stands where {last_empty} belongs; renumber or move it"
        if problem:
            yield DataError(sentence.file, sentence.line + row.after + earlier, problem)


def _filled(row: ExtraRow, kind: str, columns: tuple[str, ...], advice: str) -> str | None:
    for column in columns:
        if row[column] != UNSET:
            return f"the {kind} {row.columns[0]} has a value in {column}; write _ there and {advice}"
    return None


def _enhanced_problems(sentence: Sentence) -> Iterator[DataError]:
    empty_nodes = {row.node for row in sentence.empty_nodes}
    size = len(sentence.words)
    for word in sentence.words:
        if word.deps == UNSET:
            continue
        heads = _heads_among_words(word.deps)
        doubtful = heads[-1] > size or word.id in heads
        if doubtful and (problem := deps_problem(word.deps, (word.id, 0), size, empty_nodes)):
            yield sentence.error(word, problem)
    if not empty_nodes:
        return
    for earlier, row in enumerate(sentence.extra_rows):
        if not row.span and (problem := deps_problem(row["deps"], row.node, size, empty_nodes)):
            yield DataError(sentence.file, sentence.line + row.after + earlier, problem)


@lru_cache(maxsize=1 << 14)
def _heads_among_words(deps: str) -> list[int]:
    """In order, for a quick check. An empty node, and text that is no list of arcs, count as a word beyond all."""
    arcs = parse_enhanced(deps)
    if not arcs:
        return [_NO_WORD]
    return sorted([_NO_WORD if head.empty else head.word for head, _ in arcs])


def deps_problem(deps: str, node: tuple[int, int], words: int, empty_nodes: set[NodeId]) -> str | None:
    arcs = parse_enhanced(deps)
    if arcs is None:
        return f"DEPS {excerpt(deps)} is no list of arcs, such as 2:nsubj|4:nsubj; write _, and put other text in MISC"
    for head, _ in arcs:
        if head == node or not (head in empty_nodes if head.empty else head.word <= words):
            name = NodeId(*node)
            return f"DEPS of {name} names the head {head}, which is no other word or empty node of this sentence"
    return None
