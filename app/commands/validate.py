"""The commands that look for faults without a gold file: validate and audit."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated

from ..commandline import Commands, Option
from .files import shape_of
from .options import Encoding, Files, From, Json, Output, plural, say
from .refusals import refuse

if TYPE_CHECKING:
    from ...converters.chain import Chain
    from ...converters.tools.auditing import Parse
    from ...evaluation.audit.findings import Audit, Finding
    from ...treebanks import Sentence

commands = Commands("", {})
_PLACES_OF_A_RULE = 3
_FEWEST_WORDS_TO_TRAIN = 2_000  # a parser learns nothing worth asking from less


@commands.command()
def validate(
    files: Files,
    ud: Annotated[
        str | None, Option(metavar="LANG", help="Run the official UD validator for this language code.")
    ] = None,
    level: Annotated[
        int | None, Option(min=1, max=5, metavar="N", help="With --ud: the validator's level. Default: 5.")
    ] = None,
    pack: Annotated[
        list[str] | None,
        Option("--rules", metavar="PACK", help="Run this pack's checks; with --ud, validate its result. Repeatable."),
    ] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="With --ud: the places and rules listed for each test. Default: 3.")
    ] = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """List every fault in the files, by line."""
    from ... import treebanks

    checks = _checks_of(pack, files)
    if ud is not None:
        from ...converters.tools import validate_ud
        from ...converters.tools.ud.verdict import HIGHEST_LEVEL, PLACES_SHOWN

        checked = validate_ud(files, ud, level or HIGHEST_LEVEL, pack, format=format, encoding=encoding)
        print(checked.text(top or PLACES_SHOWN))
        fired = _run_checks(checks, files, format, encoding)
        raise SystemExit(1 if checked.problems or fired else 0)
    refuse({"--level": level, "--top": top}, "without --ud")
    if not checks:
        refuse({"--rules": pack}, "without --ud, since the pack has no checks")
    result = treebanks.validate(files, say, format=format, encoding=encoding)
    unparsed = f" ({result.unparsed:,} without any heads yet)" if result.unparsed else ""
    say(f"{plural(result.sentences, 'sentence')} read{unparsed}, {plural(result.errors, 'error')}.")
    fired = _run_checks(checks, files, format, encoding)
    raise SystemExit(1 if result.errors or fired else 0)


def _checks_of(packs: list[str] | None, files: list[str]) -> "Chain | None":
    """None if no pack has any."""
    if not packs:
        return None
    from ...converters.chain import Chain
    from ...converters.tools.reporting import has_checks, require_rereadable

    chain = Chain(packs)
    if not has_checks(chain):
        return None
    require_rereadable(files)
    return chain


def _run_checks(chain: "Chain | None", files: list[str], format: str | None, encoding: str) -> int:
    if not chain:
        return 0
    from ...converters.tools.reporting import fired_checks, has_rules

    count = 0
    for fired in fired_checks(files, chain, format, encoding):
        say(fired)
        count += 1
    say(f"The checks fired {plural(count, 'time')}.")
    if has_rules(chain):
        say("They saw the sentences as the rules would leave them, and not as they stand in the files.")
    return count


@commands.command()
def audit(
    files: Files,
    top: Annotated[int, Option(min=1, metavar="N", help="How many findings to list.")] = 100,
    kind: Annotated[
        list[str] | None,
        Option(metavar="KIND", help="Only arc, punctuation, tag, lemma, features, phrase or check. May be repeated."),
    ] = None,
    pack: Annotated[
        list[str] | None,
        Option("--rules", metavar="PACK", help="Audit this pack's result, run its checks, and group by rule."),
    ] = None,
    model: Annotated[
        str | None, Option(metavar="MODEL", help="Ask this parser, which should not have learnt from the files.")
    ] = None,
    no_parser: Annotated[
        bool, Option("--no-parser", help="Train no parser on folds of the files: seconds, in place of minutes.")
    ] = False,
    as_json: Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Write CSV, as an output that ends in .csv does.")] = False,
    as_html: Annotated[bool, Option("--html", help="Make a page, as an output that ends in .html does.")] = False,
    output: Output = None,
    format: From = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Rank the likeliest errors of a treebank, with no gold file."""
    from ...converters.tools.auditing import audit_files
    from ...evaluation.audit.findings import KINDS
    from ...treebanks import open_output

    shape = shape_of(output, {"csv": as_csv, "json": as_json, "html": as_html})
    if no_parser:
        refuse({"--model": model}, "with --no-parser")
    parse = None if no_parser else _second_opinion(model)
    with open_output(output) as stream:  # first, so that a bad name is not found out only after the training
        result = audit_files(files, pack, top, kinds=kind or KINDS, parse=parse, format=format, encoding=encoding)
        if not result.asked_parser:
            refuse({"--model": model}, "where no dependency arcs are audited")
        stream.write(_written(result, shape))
    say(_summary(result))


def _second_opinion(model: str | None) -> "Parse | None":
    """Folds are trained only where that is installed, and nothing is imported for it before it is needed."""
    from importlib.util import find_spec

    if model:
        from ...parsers import Parser
        from ...parsers.auditing.asking import parse_with_model
        from ...treebanks.support.guard import note_input

        parser = Parser(model)
        for file in parser.files:
            note_input(file)
        return partial(parse_with_model, parser)
    if not all(map(find_spec, ["torch", "numba", "onnx"])):
        return None
    return _parse_in_folds


def _parse_in_folds(sentences: "Sequence[Sentence]") -> "list[Sentence | None] | None":
    if sum(len(sentence.words) for sentence in sentences) < _FEWEST_WORDS_TO_TRAIN:
        return None
    from ...parsers.auditing.folds import parse_in_folds

    def progress(fold: int, folds: int) -> None:
        advice = " This takes a minute or two in all; --no-parser does without." if fold == 1 else ""
        say(f"Training parser {fold} of {folds}.{advice}")

    return parse_in_folds(sentences, progress)


def _written(result: "Audit", shape: str) -> str:
    if shape == "html":
        from ...evaluation.report.audit_page import audit_page

        return audit_page(result)
    if shape == "json":
        import json

        return json.dumps([finding.as_dict() for finding in result.findings], ensure_ascii=False, indent=2) + "\n"
    return result.csv() if shape == "csv" else _tables(result)


def _tables(result: "Audit") -> str:
    from ...converters.tools.listing import paragraphs, table

    findings = [
        {
            "score": f"{finding.score:.2f}",
            "place": f"{finding.file}:{finding.line}",
            "kind": finding.kind,
            "word": f"{finding.word} {finding.form}",
            "reason": f"{finding.sent_id}: {finding.reason}{_suggested(finding)}",
        }
        for finding in result.findings
    ]
    rules = [
        {
            "findings": len(found),
            "rule": rule,
            "first_places": ", ".join(f"{one.sent_id} word {one.word}" for one in found[:_PLACES_OF_A_RULE]),
        }
        for rule, found in result.by_rule().items()
    ]
    text = paragraphs(table("The likeliest errors", findings), table("By rule", rules))
    return text and text + "\n"


def _suggested(finding: "Finding") -> str:
    """It is no column of its own, since one long set of features would push every reason off the screen."""
    return f". Suggestion: {finding.suggestion}" if finding.suggestion else ""


def _summary(result: "Audit") -> str:
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in Counter(f.kind for f in result.findings).most_common())
    listed = plural(len(result.findings), "finding") + (f" ({kinds})" if kinds else "")
    words = sum(len(item.words) for item in result.items)
    parser = "with a parser" if result.with_parser else "without a parser"
    summary = f"{listed} in {plural(len(result.items), 'sentence')}, {plural(words, 'word')}, {parser}."
    if words < _FEWEST_WORDS_TO_TRAIN:
        summary += " Sentences are judged by each other, so give more of them for a better ranking."
    return summary
