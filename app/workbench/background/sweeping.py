"""All the matches of a pattern: their groups, and what one edit would make of each."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ....converters.corrections.changes import attribute_changes, feature_changes
from ....converters.corrections.entries import Correction
from ....converters.tools.grouping import Groups
from ....treebanks import Sentence, UsageError, Word
from ....treebanks.model.values import Attributes, Features
from ....treebanks.support.errors import suggest
from .. import messages
from ..editing import typed
from ..editing.columns import shown
from ..editing.operations import Operator
from ..finding import WORDS_BEFORE_IN_A_TABLE, excerpt, grouper_of, is_shown, matcher_of, matches
from ..work.corrected import CorrectedSentence, CorrectedSource
from ..work.labels import FIELDS, NOUNS, Labels
from .snapshots import Snapshot

_GROUPS_SHOWN = 200
_HITS_SHOWN = 300


class Swept(NamedTuple):
    preview: messages.Preview
    entries: dict[int, Correction | None]


def _shown_sentences(work: CorrectedSource, show: str) -> Iterator[CorrectedSentence]:
    return (sentence for sentence in work.each() if is_shown(work, sentence.number, show))


def _nodes(pattern: str) -> list[str]:
    if not pattern.strip():
        raise UsageError("type a pattern first, as in relation=obj")
    return [str(name) for name in matcher_of(pattern.strip()).names]


def groups(snapshot: Snapshot, filter: messages.Filtered) -> messages.Groups:
    """Without keys, it only counts."""
    nodes = _nodes(filter.pattern)
    grouper = grouper_of(filter.pattern.strip(), filter.keys) if filter.keys.strip() else None
    counted = Groups([])
    for sentence in _shown_sentences(snapshot.work(), filter.show):
        if grouper:
            found = [values for _, values in grouper.grouped(sentence.after)]
        else:
            found = [("",)] * len(matches(filter, sentence.after))
        counted.sentences += bool(found)
        counted.counts.update(found)
    rows = [messages.Group(list(values), count) for values, count in counted.ordered() if grouper]
    more = len(rows[_GROUPS_SHOWN:])
    return messages.Groups(counted.counts.total(), counted.sentences, nodes, rows[:_GROUPS_SHOWN], more)


def preview(snapshot: Snapshot, sweep: messages.Sweep, stamp: str) -> Swept:
    """Each hit is edited as if by hand, one after another."""
    work = snapshot.work()
    sweeper = _Sweeper(work, snapshot.entries, sweep)
    for sentence in _shown_sentences(work, sweep.show):
        sweeper.sweep(sentence)
    counts, hits = sweeper.counts, sweeper.hits
    totals = {name: counts[name] for name in ("words", "sentences", "done", "unchanged", "refused")}
    shown_hits = hits[:_HITS_SHOWN]
    return Swept(messages.Preview(stamp, hits=shown_hits, more=len(hits) - len(shown_hits), **totals), sweeper.changed)


class _Sweeper:
    def __init__(self, work: CorrectedSource, entries: dict[int, Correction], sweep: messages.Sweep) -> None:
        self._work = work
        self._entries = entries  # those that `work` reads
        self._sweep = sweep
        self._nodes = _nodes(sweep.pattern)
        self._slot = self._slot_of(sweep.node or self._nodes[0])
        self._value = "" if sweep.field == "head" else _checked_value(sweep, work.labels)
        self._head_slot = self._slot_of(sweep.value.strip()) if sweep.field == "head" else None
        self._spared = set(sweep.spared)
        self.changed: dict[int, Correction | None] = {}
        self.counts: Counter[str] = Counter()
        self.hits: list[messages.Hit] = []

    def _slot_of(self, node: str) -> int:
        if node not in self._nodes:
            raise UsageError(f"the pattern names no node '{node}'; {suggest(node, self._nodes)}")
        return self._nodes.index(node)

    def sweep(self, sentence: CorrectedSentence) -> None:
        heads: dict[int, int] = {}
        for bound in matches(self._sweep, sentence.after):
            heads.setdefault(bound[self._slot], 0 if self._head_slot is None else bound[self._head_slot])
        heads.pop(0, None)
        words = self.counts["words"]
        for word, head in heads.items():
            self._edit(self._work[sentence.number], word, head)
        if self.counts["words"] > words:
            self.counts["sentences"] += 1
            self.counts["done"] += sentence.entry.status == "done"

    def _edit(self, sentence: CorrectedSentence, number: int, head: int) -> None:
        work, word = self._work, sentence.after.words[number - 1]
        name = work.name(sentence.number)
        before = self._value_of(word)
        shown_words = excerpt(sentence.after.forms, [number], WORDS_BEFORE_IN_A_TABLE)
        key = f"{name.id} {name.key} {name.part} {number}"
        is_done = sentence.entry.status == "done"
        hit = messages.Hit(key, name, work.id(sentence.number), number, shown_words, before, "", "", "", is_done)
        first = sentence.slot.first
        earlier = self._entries.get(first)
        try:
            entry = Operator(work, sentence).result(self._action(word, head)).get(first, earlier)
        except (UsageError, messages.RefusedError) as error:
            hit.refusal = str(error)
            self.counts["refused"] += 1
            self.hits.append(hit)
            return
        self._put(first, entry)
        result = work[sentence.number].after
        hit.after = self._value_of(result.words[number - 1])
        hit.also = self._side_effects(sentence.after, result, number)
        if hit.after == before or key in self._spared:
            self._put(first, earlier)
            self.counts["unchanged"] += hit.after == before
        else:
            self.changed[first] = entry
            self.counts["words"] += 1
        if hit.after != before:
            self.hits.append(hit)

    def _side_effects(self, before: Sentence, after: Sentence, number: int) -> str:
        """A new tag may take a lemma or features with it, and a new head may move the word that was in the way."""
        old, new = before.words[number - 1], after.words[number - 1]
        columns = (
            own for own in ("lemma", "feats") if own != self._sweep.field and getattr(old, own) != getattr(new, own)
        )
        effects = [f"{NOUNS[column]} {getattr(old, column)} → {getattr(new, column)}" for column in columns]
        for old, new in zip(before.words, after.words):
            if old.id != number and (old.head, old.deprel) != (new.head, new.deprel):
                effects.append(f"word {new.id} becomes {new.deprel} of {new.head}")
        return "; ".join(effects)

    def _put(self, first: int, entry: Correction | None) -> None:
        if entry:
            self._entries[first] = entry
        else:
            self._entries.pop(first, None)

    def _value_of(self, word: Word) -> str:
        if self._sweep.field == "head":
            return f"{shown(word.deprel)} of {shown(word.head)}"
        return shown(getattr(word, self._sweep.field))

    def _action(self, word: Word, head: int) -> messages.Action:
        """Features and attributes are added to the word's own."""
        field = self._sweep.field
        if field == "head":
            if not head:
                raise UsageError("its head would be no word")
            return messages.Attach(word=word.id, form=word.form, head=head)
        value = self._value
        if isinstance(value, dict) and field == "feats":
            value = str(word.features.changed(feature_changes(value)))
        elif isinstance(value, dict):
            value = str(word.attributes.changed(attribute_changes(value)))
        return messages.Label(word=word.id, form=word.form, field=field, value=value, is_new=True)


def _checked_value(sweep: messages.Sweep, labels: Labels) -> str | dict[str, str]:
    if not sweep.value.strip():
        raise UsageError("type the new value; _ is none")
    if sweep.field in FIELDS:
        return typed.label(sweep.value, sweep.field, labels, sweep.is_new)
    if sweep.field not in ("feats", "misc"):
        return sweep.value
    if sweep.field == "feats":
        given = typed.features(sweep.value, Features(), labels, sweep.is_new)
    else:
        given = typed.attributes(sweep.value, Attributes())
    if not given:
        raise UsageError("name what is to be set, as in Number=Sing; Number=_ takes it away")
    return given


def search(snapshot: Snapshot, request: messages.Filtered, stamp: str) -> messages.Groups | Swept:
    """One process serves both, so that it converts the treebank once."""
    return preview(snapshot, request, stamp) if isinstance(request, messages.Sweep) else groups(snapshot, request)
