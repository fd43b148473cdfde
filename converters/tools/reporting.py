"""Running the packs' own checks on files, for `validate`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...evaluation.audit.findings import line_of
from ...treebanks.files.folders import Paths, as_list
from ...treebanks.files.reading import Numbering, read
from ...treebanks.model.checks import attachment_problem, is_wordless
from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.streams import STANDARD_STREAM, display_name
from ..chain import Chain
from ..engine import Item
from .reading import files_for


def has_checks(chain: Chain) -> bool:
    return any(converter.checks for converter in chain.converters)


def has_rules(chain: Chain) -> bool:
    """Packs with only checks leave phrase trees as they are."""
    return any(converter.pack.size > len(converter.pack.checks) for converter in chain.converters)


def require_fitting(chain: Chain, item: Item) -> None:
    """Rules for dependencies would get trees whose every head and relation is a default."""
    first = chain.converters[0].pack
    if has_rules(chain) and not first.is_for_trees and not isinstance(item, Sentence):
        problem = f"{item.file} has phrase trees, and the pack '{first.settings.name}' has no rules that convert them"
        raise UsageError(f"{problem}; name such a pack first, or give dependencies")


def require_rereadable(paths: Paths) -> None:
    for path in as_list(paths):
        if path == STANDARD_STREAM or Path(path).is_fifo():
            raise UsageError(f"the checks must read {display_name(path)} a second time; save it as a file")


def fired_checks(paths: Paths, chain: Chain, format: str | None = None, encoding: str = "utf-8") -> Iterator[DataError]:
    """Each at its file and line. What cannot be read, or is no tree, is left to the validation to report."""
    numbering = Numbering()
    first = chain.converters[0]
    for file in files_for(first.pack, paths, format, encoding):
        for item in first.group(_readable(file, format, encoding)):
            if item.is_metadata:
                continue
            require_fitting(chain, item)
            default_id = numbering.next(item.file)
            for report in chain.check(item) if _is_sound(item) else ():
                problem = f"{item.id or default_id} word {report.word}: {report.name}: {report.why}"
                yield DataError(item.file, line_of(item, report.word), problem)


def _readable(paths: Paths, format: str | None, encoding: str) -> Iterator[Item]:
    with suppress(DataError, OSError):
        yield from read(paths, format=format, encoding=encoding, on_error=lambda _: None)


def _is_sound(item: Item) -> bool:
    if isinstance(item, Sentence):
        return not attachment_problem(item, several_roots=True)
    return not is_wordless(item)
