"""Commands on parsers: train, segment, model, parse, experiment."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from ..commandline import Argument, Commands, Option
from .options import (
    FORMATS,
    Encoding,
    Files,
    From,
    Jobs,
    Json,
    KeepGoing,
    Output,
    Rules,
    Scheduler,
    error_handler,
    listed,
    plural,
    print_json,
    say,
)

commands = Commands("", {})

Device = Annotated[str, Option(metavar="NAME", help="cpu, or a GPU such as cuda or cuda:1.")]
Settings = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting of the recipe.")]
Plot = Annotated[
    str | None, Option(metavar="OUT.svg", writes=True, help="Plot the learning curve, as SVG, PNG or PDF.")
]


Report = Callable[[int, int, dict[str, float] | None], None]


@contextmanager
def _progress() -> Iterator[Callable[[str], Report]]:
    """A line for each epoch, and on a terminal a bar below."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty(), redirect_stdout=False
    ) as bars:
        bar = bars.add_task("Reading", total=None)

        def start(name: str) -> Report:
            def report(done: int, total: int, epoch: dict[str, float] | None) -> None:
                bars.update(bar, description="Training", completed=done, total=total)
                if epoch:
                    figures = "  ".join(
                        f"{key} {value:.2f}" for key, value in epoch.items() if key not in ("epoch", "selection")
                    )
                    say(f"{name}epoch {epoch['epoch']:.0f} ({done / total:.0%})  {figures}")

            return report

        yield start


def _best_epoch(record: dict[str, Any]) -> str:
    best = record["curve"][record["best_epoch"] - 1]
    figures = ", ".join(
        f"{key} {value:.2f}" for key, value in best.items() if key not in ("epoch", "loss", "selection", "seconds")
    )
    return f"epoch {record['best_epoch']} of {len(record['curve'])}, with dev {figures}"


def _as_written(value: object) -> str:
    """As in a recipe's file."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        import json

        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    return str(value)


@commands.command()
def train(
    recipe: Annotated[
        str,
        Argument(metavar="RECIPE", help="A recipe such as default, accurate, turkish-joint or korean; or a file."),
    ],
    train: Annotated[list[str], Option(metavar="FILE...", help="Training files: dependencies, trees, or both.")],
    dev: Annotated[list[str], Option(metavar="FILE...", help="The files that choose the best epoch.")],
    output: Annotated[str, Option("-o", "--output", metavar="MODEL", writes=True, help="The model file to write.")],
    settings: Settings = None,
    rules: Rules = None,
    plot: Plot = None,
    device: Device = "cpu",
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Train a parser. After a kill, the same command goes on from its checkpoint."""
    from ... import parsers

    with _progress() as start:
        record = parsers.train(
            recipe,
            train,
            dev,
            output,
            settings or (),
            rules=rules,
            plot=plot,
            device=device,
            format=format,
            encoding=encoding,
            progress=start(""),
        )
    say(f"Wrote {output}: {_best_epoch(record)}.")


@commands.command()
def segment(files: Files, output: Output = None, format: From = None, encoding: Encoding = "utf-8") -> None:
    """Give Turkish words automatic segments, by Zemberek and their lemmas and features."""
    from ... import parsers
    from ...parsers.families.turkish_joint.zemberek import KEPT

    counts = parsers.segment_files(files, output, format=format, encoding=encoding)
    say(f"Gave {plural(counts.total() - counts[KEPT], 'word')} automatic segments." + listed(counts))


@commands.command()
def model(name: Annotated[str, Argument(metavar="MODEL")], plot: Plot = None, as_json: Json = False) -> None:
    """Show a model's recipe, data and learning curve."""
    from ... import parsers

    record = parsers.describe_model(name)
    if plot:
        parsers.plot_curve(record, plot)
    if as_json:
        print_json(record)
        return
    print(f"# Treewright {record['version']}; {_best_epoch(record)}")
    for split, sources in record["data"].items():
        print("\n".join(f"# {split}: {source['file']} (sha256 {source['sha256']})" for source in sources))
    if rules := record.get("rules"):
        print(f"# rules: {rules['pack']} (sha256 {rules['sha256']})")
    if encoder := record.get("encoder"):
        print(f"# encoder: sha256 {encoder}")
    if earlier := record.get("earlier_model"):
        print(f"# started from: sha256 {earlier}")
    if teacher := record.get("teacher"):
        print(f"# teacher: sha256 {teacher}")
    for key, value in record["recipe"].items():
        if value is not None:
            print(f"{key}: {_as_written(value)}")


@commands.command()
def parse(
    files: Files,
    model: Annotated[
        str, Option("--model", metavar="MODEL", help="urdu or urdu-ud (shipped), or a file from `train`.")
    ],
    to: Annotated[str | None, Option(metavar="FORMAT", help="conllu, conllup, ptb, export or discbracket.")] = None,
    output: Output = None,
    confidence: Annotated[bool, Option("--confidence", help="Write each arc's confidence to MISC.")] = False,
    fill: Annotated[bool, Option("--fill", help="Predict only what is _, and mark it in MISC.")] = False,
    tokenizer: Annotated[
        str | None,
        Option(metavar="NAME", help="For raw text, in place of the model's own: simple, spaces or stanza:LANGUAGE."),
    ] = None,
    device: Device = "cpu",
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    format: Annotated[str | None, Option("--from", metavar="FORMAT", help=f"text, {FORMATS}.")] = None,
    encoding: Encoding = "utf-8",
    keep_going: KeepGoing = False,
) -> None:
    """Parse CoNLL-U, trees or raw text."""
    from ... import parsers

    with error_handler(keep_going, output) as on_error:
        parser = parsers.Parser(model, device, jobs, scheduler)
        left_out = parsers.parse_files(
            files,
            parser,
            output,
            to,
            confidence=confidence,
            fill=fill,
            tokenizer=tokenizer,
            format=format,
            encoding=encoding,
            on_error=on_error,
        )
        if left_out:
            say("Left out, since the output has no place for them:" + listed(left_out))


@commands.command()
def experiment(
    file: Annotated[str, Argument(metavar="FILE.yaml")],
    output: Annotated[
        str | None, Option("-o", "--output", metavar="FOLDER", writes=True, help="By default FILE-results.")
    ] = None,
    settings: Settings = None,
    device: Device = "cpu",
    jobs: Annotated[int, Option(min=1, metavar="N", help="Train so many models at once.")] = 1,
    scheduler: Scheduler = None,
) -> None:
    """Train a grid of settings and seeds, and compare them. Run again, it goes on where it stopped."""
    from ... import evaluation, parsers

    with _progress() as start:
        table = parsers.run_experiment(
            file,
            output,
            settings,
            device=device,
            jobs=jobs,
            scheduler=scheduler,
            progress=lambda name: start(f"{name}: "),
        )
    print(evaluation.to_markdown(table), end="")
