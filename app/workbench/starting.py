"""Which job the given files mean, and whether its output may go where it is to."""

import warnings
from pathlib import Path

from ...treebanks import Tree, UsageError
from ...treebanks.files.reading import find_files, open_treebank
from ...treebanks.formats import kind_of
from ...treebanks.support.guard import same_file
from .work.adjudication import Adjudication
from .work.parsed_text import ParsedText
from .work.sources import BareWords, Conversion, Rewriting, Source


def format_of(path: Path) -> str:
    """A folder has that of its first treebank file."""
    with warnings.catch_warnings(action="ignore"):  # the files that are passed over are named when it is read
        first = find_files(path)[0]
    return open_treebank(first, None, "utf-8", text=True)[1]


def kind_of_source(paths: list[Path], format: str, has_rules: bool, has_gold: bool, is_parsed: bool) -> type[Source]:
    if has_rules and format == "text":
        raise UsageError("--rules needs phrase trees or dependencies, and this file has bare words")
    if has_rules:
        return Conversion if kind_of(format) is Tree else Rewriting
    if kind_of(format) is Tree:
        raise UsageError("phrase trees need --rules")
    if has_gold:
        raise UsageError("--gold judges what rules change, so it needs --rules")
    if len(paths) > 1:
        return Adjudication
    if format == "text":
        return ParsedText if is_parsed else BareWords
    return Source


def check_output(output: Path, corrections: Path, paths: list[Path], other_inputs: list[Path]) -> None:
    inputs = [*paths, *other_inputs]
    is_input = any(same_file(output, path) or output.resolve() == path.resolve() for path in inputs)
    if any(path.resolve() in output.resolve().parents for path in paths):
        raise UsageError(f"the output, {output}, would be in the folder that is read; name another with -o")
    if output.suffix not in (".conllu", ".conllup") or is_input:
        raise UsageError(f"the output, {output}, must be a .conllu file that is not one of the inputs")
    if output.resolve() == corrections.resolve():
        raise UsageError(f"the output, {output}, would replace the corrections; name another file")
    for path in output, corrections:
        if not path.parent.is_dir():
            raise UsageError(f"there is no folder {path.parent} for {path.name}; make it, or name another")
