"""Options and small pieces that several commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal

from ..commandline import Argument, Option

if TYPE_CHECKING:
    from ...treebanks import DataError

FORMATS = "ptb, export, discbracket, tiger, alpino, conllu, conllup, conllx or klue"
PACK_HELP = "A built-in pack (see `rules list`) or a folder."
Files = Annotated[list[str], Argument(metavar="FILE...", help="Files, folders, or - for standard input.")]
Output = Annotated[
    str | None, Option("-o", "--output", metavar="OUT", writes=True, help="Write here, not to standard output.")
]
From = Annotated[str | None, Option("--from", metavar="FORMAT", help=f"The input's format: {FORMATS}.")]
Encoding = Annotated[str, Option(metavar="NAME", help="The input's encoding.")]
Pos = Annotated[
    Literal["auto", "upos", "xpos"], Option(help="The part of speech; auto is XPOS where there is no UPOS.")
]
Rules = Annotated[str | None, Option("--rules", metavar="PACK", help="Make the trees' dependencies by this pack.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Jobs = Annotated[
    int | None, Option(min=1, metavar="N", help="The number of processes; by default all cores, on large input.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")]
KeepGoing = Annotated[bool, Option("--keep-going", help="Set bad sentences aside in OUT.rejected, and still exit 1.")]


def say(message: object) -> None:
    print(message, file=sys.stderr)


def print_json(value: Any) -> None:
    import json

    print(json.dumps(value, ensure_ascii=False, indent=2))


def plural(count: int, noun: str, ending: str = "s") -> str:
    from ...treebanks.support import errors  # only now, so that --help loads no more than the commands

    return errors.plural(count, noun, ending)


def listed(counts: dict[str, int]) -> str:
    return "".join(f"\n  {what}: {count:,}" for what, count in counts.items())


@contextmanager
def error_handler(
    keep_going: bool, output: str | None, in_place: bool = False
) -> Iterator[Callable[["DataError"], None]]:
    """Stop at the first bad sentence, or set each aside and fail at the end."""
    from ...treebanks import Rejects
    from ...treebanks.support.errors import stop

    rejects = Rejects(output)

    def set_aside(error: "DataError") -> None:
        say(error)
        rejects(error)

    yield set_aside if keep_going else stop
    if rejects.count:
        fate = "left unchanged, and listed in" if in_place else "set aside in"
        say(f"{plural(rejects.count, 'bad sentence')} {fate} {rejects.path}")
        raise SystemExit(1)


@contextmanager
def advising_shared() -> Iterator[None]:
    """For commands that have the option --shared."""
    from ...treebanks.pairing.sameness import PartedError

    try:
        yield
    except PartedError as error:
        error.problem += ", or add --shared to work on the part that they share"
        raise
