"""Commands from annotated functions, on argparse. Typer reads the same way, but takes longer to start than a whole
conversion of one sentence does.
"""

import argparse
import os
import re
import sys
from collections.abc import Callable, MutableMapping
from types import UnionType
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

Command = TypeVar("Command", bound=Callable[..., None])
_STANDARD_OUTPUT = 1
_MOST_DIGITS = len(str(sys.maxsize))
_NAMES_FILES = re.compile("FILE|TREES|SYSTEM")


class Option:
    """`--name`, after the parameter unless flags are given. A list is repeated; with FILE... it takes several.

    `writes` marks a file or folder that the command writes, which then cannot be one that it reads.
    """

    def __init__(
        self,
        *flags: str,
        metavar: str = "",
        help: str = "",
        min: int | None = None,
        max: int | None = None,
        writes: bool = False,
    ) -> None:
        self.flags = flags
        self.metavar = metavar
        self.help = help
        self.min = min
        self.max = max
        self.writes = writes

    def whole_number(self, text: str) -> int:
        low = self.min or 0
        if not (text.isdecimal() and len(text) <= _MOST_DIGITS and low <= int(text) <= (self.max or sys.maxsize)):
            bounds = f"from {low} to {self.max}" if self.max else f"from {low}"
            raise argparse.ArgumentTypeError(f"'{text}' is no whole number {bounds}")
        return int(text)


class Argument(Option):
    """A positional one."""


class Commands(NamedTuple):
    """Functions, and groups of them, by name."""

    help: str
    members: MutableMapping[str, "Callable[..., None] | Commands"]

    def command(self, name: str = "") -> Callable[[Command], Command]:
        def add(function: Command) -> Command:
            self.members[name or function.__name__] = function
            return function

        return add

    def run(self, program: str, arguments: list[str]) -> None:
        name = arguments[0] if arguments else ""
        if name in ("", "-h", "--help"):
            print(self._listing(program), file=sys.stdout if name else sys.stderr)
            sys.exit(0 if name else 2)
        if name not in self.members:
            from ..treebanks.support.errors import UsageError, suggest

            raise UsageError(f"{program} has no command '{name}'; {suggest(name, self.members)}")
        member = self.members[name]
        if isinstance(member, Commands):
            member.run(f"{program} {name}", arguments[1:])
        else:
            _call(member, vars(_parser(member, f"{program} {name}").parse_intermixed_args(arguments[1:])))

    def _listing(self, program: str) -> str:
        rows = ""
        for name, member in self.members.items():
            rows += f"  {name:<12}{member.help if isinstance(member, Commands) else member.__doc__}\n"
        ending = f"`{program} COMMAND --help` has a command's options."
        return f"usage: {program} COMMAND ...\n\n{self.help}\n\n{rows}\n{ending}"


def options_of(function: Callable[..., None]) -> dict[str, tuple[Any, Option]]:
    """The type and the option of each of a command's parameters."""
    return {name: get_args(annotation) for name, annotation in function.__annotations__.items() if name != "return"}


def _call(function: Callable[..., None], values: dict[str, Any]) -> None:
    from ..treebanks.support.guard import keeping_inputs

    outputs = []
    for name, (_, option) in options_of(function).items():
        if option.writes:
            outputs.append(values[name])
        elif isinstance(values[name], list) and _NAMES_FILES.search(option.metavar):
            values[name] = [found for given in values[name] for found in _expanded(given)]
    with keeping_inputs(_STANDARD_OUTPUT, *outputs):
        function(**values)


def _expanded(path: Any) -> list[Any]:
    """The shells of Windows leave *.ptb to the program."""
    if not set("*?") & set(str(path)) or os.path.lexists(path):
        return [path]
    import glob

    return [type(path)(found) for found in sorted(glob.glob(str(path)))] or [path]  # noqa: PTH207


class _Once(argparse.Action):
    """A second value would silently replace the first, and an empty one would count as none."""

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if value == "":
            parser.error(f"{flag or self.metavar} has an empty value")
        if flag and getattr(self, "given", value) != value:
            parser.error(f"{flag} is given twice; it takes one value")
        self.given = value
        setattr(namespace, self.dest, value)


class _Formatter(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=30, width=110)

    def _format_args(self, action: argparse.Action, default_metavar: str) -> str:
        """FILE... says by itself that there may be several."""
        return str(action.metavar) if action.nargs in ("+", "*") else super()._format_args(action, default_metavar)


def _parser(function: Callable[..., None], program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program, description=function.__doc__, formatter_class=_Formatter, allow_abbrev=False
    )
    options = options_of(function)
    defaults = dict(zip(reversed(options), reversed(function.__defaults__ or ())))  # `inspect` is slow to import
    for name, (kind, option) in options.items():
        required = name not in defaults
        settings = _settings(kind, option, defaults.get(name), required)
        if isinstance(option, Argument):
            parser.add_argument(name, **settings)
        else:
            flags = option.flags or [f"--{name.replace('_', '-')}"]
            parser.add_argument(*flags, dest=name, required=required, **settings)
    return parser


def _settings(kind: Any, option: Option, default: Any, required: bool) -> dict[str, Any]:
    """What argparse needs to know of a parameter of this type."""
    if isinstance(kind, UnionType):  # X | None
        kind = get_args(kind)[0]
    help = option.help
    if default is not None and kind is not bool:
        help += f" Default: {default}."
    settings = {"default": default, "help": help.replace("%", "%%")}
    if kind is bool:
        return settings | {"action": argparse.BooleanOptionalAction if default else "store_true"}
    if get_origin(kind) is not list:
        return settings | _value_settings(kind, option) | {"action": _Once}
    settings |= _value_settings(get_args(kind)[0], option)
    if isinstance(option, Argument):
        return settings | {"nargs": "+" if required else "*"}
    if option.metavar.endswith("..."):
        return settings | {"action": "extend", "nargs": "+"}
    return settings | {"action": "append"}


def _value_settings(kind: Any, option: Option) -> dict[str, Any]:
    if get_origin(kind) is Literal:
        return {"choices": get_args(kind)}
    return {"metavar": option.metavar or None, "type": option.whole_number if kind is int else kind}
