"""How a pack's rules do on a treebank: how often each fires, and with a gold file, how often it is right."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...treebanks.files.reading import Numbering
from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.by_words import GoldIndex, with_index
from ...treebanks.support.arguments import require
from ...treebanks.support.errors import DataError
from ..engine import Converter, Explained
from ..provenance import Origin
from .authorship import FEATURE, Authors, Authorship, value_of
from .listing import paragraphs, rules_of, table, unpaired_table, where


def same_relation(ours: Word, gold: Word) -> bool:
    """As `score` compares them: without subtypes."""
    return ours.deprel.partition(":")[0] == gold.deprel.partition(":")[0]


def is_right(ours: Word, gold: Word) -> bool:
    return ours.head == gold.head and same_relation(ours, gold)


@dataclass
class Coverage:
    rules: list[dict[str, Any]]
    defaults: list[dict[str, Any]]
    mistakes: list[dict[str, Any]]
    las: float | None
    unpaired: list[DataError]

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"unpaired": list(map(str, self.unpaired))}

    def text(self, limit: int = 20) -> str:
        idle = [{key: row[key] for key in ("stage", "rule", "place")} for row in self.rules if not row["fired"]]
        return paragraphs(
            table("Rules that fired", [row for row in self.rules if row["fired"]]),
            table("Rules that never fired", idle),
            table("Productions that fell to a default (* marks the head)", self.defaults, limit),
            table("The commonest wrong patterns", self.mistakes, limit),
            unpaired_table(self.unpaired, limit),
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
            {"count": n, **dict(zip(names, key)), "example": self.examples[key][1]}
            for key, n in self.counts.most_common()
        ]


def coverage(converter: Converter, trees: Iterable[Tree], gold: Iterable[Sentence] | None = None) -> Coverage:
    """A rule's precision is over the words where it had the last say. It is right if all that it decided there is."""
    rules = rules_of(require(converter, Converter, "converter").pack)
    trees, index = with_index(trees, gold)
    numbering = Numbering()
    authorship = Authorship(converter)
    fired: Counter[Origin] = Counter()
    judged: defaultdict[Origin, list[list[str]]] = defaultdict(list)  # for each word, what the rule got wrong
    defaults, mistakes, arcs = _Tally(), _Tally(), []
    for tree in trees:
        name, draft = numbering.next(tree.file), converter.draft(tree, tracing=True)
        name, words = tree.id or name, converter.explained(draft, tree)
        fired.update(origin for origins in draft.trace or () for origin in origins)
        fired.update(origin for own in words for origin in own.origins if origin.stage == "tags")
        all_authors = authorship.of(tree, words)
        for key in {key for own, authors in zip(words, all_authors) for key in _defaults(own, authors)}:
            defaults.add(key, len(words), name)
        partner = index.take(tree, [own.word.form for own in words]) if index else None
        if not (index and partner):
            continue
        for own, wanted, authors in zip(words, partner.words, all_authors):
            arcs.append(is_right(own.word, wanted))
            for origin, wrong_fields in _verdicts(own.word, wanted, authors, index).items():
                judged[origin].append(wrong_fields)
            if not arcs[-1]:
                mistakes.add(_mistake(own, wanted, words, authors), len(words), f"{name} word {wanted.id}")
    rows: list[dict[str, Any]] = [
        {"stage": o.stage, "rule": o.name, "place": where(o), "fired": fired[o]} for o in rules
    ]
    if index:
        index.require_pairs(len(arcs))
        for row, origin in zip(rows, rules):
            row |= _precision(judged[origin])
    wrong = mistakes.rows("child", "parent", "gives", "gold", "gold_head", "last_rule")
    las = 100 * sum(arcs) / len(arcs) if index else None
    return Coverage(rows, defaults.rows("default", "production"), wrong, las, index.unpaired if index else [])


def _defaults(own: Explained, authors: Authors) -> list[tuple[str, str]]:
    if not own.word.head:
        return []
    found = []
    if authors.arc[0].name == "head:default":
        found.append("head")
    if authors.arc[-1].name == "label:default":
        found.append(f"label of {own.site.label}")
    return [(what, own.site.production()) for what in found]


def _verdicts(word: Word, gold: Word, authors: Authors, index: GoldIndex) -> dict[Origin, list[str]]:
    """For each rule that can be judged on this word, the fields that it got wrong."""
    checks: list[tuple[Origin, str, bool]] = []
    if authors.arc and authors.arc[-1].stage != "heads":
        checks.append((authors.arc[-1], "arc", is_right(word, gold)))
    if authors.arc and authors.arc[-1].stage != "post":
        checks.append((authors.arc[0], "head", word.head == gold.head))
    for name, origin in authors.fields.items():
        if index.can_judge(gold, name):
            checks.append((origin, name.removeprefix(FEATURE), value_of(word, name) == value_of(gold, name)))
    return {
        origin: [name for author, name, right in checks if author == origin and not right] for origin, _, _ in checks
    }


def _precision(verdicts: list[list[str]]) -> dict[str, Any]:
    right = verdicts.count([])
    fields = Counter(name for names in verdicts for name in names)
    return {
        "wrong": len(verdicts) - right,
        "precision": 100 * right / len(verdicts) if verdicts else None,
        "wrong_in": ", ".join(f"{name} {count}" for name, count in fields.most_common()),
    }


def _mistake(own: Explained, gold: Word, words: list[Explained], authors: Authors) -> tuple[str, ...]:
    child, parent = (
        split_label(label)._replace(index=None, gap=None).join() for label in (own.site.label, own.site.parent)
    )
    last = authors.arc[-1].name if authors.arc else ""
    return (
        child,
        parent,
        own.word.deprel,
        gold.deprel,
        _gold_head(own.word, gold, [other.word for other in words]),
        last,
    )


def _gold_head(word: Word, gold: Word, words: list[Word]) -> str:
    """Where the gold head is, seen from the word in our tree."""
    if gold.head == word.head:
        return "the same"
    if not gold.head:
        return "none"
    target = words[gold.head - 1]
    side = "next" if target.id == word.id + 1 else "later" if target.id > word.id else "earlier"
    if target.head == word.id:
        return f"its {target.deprel}"
    if target.head == word.head:
        return f"its head's {side} {target.deprel}"
    return "its head's head" if word.head and words[word.head - 1].head == target.id else f"another word, {side}"
