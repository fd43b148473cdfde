"""Commands that measure: score, agree, report."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from ..commandline import Argument, Commands, Option
from .options import Encoding, From, Json, Pos, advising_shared, print_json, say
from .refusals import refuse

if TYPE_CHECKING:
    from ...evaluation import Scores, Settings

commands = Commands("", {})

_SAMPLES = 1000
_SEED = 1
_DISPUTED_SHOWN = 10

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
    shared: Annotated[bool, Option("--shared", help="Score the part that the files share, and say how much.")] = False,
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

    counting: dict[str, object] = {
        "--no-punct": no_punct,
        "--subtypes": subtypes,
        "--pos": pos != "auto",
        "--settings": tagset,
        "--function-separator": function_separator,
        "--shared": shared,
    }
    if not segments:
        refuse({"--field": field}, "without --segments")
    if not with_intervals and len(systems) == 1:
        refuse({"--samples": samples, "--seed": seed}, "without --intervals or a second system")
    if evalb is not None:
        others: dict[str, object] = {"--intervals": with_intervals, "--segments": segments, "--from": format}
        refuse(counting | others, "with --evalb, whose settings come from the parameter file alone")
        _score_like_evalb(gold, systems, evalb, encoding, as_json)
        return
    settings = evaluation.Settings(not no_punct, subtypes, pos, tagset, format, encoding, function_separator)
    if segments:
        refuse(counting, "with --segments")
        results = [_score_segments(gold, system, field, settings) for system in systems]
    else:
        with advising_shared():
            results = _scores(gold, systems, settings, shared)
        _refuse_unused_file(settings, has_trees="f1" in results[0].metrics)
    extras = _uncertainties(results, with_intervals, **_resampling(samples, seed))
    if as_json:
        _print_reports(systems, results, extras)
    else:
        _print_tables(systems, results, extras)


def _scores(gold: str, systems: list[str], settings: "Settings", shared: bool) -> list["Scores"]:
    from ... import evaluation

    if shared:
        return evaluation.score_shared(gold, systems, settings)
    return [evaluation.score(gold, system, settings) for system in systems]


def _score_like_evalb(gold: str, systems: list[str], parameter_file: str, encoding: str, as_json: bool) -> None:
    from ... import evaluation
    from ...treebanks import UsageError

    if len(systems) > 1:
        raise UsageError("--evalb takes one system; run it once for each")
    result = evaluation.score_like_evalb(gold, systems[0], parameter_file, encoding)
    for line in [*result.problems, result.signature]:
        say(line)
    if as_json:
        print_json(result.as_dict())
    else:
        print(result)


def _score_segments(gold: str, system: str, field: str | None, settings: "Settings") -> "Scores":
    from ...evaluation.scoring.segmentation import FIELD, score_segments
    from ...treebanks import read_sentences

    read = partial(read_sentences, format=settings.format, encoding=settings.encoding)
    return score_segments(read(gold), read(system), field or FIELD)


def _print_reports(systems: list[str], results: list["Scores"], extras: list[dict[str, Any]]) -> None:
    reports = [scores.as_dict() | extra for scores, extra in zip(results, extras)]
    if len(systems) == 1:
        print_json(reports[0])
    else:
        print_json([{"system": system} | report for system, report in zip(systems, reports)])


def _print_tables(systems: list[str], results: list["Scores"], extras: list[dict[str, Any]]) -> None:
    tables = [scores.table(**extra) for scores, extra in zip(results, extras)]
    if len(systems) > 1:
        tables = [f"{system}\n{table}" for system, table in zip(systems, tables)]
    print("\n\n".join(tables))


def _resampling(samples: int | None, seed: int | None) -> dict[str, Any]:
    return {"samples": _SAMPLES if samples is None else samples, "seed": _SEED if seed is None else seed}


def _refuse_unused_file(settings: "Settings", has_trees: bool) -> None:
    """Where nothing is grouped, a settings file can only name the punctuation, or the function separator of trees."""
    if settings.tagset_file is None or not settings.punctuation:
        return
    if not has_trees:
        refuse({"--settings": settings.tagset_file}, "here without --no-punct")
    if settings.function_separator or not settings.from_file.function_separator:
        refuse({"--settings": settings.tagset_file}, "here without --no-punct, unless it gives the function separator")


def _uncertainties(results: list["Scores"], with_intervals: bool, samples: int, seed: int) -> list[dict[str, Any]]:
    """For each system, its intervals and its tests against the first. The signatures come to name the resampling."""
    from ... import evaluation

    extras: list[dict[str, Any]] = [{} for _ in results]
    for scores, extra in zip(results, extras):
        if with_intervals:
            extra["intervals"] = evaluation.intervals(scores, samples, seed)
        if scores is not results[0]:
            differences = evaluation.compare(results[0], scores, samples, seed)
            extra["against_first"] = {key: difference._asdict() for key, difference in differences.items()}
    for scores, extra in zip(results, extras):  # only now, since `compare` asks for equal signatures
        if extra:
            scores.signature += f"|samples:{samples}|seed:{seed}"
    return extras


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
    if as_json:
        print_json(result.as_dict())
    else:
        print(result.text(top or _DISPUTED_SHOWN))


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
    headline = ", ".join(f"{name} {scores[key]:.2f}" for name, scores in analysis.scores.items())
    say(f"Wrote {output}. {key.upper()}: {headline}")
