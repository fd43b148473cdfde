"""The command search."""

import sys
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Annotated

from ..commandline import Argument, Commands, Option
from .options import (
    Encoding,
    Files,
    From,
    Jobs,
    Json,
    Scheduler,
    plural,
    say,
)

if TYPE_CHECKING:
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
        words.update(hit.first_nodes())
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
        matches = hit.word_numbers()
        fields = {"file": hit.file, "line": hit.line, "id": hit.id, "words": hit.forms, "matches": matches}
        print(self._opening or ",", self._dumps(fields), sep="\n    ", end="")
        self._opening = ""

    def print_counts(self, words: Counter[str], sentences: int) -> None:
        totals = {"matches": words.total(), "sentences": sentences, "counts": dict(words.most_common())}
        print(f"{self._opening}\n  ],{self._dumps(totals, indent=2).removeprefix('{')}")
