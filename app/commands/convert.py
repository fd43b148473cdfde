"""The command convert."""

from typing import Annotated

from ..commandline import Commands, Option
from .options import (
    PACK_HELP,
    Encoding,
    Files,
    From,
    Jobs,
    KeepGoing,
    Scheduler,
    advising_shared,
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
            metavar="FILE",
            help="Take ids, text, spacing, tokens, lemmas and features from CoNLL-U, or spacing from plain text.",
        ),
    ] = None,
    shared: Annotated[bool, Option("--shared", help="Merge the part that the files share, and say how much.")] = False,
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

    with error_handler(keep_going, output, in_place) as on_error, advising_shared():
        summary = convert_files(
            files,
            packs,
            output,
            in_place=in_place,
            format=format,
            encoding=encoding,
            trace=trace,
            merge=merge,
            shared=shared,
            corrections=corrections,
            jobs=jobs,
            scheduler=scheduler,
            on_error=on_error,
        )
        say(summary)
    if summary.unapplied_corrections:
        say(f"The result lacks the corrections of {plural(summary.unapplied_corrections, 'sentence')}.")
        raise SystemExit(1)
