"""Commands that measure: score, agree, report."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from .commandline import Argument, Commands, Option
from .options import Encoding, From, Json, Pos, print_json, say

if TYPE_CHECKING:
    from ..evaluation import Scores

commands = Commands("", {})

Gold = Annotated[str, Argument(metavar="GOLD", help="The gold file or folder.")]
Systems = Annotated[
    list[str], Argument(metavar="SYSTEM...", help="Each system's output. Later ones are compared with the first.")
]
NoPunct = Annotated[bool, Option("--no-punct", help="Leave out punctuation.")]
Subtypes = Annotated[bool, Option("--subtypes", help="Keep relation subtypes: nmod:poss is not nmod.")]
Tagset = Annotated[
    str | None,
    Option("--settings", metavar="FILE", help="YAML that says which tags are punctuation, and names groups."),
]
Samples = Annotated[int, Option(min=1, metavar="N", help="The number of bootstrap samples.")]
Seed = Annotated[int, Option(min=0, metavar="N", help="The seed of intervals and tests.")]
Export = Annotated[
    str | None, Option(metavar="FOLDER", writes=True, help="Also write each table as CSV, LaTeX, Markdown and JSON.")
]


@commands.command()
def score(
    gold: Gold,
    systems: Systems,
    as_json: Json = False,
    no_punct: NoPunct = False,
    subtypes: Subtypes = False,
    pos: Pos = "auto",
    tagset: Tagset = None,
    with_intervals: Annotated[bool, Option("--intervals", help="Add 95% bootstrap intervals.")] = False,
    samples: Samples = 1000,
    seed: Seed = 1,
    evalb: Annotated[
        str | None, Option(metavar="FILE.prm", help="Give EVALB's figures under these parameters.")
    ] = None,
    segments: Annotated[bool, Option("--segments", help="Score the morpheme segmentation in MISC.")] = False,
    field: Annotated[str, Option(metavar="NAME", help="The MISC field of the segments.")] = "MSeg",
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Score dependencies, phrase trees or segments against a gold file."""
    from .. import evaluation
    from ..treebanks import UsageError, read_sentences

    if evalb:
        if len(systems) > 1 or no_punct or with_intervals or segments:
            raise UsageError("--evalb takes one system, and its settings from the parameter file alone")
        result = evaluation.score_like_evalb(gold, systems[0], evalb, encoding)
        for line in [*result.problems, result.signature]:
            say(line)
        return print_json(result.as_dict()) if as_json else print(result)
    settings = evaluation.Settings(not no_punct, subtypes, pos, tagset, format, encoding)
    sentences = partial(read_sentences, format=format, encoding=encoding)
    if segments:
        results = [evaluation.score_segments(sentences(gold), sentences(system), field) for system in systems]
    else:
        results = [evaluation.score(gold, system, settings) for system in systems]
    extras = [_uncertainty(results[0], own, with_intervals, samples, seed) for own in results]
    for own, extra in zip(results, extras):
        own.signature += f"|samples:{samples}|seed:{seed}" if extra else ""
    if as_json:
        reports = [own.as_dict() | extra for own, extra in zip(results, extras)]
        return print_json(
            reports[0] if len(systems) == 1 else [{"system": s} | own for s, own in zip(systems, reports)]
        )
    headings = [f"{system}\n" * (len(systems) > 1) for system in systems]
    return print("\n\n".join(heading + own.table(**extra) for heading, own, extra in zip(headings, results, extras)))


def _uncertainty(first: "Scores", own: "Scores", with_intervals: bool, samples: int, seed: int) -> dict[str, Any]:
    from .. import evaluation

    extra: dict[str, Any] = {"intervals": evaluation.intervals(own, samples, seed)} if with_intervals else {}
    if own is not first:
        extra["against_first"] = {key: d._asdict() for key, d in evaluation.compare(first, own, samples, seed).items()}
    return extra


@commands.command()
def agree(
    files: Annotated[list[str], Argument(metavar="FILE FILE...", help="One file or folder for each annotator.")],
    as_json: Json = False,
    no_punct: NoPunct = False,
    subtypes: Subtypes = False,
    pos: Pos = "auto",
    tagset: Tagset = None,
    bands: Annotated[str, Option(metavar="NAME", help="The verbal bands: landis-koch or mchugh.")] = "landis-koch",
    top: Annotated[int, Option(min=1, metavar="N", help="How many disputed sentences to list.")] = 10,
    export: Export = None,
    samples: Samples = 1000,
    seed: Seed = 1,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure the agreement between annotators of dependencies."""
    from .. import evaluation

    settings = evaluation.Settings(not no_punct, subtypes, pos, tagset, format, encoding)
    result = evaluation.agree(files, settings, samples=samples, seed=seed, bands=bands)
    if export:
        evaluation.write_tables(result.tables(), export, result.signature)
    return print_json(result.as_dict()) if as_json else print(result.text(top))


@commands.command()
def report(
    gold: Gold,
    systems: Systems,
    output: Annotated[str, Option("-o", "--output", metavar="OUT.html", writes=True, help="The report's file.")],
    by: Annotated[
        list[str] | None,
        Option(metavar="A[,B]", help="Add a breakdown, or two crossed: comment:genre, pos,depth."),
    ] = None,
    bin_width: Annotated[int, Option(min=1, metavar="N", help="The width of the sentence-length bins.")] = 10,
    train: Annotated[
        list[str] | None, Option(metavar="FILE", help="Training data, to tell seen words from unseen.")
    ] = None,
    patterns: Annotated[
        str | None, Option(metavar="FILE", help="YAML with named patterns; each gets a breakdown.")
    ] = None,
    export: Export = None,
    no_punct: NoPunct = False,
    subtypes: Subtypes = False,
    pos: Pos = "auto",
    tagset: Tagset = None,
    samples: Samples = 1000,
    seed: Seed = 1,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Write an error analysis as one HTML file."""
    from .. import evaluation

    settings = evaluation.Settings(not no_punct, subtypes, pos, tagset, format, encoding)
    analysis = evaluation.analyze(gold, systems, settings, bin_width=bin_width, train=train or (), patterns=patterns)
    evaluation.write_report(analysis, output, by or (), samples=samples, seed=seed)
    if export:
        evaluation.export_tables(analysis, export, by or (), samples=samples, seed=seed)
    key = analysis.HEADLINE[0]
    say(
        f"Wrote {output}. {key.upper()}: "
        + ", ".join(f"{name} {own[key]:.2f}" for name, own in analysis.scores.items())
    )
