"""Commands on treebank files: cat, stats."""

import textwrap
from typing import Annotated

from ..commandline import Commands, Option
from .options import Encoding, Files, From, Json, KeepGoing, Output, error_handler, print_json, say

commands = Commands("", {})
_LINE_WIDTH = 100


@commands.command()
def cat(
    files: Files,
    to: Annotated[str | None, Option(metavar="FORMAT", help="The output's format; by default the input's.")] = None,
    output: Output = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    keep_going: KeepGoing = False,
) -> None:
    """Rewrite treebank files, in the same format or another."""
    from ...treebanks import copy

    with error_handler(keep_going, output) as on_error:
        for what, count in copy(files, output, to, format=format, encoding=encoding, on_error=on_error).items():
            say(f"Left out, as this format has no place for them: {count:,} {what}")


@commands.command()
def stats(files: Files, as_json: Json = False, format: From = None, encoding: Encoding = "utf-8") -> None:
    """Count sentences, words, labels and crossing arcs."""
    from ...treebanks import read, statistics

    result = statistics(read(files, format=format, encoding=encoding))
    if as_json:
        print_json(result)
        return
    for key, value in result.items():
        name = key.replace("_", " ")
        if not isinstance(value, dict):
            print(f"{name:<34}{value:>12,}")
        elif value:
            # No-break spaces keep each label with its count when the lines are wrapped.
            items = ", ".join(f"{label}\xa0({count:,})" for label, count in value.items())
            text = textwrap.fill(
                items, _LINE_WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
            )
            print(f"\n{name} ({len(value):,} different)\n" + text.replace("\xa0(", " ("))
