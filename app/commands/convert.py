"""Commands on whole treebanks: convert, search."""

import gc
import sys
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Annotated

from ..commandline import Argument, Commands, Option
from .options import (
    PACK_HELP,
    Encoding,
    Files,
    From,
    Jobs,
    Json,
    KeepGoing,
    Scheduler,
    error_handler,
    plural,
    say,
)

if TYPE_CHECKING:
    from ...converters.tools.searching import Hit

commands = Commands("", {})
_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000  # more than its caches hold, which a collection would only walk through
_COLOURED_MARKS = ("\x1b[1;33m[{name} ", "]\x1b[0m")


@commands.command()
def convert(
    files: Files,
    packs: Annotated[
        list[str],
        Option("--rules", metavar="PACK", help=f"{PACK_HELP} Give it again for a pack that works on the result."),
    ],
    output: Annotated[
        str | None,
        Option(
            "-o", "--output", metavar="OUT", writes=True, help="A file; or FOLDER/, for a file there for each input."
        ),
    ] = None,
    in_place: Annotated[bool, Option("--in-place", help="Rewrite the CoNLL-U files themselves.")] = False,
    merge: Annotated[
        str | None,
        Option(
            metavar="FILE.conllu", help="Take ids, text, spacing, multiword tokens, lemmas and features from this file."
        ),
    ] = None,
    corrections: Annotated[
        str | None, Option(metavar="FILE.yaml", help="Apply the workbench's corrections after the rules.")
    ] = None,
    trace: Annotated[bool, Option("--trace", help="Write the rules behind each arc to MISC.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    keep_going: KeepGoing = False,
) -> None:
    """Convert phrase trees to CoNLL-U by rules, or run rules on dependencies."""
    from ...converters import convert_files

    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    with error_handler(keep_going, output, in_place) as on_error:
        summary = convert_files(
            files,
            packs,
            output,
            in_place=in_place,
            format=format,
            encoding=encoding,
            trace=trace,
            merge=merge,
            corrections=corrections,
            jobs=jobs,
            scheduler=scheduler,
            on_error=on_error,
        )
        say(summary)
    if summary.unapplied_corrections:
        say(f"The result lacks the corrections of {plural(summary.unapplied_corrections, 'sentence')}.")
        raise SystemExit(1)


@commands.command()
def search(
    pattern: Annotated[
        str,
        Argument(metavar="PATTERN", help="As in 'noun: relation=obj head=verb; verb: form=saw', or a .yaml file."),
    ],
    files: Files,
    pack: Annotated[
        str | None, Option("--rules", metavar="PACK", help="Search as this pack's post rules see the sentences.")
    ] = None,
    count: Annotated[bool, Option("--count", help="Count the first node's words; list no sentences.")] = False,
    as_json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Find sentences by pattern, in either kind of treebank."""
    from ...converters import tools

    hits = tools.search_files(pattern, files, pack, format=format, encoding=encoding, jobs=jobs, scheduler=scheduler)
    printer = _JsonHits() if as_json else _PlainHits()
    words: Counter[str] = Counter()
    sentences = 0
    for hit in hits:
        sentences += 1
        for match in hit.matches:
            start, end = next(iter(match.values()))
            words[" ".join(hit.forms[start:end])] += 1
        if not count:
            printer.print_hit(hit)
    if as_json or count:
        printer.print_counts(words, sentences)
    say(f"{plural(words.total(), 'match', 'es')} in {plural(sentences, 'sentence')}.")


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
        matches = [
            {name: list(range(start + 1, end + 1)) for name, (start, end) in match.items()} for match in hit.matches
        ]
        fields = {"file": hit.file, "line": hit.line, "id": hit.id, "words": hit.forms, "matches": matches}
        print(self._opening or ",", self._dumps(fields), sep="\n    ", end="")
        self._opening = ""

    def print_counts(self, words: Counter[str], sentences: int) -> None:
        totals = {"matches": words.total(), "sentences": sentences, "counts": dict(words.most_common())}
        print(f"{self._opening}\n  ],{self._dumps(totals, indent=2).removeprefix('{')}")
