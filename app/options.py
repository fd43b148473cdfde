"""Options and small pieces that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from ..treebanks import DataError

PACK_HELP = "A built-in pack (see `rules list`) or a folder."
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Files, folders, or - for standard input.")]
Output = Annotated[
    str | None, typer.Option("--output", "-o", metavar="OUT", help="Write here, not to standard output.")
]
From = Annotated[
    str | None, typer.Option("--from", metavar="FORMAT", help="The input's format: ptb, conllu, conllx or klue.")
]
Encoding = Annotated[str, typer.Option(metavar="NAME", help="The input's encoding.")]
Pos = Annotated[
    Literal["auto", "upos", "xpos"], typer.Option(help="The part of speech; auto is XPOS where there is no UPOS.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
KeepGoing = Annotated[
    bool, typer.Option("--keep-going", help="Set bad sentences aside in OUT.rejected, and still exit 1.")
]


def new_app(help: str | None = None) -> typer.Typer:
    """Plain help text, since importing rich would double the time to start."""
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def say(message: object) -> None:
    print(message, file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@contextmanager
def error_handler(keep_going: bool, output: str | None) -> Iterator[Callable[["DataError"], None]]:
    """Stop at the first bad sentence, or set each aside and fail at the end."""
    from ..treebanks import Rejects

    rejects = Rejects(output)

    def handle(error: "DataError") -> None:
        if not keep_going:
            raise error
        say(error)
        rejects(error)

    yield handle
    if rejects.count:
        say(f"{plural(rejects.count, 'bad sentence')} set aside in {rejects.path}")
        raise typer.Exit(1)
