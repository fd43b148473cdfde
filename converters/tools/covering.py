"""How a pack's rules do on a treebank: how often each fires, and with a gold file, how often it is right."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from msgspec.structs import replace

from ...treebanks.model.labels import split_label
from ...treebanks.model.parts_of_speech import part_of_speech
from ...treebanks.model.sentences import Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.support.arguments import require
from ...treebanks.support.errors import DataError
from ..engine import Converter, Explained, Item
from ..provenance import Origin
from ..rewriting.draft import Draft
from ..rewriting.spacing import Spacer, has_spacing
from .authorship import ARC, DEPS, FEATURE, Authors, Authorship, Watched
from .judging import Judge, is_right
from .listing import ROWS_SHOWN, paragraphs, rules_of, table, unpaired_table, where

_STAGES_ON_DEPENDENCIES = ("post", "tags", "spacing", "checks")


@dataclass
class Coverage:
    rules: list[dict[str, Any]]
    defaults: list[dict[str, Any]]
    mistakes: list[dict[str, Any]]
    las: float | None
    unpaired: list[DataError]
    of_dependencies: bool = False

    def as_dict(self) -> dict[str, Any]:
        tables = {"rules": self.rules, "defaults": self.defaults, "mistakes": self.mistakes}
        return {**tables, "las": self.las, "unpaired": list(map(str, self.unpaired))}

    def text(self, limit: int = ROWS_SHOWN) -> str:
        idle = [{key: row[key] for key in ("stage", "rule", "place")} for row in self.rules if not row["fired"]]
        return paragraphs(
            table("Rules that fired", [row for row in self.rules if row["fired"]]),
            table("Rules that never fired", idle),
            table("Productions that fell to a default (* marks the head)", self.defaults, limit),
            table("The commonest wrong patterns", self.mistakes, limit),
            unpaired_table(self.unpaired, limit, self.of_dependencies),
            f"LAS {self.las:.2f}" if self.las is not None else "",
        )


@dataclass
class _Tally:
    """Counts, each with the shortest sentence that shows it."""

    counts: Counter[tuple[str, ...]] = field(default_factory=Counter)
    examples: dict[tuple[str, ...], tuple[int, str]] = field(default_factory=dict)

    def add(self, key: tuple[str, ...], length: int, example: str) -> None:
        self.counts[key] += 1
        if key not in self.examples or length < self.examples[key][0]:
            self.examples[key] = length, example

    def rows(self, *names: str) -> list[dict[str, Any]]:
        return [
            {"count": count, **dict(zip(names, key)), "example": self.examples[key][1]}
            for key, count in self.counts.most_common()
        ]


class _Spacing:
    def __init__(self, converter: Converter) -> None:
        rules = converter.pack.settings.spacing
        self.origins = [Origin.at("spacing", rule.name, rule.place) for rule in rules]
        # In place of a kind of gap, each rule gives its own number.
        self._spacer = Spacer([replace(rule, gap=number) for number, rule in enumerate(rules)], converter.profiler)

    def deciding(self, item: Item, draft: Draft, words: list[Word]) -> list[Origin]:
        """The rule behind each gap that has one."""
        if not self.origins or (isinstance(item, Sentence) and has_spacing(item)):
            return []
        gaps = self._spacer.gaps([draft.profiles[place] for place in draft.word_places()], words)
        return [self.origins[int(number)] for number in gaps.values()]


class _Counts:
    def __init__(self, converter: Converter, judge: Judge) -> None:
        self._checks = converter.checks
        self.spacing = _Spacing(converter)
        self._judge = judge
        self.fired: Counter[Origin] = Counter()
        self.judged: defaultdict[Origin, list[list[str]]] = defaultdict(list)  # for each word, what the rule got wrong
        self.defaults = _Tally()
        self.mistakes = _Tally()
        self.arcs: Counter[bool] = Counter()  # by whether they are right

    def add(self, name: str, item: Item, watched: Watched) -> None:
        draft, explained, all_authors = watched
        self.fired.update(chain.from_iterable(draft.trace or ()))
        if draft.tags:
            self.fired.update(origin for word in explained for origin in word.origins if origin.stage == "tags")
        if self._checks:
            self.fired.update(report.origin for report in self._checks.of(item, draft))
        if isinstance(item, Tree):
            keys = (key for word, authors in zip(explained, all_authors) for key in _defaults(word, authors))
            for key in dict.fromkeys(keys):
                self.defaults.add(key, len(explained), name)
        words = [word.word for word in explained]
        self.fired.update(self.spacing.deciding(item, draft, words))
        for word, gold, authors in zip(explained, self._judge.gold_words(item, words) or (), all_authors):
            for origin, wrong_fields in self._verdicts(word.word, gold, authors).items():
                self.judged[origin].append(wrong_fields)
            has_right_arc = is_right(word.word, gold)
            self.arcs[has_right_arc] += 1
            if not has_right_arc:
                setting = _phrases(word) if isinstance(item, Tree) else _parts_of_speech(word.word, words)
                last_rule = authors.arc[-1].name if authors.arc else ""
                mistake = (*setting, word.word.deprel, gold.deprel, _gold_head(word.word, gold, words), last_rule)
                self.mistakes.add(mistake, len(words), f"{name} word {gold.id}")

    def _verdicts(self, word: Word, gold: Word, authors: Authors) -> dict[Origin, list[str]]:
        """For each rule that can be judged on this word, the fields that it got wrong."""
        checks: list[tuple[Origin, str, bool]] = []
        if authors.arc and authors.arc[-1].stage != "heads":
            checks.append((authors.arc[-1], ARC, is_right(word, gold)))
        if authors.arc and authors.arc[-1].stage != "post":
            checks.append((authors.arc[0], "head", word.head == gold.head))
        for name, origin in authors.fields.items():
            if name != DEPS and self._judge.can_judge(gold, name):
                checks.append((origin, name.removeprefix(FEATURE), is_right(word, gold, name)))
        if self._judge.can_judge(gold, DEPS):
            made = ((arc, origin) for arc, origin in authors.enhanced if not arc.head.empty)
            checks += [(origin, DEPS, arc in gold.enhanced) for arc, origin in made]
        verdicts: dict[Origin, list[str]] = {origin: [] for origin, _, _ in checks}
        for origin, name, right in checks:
            if not right:
                verdicts[origin].append(name)
        return verdicts


def coverage(converter: Converter, items: Iterable[Item], gold: Iterable[Sentence] | None = None) -> Coverage:
    """A rule's precision is over the words where it had the last say. It is right if all that it decided there is."""
    authorship = Authorship(require(converter, Converter, "converter"))
    judge = Judge(converter, items, gold)
    counts = _Counts(converter, judge)
    for name, item in judge:
        counts.add(name, item, authorship.of(item))
    unpaired = judge.finish()
    rows = []
    lexicons = [Origin("tags", lexicon.path.name, str(lexicon.path), 1) for lexicon in converter.pack.lexicons]
    origins = [*rules_of(converter.pack), *lexicons, *counts.spacing.origins]
    for origin in sorted(origins, key=lambda origin: origin.stage == "checks"):
        if origin.stage in _STAGES_ON_DEPENDENCIES or not judge.only_dependencies:
            row = {"stage": origin.stage, "rule": origin.name, "place": where(origin), "fired": counts.fired[origin]}
            rows.append(row | _precision(counts.judged[origin]) if judge.has_gold else row)
    return Coverage(
        rows,
        counts.defaults.rows("default", "production"),
        counts.mistakes.rows("child", "parent", "gives", "gold", "gold_head", "last_rule"),
        100 * counts.arcs[True] / counts.arcs.total() if judge.has_gold else None,
        unpaired,
        judge.only_dependencies,
    )


def _defaults(word: Explained, authors: Authors) -> list[tuple[str, str]]:
    if not word.word.head:
        return []
    found = []
    if authors.arc[0].name == "head:default":
        found.append("head")
    if authors.arc[-1].name == "label:default":
        found.append(f"label of {word.site.label}")
    return [(what, word.site.production()) for what in found]


def _precision(verdicts: list[list[str]]) -> dict[str, Any]:
    right = verdicts.count([])
    fields = Counter(name for names in verdicts for name in names)
    return {
        "wrong": len(verdicts) - right,
        "precision": 100 * right / len(verdicts) if verdicts else None,
        "wrong_in": ", ".join(f"{name} {count}" for name, count in fields.most_common()),
    }


def _phrases(word: Explained) -> list[str]:
    """Its largest one, and that one's parent."""
    return [split_label(label)._replace(index=None, gap=None).join() for label in (word.site.label, word.site.parent)]


def _parts_of_speech(word: Word, words: list[Word]) -> list[str]:
    """Its own, and its head's."""
    return [part_of_speech(word), part_of_speech(words[word.head - 1]) if word.head else ""]


def _gold_head(word: Word, gold: Word, words: list[Word]) -> str:
    """Where the gold head is, seen from the word in our tree."""
    if gold.head == word.head:
        return "the same"
    if not gold.head:
        return "none"
    target = words[gold.head - 1]
    side = "later" if target.id > word.id else "earlier"
    if target.id == word.id + 1:
        side = "next"
    if target.head == word.id:
        return f"its {target.deprel}"
    if word.head is not None and target.head == word.head:
        return f"its head's {side} {target.deprel}"
    if word.head and words[word.head - 1].head == target.id:
        return "its head's head"
    return f"another word, {side}"
