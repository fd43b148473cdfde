"""Listing every fault of some files."""

from collections.abc import Iterator

from msgspec import Struct

from ..model.checks import is_wordless, no_words, row_problems, tree_problem
from ..model.sentences import Sentence
from ..model.trees import Tree
from ..support.errors import DataError, ErrorHandler
from ..support.streams import display_name
from .reading import Paths, find_files, read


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
                if not item.is_metadata:
                    result.sentences += 1
                if _is_unparsed(item):
                    result.unparsed += 1
                for error in _faults(item, lines_of_ids):
                    report(error)
        except DataError as error:
            report(error)
        except OSError as error:
            report(DataError(display_name(path), 0, f"{error.strerror}; check the file's name"))
    return result


def _is_unparsed(item: Tree | Sentence) -> bool:
    return isinstance(item, Sentence) and all(word.head is None for word in item.words)


def _faults(item: Tree | Sentence, lines_of_ids: dict[str | None, int]) -> Iterator[DataError]:
    """The item's id is added to those of its file."""
    name = item.id
    if name and name in lines_of_ids:
        problem = f"the id '{name}' is also that of the sentence at line {lines_of_ids[name]}; change one"
        yield DataError(item.file, item.line, problem)
    lines_of_ids[name] = item.line
    if isinstance(item, Tree):
        if is_wordless(item):
            yield no_words(item)
        return
    yield from row_problems(item)
    if not _is_unparsed(item) and (fault := tree_problem(item)):
        yield fault
