"""Comparing two results for each sentence of a treebank, and counting the changes by rule and kind."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ....treebanks.model.sentences import Sentence, Word
from ....treebanks.model.trees import Tree
from ....treebanks.patterns.fields import Field
from ....treebanks.support.arguments import require
from ....treebanks.support.errors import DataError
from ...engine import Converter, Item
from ...preparation.splicing import parts_of
from ...provenance import Origin
from ...rewriting.annotation import NOTHING, Annotation
from ...rewriting.tags import Tagging
from ..authorship import ARC, DEPS, Authors, Authorship
from ..judging import Judge, is_right
from ..listing import ROWS_SHOWN, paragraphs, table, unpaired_table
from .blame import INDIRECT, Blame
from .changes import EMPTY_NODE, Change, arc_kind, changes_to_dependencies, column_kinds, deps_kind, differing

_EXAMPLES = 3
_TAG_COLUMNS = ("upos", "xpos", "lemma", "feats")
_FORM = Field("form")
_MAX_CASES = 1 << 16  # that are remembered, so that memory stays flat


@dataclass
class Diff:
    """`changes` has a row for each rule and kind of change, commonest first.

    `places` has each row's examples as numbers: the sentence from 0, and the word from 1 or else 0. In the totals, a
    word is broken if any of its fields is, and else fixed if any is.
    """

    totals: dict[str, int]
    changes: list[dict[str, Any]]
    unpaired: list[DataError]
    of_dependencies: bool = False
    places: list[list[tuple[int, int]]] = field(default_factory=list)

    def as_dict(self) -> dict[str, Any]:
        return {**self.totals, "changes": self.changes, "unpaired": list(map(str, self.unpaired))}

    def text(self, limit: int = ROWS_SHOWN) -> str:
        rows = [row | {"examples": "; ".join(row["examples"])} for row in self.changes]
        totals = ", ".join(f"{key.replace('_', ' ')} {count:,}" for key, count in self.totals.items())
        unpaired = unpaired_table(self.unpaired, limit, self.of_dependencies)
        return paragraphs(table("Changes", rows, limit), unpaired, totals.capitalize())


class _Row:
    """All the changes of one kind by one rule."""

    __slots__ = ("examples", "field", "places", "verdicts", "words")

    def __init__(self, field: str) -> None:
        self.field = field
        self.words = 0
        self.examples: list[str] = []
        self.places: list[tuple[int, int]] = []
        self.verdicts: Counter[str] = Counter()


class _Traced(NamedTuple):
    """A tree's conversion. Each list has an entry for each word."""

    words: list[Word]
    traces: list[list[Origin]]
    taggings: list[Tagging]
    fields: dict[int, Annotation]  # what post rules have set, by the word's number

    @classmethod
    def of(cls, converter: Converter, tree: Tree) -> "_Traced":
        draft = converter.draft(tree, tracing=True)
        words = converter.finished_words(draft, tree)
        assert draft.trace
        trace = draft.trace
        taggings = draft.taggings()
        if len(words) == len(trace) - 1:
            return cls(words, trace[1:], taggings[1:], draft.fields)
        places = draft.word_places()
        fields = {number: draft.fields[place] for number, place in enumerate(places, 1) if place in draft.fields}
        return cls(words, [trace[place] for place in places], [taggings[place] for place in places], fields)

    def annotators(self, word: int) -> list[Origin]:
        """The rules that may have set its fields, the last first."""
        by_post = [origin for origin in self.traces[word - 1] if origin.stage == "post"]
        return (by_post + self.taggings[word - 1].origins)[::-1]

    def setters(self, word: int, fields: list[Field]) -> list[Origin]:
        """Those of them that may have set these fields."""
        by_tag_rules = self.taggings[word - 1].authors
        if not self.fields.get(word, NOTHING).values.keys().isdisjoint(fields):
            return [origin for origin in self.annotators(word) if origin.stage == "post"]
        return [by_tag_rules[field] for field in fields if field in by_tag_rules]

    def is_respelled(self, word: int) -> bool:
        return _FORM in self.fields.get(word, NOTHING).values or _FORM in self.taggings[word - 1].authors


class _Comparison:
    def __init__(self, old: Converter | None, new: Converter, judge: Judge) -> None:
        self._old = old
        self._new = new
        self._judge = judge
        self._old_authorship = Authorship(old) if old else None
        self._new_authorship = Authorship(new)
        self._blame = Blame(old.pack if old else None, new.pack)
        self._rows_by_case: dict[tuple[object, ...], list[_Row]] = {}
        self.rows: dict[tuple[str, str], _Row] = {}
        self._last_tree: list[Tree] = []
        self.sentences = 0
        self.changed_sentences = 0
        self.changed_words = 0
        self.verdicts: Counter[str] = Counter()
        self._verdicts_by_word: dict[int, str] = {}  # in the sentence at hand

    def add(self, name: str, item: Item) -> None:
        if isinstance(item, Sentence):
            self._add_sentence(name, item)
        elif self._old and self._is_joined_otherwise(item, self._old):
            self._add_other_words(name, "other sentences", len(item.words))
        elif self._old:
            self._add_tree(name, item, self._old)
        else:
            problem = "phrase trees have no dependencies to compare with; name two packs, or give a dependency file"
            raise DataError(item.file, item.line, problem)
        self.sentences += 1
        if self._verdicts_by_word:
            self.verdicts.update(self._verdicts_by_word.values())
            self._verdicts_by_word.clear()

    def _row(self, change: Change) -> _Row:
        if (change.rule, change.kind) not in self.rows:
            self.rows[change.rule, change.kind] = _Row(change.field)
        return self.rows[change.rule, change.kind]

    def _judge_change(self, row: _Row, old: Word, new: Word, gold: Word) -> None:
        if row.field != EMPTY_NODE and self._judge.can_judge(gold, row.field):
            is_now_right = is_right(new, gold, row.field)
            if is_now_right != is_right(old, gold, row.field):
                verdict = "fixed" if is_now_right else "broken"
                row.verdicts[verdict] += 1
                if self._verdicts_by_word.get(new.id) != "broken":
                    self._verdicts_by_word[new.id] = verdict

    def _add_example(self, row: _Row, name: str, word: int) -> None:
        row.examples.append(f"{name} word {word}" if word else name)
        row.places.append((self.sentences, word))

    # Dependencies

    def _add_sentence(self, name: str, sentence: Sentence) -> None:
        before = self._old.convert(sentence) if self._old else sentence
        after = self._new.convert(sentence)
        gold = self._judge.gold_words(sentence, after.words)
        if before is after or before == after:
            return
        if self._old_authorship:
            old_authors = self._old_authorship.of(sentence).authors
        else:
            old_authors = [Authors({}, [])] * len(sentence.words)
        new_authors = self._new_authorship.of(sentence).authors
        changes = list(changes_to_dependencies(before, after, old_authors, new_authors, self._blame))
        self.changed_sentences += 1
        self.changed_words += len({number for number, _ in changes})
        for number, change in changes:
            row = self._row(change)
            row.words += 1
            if row.words <= _EXAMPLES:
                self._add_example(row, name, number)
            if gold:
                self._judge_change(row, before.words[number - 1], after.words[number - 1], gold[number - 1])

    # Trees

    def _add_tree(self, name: str, tree: Tree, old: Converter) -> None:
        """Only a changed sentence needs tracing. While most are changed, it is quicker to trace at once."""
        if 2 * self.changed_sentences <= self.sentences:
            words = self._new.convert(tree).words
            if words == old.convert(tree).words:
                self._judge.gold_words(tree, words)
                return
        before = _Traced.of(old, tree)
        after = _Traced.of(self._new, tree)
        gold = self._judge.gold_words(tree, after.words)
        if before.words == after.words:
            return
        if len(before.words) == len(after.words):
            self.changed_sentences += 1
            self._count_words(name, before, after, gold)
        else:
            self._add_other_words(name, "other words", len(after.words))

    def _is_joined_otherwise(self, tree: Tree, old: Converter) -> bool:
        """Whether the old pack cuts this sentence of the new one, or joins it to the one before."""
        if not (old.group or self._new.group):
            return False
        earlier, self._last_tree = self._last_tree, parts_of(tree)[-1:]
        sentences = list(old.group([*earlier, *parts_of(tree)]))
        return len(sentences) != len(earlier) + 1 or len(parts_of(sentences[-1])) != len(parts_of(tree))

    def _add_other_words(self, name: str, kind: str, words: int) -> None:
        self.changed_sentences += 1
        row = self._row(Change("prepare.yaml", kind, ""))
        row.words += words
        if len(row.examples) < _EXAMPLES:
            self._add_example(row, name, 0)

    def _count_words(self, name: str, before: _Traced, after: _Traced, gold: list[Word] | None) -> None:
        """This is the hot loop. A word's case has all that its rows depend on, so each case is blamed only once."""
        known = self._rows_by_case
        if len(known) > _MAX_CASES:
            known.clear()
        for old, new, old_trace, new_trace, old_tags, new_tags in zip(
            before.words, after.words, before.traces, after.traces, before.taggings, after.taggings
        ):
            if old == new:
                continue
            self.changed_words += 1
            case = (
                old.deprel, new.deprel, old.head == new.head,
                old.upos, new.upos, old.xpos, new.xpos, old.feats, new.feats, old.lemma == new.lemma,
                old.deps != new.deps and deps_kind(old, new),
                old.form != new.form and (before.is_respelled(new.id) or after.is_respelled(new.id)),
                *old_trace, *old_tags.origins, None, *new_trace, *new_tags.origins,
            )  # fmt: skip
            rows = known.get(case)
            if rows is None:
                rows = known[case] = self._rows_of(before, after, new.id)
            for row in rows:
                row.words += 1
                if row.words <= _EXAMPLES:
                    self._add_example(row, name, new.id)
                if gold:
                    self._judge_change(row, old, new, gold[new.id - 1])

    def _rows_of(self, before: _Traced, after: _Traced, word: int) -> list[_Row]:
        old = before.words[word - 1]
        new = after.words[word - 1]
        changes = []
        if (old.head, old.deprel) != (new.head, new.deprel):
            rule = self._blame.among(before.traces[word - 1], after.traces[word - 1])
            changes.append(Change(rule, arc_kind(old, new), ARC))
        elif old.deps != new.deps:
            rule = self._blame.among(before.annotators(word), after.annotators(word))
            changes.append(Change(rule, deps_kind(old, new), DEPS))
        is_respelled = before.is_respelled(word) or after.is_respelled(word)
        for kind, column in column_kinds(old, new, ("form", *_TAG_COLUMNS) if is_respelled else _TAG_COLUMNS):
            features = [Field("feature", name) for name in differing(old.features, new.features)]
            fields = features if column == "feats" else [Field(column)]
            rule = self._blame.among(before.setters(word, fields), after.setters(word, fields))
            if rule == INDIRECT:  # the same rule has given another value
                rule = self._blame.among(before.annotators(word), after.annotators(word))
            changes.append(Change(rule, kind, column))
        return list(map(self._row, changes))


def diff(old: Converter | None, new: Converter, items: Iterable[Item], gold: Iterable[Sentence] | None = None) -> Diff:
    """With None for `old`, what the new pack changes in dependency sentences."""
    if old is not None:
        require(old, Converter, "old")
    require(new, Converter, "new")
    judge = Judge(new, items, gold)
    comparison = _Comparison(old, new, judge)
    for name, item in judge:
        comparison.add(name, item)
    unpaired = judge.finish()
    verdicts = ["fixed", "broken"] if judge.has_gold else []
    rows: list[dict[str, Any]] = []
    ranked = sorted(comparison.rows.items(), key=lambda pair: -pair[1].words)
    for (rule, kind), row in ranked:
        judged = {verdict: row.verdicts[verdict] for verdict in verdicts}
        rows.append({"rule": rule, "change": kind, "words": row.words, **judged, "examples": row.examples})
    totals = {
        "sentences": comparison.sentences,
        "changed_sentences": comparison.changed_sentences,
        "changed_words": comparison.changed_words,
        **{verdict: comparison.verdicts[verdict] for verdict in verdicts},
    }
    return Diff(totals, rows, unpaired, judge.only_dependencies, [row.places for _, row in ranked])
