"""Edits of one sentence's columns and comments, with the changes that keep them."""

from typing import NoReturn

from msgspec.structs import replace

from ....converters.corrections.changes import (
    ARC,
    FEATS,
    MISC,
    Change,
    attribute_changes,
    current,
    differences,
    values_of,
)
from ....converters.corrections.entries import TEXT, Correction, spelled_arcs
from ....converters.corrections.graphs import StoredGraph
from ....converters.corrections.recording import comments_for
from ....treebanks import Editor, ExtraRow, Sentence, UsageError
from ....treebanks.model.editor import ARC_SOURCES, FILLED, SPACING
from ....treebanks.model.sentences import comment_key, comment_values
from ....treebanks.model.values import UNSET, Attributes, Features, NodeId
from ..messages import Aspect, Refusal, RefusedError
from ..work.adjudication import COLUMNS, Adjudication
from ..work.corrected import CorrectedSentence, CorrectedSource
from ..work.labels import NOUNS
from . import typed

_PREFIXES = {"feats": FEATS, "misc": MISC}


def shown(value: object) -> str:
    """As a field of the page has it."""
    return "" if value in (None, UNSET) else str(value)


def edited_columns(change: Change) -> list[str]:
    return list(dict.fromkeys(name.partition(".")[0] for name in change.values()))


def described(change: Change) -> str:
    def item(name: str, value: int | str) -> str:
        if not name.startswith((FEATS, MISC)):
            return f"{name} {value}" if name in ("head", "lemma") else str(value)
        name = name.partition(".")[2]
        return f"no {name}" if value == UNSET else f"{name}={value}"

    return ", ".join(item(name, value) for name, value in change.values().items() if name != MISC + FILLED)


def conflict(what: str, theirs: str) -> NoReturn:
    raise RefusedError(Refusal(f"another tab or program has {what} '{theirs}'", "conflict", theirs))


class Columns:
    """An edit adds to the changes that are stored, and never works them out anew from the rules' result.

    So it stays until the user removes it, even while the rules agree with it.
    """

    def __init__(self, work: CorrectedSource, sentence: CorrectedSentence) -> None:
        self._work = work
        self._sentence = sentence
        self.editor = Editor(sentence.after)
        self.changes = {change.word: change for change in sentence.entry.changes}
        self._comment_keys = list(sentence.entry.comments)
        self._has_own_graph = sentence.entry.graph is not None

    def entry(self) -> Correction:
        sentence = self.editor.finish()
        return replace(
            self._sentence.entry,
            words=sentence.forms,
            arcs=spelled_arcs(sentence),
            changes=[change for _, change in sorted(self.changes.items()) if change.values()],
            comments=comments_for(sentence, self._sentence.after, self._comment_keys),
            graph=StoredGraph.of(sentence) if self._has_own_graph and not self._is_graph_idle(sentence) else None,
        )

    def _is_graph_idle(self, sentence: Sentence) -> bool:
        """Whether it only copies the tree of a sentence that came without one."""
        is_a_copy = not sentence.empty_nodes and all(own.deps == f"{own.head}:{own.deprel}" for own in sentence.words)
        return is_a_copy and all(word.deps == UNSET for word in self._sentence.before.words)

    def require_seen(self, word: int, field: str, seen: str | None, wanted: object) -> None:
        """What rules have changed meanwhile gives way to the user; another tab's edit does not."""
        theirs = shown(getattr(self.editor[word], field))
        is_edited = word in self.changes and field in edited_columns(self.changes[word])
        is_edited |= bool(self._work.entries.get(self._sentence.slot.first)) and field in ("form", "deps")
        if is_edited and seen is not None and theirs not in (seen, shown(wanted)):
            conflict(f"set the {NOUNS[field]} to", theirs)

    # Recording

    def _record(self, word: int, names: list[str], aspect: Aspect | None = None) -> None:
        """The word's present values for these names. In adjudication, also what there was to choose from."""
        change = self.changes.get(word, Change(word=word)).with_values(current(values_of(self.editor, word), names))
        source = self._work.source
        if aspect and isinstance(source, Adjudication):
            offers = source.offers(self._sentence.slot.first, word, aspect)
            if aspect == "arc":
                change.among = offers
            else:
                change.offered = change.offered | {aspect: offers}
        self.changes[word] = change

    def record_arc(self, word: int) -> None:
        """A relation means little without the head that it was given for, so the two are kept together."""
        stale = ["head", *(MISC + name for name in ARC_SOURCES)]
        self.changes[word] = self.changes.get(word, Change(word=word)).with_values(dict.fromkeys(stale))
        self._record(word, list(ARC), "arc")
        self.unmark(word, ARC)

    def unmark(self, word: int, columns: tuple[str, ...] | None = None) -> None:
        """These columns are the user's now, and no longer a model's. By default, all are."""
        if (marked := self.editor[word].attributes.get(FILLED)) is None:
            return
        left = [name for name in marked.split(",") if columns and name.lower() not in columns]
        self.editor.set_attributes(word, {FILLED: ",".join(left) or None})
        self._record(word, [MISC + FILLED])
        if not left and FILLED not in self._sentence.before.words[word - 1].attributes:
            self.changes[word] = self.changes[word].with_values({MISC + FILLED: None})

    # Words

    def attach(self, word: int, head: int) -> None:
        before = [self.editor[own.id] for own in self._sentence.after.words]
        if head != self.editor[word].head or head == 0:
            self.editor.attach(word, head, self._work.labels.root)
        for old in before:
            new = self.editor[old.id]
            if old.id == word or (old.head, old.deprel) != (new.head, new.deprel):
                self.record_arc(old.id)

    def set(self, word: int, field: str, text: str, is_new: bool) -> None:
        """Any column but the form and the head."""
        if field == "deprel":
            self._relabel(word, typed.label(text, field, self._work.labels, is_new))
            return
        if field == "deps":
            self._set_enhanced_arcs(NodeId(word), text, is_new)
            return
        old = values_of(self.editor, word)
        if field == "misc":
            self._set_attributes(word, text)
        else:
            self.editor.set(word, **{field: self._column(field, text, self.editor[word].feats, is_new)})
        names = list(differences(old, values_of(self.editor, word))) if field in _PREFIXES else [field]
        if field == "feats":
            names += self._disputed_features(word)
        if field == "misc":
            names += [MISC + name for name in ARC_SOURCES if MISC + name in old and name not in self.editor[word].misc]
        self._record(word, names, next((aspect for aspect in COLUMNS if aspect == field), None))
        self.unmark(word, (field,))

    def _column(self, field: str, text: str, old_features: str, is_new: bool) -> str:
        labels = self._work.labels
        if field == "feats":
            old = Features.parse(old_features)
            given = typed.features(text, old, labels, is_new)
            return str(old.changed(dict.fromkeys(old) | {name: own for name, own in given.items() if own != UNSET}))
        return typed.label(text, field, labels, is_new) if field in ("upos", "xpos") else typed.plain(text)

    def _disputed_features(self, word: int) -> list[str]:
        """A decision also says which of the annotators' features the word does not have."""
        source = self._work.source
        offers = source.offers(self._sentence.slot.first, word, "feats") if isinstance(source, Adjudication) else []
        return [FEATS + name for column in offers for name in Features.parse(column)]

    def _relabel(self, word: int, relation: str) -> None:
        if relation != UNSET and (problem := self._work.labels.arc_problem(word, self.editor[word].head, relation)):
            raise UsageError(f"{problem}; change its head first")
        self.editor.relabel(word, relation)
        self.record_arc(word)

    def _set_attributes(self, word: int, text: str) -> None:
        old = self.editor[word].attributes
        changes = _changed_attributes(old, text)
        token = self.editor.token_of(word)
        if token and token.span and word < token.span[1] and any(changes.get(name) for name in SPACING):
            raise UsageError(f"word {word} is inside the multiword token {token['id']}, where there is no spacing")
        Change(word=word, misc=changes).set_other_columns(self.editor)

    # The enhanced graph

    def _set_enhanced_arcs(self, node: NodeId, text: str, is_new: bool) -> None:
        arcs = typed.enhanced_arcs(text, self.editor.enhanced_arcs(node), self._work.labels, is_new)
        if not arcs and all(word.deps == UNSET for word in self._sentence.after.words):
            return
        self.editor.set_enhanced_arcs(node, arcs)
        self._has_own_graph = True

    def add_empty_node(self, word: int) -> None:
        last = max((row.node for row in self._sentence.after.empty_nodes if row.after == word), default=NodeId(word))
        self.editor.add_empty_node(last, word, "dep")
        self._has_own_graph = True

    def remove_empty_node(self, row: ExtraRow) -> None:
        before = [values_of(self.editor, word.id) for word in self._sentence.after.words]
        self.editor.remove_empty_node(row.node)
        self._has_own_graph = True
        for word, old in enumerate(before, 1):  # they take over its mentions
            self._record(word, list(differences(old, values_of(self.editor, word))))

    def set_empty_node(self, row: ExtraRow, field: str, text: str, is_new: bool) -> None:
        if field == "deps":
            self._set_enhanced_arcs(row.node, text, is_new)
            return
        if field == "deprel":
            raise UsageError("an empty node has only enhanced arcs")
        self.editor.set_empty_node(row.node, **{field: self.row_column(row, field, text, is_new)})
        self._has_own_graph = True

    def row_column(self, row: ExtraRow, field: str, text: str, is_new: bool) -> str:
        if field != "misc":
            return self._column(field, text, row["feats"], is_new)
        old = Attributes.parse(row["misc"])
        return str(old.changed(attribute_changes(_changed_attributes(old, text))))

    # Comments

    def set_comment(self, old: str, text: str) -> None:
        comments = self._sentence.after.comments
        if old and old not in comments:
            raise UsageError("another tab or program has changed that comment")
        new = typed.comment(text)
        key = comment_key(new)
        if new and key == "sent_id":
            self._require_free_id(comment_values([new]).get(key, ""))
        if new and key == TEXT:
            self._respace(comment_values([new]).get(key, ""))
        lines = [line for line in comments if comment_key(line) == key and key not in ("sent_id", TEXT)]
        if old and not (new and comment_key(old) == key):
            others = [line for line in comments if comment_key(line) == comment_key(old)]
            others.remove(old)
            self.editor.set_comment_lines(comment_key(old), others)
        if new:
            place = lines.index(old) if old in lines else len(lines)
            self.editor.set_comment_lines(key, [*lines[:place], new, *lines[place + 1 :]])

    def _require_free_id(self, id: str) -> None:
        if id.split() != [id]:
            raise UsageError("a sentence's id cannot be empty or have a space")
        if id != self._work.id(self._sentence.number) and id in self._work.ids():
            raise UsageError(f"another sentence has the id '{id}'")

    def _respace(self, text: str) -> None:
        """The text is spelled by the tokens, so only its spaces can be edited here."""
        tokens = self._sentence.after.tokens
        for token in tokens:
            if not text.startswith(token.form):
                raise UsageError(f"the text must be spelled by the words, and '{token.form}' is next; edit its form")
            text = text.removeprefix(token.form)
            if token is not tokens[-1] and text[:1].isspace() != token.space_after:
                old = values_of(self.editor, token.last)
                self.editor.set_attributes(token.last, {"SpaceAfter": None if text[:1].isspace() else "No"})
                self._record(token.last, list(differences(old, values_of(self.editor, token.last))))
            text = text.lstrip()
        if text:
            raise UsageError(f"the text must be spelled by the words, and none has '{text}'; insert a word")


def _changed_attributes(old: Attributes, text: str) -> dict[str, str]:
    """As a change has them."""
    given = typed.attributes(text, old)
    return {name: value for name, value in (dict.fromkeys(old, UNSET) | given).items() if old.spelled(name) != value}
