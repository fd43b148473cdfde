"""Learning what a pack lacks, from gold sentences for some of a treebank."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from ....treebanks.files.reading import Numbering
from ....treebanks.model.checks import require_tree
from ....treebanks.model.sentences import UNIVERSAL_TAGS, UNSET, Sentence, Word
from ....treebanks.model.trees import Tree
from ....treebanks.pairing.overlap import Overlap
from ....treebanks.support.arguments import each, require_number
from ....treebanks.support.errors import DataError, UsageError, several
from ....treebanks.support.streams import PathLike
from ...engine import Converter, Item
from ...packs.loading import Pack, load_pack, parse_pack
from ...packs.syntax.settings import FORMAT_VERSION
from ...tools.scaffold import INVENTORIES, dependency_inventory, inventory, settings_text
from ..evidence.lessons import UNKNOWN, Partner, partners, shared_words
from ..evidence.samples import MAX_RULES, SEED, sound, within
from ..evidence.sketch import Entry, Sketch, rule_text
from ..examples import Example, add_examples, arc_claim
from ..post import PostLearner, trace_rules
from .declaring import undeclared
from .fields import field_aims
from .results import ARC, Judge, Results, changed_words, differences
from .suggestions import Suggestion, WordChange

FEW_RULES = 25
_FEW_SENTENCES = 50  # up to so many, each is taken to be there for a reason
_WORDS_WITHOUT_GOLD = 20_000  # so many tell how far a rule would reach
_ANOTHER_SCHEME = 0.25  # the share of wrong arcs from which a few rules cannot be enough


class Case(NamedTuple):
    """A tree or sentence of the source, what the pack makes of it, and what the gold file says."""

    item: Item
    result: Sentence
    partner: Partner | None

    @property
    def gold(self) -> list[Word]:
        return self.partner.words if self.partner else [UNKNOWN] * len(self.result.words)


def first_settings(name: str, sentences: Iterable[Sentence]) -> dict[str, Any]:
    """Of a pack for dependencies that extends none."""
    return {"name": name, "format": str(FORMAT_VERSION), **dependency_inventory(sentences), "ignore-case": "yes"}


def empty_pack(items: Sequence[Item]) -> Pack:
    if any(isinstance(item, Tree) for item in items):
        raise UsageError("phrase trees need a pack to build on; `induce_pack` learns one from nothing")
    return parse_pack({"pack": settings_text(first_settings("empty", each(items, Sentence, "source")))})


def of_one_kind(source: Iterable[Item]) -> list[Item]:
    items = list(several(source, Item, "phrase trees or sentences for `source`"))
    if other := next((item for item in items if isinstance(item, Tree) != isinstance(items[0], Tree)), None):
        raise UsageError(f"rules are learnt on phrase trees or on dependencies, not both; leave out '{other.file}'")
    return items


def _with_all_heads(result: Sentence) -> Sentence:
    """One that is only partly annotated could not be scored."""
    if any(word.head is None for word in result.words):
        require_tree(result)
    return result


class Extender:
    """A treebank under a pack, beside its gold sentences. What the pack cannot convert goes to `set_aside`."""

    def __init__(self, pack: Pack, items: list[Item], gold: list[Sentence], set_aside: list[DataError]) -> None:
        self.pack = pack
        converter = Converter(pack)
        numbering = Numbering()
        converted = []
        for item in converter.group(items):
            if not item.is_metadata:
                try:
                    converted.append((item, _with_all_heads(converter.convert(item, numbering.next(item.file)))))
                except DataError as error:
                    set_aside.append(error)
        overlap = Overlap([result for _, result in converted], gold)
        found = partners(overlap, gold)
        self.shared_words = shared_words(overlap)
        self.cases = [Case(item, result, found.get(number)) for number, (item, result) in enumerate(converted)]
        self.with_gold = [case for case in self.cases if case.partner]
        self.judge = Judge(any(word.feats != UNSET for case in self.with_gold for word in case.gold))
        self._declared = self._labels()

    def _labels(self) -> dict[str, list[str]]:
        """All that a rule might name."""
        trees = [case.item for case in self.cases if isinstance(case.item, Tree)]
        found = inventory(trees, self.pack.vocabulary().separator)
        words = [word for case in self.cases for word in [*case.result.words, *case.gold]]
        found["tags"] += sorted({word.upos for word in words} - {*UNIVERSAL_TAGS, UNSET})
        found["tags"] += sorted({word.xpos for case in self.with_gold for word in case.gold} - {UNSET})
        found["relations"] = sorted({word.deprel for word in words} - {UNSET})
        return {kind: [label for label in found[kind] if label.split() == [label]] for kind in INVENTORIES}

    def usual_budget(self) -> int:
        return FEW_RULES if self._is_mostly_right else MAX_RULES

    @cached_property
    def _is_mostly_right(self) -> bool:
        pairs = [pair for case in self.with_gold for pair in zip(case.result.words, case.gold)]
        wrong = sum(self.judge.wanted(gold, ARC) not in (None, (word.head, word.deprel)) for word, gold in pairs)
        return wrong <= _ANOTHER_SCHEME * len(pairs)

    def learn(self, lessons: list[Case], budget: int) -> Sketch:
        without_gold = [case for case in self.cases if not case.partner]
        random.Random(SEED).shuffle(without_gold)
        cases = lessons + within(without_gold, _WORDS_WITHOUT_GOLD)
        sketch = Sketch(dict(self._declared), self.pack)
        converter = sketch.converter()
        items = [case.item for case in cases]
        gold = [case.gold for case in cases]
        drafts = [converter.draft(item, tracing=True) for item in items]
        seen = Results(sketch, converter, items, drafts, gold)
        from_few = len(self.with_gold) <= _FEW_SENTENCES
        is_wary = self._is_mostly_right and not from_few
        learner = PostLearner(sketch, items, gold, seen, partial(field_aims, seen), from_few, is_wary)
        learner.learn(trace_rules(drafts), budget)
        return sketch

    def suggestions(self, sketch: Sketch, each_alone: bool = False) -> list[Suggestion]:
        """The sketch's rules get their examples and counts too: after the earlier ones, or each without the others."""
        suggestions = [Suggestion(entry.rule["name"]) for entry in sketch.post]
        converter, rules = replace(sketch, post=[]).stepwise([entry.rule for entry in sketch.post])
        examples: dict[str, list[Example]] = {suggestion.name: [] for suggestion in suggestions}
        for case in sorted(self.cases, key=lambda case: len(case.result.words)) if rules else []:
            draft = converter.draft(case.item)
            latest: dict[object, tuple[Suggestion, WordChange]] = {}
            for suggestion, rule in zip(suggestions, rules):
                if rule.pattern.matches(draft):
                    before = draft.copy()
                    rule.apply(draft)
                    for old, new in changed_words(before, draft):
                        change = WordChange(case.result.id or "", case.item.file, case.item.line, old, new)
                        self._list_for(suggestion, change, case.gold[new.id - 1]).append(change)
                        latest[new.id, each_alone and suggestion.name] = suggestion, change
                    draft = before if each_alone else draft
            for suggestion, change in latest.values():
                if self.judge.verdict(change.before, change.after, case.gold[change.after.id - 1]) > 0:
                    examples[suggestion.name].append((case.item, _claim(change)))
        if not each_alone:
            self._write(sketch, suggestions, examples)
            return suggestions
        for entry, suggestion in zip(sketch.post, suggestions):
            self._write(replace(sketch, post=[entry]), [suggestion], examples)
        return suggestions

    def _list_for(self, suggestion: Suggestion, change: WordChange, gold: Word) -> list[WordChange]:
        if gold is UNKNOWN:
            return suggestion.elsewhere
        by_verdict = {1: suggestion.fixed, -1: suggestion.broken, 0: suggestion.still_wrong}
        return by_verdict[self.judge.verdict(change.before, change.after, gold)]

    def _write(self, sketch: Sketch, suggestions: list[Suggestion], examples: dict[str, list[Example]]) -> None:
        items = {(case.item.file, case.item.line, case.result.id or ""): case.item for case in self.cases}
        order = {key: number for number, key in enumerate(items)}
        for suggestion in suggestions:
            examples[suggestion.name] += [(items[_key(change)], None) for change in suggestion.fixed[:1]]
            for changes in suggestion.fixed, suggestion.broken, suggestion.still_wrong, suggestion.elsewhere:
                changes.sort(key=lambda change: order[_key(change)])
        add_examples(sketch, examples)
        sketch.post = [Entry(entry.rule, found.evidence()) for entry, found in zip(sketch.post, suggestions)]
        vocabulary = self.pack.vocabulary()
        for suggestion, entry in zip(suggestions, sketch.post):
            suggestion.text = rule_text(entry)
            suggestion.declares = undeclared(entry.rule, sketch, vocabulary)


def _key(change: WordChange) -> tuple[str, int, str]:
    return change.file, change.line, change.sentence


def _claim(change: WordChange) -> str | None:
    field, _, value = next(differences(change.before, change.after))
    return arc_claim(change.after) if field == ARC else f"{change.after.id}.{field}={value}"


def suggest_rules(
    pack: Pack | PathLike | None,
    source: Iterable[Item],
    gold: Iterable[Sentence],
    max_rules: int | None = None,
    *,
    each_alone: bool = False,
) -> list[Suggestion]:
    """Post rules that bring the pack's results nearer to the gold sentences, in the order in which they must run.

    `gold` may be as few as one of the source's sentences. For dependencies, `pack` may be None. Nothing is written.
    With `each_alone`, a rule's changes and its example hold without the others, so that any one can be taken.
    """
    if max_rules is not None:
        require_number(max_rules, "max_rules", 1)
    items = of_one_kind(source)
    if not isinstance(pack, Pack):
        pack = empty_pack(items) if pack is None else load_pack(pack)
    extender = Extender(pack, items, sound(each(gold, Sentence, "gold"), []), [])
    if not extender.with_gold:
        return []
    lessons = within(random.Random(SEED).sample(extender.with_gold, len(extender.with_gold)))
    return extender.suggestions(extender.learn(lessons, max_rules or extender.usual_budget()), each_alone)
