"""The command show."""

from typing import Annotated

from ..commandline import Argument, Commands, Option
from .options import Encoding, From

commands = Commands("", {})


@commands.command()
def show(
    file: Annotated[str, Argument(metavar="FILE")],
    sentence: Annotated[str, Option(metavar="ID", help="A sentence's id, or its number from 1.")] = "1",
    output: Annotated[
        str | None,
        Option(
            "-o",
            "--output",
            metavar="OUT.svg",
            writes=True,
            help="Write SVG here; - is standard output.",
        ),
    ] = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Draw one sentence, as text or as SVG."""
    from ...treebanks import UsageError, draw_svg, draw_text, find_sentence, open_output

    if output and output != "-" and not output.lower().endswith(".svg"):
        raise UsageError("drawings are SVG; end the file's name in .svg")
    item = find_sentence(file, sentence, format=format, encoding=encoding)
    with open_output(output) as stream:
        stream.write(draw_svg(item) if output else draw_text(item))
