"""The editor's first layer: arcs, columns and comments, and the result in which all else has followed them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ..support.errors import UsageError, require_type
from .arcs import ArcTree, has_cycle
from .sentences import ExtraRow, Sentence, Word
from .upkeep.comments import with_comment, with_lines, with_new_text
from .upkeep.enhanced import connect, follow, with_new_markers
from .values import UNSET, Attributes, Changes

RULES, CONFIDENCE = "Rules", "Confidence"
FILLED = "Filled"  # names the columns that a model has filled in
ARC_SOURCES = (RULES, CONFIDENCE)  # attributes that say where a word's arc came from
SPACING = ("SpaceAfter", "SpacesAfter")  # what follows a token
ALL_SPACING = (*SPACING, "SpacesBefore")
Arc = tuple[int | None, str]  # a head and a relation
_SETTABLE = ("form", "lemma", "upos", "xpos", "feats", "misc")
breaks_a_row = re.compile(r"[\t\n\r]").search


class ColumnEditor:
    def __init__(self, sentence: Sentence) -> None:
        self._given = require_type(sentence, Sentence, "a sentence")
        self._has_new_graph = False
        self._start(sentence)

    def _start(self, sentence: Sentence) -> None:
        self._before = sentence
        self._words = list(sentence.words)  # a word is replaced, never changed
        self._replaced: set[int] = set()
        self._rows = list(sentence.extra_rows)
        self._comments = list(sentence.comments)
        self._given_sources: set[tuple[int, str]] = set()
        self._text_is_given = False

    def __getitem__(self, word: int) -> Word:
        """A word as it now is."""
        if not isinstance(word, int) or not 1 <= word <= len(self._words):
            raise self._no_word(word)
        return self._words[word - 1]

    def _require_words(self, words: Iterable[int]) -> None:
        for word in set(words).difference(range(1, len(self._words) + 1)):
            raise self._no_word(word)

    def _no_word(self, word: int) -> UsageError:
        return UsageError(f"there is no word {word}; this sentence has {len(self._words)}")

    # Arcs

    def attach(self, word: int, head: int, root_relation: str = "root") -> None:
        """A word that is in the way, as the head's ancestor or as the old root, trades places with this one."""
        if head == self[word].id or not 0 <= head <= len(self._words):
            raise UsageError(f"a head is another word, from 1 to {len(self._words)}, or 0 for the root")
        tree = arc_tree(self._words)
        if head:
            tree.attach(word, head)
            if tree.relations[word] == root_relation:
                tree.relabel(word, UNSET)
        else:
            _make_root(tree, word, root_relation)
        for place in range(1, len(tree.heads)):
            self._set_arc(place, None if place in tree.headless else tree.heads[place], tree.relations[place])

    def relabel(self, word: int, relation: str) -> None:
        self._set_arc(word, self[word].head, relation)

    def set_arcs(self, arcs: Mapping[int, Arc]) -> None:
        """Several arcs at once, which must make no cycle and no further root."""
        self._require_words(arcs)
        if any(head != self._words[word - 1].head for word, (head, _) in arcs.items()):
            self._check_heads(arcs)
        for word, (head, relation) in arcs.items():
            self._set_arc(word, head, relation)

    def _check_heads(self, arcs: Mapping[int, Arc]) -> None:
        heads = [word.head for word in self._words]
        allowed_roots = max(1, heads.count(0))
        for word, (head, _) in arcs.items():
            heads[word - 1] = head
        self._require_words(filter(None, heads))
        tree = ArcTree([0, *[head or 0 for head in heads]], [])
        moved = (word for word, (head, _) in arcs.items() if head != self._words[word - 1].head)
        has_new_cycle = has_cycle(tree.heads) and any(word in tree.ancestors(word) for word in moved)
        if heads.count(0) > allowed_roots or has_new_cycle:
            raise UsageError("these arcs would make a cycle or a second root")

    def _set_arc(self, word: int, head: int | None, relation: str) -> None:
        old = self._words[word - 1]
        if old.head != head or old.deprel != relation:
            self._put(replace(old, head=head, deprel=checked(relation)))

    def _put(self, word: Word) -> None:
        self._words[word.id - 1] = word
        self._replaced.add(word.id)

    # Fields

    def set(self, word: int, **columns: str) -> None:
        """Any of form, lemma, upos, xpos, feats and misc, as whole columns."""
        old = self[word]
        self._check_columns(columns)
        self.set_from(replace(old, **columns))

    def _check_columns(self, columns: Mapping[str, str], allowed: Sequence[str] = _SETTABLE) -> None:
        for name, value in columns.items():
            if name not in allowed:
                raise UsageError(f"'{name}' is none of the columns {', '.join(allowed)}")
            checked(value)

    def set_column(self, name: str, values: Sequence[str]) -> None:
        """One of those columns, for all words at once."""
        if name not in _SETTABLE or len(values) != len(self._words):
            raise UsageError(f"give a value for each word, in one of the columns {', '.join(_SETTABLE)}")
        for value in set(values):
            checked(value)
        put = self.set_from if name == "misc" else self._put
        for old, value in zip(self._words, values):
            if getattr(old, name) != value:
                put(replace(old, **{name: value}))

    def set_from(self, new: Word) -> None:
        """The same columns, from a changed copy of the word."""
        word, old = new.id, self[new.id]
        if new.head != old.head or new.deprel != old.deprel or new.deps != old.deps:
            raise UsageError("an arc is changed by `attach` and `relabel`")
        self._put(new)
        if new.misc != old.misc:
            self._given_sources |= {(word, n) for n in ARC_SOURCES if new.attributes.get(n) != old.attributes.get(n)}

    def set_features(self, word: int, changes: Changes) -> None:
        """The value None takes a feature away."""
        self.set(word, feats=str(self[word].features.changed(changes)))

    def set_attributes(self, word: int, changes: Changes) -> None:
        """The same for MISC. Inside a multiword token there is no spacing, and that after its end is the token's."""
        if changes.get("SpaceAfter") == "No":
            changes = {"SpacesAfter": None, **changes}
        spacing = {name: changes[name] for name in SPACING if name in changes}
        for place, row in enumerate(self._rows):
            if spacing and row.span and row.span[0] <= word <= row.span[1]:
                changes = {**changes, **dict.fromkeys(spacing)}
                if word == row.span[1]:
                    self._rows[place] = row.changed(misc=str(Attributes.parse(row["misc"]).changed(spacing)))
        self.set(word, misc=str(self[word].attributes.changed(changes)))
        self._given_sources |= {(word, name) for name in ARC_SOURCES if name in changes}

    def set_comment(self, key: str, value: str | None) -> None:
        """`# key = value`, in the place of an earlier one, or last. None takes it away."""
        self._comments = with_comment(self._comments, key, value)
        self._text_is_given |= key == "text"

    def set_comment_lines(self, key: str, lines: Sequence[str]) -> None:
        """All the comments with this key, as whole lines."""
        self._comments = with_lines(self._comments, key, lines)
        self._text_is_given |= key == "text"

    def set_comments(self, comments: Sequence[str]) -> None:
        """All of them, as whole lines."""
        self._comments = list(comments)

    # The result

    def finish(self) -> Sentence:
        """The changed sentence, or the very one that was given if nothing is different."""
        result = self._settled(with_text=True)
        if self._has_new_graph and (cut_off := connect(result.words, result.empty_nodes)):
            raise UsageError(
                f"no path leads from the root to the empty node {cut_off[0]}; give it an arc, or remove it"
            )
        return self._given if result == self._given else result

    def _settled(self, with_text: bool) -> Sentence:
        before = self._before
        words = list(self._words)
        is_respelled = is_respaced = concerns_deps = False
        for word in self._replaced:
            old, new = before.words[word - 1], words[word - 1]
            is_respelled |= old.form != new.form
            is_respaced |= old.misc != new.misc and "Space" in old.misc + new.misc
            concerns_deps |= old.lemma != new.lemma or (old.feats != new.feats and "Case" in old.feats)
            if old.head != new.head or old.deprel != new.deprel:
                concerns_deps = True
                if new.misc != UNSET:
                    words[word - 1] = self._without_stale_sources(new)
        rows = self._respelled_rows() if is_respelled else self._rows
        result = replace(before, words=words, comments=self._comments, extra_rows=list(rows))
        if concerns_deps or is_respelled:
            follow(before.words, words, self._replaced, result.empty_nodes)
            if result.empty_nodes:
                changes = [(before.words[word - 1], words[word - 1]) for word in self._replaced]
                result.extra_rows = [row if row.span else with_new_markers(row, changes) for row in rows]
        may_read_otherwise = is_respelled or is_respaced or rows != before.extra_rows
        if with_text and may_read_otherwise and not self._text_is_given and result.text() != before.text():
            result.comments = with_new_text(result, before)
        return result

    def _without_stale_sources(self, word: Word) -> Word:
        stale = [name for name in ARC_SOURCES if name in word.misc and (word.id, name) not in self._given_sources]
        return replace(word, misc=str(word.attributes.without(stale))) if stale else word

    def _respelled_rows(self) -> list[ExtraRow]:
        """A multiword token that was spelled as its words still is."""
        rows = []
        for row in self._rows:
            if row.span:
                first, last = row.span
                old, new = (
                    "".join(w.form for w in words[first - 1 : last]) for words in (self._before.words, self._words)
                )
                row = row.changed(form=new) if row["form"] == old else row
            rows.append(row)
        return rows


def arc_tree(words: list[Word]) -> ArcTree:
    heads = [0, *[word.head or 0 for word in words]]
    headless = frozenset(word.id for word in words if word.head is None)
    return ArcTree(heads, ["", *[word.deprel for word in words]], headless)


def _make_root(tree: ArcTree, word: int, root_relation: str) -> None:
    """The old roots come to hang on the word, with the relation that it had."""
    relation = "dep" if tree.relations[word] in (UNSET, root_relation) else tree.relations[word]
    old_roots = [other for other in tree.dependents[0] if other != word and tree.is_root(other)]
    tree.relabel(word, root_relation)
    tree.attach(word, 0)
    for other in old_roots:
        tree.attach(other, word)
        tree.relabel(other, relation)


def checked(value: str) -> str:
    if not isinstance(value, str) or not value or breaks_a_row(value):
        raise UsageError(f"{value!r} cannot stand in a column; give some text without a tab or a line break")
    return value
