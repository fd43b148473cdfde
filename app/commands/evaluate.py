"""Commands that measure: score, agree, report."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from ..commandline import Argument, Commands, Option
from .options import Encoding, From, Json, Pos, print_json, say
from .refusals import refuse

if TYPE_CHECKING:
    from ...evaluation import Scores, Settings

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
Separator = Annotated[
    str | None,
    Option(metavar="MARK", help="What stands between a phrase's category and its functions, as * in NP*SBJ."),
]
Samples = Annotated[int | None, Option(min=1, metavar="N", help="The number of bootstrap samples. Default: 1000.")]
Seed = Annotated[int | None, Option(min=0, metavar="N", help="The seed of intervals and tests. Default: 1.")]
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
    function_separator: Separator = None,
    with_intervals: Annotated[bool, Option("--intervals", help="Add 95% bootstrap intervals.")] = False,
    samples: Samples = None,
    seed: Seed = None,
    evalb: Annotated[
        str | None, Option(metavar="FILE.prm", help="Give EVALB's figures under these parameters.")
    ] = None,
    segments: Annotated[bool, Option("--segments", help="Score the morpheme segmentation in MISC.")] = False,
    field: Annotated[str | None, Option(metavar="NAME", help="The MISC field of the segments. Default: MSeg.")] = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Score dependencies, phrase trees or segments against a gold file."""
    from ... import evaluation
    from ...treebanks import UsageError

    counting: dict[str, object] = {
        "--no-punct": no_punct,
        "--subtypes": subtypes,
        "--pos": pos != "auto",
        "--settings": tagset,
        "--function-separator": function_separator,
    }
    if not segments:
        refuse({"--field": field}, "without --segments")
    if not with_intervals and len(systems) == 1:
        refuse({"--samples": samples, "--seed": seed}, "without --intervals or a second system")
    if evalb is not None:
        others: dict[str, object] = {"--intervals": with_intervals, "--segments": segments, "--from": format}
        refuse(counting | others, "with --evalb, whose settings come from the parameter file alone")
        if len(systems) > 1:
            raise UsageError("--evalb takes one system; run it once for each")
        result = evaluation.score_like_evalb(gold, systems[0], evalb, encoding)
        for line in [*result.problems, result.signature]:
            say(line)
        return print_json(result.as_dict()) if as_json else print(result)
    settings = evaluation.Settings(not no_punct, subtypes, pos, tagset, format, encoding, function_separator)
    if segments:
        refuse(counting, "with --segments")
        from ...treebanks import read_sentences

        read = partial(read_sentences, format=format, encoding=encoding)
        results = [evaluation.score_segments(read(gold), read(system), field or "MSeg") for system in systems]
    else:
        results = [evaluation.score(gold, system, settings) for system in systems]
        _refuse_unused_file(settings, "f1" in results[0].metrics)
    resampling = _resampling(samples, seed)
    extras = [_uncertainty(results[0], own, with_intervals, **resampling) for own in results]
    for own, extra in zip(results, extras):
        if extra:
            own.signature += "|samples:{samples}|seed:{seed}".format(**resampling)
    if as_json:
        reports = [own.as_dict() | extra for own, extra in zip(results, extras)]
        return print_json(
            reports[0] if len(systems) == 1 else [{"system": s} | own for s, own in zip(systems, reports)]
        )
    headings = [f"{system}\n" if len(systems) > 1 else "" for system in systems]
    return print("\n\n".join(heading + own.table(**extra) for heading, own, extra in zip(headings, results, extras)))


def _resampling(samples: int | None, seed: int | None) -> dict[str, Any]:
    return {"samples": 1000 if samples is None else samples, "seed": 1 if seed is None else seed}


def _refuse_unused_file(settings: "Settings", has_trees: bool) -> None:
    """Where nothing is grouped, a settings file can only name the punctuation, or the function separator of trees."""
    if settings.tagset_file is None or not settings.punctuation:
        return
    if not has_trees:
        refuse({"--settings": settings.tagset_file}, "here without --no-punct")
    if settings.function_separator or not settings.own.function_separator:
        refuse({"--settings": settings.tagset_file}, "here without --no-punct, unless it gives the function separator")


def _uncertainty(first: "Scores", own: "Scores", with_intervals: bool, samples: int, seed: int) -> dict[str, Any]:
    from ... import evaluation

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
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="How many disputed sentences to list. Default: 10.")
    ] = None,
    export: Export = None,
    samples: Samples = None,
    seed: Seed = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure the agreement between annotators of dependencies."""
    from ... import evaluation

    if as_json:
        refuse({"--top": top}, "with --json, which lists every sentence")
    if not no_punct:
        refuse({"--pos": pos != "auto", "--settings": tagset}, "here without --no-punct")
    settings = evaluation.Settings(not no_punct, subtypes, pos, tagset, format, encoding)
    result = evaluation.agree(files, settings, bands=bands, **_resampling(samples, seed))
    if export is not None:
        evaluation.write_tables(result.tables(), export, result.signature)
    return print_json(result.as_dict()) if as_json else print(result.text(top or 10))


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
    function_separator: Separator = None,
    samples: Samples = None,
    seed: Seed = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Write an error analysis as one HTML file."""
    from ... import evaluation

    settings = evaluation.Settings(not no_punct, subtypes, pos, tagset, format, encoding, function_separator)
    analysis = evaluation.analyze(gold, systems, settings, bin_width=bin_width, train=train or (), patterns=patterns)
    key = analysis.HEADLINE[0]
    if key == "f1":
        _refuse_unused_file(settings, has_trees=True)
    evaluation.write_report(analysis, output, by or (), export=export, **_resampling(samples, seed))
    say(
        f"Wrote {output}. {key.upper()}: "
        + ", ".join(f"{name} {own[key]:.2f}" for name, own in analysis.scores.items())
    )
