"""Checks that go beyond what a reader needs: that sentences are trees, and that ids fit."""

from collections.abc import Iterator

from msgspec import Struct

from .errors import DataError, ErrorHandler
from .files import display_name
from .reading import Paths, find_files, read
from .sentences import UNSET, Sentence, top_down
from .trees import Tree


def tree_problem(sentence: Sentence) -> DataError | None:
    """Why the arcs are not a tree, if they are not. Only CoNLL-X may have several words on 0."""
    words = sentence.words
    heads = [0]
    for word in words:
        if word.head is None:
            return sentence.error(word, f"word {word.id} has no HEAD; annotate or parse this sentence first")
        heads.append(word.head)
    if len(top_down(heads)) < len(words):
        cycle = _cycle(heads)
        path = " -> ".join(f"{i} ({words[i - 1].form})" for i in [*cycle[:10], cycle[0]])
        return sentence.error(words[cycle[0] - 1], f"the heads form a cycle: {path}; give one of them another HEAD")
    if heads.count(0) > 2 and sentence.format != "conllx":
        first, second, *_ = (word for word in words if word.head == 0)
        return sentence.error(second, f"words {first.id} and {second.id} both have HEAD 0; keep one root")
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
    if problem := tree_problem(sentence):
        raise problem
    return sentence


def no_words(tree: Tree) -> DataError:
    problem = "this tree has only empty elements or metadata, and no words; mend it or remove it"
    return DataError(tree.file, tree.line, problem, str(tree))


def _extra_row_problems(sentence: Sentence) -> Iterator[DataError]:
    covered, last_empty = 0, (0, 0)
    for earlier, row in enumerate(sentence.extra_rows):
        name, problem = row.columns[0], None
        if row.span:
            first, last = row.span
            if first != row.after + 1 or first <= covered or not first < last <= len(sentence.words):
                problem = f"the range {name} must stand just before its words, of which no other range has any"
            elif row.columns[6:8] != [UNSET, UNSET]:
                problem = f"the range {name} has a HEAD or DEPREL; write _ there and annotate its words"
            covered = last
        else:
            last_empty = row.after, (last_empty[1] + 1 if last_empty[0] == row.after else 1)
            if name != (expected := f"{last_empty[0]}.{last_empty[1]}"):
                problem = f"the empty node {name} stands where {expected} belongs; renumber or move it"
        if problem:
            yield DataError(sentence.file, sentence.line + row.after + earlier, problem)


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
                    if not item.words and not item.is_metadata:
                        report(no_words(item))
                    continue
                for error in _extra_row_problems(item):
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
