"""The `validate` command."""

from typing import Annotated

from ..commandline import Commands, Option
from .options import Encoding, Files, From, plural, say
from .refusals import refuse

commands = Commands("", {})


@commands.command()
def validate(
    files: Files,
    ud: Annotated[
        str | None, Option(metavar="LANG", help="Run the official UD validator for this language code.")
    ] = None,
    level: Annotated[
        int | None, Option(min=1, max=5, metavar="N", help="With --ud: the validator's level. Default: 5.")
    ] = None,
    pack: Annotated[
        list[str] | None,
        Option("--rules", metavar="PACK", help="With --ud: validate this pack's result. Give it again for the next."),
    ] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="With --ud: the places and rules listed for each test. Default: 3.")
    ] = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """List every fault in the files, by line."""
    from ... import treebanks

    if ud is not None:
        from ...converters.tools import validate_ud
        from ...converters.tools.ud.verdict import HIGHEST_LEVEL, PLACES_SHOWN

        checked = validate_ud(files, ud, level or HIGHEST_LEVEL, pack, format=format, encoding=encoding)
        print(checked.text(top or PLACES_SHOWN))
        raise SystemExit(1 if checked.problems else 0)
    refuse({"--level": level, "--rules": pack, "--top": top}, "without --ud")
    result = treebanks.validate(files, say, format=format, encoding=encoding)
    unparsed = f" ({result.unparsed:,} without any heads yet)" if result.unparsed else ""
    say(f"{plural(result.sentences, 'sentence')} read{unparsed}, {plural(result.errors, 'error')}.")
    raise SystemExit(1 if result.errors else 0)
