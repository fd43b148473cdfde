"""Checks that go beyond what a reader needs: that sentences are trees, and that ids fit."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from .errors import DataError, ErrorHandler, excerpt, require_type
from .files import display_name
from .formats.conll import COLUMNS
from .reading import Paths, find_files, read
from .sentences import UNSET, ExtraRow, Sentence
from .trees import WORD, Leaf, Tree

_ENHANCED_ARC = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?):[^\s:|][^\s|]*")
_SILENT_IN_A_RANGE = ("LEMMA", "UPOS", "XPOS", "HEAD", "DEPREL", "DEPS")
_SILENT_IN_AN_EMPTY_NODE = ("HEAD", "DEPREL")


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
    if _has_cycle(heads):
        cycle = _cycle(heads)
        path = " -> ".join(f"{i} ({words[i - 1].form})" for i in [*cycle[:10], cycle[0]])
        return sentence.error(words[cycle[0] - 1], f"the heads form a cycle: {path}; give one of them another HEAD")
    if given.count(0) > 1 and not several_roots:
        first, second, *_ = (word for word in words if word.head == 0)
        advice = "keep one root" if sentence.format != "conllx" else "only CoNLL-X allows that, so keep one root"
        return sentence.error(second, f"words {first.id} and {second.id} both have HEAD 0; {advice}")
    return None


def _has_cycle(heads: list[int]) -> bool:
    """Each round doubles the steps that every word has climbed, so in a tree all soon stand at 0."""
    for _ in range(len(heads).bit_length()):
        if not any(heads):
            return False
        heads = list(map(heads.__getitem__, heads))
    return any(heads)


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
    covered, last_empty = 0, (0, 0)
    for earlier, row in enumerate(sentence.extra_rows):
        name = row.columns[0]
        if row.span:
            first, last = row.span
            problem = _filled(row, "range", _SILENT_IN_A_RANGE, "annotate its words")
            if first != row.after + 1 or first <= covered or not first < last <= len(sentence.words):
                problem = f"the range {name} must stand just before its words, of which no other range has any"
            covered = last
        else:
            last_empty = row.after, (last_empty[1] + 1 if last_empty[0] == row.after else 1)
            problem = _filled(row, "empty node", _SILENT_IN_AN_EMPTY_NODE, "attach it in DEPS")
            if name != (expected := f"{last_empty[0]}.{last_empty[1]}"):
                problem = f"the empty node {name} stands where {expected} belongs; renumber or move it"
        if problem:
            yield DataError(sentence.file, sentence.line + row.after + earlier, problem)


def _filled(row: ExtraRow, kind: str, columns: tuple[str, ...], advice: str) -> str | None:
    for column in columns:
        if row.columns[COLUMNS.index(column)] != UNSET:
            return f"the {kind} {row.columns[0]} has a value in {column}; write _ there and {advice}"
    return None


def _enhanced_problems(sentence: Sentence) -> Iterator[DataError]:
    empty_nodes = {row.columns[0] for row in sentence.extra_rows if not row.span}
    for word in sentence.words:
        if word.deps != UNSET and (problem := _deps_problem(word.deps, str(word.id), len(sentence.words), empty_nodes)):
            yield sentence.error(word, problem)
    for earlier, row in enumerate(sentence.extra_rows):
        name, deps = row.columns[0], row.columns[COLUMNS.index("DEPS")]
        if not row.span and deps != UNSET and (problem := _deps_problem(deps, name, len(sentence.words), empty_nodes)):
            yield DataError(sentence.file, sentence.line + row.after + earlier, problem)


def _deps_problem(deps: str, name: str, words: int, empty_nodes: set[str]) -> str | None:
    heads = _enhanced_heads(deps)
    if heads is None:
        return f"DEPS {excerpt(deps)} is no list of arcs, such as 2:nsubj|4:nsubj; write _, and put other text in MISC"
    for head in heads:
        if head == name or not (head in empty_nodes if "." in head else int(head) <= words):
            return f"DEPS of {name} names the head {head}, which is no other word or empty node of this sentence"
    return None


@lru_cache(maxsize=1 << 14)
def _enhanced_heads(deps: str) -> list[str] | None:
    arcs = [_ENHANCED_ARC.fullmatch(arc) for arc in deps.split("|")]
    return [arc[1] for arc in arcs if arc] if all(arcs) else None


class Validation(Struct):
    """What `validate` saw. An unparsed sentence has no heads at all, which is valid as a parser's input."""

    sentences: int = 0
    unparsed: int = 0
    errors: int = 0


def validate(paths: Paths, on_error: ErrorHandler, *, format: str | None = None, encoding: str = "utf-8") -> Validation:
    """Hand every fault in the files to `on_error`."""
    result = Validation()

    def report(error: DataError) -> None:
        result.errors += 1
        on_error(error)

    for path in find_files(paths, format, None, encoding):
        lines_of_ids: dict[str | None, int] = {}
        try:
            for item in read(path, format=format, encoding=encoding, on_error=report):
                result.sentences += not (isinstance(item, Tree) and item.is_metadata)
                if (name := item.id) and name in lines_of_ids:
                    problem = f"the id '{name}' is also that of the sentence at line {lines_of_ids[name]}; change one"
                    report(DataError(item.file, item.line, problem))
                lines_of_ids[name] = item.line
                if isinstance(item, Tree):
                    if is_wordless(item):
                        report(no_words(item))
                    continue
                for error in row_problems(item):
                    report(error)
                if all(word.head is None for word in item.words):
                    result.unparsed += 1
                elif fault := tree_problem(item):
                    report(fault)
        except DataError as error:
            report(error)
        except OSError as error:
            report(DataError(display_name(path), 0, f"{error.strerror}; check the file's name"))
    return result
