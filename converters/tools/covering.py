"""How a pack's rules do on a treebank: how often each fires, and with a gold file, how often it is right."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...treebanks.errors import DataError
from ...treebanks.labels import split_label
from ...treebanks.reading import Numbering
from ...treebanks.sentences import Sentence, Word
from ...treebanks.trees import Tree
from ..engine import Converter, Explained
from ..provenance import Origin
from .listing import paragraphs, rules_of, table, unpaired_table, where
from .pairing import GoldIndex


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
    """A rule's precision is over the words where it had the last say: on the head for a head line, else on the arc."""
    index, numbering, rules = None if gold is None else GoldIndex(gold), Numbering(), rules_of(converter.pack)
    fired: Counter[Origin] = Counter()
    judged: defaultdict[Origin, list[bool]] = defaultdict(list)
    defaults, mistakes, arcs = _Tally(), _Tally(), []
    for tree in (tree for tree in trees if not tree.is_metadata):
        name, draft = numbering.next(tree.file), converter.draft(tree, tracing=True)
        name, words = tree.id or name, converter.explained(draft, tree)
        fired.update(origin for origins in draft.trace or () for origin in origins)
        fired.update(origin for own in words for origin in own.origins if origin.stage == "tags")
        for key in {key for own in words for key in _defaults(own)}:
            defaults.add(key, len(words), name)
        partner = index.take(tree, [own.word.form for own in words]) if index else None
        for own, wanted in zip(words, partner.words if partner else ()):
            arcs.append(is_right(own.word, wanted))
            for origin, right in _verdicts(own, wanted, rules):
                judged[origin].append(right)
            if not arcs[-1]:
                mistakes.add(_mistake(own, wanted, words), len(words), f"{name} word {wanted.id}")
    if index:
        index.require_pairs(len(arcs))
    rows: list[dict[str, Any]] = [
        {"stage": o.stage, "rule": o.name, "place": where(o), "fired": fired[o]} for o in rules
    ]
    for row, verdicts in zip(rows, map(judged.__getitem__, rules)) if index else ():
        row |= {"wrong": verdicts.count(False), "precision": 100 * sum(verdicts) / len(verdicts) if verdicts else None}
    wrong = mistakes.rows("child", "parent", "gives", "gold", "gold_head", "last_rule")
    las = 100 * sum(arcs) / len(arcs) if index else None
    return Coverage(rows, defaults.rows("default", "production"), wrong, las, index.unpaired if index else [])


def _defaults(own: Explained) -> list[tuple[str, str]]:
    if not own.word.head:
        return []
    names = [origin.name for origin in own.arc_origins]
    found = ["head"] * (names[0] == "head:default") + [f"label of {own.site.label}"] * (names[-1] == "label:default")
    return [(what, own.site.production()) for what in found]


def _verdicts(own: Explained, gold: Word, rules: dict[Origin, Any]) -> list[tuple[Origin, bool]]:
    origins, word = own.arc_origins, own.word
    verdicts = [(origin, is_right(word, gold)) for origin in origins[-1:] if origin.stage != "heads"]
    if origins and origins[-1].stage != "post":
        verdicts.append((origins[0], word.head == gold.head))
    setting_upos = [origin for origin in own.origins if origin.stage == "tags" and rules[origin].set.upos]
    return verdicts + [(origin, word.upos == gold.upos) for origin in setting_upos[:1] if gold.upos != "_"]


def _mistake(own: Explained, gold: Word, words: list[Explained]) -> tuple[str, ...]:
    child, parent = (
        split_label(label)._replace(index=None, gap=None).join() for label in (own.site.label, own.site.parent)
    )
    last = own.arc_origins[-1].name if own.arc_origins else ""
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
