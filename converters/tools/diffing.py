"""What changes in a treebank from one pack to another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.by_words import with_index
from ...treebanks.support.arguments import require
from ...treebanks.support.errors import DataError
from ..engine import Converter, Explained
from ..provenance import Origin
from .covering import is_right
from .listing import described, paragraphs, plain, rules_of, table, unpaired_table

_EXAMPLES = 3
_FIELDS = ("upos", "xpos", "lemma", "feats")


@dataclass
class Diff:
    """`changes` has a row for each rule and kind of change, commonest first."""

    totals: dict[str, int]
    changes: list[dict[str, Any]]
    unpaired: list[DataError]

    def as_dict(self) -> dict[str, Any]:
        return {**self.totals, "changes": self.changes, "unpaired": list(map(str, self.unpaired))}

    def text(self, limit: int = 20) -> str:
        rows = [row | {"examples": "; ".join(row["examples"])} for row in self.changes]
        totals = ", ".join(f"{key.replace('_', ' ')} {count:,}" for key, count in self.totals.items())
        return paragraphs(table("Changes", rows, limit), unpaired_table(self.unpaired, limit), totals.capitalize())


class _Blame:
    """Rules are compared by what they say, so that one that only moved down its file is not blamed."""

    def __init__(self, old: Converter, new: Converter) -> None:
        self._contents = [
            {origin: self._content(origin, rule) for origin, rule in rules_of(own.pack).items()} for own in (old, new)
        ]
        self._known = [set(contents.values()) for contents in self._contents]
        self.find = lru_cache(maxsize=1 << 16)(self._find)

    @staticmethod
    def _content(origin: Origin, rule: Any) -> str:
        said = {key: value for key, value in plain(rule).items() if key not in ("why", "examples", "before", "after")}
        return repr((origin.name if origin.stage == "heads" else origin.stage, said))

    def _find(self, old: tuple[Origin, ...], new: tuple[Origin, ...], of_arc: bool) -> str:
        old, new = (_relevant(origins, of_arc) for origins in (old, new))
        before, after = ({own.get(o, o.name): o for o in origins} for own, origins in zip(self._contents, (old, new)))
        gained = [
            (key not in self._known[0] and o.line > 0, described(o)) for key, o in after.items() if key not in before
        ]
        lost = [
            (key not in self._known[1] and o.line > 0, f"no longer {described(o)}")
            for key, o in before.items()
            if key not in after
        ]
        # A rule that only one pack has is the cause; others merely followed.
        return max(gained + lost, key=lambda entry: entry[0], default=(False, "(indirect)"))[1]


def _relevant(origins: tuple[Origin, ...], of_arc: bool) -> tuple[Origin, ...]:
    if of_arc:
        return tuple(origin for origin in origins if origin.stage != "tags")
    return tuple(origin for origin in origins if origin.stage in ("tags", "post"))[::-1]


def _changes(old: Explained, new: Explained, blame: _Blame) -> Iterator[tuple[str, str, str]]:
    """The rule, the kind of change, and the field that gold can judge."""
    a, b, origins = old.word, new.word, (tuple(old.origins), tuple(new.origins))
    if (a.head, a.deprel) != (b.head, b.deprel):
        kind = f"{a.deprel} -> {b.deprel}" if a.deprel != b.deprel else a.deprel
        yield blame.find(*origins, True), kind + ", new head" * (a.head != b.head), "arc"
    for name in _FIELDS:
        if (before := getattr(a, name)) != (after := getattr(b, name)):
            yield blame.find(*origins, False), name.upper() + ("" if name == "lemma" else f" {before} -> {after}"), name


def _is_right(word: Word, gold: Word, what: str) -> bool:
    return is_right(word, gold) if what == "arc" else bool(getattr(word, what) == getattr(gold, what))


def diff(old: Converter, new: Converter, trees: Iterable[Tree], gold: Iterable[Sentence] | None = None) -> Diff:
    require(old, Converter, "old")
    require(new, Converter, "new")
    verdicts = [] if gold is None else ["fixed", "broken"]
    trees, index = with_index(trees, gold)
    numbering = Numbering()
    blame = _Blame(old, new)
    totals = dict.fromkeys(["sentences", "changed_sentences", "changed_words", *verdicts], 0)
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    examples: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for tree in trees:
        # Only a changed sentence needs tracing. While most are changed, it is quicker to trace at once.
        traced = [own.explain(tree) for own in (old, new) if 2 * totals["changed_sentences"] > totals["sentences"]]
        before, after = [[own.word for own in side] for side in traced] or [
            own.convert(tree).words for own in (old, new)
        ]
        name = numbering.next(tree.file)
        name, partner = tree.id or name, index.take(tree, [word.form for word in after]) if index else None
        totals["sentences"] += 1
        if before == after:
            continue
        totals["changed_sentences"] += 1
        if len(before) != len(after):
            counts["prepare.yaml", "other words"]["words"] += len(after)
            examples["prepare.yaml", "other words"].append(name)
            continue
        for a, b in zip(*traced or [old.explain(tree), new.explain(tree)]):
            totals["changed_words"] += a.word != b.word
            for rule, kind, what in _changes(a, b, blame) if a.word != b.word else ():
                counts[rule, kind]["words"] += 1
                if len(examples[rule, kind]) < _EXAMPLES:
                    examples[rule, kind].append(f"{name} word {b.word.id}")
                if not (index and partner) or (
                    what != "arc" and not index.can_judge(partner.words[b.word.id - 1], what)
                ):
                    continue
                was, now = (_is_right(own.word, partner.words[b.word.id - 1], what) for own in (a, b))
                if was != now:
                    counts[rule, kind]["fixed" if now else "broken"] += 1
                    totals["fixed" if now else "broken"] += 1
    if index:
        index.require_pairs(totals["sentences"] - len(index.unpaired))
    columns = ["words", *verdicts]
    rows = [
        {
            "rule": rule,
            "change": kind,
            **{key: own[key] for key in columns},
            "examples": examples[rule, kind][:_EXAMPLES],
        }
        for (rule, kind), own in sorted(counts.items(), key=lambda item: -item[1]["words"])
    ]
    return Diff(totals, rows, index.unpaired if index else [])
