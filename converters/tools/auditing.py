"""Auditing files, or what packs make of them. Then each finding names the rules behind it, and their checks join in."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from ...evaluation.audit.findings import KINDS, Account, Audit, Doubt, Finding, line_of
from ...evaluation.audit.ranking import TOP, audit_treebank, checked_kinds
from ...treebanks.files.reading import Numbering, Paths, read
from ...treebanks.model.editor import RULES
from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.streams import PathLike, display_name
from ..chain import Chain
from ..engine import Item
from ..packs.loading import Pack
from .authorship import FEATURE, Authors, Authorship
from .listing import described
from .reading import files_for
from .reporting import has_checks, has_rules, require_fitting

Parse = Callable[[Sequence[Sentence]], Sequence[Sentence | None] | None]
_ARC_KINDS = ("arc", "punctuation")


def audit_files(
    paths: Paths,
    rules: Pack | PathLike | Iterable[Pack | PathLike] | None = None,
    top: int | None = TOP,
    *,
    kinds: Iterable[str] = KINDS,
    parse: Parse | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
) -> Audit:
    """`parse` gives a parser's version of the sentences, or None. It is not asked about phrase trees."""
    wanted = checked_kinds(kinds)
    chain = None if rules is None else Chain(rules)
    if wanted == {"check"} and not (chain and has_checks(chain)):
        raise UsageError("checks stand in a pack's checks.yaml; name one with --rules")
    files = _each_once(files_for(chain.converters[0].pack if chain else Sentence, paths, format, encoding))
    items: Iterable[Item] = read(files, format=format, encoding=encoding)
    if chain:
        items = chain.converters[0].group(items)
    sources = [item for item in items if not item.is_metadata]
    if not sources:
        raise DataError(", ".join(map(display_name, files)), 0, "there is no sentence here to audit")
    if chain:
        require_fitting(chain, sources[0])
    converting = chain if chain and has_rules(chain) else None
    audited = _converted(sources, converting) if converting else sources
    _require_possible(wanted, audited)
    sentences = [item for item in audited if isinstance(item, Sentence)]
    if len(sentences) < len(audited) or wanted.isdisjoint(_ARC_KINDS):
        parse = None
    parses = parse(sentences) if parse else None
    checks = _checks(sources, chain) if chain and "check" in wanted else []
    findings = audit_treebank(audited, top, kinds=wanted, parses=parses, known=checks)
    if converting:
        _trace_back(findings, sources, sentences, converting)
    _add_traces(findings, audited)
    return Audit(findings, audited, asked_parser=parse is not None, with_parser=parses is not None)


def _each_once(files: list[PathLike]) -> list[PathLike]:
    """A file that is named twice, or also by its folder, would bear out its own errors."""
    first_names: dict[Path, PathLike] = {}
    for file in files:
        first_names.setdefault(Path(file).resolve(), file)
    return list(first_names.values())


def _require_possible(kinds: set[str], items: list[Item]) -> None:
    """Else "0 findings" would read as if all were well."""
    sentences = [item for item in items if isinstance(item, Sentence)]
    if sentences and kinds == {"phrase"}:
        raise UsageError("dependencies have no phrases; ask for another kind, such as arc")
    if kinds.issubset(_ARC_KINDS):
        if not sentences:
            raise UsageError("phrase trees have no arcs; ask for the kind phrase, or add --rules to convert them")
        if all(word.head is None for sentence in sentences for word in sentence.words):
            raise UsageError("no word here has a head yet; ask for another kind, such as tag")


def _converted(sources: list[Item], chain: Chain) -> list[Item]:
    numbering = Numbering()
    return [chain.convert(item, numbering.next(item.file)) for item in sources]


def _checks(sources: list[Item], chain: Chain) -> list[Doubt]:
    doubts = []
    for number, item in enumerate(sources):
        for fired in chain.check(item):
            account = partial(Account, fired.name, [f"{fired.name}: {fired.why}"], rules=(described(fired.origin),))
            doubts.append(Doubt(1.0, "check", number, fired.word, account))
    return doubts


def _trace_back(findings: list[Finding], sources: list[Item], results: list[Sentence], chain: Chain) -> None:
    """Place the findings in the user's files, and name their rules."""
    authorships = list(map(Authorship, chain.converters))
    authors: dict[int, list[Authors]] = {}
    for finding in findings:
        source = sources[finding.sentence]
        result = results[finding.sentence]
        finding.file = source.file
        finding.line = line_of(source, finding.word) if len(source.words) == len(result.words) else source.line
        if finding.kind != "check":
            if finding.sentence not in authors:
                authors[finding.sentence] = _authors(source, authorships)
            finding.rules = _rules_behind(finding, authors[finding.sentence][finding.word - 1])


def _authors(item: Item, authorships: list[Authorship]) -> list[Authors]:
    authors: list[Authors] = []
    for authorship in authorships:
        draft, _, later = authorship.of(item)
        item = authorship.converter.finish(draft, item)
        authors = list(map(Authors.followed_by, authors, later)) if len(authors) == len(later) else later
    return authors


def _rules_behind(finding: Finding, authors: Authors) -> list[str]:
    """Where a suggestion leaves the head as it is, the rule that chose the head is not to blame."""
    if finding.kind in _ARC_KINDS:
        keeps_head = finding.suggestion and finding.suggestion.head is None
        fields = ["deprel"] if keeps_head else ["head", "deprel"]
    elif finding.kind == "features":
        fields = [name for name in authors.fields if name.startswith(FEATURE)]
    else:
        fields = ["upos" if finding.kind == "tag" else "lemma"]
    return list(dict.fromkeys(described(authors.fields[name]) for name in fields if name in authors.fields))


def _add_traces(findings: list[Finding], items: list[Item]) -> None:
    """A file that was converted with --trace names the rules behind its arcs by itself."""
    for finding in findings:
        item = items[finding.sentence]
        if isinstance(item, Sentence) and finding.kind in _ARC_KINDS and not finding.rules:
            trace = item.words[finding.word - 1].attributes.get(RULES)
            finding.rules = [trace.rpartition(",")[2]] if trace else []
