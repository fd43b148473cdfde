"""The command search."""

import os
import sys
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Annotated

from ..commandline import Argument, Commands, Option
from .files import shape_of
from .options import (
    Encoding,
    Files,
    From,
    Jobs,
    Json,
    Output,
    Scheduler,
    plural,
    say,
)
from .refusals import refuse

if TYPE_CHECKING:
    from ...converters.tools.grouping import Groups
    from ...converters.tools.searching import Hit

commands = Commands("", {})
_COLOURED_MARKS = ("\x1b[1;33m[{name} ", "]\x1b[0m")


@commands.command()
def search(
    pattern: Annotated[
        str,
        Argument(
            metavar="PATTERN",
            help="As in 'noun: relation=obj head=verb; verb: form=saw', or a .yaml file. "
            "For trees, also as in Tregex: 'NP < PP'.",
        ),
    ],
    files: Files,
    pack: Annotated[
        str | None, Option("--rules", metavar="PACK", help="Search as this pack's post rules see the sentences.")
    ] = None,
    count: Annotated[bool, Option("--count", help="Count the first node's words; list no sentences.")] = False,
    group_by: Annotated[
        list[str] | None,
        Option(metavar="KEY,KEY", help="Count the matches by one or two keys, as in verb.lemma,object.upos."),
    ] = None,
    as_csv: Annotated[
        bool, Option("--csv", help="With --group-by: write CSV, as an output that ends in .csv does.")
    ] = False,
    output: Output = None,
    as_json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Find sentences by pattern, in either kind of treebank."""
    from ...converters import tools

    _refuse_swapped(pattern)
    if group_by:
        from ...treebanks import open_output

        refuse({"--count": count}, "with --group-by")
        shape = shape_of(output, {"csv": as_csv, "json": as_json})
        with open_output(output) as stream:
            groups = tools.group_matches(
                pattern, files, group_by, pack, format=format, encoding=encoding, jobs=jobs, scheduler=scheduler
            )
            stream.write(_written(groups, shape))
        for key in groups.without_values():
            say(f"No match has a value for {key}.")
        say(f"{_totals(groups.counts.total(), groups.sentences)}, {plural(len(groups.counts), 'group')}.")
        return
    refuse({"--csv": as_csv, "--output": output}, "without --group-by")
    hits = tools.search_files(pattern, files, pack, format=format, encoding=encoding, jobs=jobs, scheduler=scheduler)
    printer = _JsonHits() if as_json else _PlainHits()
    words: Counter[str] = Counter()
    sentences = 0
    for hit in hits:
        sentences += 1
        words.update(hit.first_nodes())
        if not count:
            printer.print_hit(hit)
    if as_json or count:
        printer.print_counts(words, sentences)
    say(f"{_totals(words.total(), sentences)}.")


def _refuse_swapped(pattern: str) -> None:
    from ...treebanks import UsageError
    from ...treebanks.formats import format_of_extension
    from ...treebanks.support.streams import stem_and_extension

    if format_of_extension(stem_and_extension(pattern)[1]) and os.path.isfile(pattern):  # noqa: PTH113 (Path raises on a long pattern)
        raise UsageError(f"'{pattern}' is a treebank; the pattern comes first, and then the files")


def _totals(matches: int, sentences: int) -> str:
    return f"{plural(matches, 'match', 'es')} in {plural(sentences, 'sentence')}"


def _written(groups: "Groups", shape: str) -> str:
    if shape == "json":
        import json

        return json.dumps(groups.as_dict(), ensure_ascii=False, indent=2) + "\n"
    return groups.csv() if shape == "csv" else groups.text()


class _PlainHits:
    def __init__(self) -> None:
        self._marks = _COLOURED_MARKS if sys.stdout.isatty() else ("[{name} ", "]")

    def print_hit(self, hit: "Hit") -> None:
        print(f"{hit.file}:{hit.line}: {hit.id}: {hit.marked(*self._marks)}")

    def print_counts(self, words: Counter[str], sentences: int) -> None:
        sys.stdout.writelines(f"{number}\t{form}\n" for form, number in words.most_common())


class _JsonHits:
    """Written a hit at a time, so that memory stays flat."""

    def __init__(self) -> None:
        import json

        self._dumps = partial(json.dumps, ensure_ascii=False)
        self._opening = '{\n  "hits": ['  # until it is written

    def print_hit(self, hit: "Hit") -> None:
        matches = hit.word_numbers()
        fields = {"file": hit.file, "line": hit.line, "id": hit.id, "words": hit.forms, "matches": matches}
        print(self._opening or ",", self._dumps(fields), sep="\n    ", end="")
        self._opening = ""

    def print_counts(self, words: Counter[str], sentences: int) -> None:
        totals = {"matches": words.total(), "sentences": sentences, "counts": dict(words.most_common())}
        print(f"{self._opening}\n  ],{self._dumps(totals, indent=2).removeprefix('{')}")
