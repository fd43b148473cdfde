"""Commands on whole treebanks: convert, search."""

import sys
from collections import Counter
from typing import Annotated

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

commands = Commands("", {})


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

    with error_handler(keep_going, output) as on_error:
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
    import json

    from ...converters import tools

    marks = ("\x1b[1;33m[{name} ", "]\x1b[0m") if sys.stdout.isatty() else ("[{name} ", "]")
    words: Counter[str] = Counter()
    sentences, opening = 0, '{\n  "hits": ['  # the JSON is written a hit at a time, so that memory stays flat
    for hit in tools.search_files(
        pattern, files, pack, format=format, encoding=encoding, jobs=jobs, scheduler=scheduler
    ):
        sentences += 1
        words.update(" ".join(hit.forms[slice(*next(iter(match.values())))]) for match in hit.matches)
        if as_json and not count:
            nodes = [{name: list(range(a + 1, b + 1)) for name, (a, b) in match.items()} for match in hit.matches]
            own = {"file": hit.file, "line": hit.line, "id": hit.id, "words": hit.forms, "matches": nodes}
            print(opening or ",", json.dumps(own, ensure_ascii=False), sep="\n    ", end="")
            opening = ""
        elif not count:
            print(f"{hit.file}:{hit.line}: {hit.id}: {hit.marked(*marks)}")
    if as_json:
        totals = {"matches": words.total(), "sentences": sentences, "counts": dict(words.most_common())}
        print(f"{opening}\n  ],{json.dumps(totals, ensure_ascii=False, indent=2)[1:]}")
    elif count:
        sys.stdout.writelines(f"{number}\t{form}\n" for form, number in words.most_common())
    say(f"{words.total():,} match{'es' * (words.total() != 1)} in {plural(sentences, 'sentence')}.")
