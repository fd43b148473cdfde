"""Commands on labels: encode, decode."""

from typing import Annotated, Any

from ..commandline import Commands, Option
from .options import Encoding, Files, From, Jobs, Json, Output, Pos, Rules, Scheduler, listed, plural, print_json, say

commands = Commands("", {})

_SCHEMES = "cle, absolute, relative or tetra for phrase trees; rel-pos, rel-offset, bracket or hexa for dependencies."


@commands.command()
def encode(
    files: Files,
    schemes: Annotated[list[str] | None, Option("--scheme", metavar="NAME", help=_SCHEMES)] = None,
    output: Output = None,
    rules: Rules = None,
    functions: Annotated[bool, Option(help="Keep function tags.")] = True,
    stats: Annotated[bool, Option("--stats", help="Compare the schemes, and write no labels.")] = False,
    unseen: Annotated[
        list[str] | None, Option(metavar="FILE", help="With --stats: where to look for unseen labels.")
    ] = None,
    as_json: Json = False,
    pos: Pos = "auto",
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Turn trees into labels on words."""
    from ...converters import linearizers
    from ...treebanks import UsageError

    if not stats:
        if unseen or as_json:
            raise UsageError("--unseen and --json go with --stats")
        encoder = linearizers.Encoder(schemes or [], functions, pos)
        linearizers.encode_files(
            files, encoder, output, rules=rules, format=format, encoding=encoding, jobs=jobs, scheduler=scheduler
        )
        say(f"Encoded {plural(encoder.sentences, 'sentence')}." + listed(+encoder.lost))
        return
    if output or rules or jobs or scheduler:
        raise UsageError(
            "--stats prints a table of the files as they are; leave out -o, --rules, --jobs and --scheduler"
        )
    rows = linearizers.compare_schemes(
        files, schemes or [], unseen or [], functions=functions, pos=pos, format=format, encoding=encoding
    )
    if as_json:
        print_json(rows)
    elif rows:
        _print_row({key: key.replace("_", " ") for key in rows[0]})
        for row in rows:
            _print_row(row)


def _print_row(row: dict[str, Any]) -> None:
    """A figure is as wide as its column's name."""
    print("  ".join(f"{value:<12}" if key == "scheme" else f"{value:>{len(key)}}" for key, value in row.items()))


@commands.command()
def decode(
    files: Files,
    scheme: Annotated[str, Option(metavar="NAME", help=_SCHEMES)],
    output: Output = None,
    pos: Pos = "auto",
    encoding: Encoding = "utf-8",
) -> None:
    """Turn labels on words back into trees, mending any that are wrong."""
    from ...converters import linearizers

    repairs = linearizers.decode_files(files, scheme, output, pos=pos, encoding=encoding)
    say(f"Decoded with {plural(repairs.total(), 'repair')}." + listed(repairs))
