"""The `release` command."""

from typing import Annotated

from ..commandline import Argument, Commands, Option
from .options import Encoding, From, say

commands = Commands("", {})


@commands.command()
def release(
    language: Annotated[str, Option(metavar="CODE", help="The language's code in UD, such as ur.")],
    name: Annotated[str, Option(metavar="NAME", help="The treebank's short name, such as CLE for UD_Urdu-CLE.")],
    output: Annotated[str, Option("-o", "--output", metavar="FOLDER", writes=True, help="The release's folder.")],
    files: Annotated[
        list[str] | None,
        Argument(metavar="FILE...", help="Dependency files or folders. A split in their names, as in a-test, is kept."),
    ] = None,
    train: Annotated[list[str] | None, Option(metavar="FILE...", help="The published training files.")] = None,
    dev: Annotated[list[str] | None, Option(metavar="FILE...", help="The published development files.")] = None,
    test: Annotated[list[str] | None, Option(metavar="FILE...", help="The published test files.")] = None,
    seed: Annotated[int, Option(min=0, metavar="N", help="The seed by which new sentences get their part.")] = 1,
    drop: Annotated[
        list[str] | None, Option(metavar="NAME", help="Take this attribute out of MISC too. Give it again for more.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Replace data files that were edited in the folder, and keep a copy of them.")
    ] = False,
    level: Annotated[int, Option(min=1, max=5, metavar="N", help="The validator's level.")] = 5,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Make the folder of a Universal Dependencies release, and validate it."""
    from ... import converters

    result = converters.release(
        files or (),
        language,
        name,
        output,
        train=train or (),
        dev=dev or (),
        test=test or (),
        seed=seed,
        drop=drop or (),
        replace=replace,
        level=level,
        format=format,
        encoding=encoding,
    )
    say(result.summary())
    if result.validation:
        print(result.validation.text())
        if result.validation.problems:
            say("The folder is written, but UD will not take it until these errors are mended.")
    if not result.is_valid:
        raise SystemExit(1)
