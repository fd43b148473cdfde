"""Running the examples that stand inside post rules, tag rules and checks."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..treebanks.model.sentences import UNSET, Word
from ..treebanks.support.errors import require_type
from ..treebanks.support.yamlfile import Place
from .checks import origin_of
from .engine import Converter, Item
from .packs.example_syntax import claims_of, item_of, spelled_arc
from .packs.syntax.checks import CheckExample
from .packs.syntax.post import PostRule
from .packs.syntax.rules import Example
from .packs.syntax.tags import TagRule
from .provenance import Origin


@dataclass
class Outcome:
    """One example's result. It passed if there are no problems."""

    rule: str
    place: Place
    problems: list[str]
    words: list[Word]

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.rule}: {problem}" for problem in self.problems]
        for word in self.words:
            deps = "" if word.deps == UNSET else f"  {word.deps}"
            lines.append(f"    {word.id} {word.form}  {spelled_arc(word)}{deps}")
        return "\n".join(lines)


def run_examples(converter: Converter) -> Iterator[Outcome]:
    """Convert each example by the whole pack. On one with only `has`, its own rule must also fire."""
    pack = require_type(converter, Converter, "a Converter").pack
    rules: list[PostRule | TagRule] = [*pack.post, *pack.tags]
    for rule in rules:
        stage = "post" if isinstance(rule, PostRule) else "tags"
        for example in rule.examples:
            yield _outcome(converter, Origin.at(stage, rule.name, rule.place), example)
    for check in pack.checks:
        for sample in check.examples:
            yield _outcome_of_check(converter, origin_of(check), sample)


def _outcome_of_check(converter: Converter, origin: Origin, example: CheckExample) -> Outcome:
    item = item_of(example)
    draft = converter.draft(item)
    reported = [report.word for report in converter.checks.of(item, draft) if report.origin == origin]
    found = ", ".join(map(str, reported))
    problems = []
    if example.fires and not reported:
        problems.append("the check does not fire on this example")
    elif reported and not example.fires:
        problems.append(f"the check fires on word {found}, but must not")
    elif example.words and set(example.words) != set(reported):
        problems.append(f"expected word {', '.join(map(str, example.words))} but the check reports word {found}")
    return Outcome(origin.name, example.place, problems, converter.finished_words(draft, item))


def _outcome(converter: Converter, origin: Origin, example: Example) -> Outcome:
    item = item_of(example)
    explained = converter.explained(draft := converter.draft(item, tracing=True), item)
    result = converter.finish(draft, item)
    words = result.words
    vocabulary = converter.profiler.vocabulary
    problems = []
    for claim in claims_of(example.has, len(words), vocabulary):
        if not claim.holds(result):
            problems.append(f"expected {claim} but found {claim.found(result)}")
    for claim in claims_of(example.lacks, len(words), vocabulary):
        if claim.holds(result):
            problems.append(f"found {claim}, which must not be there")
    has_fired = any(
        origin in origins for origins in [*(draft.trace or ()), *(explanation.origins for explanation in explained)]
    )
    must_fire = bool(example.has and not example.lacks) if example.fires is None else example.fires
    if must_fire and not has_fired:
        problems.append("the rule does not fire on this example")
    if example.fires is False and (has_fired or _matches(converter, origin, item)):
        problems.append("the rule fires, but must not")
    return Outcome(origin.name, example.place, problems, words)


def _matches(converter: Converter, origin: Origin, item: Item) -> bool:
    """Whether a post rule matches when its turn comes. A trace misses a match whose actions change nothing."""
    draft = converter.first_draft(item)
    for rule in converter.post.that_may_match(draft):
        if rule.origin == origin:
            return bool(rule.pattern.matches(draft))
        rule.apply(draft)
    return False
