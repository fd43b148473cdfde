"""The `serve` command."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from ..commandline import Argument, Commands, Option
from .options import PACK_HELP, say

commands = Commands("", {})
_LAST_PORT = 65535
_SAMPLE_COPY = Path("treewright-sample/urdu.ptb")


@commands.command()
def serve(
    files: Annotated[
        list[Path] | None,
        Argument(
            metavar="[FILE...]", help="Trees; dependencies, bare words or raw text; or several annotators' files."
        ),
    ] = None,
    rules: Annotated[str | None, Option(metavar="PACK", help=f"The pack to edit. {PACK_HELP}")] = None,
    gold: Annotated[Path | None, Option(metavar="FILE", help="Dependencies to judge rule edits by.")] = None,
    corrections: Annotated[
        Path | None, Option(metavar="FILE", help="Where edits are kept; by default FILE.corrections.yaml.")
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "-o",
            "--output",
            metavar="OUT.conllu",
            writes=True,
            help="Where the page writes the result.",
        ),
    ] = None,
    annotator: Annotated[
        str | None, Option(metavar="NAME", help="Keep this person's corrections and output apart from others'.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="MODEL", help="Parse raw text with this model, and complete sentences with it.")
    ] = None,
    tokenizer: Annotated[str | None, Option(metavar="NAME", help="How raw text is split, as in `parse`.")] = None,
    language: Annotated[
        str | None, Option(metavar="CODE", help="Have the UD validator check this language's own rules too.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    port: Annotated[int, Option(min=0, max=_LAST_PORT, metavar="N", help="0 is any free one.")] = 0,
) -> None:
    """Edit rules, annotate trees and settle disagreements in the browser."""
    from ...treebanks import UsageError, copy
    from ...treebanks.support.guard import unguarded
    from .. import workbench

    if not files:
        if not _SAMPLE_COPY.exists():
            _SAMPLE_COPY.parent.mkdir(exist_ok=True)
            copy(Path(__file__).parent.with_name("samples") / "urdu.ptb", _SAMPLE_COPY)
        files = [_SAMPLE_COPY]
        rules = rules or "urdu-cle"
    if annotator and not annotator.replace("-", "").replace("_", "").isalnum():
        raise UsageError("an annotator's name becomes part of file names; use only letters, digits, - and _")
    bench = workbench.Bench(files, rules, gold, corrections, output, annotator, model, tokenizer, language)

    def announce(address: str, for_one_use: str) -> None:
        print(address, flush=True)
        if not no_browser:
            _open_browser(for_one_use)

    say(f"Edits are saved in {bench.store.path}. The workbench is at this address, until Ctrl-C.")
    with suppress(KeyboardInterrupt), unguarded():  # the page saves the rules and corrections that it has read
        workbench.serve(bench, port, announce)


def _open_browser(address: str) -> None:
    """Without a screen, Python would start a browser inside the terminal."""
    import webbrowser
    from threading import Thread

    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
