"""Commands on rule packs: convert, and rules."""

from typing import Annotated

import typer

from .options import Encoding, Files, From, KeepGoing, Output, error_handler, new_app, plural, say

commands = new_app()
rules = new_app("List, check and test rule packs.")
commands.add_typer(rules, name="rules")

_PACK_HELP = "A built-in pack (see `rules list`) or a folder."
PackArgument = Annotated[str, typer.Argument(metavar="PACK", help=_PACK_HELP)]


@commands.command()
def convert(
    files: Files,
    pack: Annotated[str, typer.Option("--rules", metavar="PACK", help=_PACK_HELP)],
    output: Output = None,
    trace: Annotated[bool, typer.Option("--trace", help="Write the rules behind each word to MISC.")] = False,
    jobs: Annotated[int, typer.Option(min=1, metavar="N", help="The number of processes.")] = 1,
    format: From = None,
    encoding: Encoding = "utf-8",
    keep_going: KeepGoing = False,
) -> None:
    """Convert phrase trees to CoNLL-U dependencies."""
    from ..converters import convert_files

    with error_handler(keep_going, output) as on_error:
        say(
            convert_files(
                files, pack, output, format=format, encoding=encoding, trace=trace, jobs=jobs, on_error=on_error
            )
        )


@rules.command("list")
def list_packs() -> None:
    """Name the built-in packs, and their folders."""
    from pathlib import Path

    from ..converters import built_in_packs, load_pack

    for name in built_in_packs():
        settings = load_pack(name).settings
        print(f"{name}\t{settings.description}\t{Path(settings.place.file).parent}")


@rules.command()
def check(pack: PackArgument) -> None:
    """Load a pack, and report its first mistake by file and line."""
    from ..converters import Converter

    loaded = Converter(pack).pack
    count = len([*loaded.prepare, *loaded.labels, *loaded.post, *loaded.tags]) + sum(map(len, loaded.heads.values()))
    say(f"{loaded.settings.name}: {plural(count, 'rule')}, no errors.")


@rules.command()
def test(pack: PackArgument) -> None:
    """Run the examples inside a pack's rules."""
    from ..converters import Converter, run_examples

    outcomes = list(run_examples(Converter(pack)))
    failed = [outcome for outcome in outcomes if outcome.problems]
    for outcome in failed:
        for problem in outcome.problems:
            say(f"{outcome.place}: {outcome.rule}: {problem}")
    say(f"{len(outcomes) - len(failed)} of {plural(len(outcomes), 'example')} passed.")
    raise typer.Exit(1 if failed else 0)
