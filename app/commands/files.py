"""Commands on treebank files: cat, stats, show."""

from typing import Annotated, Any, Literal

from ..commandline import Argument, Commands, Option
from .options import Encoding, Files, From, Json, KeepGoing, Output, error_handler, print_json, say
from .refusals import refuse

commands = Commands("", {})
_LINE_WIDTH = 100
_ROWS_COMPARED = 10
_SPREADSHEETS = ("xlsx", "xls", "ods", "tsv")


def shape_of(output: str | None, asked: dict[str, bool]) -> str:
    """That of a list of results: "table", or one that its option or the output's name asks for, such as "csv"."""
    from ...treebanks import UsageError
    from ...treebanks.formats import format_of_extension
    from ...treebanks.support.streams import stem_and_extension

    extension = stem_and_extension(output)[1] if output else ""
    if format_of_extension(extension):
        raise UsageError(f"'{output}' is a treebank's name, and the result is no treebank; end the name in .csv")
    ending = "html" if extension == ".htm" else extension.removeprefix(".")
    if ending in _SPREADSHEETS or (ending == "html" and ending not in asked):
        raise UsageError(f"a {extension} file is not written; end the name in .csv, which a spreadsheet opens")
    shapes = [shape for shape, is_asked in asked.items() if is_asked or ending == shape]
    if len(shapes) > 1:
        first, second = map(str.upper, shapes[:2])
        raise UsageError(f"the result is {first} or {second}, not both; make the options and the output's name agree")
    return shapes[0] if shapes else "table"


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
def stats(
    files: Files,
    against: Annotated[
        list[str] | None,
        Option("--against", "--compare", metavar="FILE...", help="Compare with this treebank: what differs most?"),
    ] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="With --against: the rows of each table. Default: 10.")
    ] = None,
    as_json: Json = False,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Count sentences, words, labels and crossing arcs, or compare two treebanks."""
    import textwrap

    from ...treebanks import read, statistics

    if as_json:
        refuse({"--top": top}, "with --json, which lists every row")
    if against:
        from ...treebanks import compare_treebanks

        comparison = compare_treebanks(*(read(side, format=format, encoding=encoding) for side in (files, against)))
        if as_json:
            print_json(comparison)
        else:
            print(f"first:  {', '.join(files)}\nsecond: {', '.join(against)}\n")
            _print_comparison(comparison, top or _ROWS_COMPARED)
        return
    refuse({"--top": top}, "without --against")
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


def _print_comparison(comparison: dict[str, Any], top: int) -> None:
    print(f"{'':<34}{'first':>12}{'second':>12}")
    for key, figure in comparison["figures"].items():
        print(f"{key.replace('_', ' '):<34}{figure['first']:>12,}{figure['second']:>12,}")
    for name, all_rows in comparison["differences"].items():
        rows = [row for row in all_rows if row["log_likelihood"]]
        if not rows:
            print(f"\n{name}: no differences")
            continue
        print(f"\n{name} that differ most ({min(top, len(rows)):,} of {len(all_rows):,})")
        print(f"{'first':>10}{'second':>10}{'per 1,000 words':>20}{'log-likelihood':>16}")
        for row in rows[:top]:
            counts = f"{row['first']:>10,}{row['second']:>10,}"
            rates = f"{row['first_per_1000']:>10.2f}{row['second_per_1000']:>10.2f}"
            print(f"{counts}{rates}{row['log_likelihood']:>16,.1f}  {row['label']}")
    if comparison["only_in_one"]:
        print(f"\nNot compared, since only one treebank has them: {', '.join(comparison['only_in_one'])}")


_BY_EXTENSION = {".svg": "svg", ".tex": "latex"}


@commands.command()
def show(
    file: Annotated[str, Argument(metavar="FILE")],
    sentence: Annotated[str, Option(metavar="ID", help="A sentence's id, or its number from 1.")] = "1",
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="OUT", writes=True, help="Write OUT.svg or OUT.tex; - is standard output."),
    ] = None,
    to: Annotated[
        Literal["auto", "text", "svg", "latex"],
        Option(help="The kind of drawing; auto goes by OUT's extension, and is text without -o."),
    ] = "auto",
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Draw one sentence, as text, SVG or LaTeX."""
    from ...treebanks import find_sentence, open_output
    from ...treebanks.drawing import draw_latex, draw_svg, draw_text

    draw = {"text": draw_text, "svg": draw_svg, "latex": draw_latex}[_kind(output, None if to == "auto" else to)]
    item = find_sentence(file, sentence, format=format, encoding=encoding)
    with open_output(output) as stream:
        stream.write(draw(item))


def _kind(output: str | None, asked: str | None) -> str:
    from ...treebanks import UsageError

    if output is None:
        return asked or "text"
    if output == "-":
        return asked or "svg"
    named = next((kind for extension, kind in _BY_EXTENSION.items() if output.lower().endswith(extension)), None)
    if asked and named not in (None, asked):
        raise UsageError(f"--to {asked} does not fit the name '{output}'; leave it out, or change the name")
    kind = asked or named
    if not kind:
        raise UsageError("drawings are SVG or LaTeX; end the file's name in .svg or .tex")
    return kind
