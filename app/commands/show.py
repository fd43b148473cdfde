"""The `show` command."""

from typing import Annotated, Literal

from ..commandline import Argument, Commands, Option
from .options import Encoding, From

commands = Commands("", {})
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
