"""The official UD validator's verdict, with its errors and warnings grouped, and traced to rules."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ....treebanks.files.reading import Paths
from ....treebanks.support.arguments import path_list, require, require_number
from ....treebanks.support.errors import UsageError
from ....treebanks.support.streams import PathLike
from ...chain import Chain
from ..listing import paragraphs
from .copies import Copy, copies_of, results_of
from .validator import Incident, find_program, run_validator

HIGHEST_LEVEL = 5
PLACES_SHOWN = 3
_LAST_UNIVERSAL_LEVEL = 3
_FIRST_LEVEL_SHOWN = 2
_MESSAGE_LENGTH = 300
_UNKNOWN_LABEL = re.compile(r"Unknown [^']*'(.+?)'(?: in '|\Z)")
_REGISTER = "https://quest.ms.mff.cuni.cz/udvalidator/cgi-bin/unidep/langspec/specify_edeprel.pl"


@dataclass
class Problem:
    """All the errors, or all the warnings, of one of the validator's tests."""

    level: int
    test: str
    message: str  # the first one's
    places: list[str] = field(default_factory=list)
    rules: Counter[str] = field(default_factory=Counter)

    def text(self, limit: int, kind: str = "") -> str:
        lines = [f"{self.test} (level {self.level}{kind}): {len(self.places):,}", self.message]
        if self.rules:
            lines.append("rules: " + ", ".join(f"{name} {count:,}" for name, count in self.rules.most_common(limit)))
        return "\n  ".join([*lines, *self.places[:limit]])


@dataclass
class UdValidation:
    sentences: int
    passing: dict[int, int]  # by level, the sentences without an error up to it; empty if the validator crashed
    problems: list[Problem]  # the errors; the files are valid if there is none
    warnings: list[Problem]
    signature: str
    unregistered: Counter[str] = field(default_factory=Counter)  # enhanced labels, from level 4

    def text(self, limit: int = PLACES_SHOWN) -> str:
        parts = [problem.text(limit) for problem in self.problems]
        parts += [warning.text(limit, ", warning") for warning in self.warnings]
        if self.unregistered:
            labels = [f"{label} ({count:,})" for label, count in self.unregistered.most_common()]
            title = f"Enhanced labels not registered with UD for this language; mend them, or add them at\n{_REGISTER}"
            parts.append("\n  ".join([title, *labels]))
        totals = [
            f"level {level}: {count:,} of {self.sentences:,} sentences pass ({100 * count / self.sentences:.2f}%)"
            for level, count in self.passing.items()
            if self.sentences
        ]
        errors = sum(len(problem.places) for problem in self.problems)
        warnings = sum(len(warning.places) for warning in self.warnings)
        verdict = f"{'FAILED' if errors else 'PASSED'}: errors {errors:,}, warnings {warnings:,}"
        return paragraphs(*parts, "\n".join([*totals, verdict, self.signature]))


def validate_ud(
    paths: Paths,
    language: str,
    level: int = HIGHEST_LEVEL,
    rules: PathLike | Iterable[PathLike] | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
) -> UdValidation:
    """Validate the bytes of CoNLL-U files as one treebank or, with `rules`, what those packs make of any files."""
    paths = path_list(paths, "paths")
    require_number(level, "level", 1)
    if not paths or not require(language, str, "language") or level > HIGHEST_LEVEL:
        raise UsageError(f"name a file or more, a language code, and a level up to {HIGHEST_LEVEL}")
    is_utf8 = re.fullmatch("utf[-_]?8", require(encoding, str, "encoding").lower())
    if rules is None and (format not in (None, "conllu") or not is_utf8):
        raise UsageError(
            "the UD validator reads only CoNLL-U in UTF-8, so --from and --encoding go with --rules; "
            "write the file anew with `treewright cat`, and validate that"
        )
    program = find_program()
    signature = f"udvalidate|language:{language if level > _LAST_UNIVERSAL_LEVEL else 'ud'}|level:{level}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if rules is None:
            files = list(copies_of(paths, format, folder))
        else:
            chain = Chain(rules)
            files = results_of(paths, chain, format, encoding, folder)
            signature += f"|rules:{','.join(converter.pack.settings.name for converter in chain.converters)}"
        run = run_validator(program, [file.path for file in files], language, level)
    problems, warnings = _grouped(run.incidents, files)
    sentences = sum(len(file.blocks) for file in files)
    if run.crash:
        return UdValidation(sentences, {}, [*problems, _crash(run.crash, files)], warnings, signature)
    errors = [found for found in run.incidents if not found.is_warning]
    failures = [(error.level, (error.file, files[error.file].sentence_at(error.line))) for error in errors]
    passing = {
        upto: sentences - len({sentence for failed_at, sentence in failures if failed_at <= upto})
        for upto in range(min(level, _FIRST_LEVEL_SHOWN), level + 1)
    }
    return UdValidation(sentences, passing, problems, warnings, signature, _unregistered(errors))


def _unregistered(errors: list[Incident]) -> Counter[str]:
    """The enhanced labels that the validator does not know, but for copies of a basic one that it does not know."""
    basic = set(_labels_in(errors, "unknown-deprel"))
    return Counter(label for label in _labels_in(errors, "unknown-edeprel") if label not in basic)


def _labels_in(errors: list[Incident], test: str) -> list[str]:
    return [match[1] for error in errors if error.test == test and (match := _UNKNOWN_LABEL.match(error.message))]


def _grouped(incidents: list[Incident], files: list[Copy]) -> tuple[list[Problem], list[Problem]]:
    """The errors and the warnings, by level and then commonest first."""
    errors: dict[str, Problem] = {}
    warnings: dict[str, Problem] = {}
    for incident in incidents:
        group = warnings if incident.is_warning else errors
        first = Problem(incident.level, incident.test, incident.message[:_MESSAGE_LENGTH])
        problem = group.setdefault(incident.test, first)
        place, rules = files[incident.file].describe(incident)
        problem.places.append(place)
        if rules:
            problem.rules[rules] += 1
    return sorted(errors.values(), key=_rank), sorted(warnings.values(), key=_rank)


def _rank(problem: Problem) -> tuple[int, int]:
    return problem.level, -len(problem.places)


def _crash(last_word: str, files: list[Copy]) -> Problem:
    """The validator fails what it cannot finish."""
    if places := [f"{file.name}:{file.undecodable}" for file in files if file.undecodable]:
        return Problem(1, "validator-stopped", "This is not UTF-8 text; save the file as UTF-8.", places)
    advice = "Mend any errors above, and run it again."
    return Problem(1, "validator-stopped", f"The validator did not finish ({last_word}). {advice}", ["udvalidate"])
