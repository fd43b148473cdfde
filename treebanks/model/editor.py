"""Every change to a sentence. Rules, corrections, merging, parsers and the workbench all make theirs here.

The editor is built in layers. This one, the last, changes the words and the sentences themselves.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from ..support.errors import UsageError
from .column_editor import (
    ALL_SPACING,
    ARC_SOURCES,
    CONFIDENCE,
    FILLED,
    RULES,
    SPACING,
    Arc,
    arc_tree,
    breaks_a_row,
    checked,
)
from .graph_editor import GraphEditor, with_graph
from .sentences import ExtraRow, Sentence, Word, comment_key
from .upkeep.comments import gaps_between, joined_comments, starts, with_new_text
from .upkeep.mentions import ENTITY, is_open, joined_entity, parted_entity
from .upkeep.renumbering import in_file_order, renumbered, with_numbers
from .values import UNSET, AsTyped, Attributes

__all__ = [
    "ALL_SPACING",
    "ARC_SOURCES",
    "CONFIDENCE",
    "FILLED",
    "RULES",
    "SPACING",
    "Arc",
    "Editor",
    "arc_tree",
    "breaks_a_row",
]
_OF_A_TOKEN = ("form", "feats", "misc")


class Editor(GraphEditor):
    """Changes a copy of a sentence; words count from 1. `finish` gives the result.

    In it, all that depends on a change has followed: DEPS, ranges, `# text`, `Entity=`, `Rules=` and
    `Confidence=`. No change makes a cycle or a second root, and what was changed and changed back is as it was.
    """

    # Words and tokens

    def set_multiword_tokens(self, tokens: Sequence[ExtraRow]) -> None:
        self._rows = in_file_order([*tokens, *(row for row in self._rows if not row.span)])

    def token_of(self, word: int) -> ExtraRow | None:
        """The multiword token that it is part of."""
        return next((row for row in self._rows if row.span and row.span[0] <= self[word].id <= row.span[1]), None)

    def spacing_after(self, word: int) -> dict[str, str | None]:
        """That after its token, as `set_attributes` takes it."""
        token = self.token_of(word)
        attributes = Attributes.parse(token["misc"]) if token else self[word].attributes
        return {name: AsTyped(value) if (value := attributes.spelled(name)) else None for name in SPACING}

    def set_token(self, first: int, last: int, **columns: str) -> None:
        """Make these words a multiword token, or change it: any of form, feats and misc. The text follows."""
        self._check_columns(columns, _OF_A_TOKEN)
        if not self[first].id < self[last].id:
            raise UsageError("a multiword token has two words or more")
        inside = [row for row in self._rows if row.span and row.span[0] <= last and row.span[1] >= first]
        if any(row.span and (row.span[0] < first or row.span[1] > last) for row in inside):
            raise UsageError("a word can be in only one multiword token; take the other apart first")
        spacing = self.spacing_after(last)
        form = "".join(token.form for token in self._settled(with_text=False).tokens if first <= token.first <= last)
        token = ExtraRow.multiword(first, last, form)
        if inside and inside[0].span == token.span:
            token = inside[0]
        others = [row for row in self._rows if row.span and row not in inside]
        self.set_multiword_tokens([*others, token.changed(**columns)])
        for word in range(first, last):
            self.set_attributes(word, dict.fromkeys(SPACING))
        self.set_attributes(last, self.spacing_after(last) if "misc" in columns else spacing)

    def remove_token(self, word: int) -> None:
        """Its words become tokens. If they spell it, the text stays as it is."""
        token = self.token_of(word)
        if not (token and token.span):
            raise UsageError(f"word {word} is in no multiword token")
        first, last = token.span
        spacing = self.spacing_after(last)
        self._rows = [row for row in self._rows if row is not token]
        if "".join(self[part].form for part in range(first, last + 1)) == token["form"]:
            for part in range(first, last):
                self.set_attributes(part, {"SpaceAfter": "No"})
        self.set_attributes(last, spacing)

    def insert(self, after: int, form: str) -> None:
        """A word without an arc, after this one or after 0. A space parts it from the token before it."""
        self._require_words(filter(None, [after]))
        token = self.token_of(after) if after else None
        is_inside = bool(token and token.span and after < token.span[1])
        spacing = self.spacing_after(after) if after and not is_inside else {}
        if spacing:
            self.set_attributes(after, dict.fromkeys(SPACING))
        numbers = {word.id: word.id + (word.id > after) for word in self._words}
        moved = with_numbers(self._settled(with_text=False), numbers)
        moved.words.insert(after, Word(after + 1, checked(form)))
        self._restart(moved)
        self.set_attributes(after + 1, spacing)

    def delete(self, word: int) -> None:
        """What hangs on it goes to its head. Of a root's dependents, that with most words becomes the root."""
        old = self[word]
        if len(self._words) == 1:
            raise UsageError("a sentence keeps at least one word; join it with another first")
        if self.token_of(word):
            raise UsageError(f"word {word} is part of a multiword token; take that apart first")
        if ENTITY in old.attributes:
            raise UsageError(f"a mention starts or ends at word {word}; move its {ENTITY}= first")
        if word > 1 and "SpaceAfter" not in old.attributes:  # its neighbours must not run together
            self.set_attributes(word - 1, {"SpaceAfter": None})
        kept = [other.id for other in self._words if other.id != word]
        if old.head != 0:
            self.set_arcs({other.id: (old.head, other.deprel) for other in self._words if other.head == word})
        self._keep_only(kept, range(len(self._words) + 1))

    def split(self, word: int, forms: Sequence[str], relation: str = "dep") -> None:
        """The first part keeps the word's columns, and the others hang on it. The text stays as it is.

        Parts that spell the word are tokens, spaced as it was; others become a multiword token.
        """
        old = self[word]
        if isinstance(forms, str) or len(forms) < 2:
            raise UsageError("a word is split into a list of two forms or more")
        in_token = self.token_of(word)
        gaps = gaps_between(forms, old.form)
        if gaps is None and not in_token and " " in old.form:
            raise UsageError(f"a multiword token cannot have a space, so the parts must spell '{old.form}'")
        spacing = self.spacing_after(word)
        self.set_attributes(word, {} if in_token else dict.fromkeys(SPACING))
        parts = [Word(0, checked(form), head=word, deprel=relation) for form in forms[1:]]
        if UNSET not in (old.deps, relation):
            parts = [replace(part, deps=f"{word}:{relation}") for part in parts]
        settled = self._settled(with_text=False)
        first = replace(settled.words[word - 1], form=checked(forms[0]))
        self._restart(renumbered(settled, {word: [first, *parts]}))
        last = word + len(parts)
        if ENTITY in old.attributes:
            for part, entity in zip((word, last), parted_entity(old.attributes[ENTITY])):
                self.set_attributes(part, {ENTITY: entity or None})
        if in_token:
            return
        if gaps is not None:
            for part, gap in zip(range(word, last), gaps):
                self.set_attributes(part, {"SpaceAfter": None if gap else "No"})
        else:
            self.set_multiword_tokens([*self._before.multiword_tokens, ExtraRow.multiword(word, last, old.form)])
        self.set_attributes(last, spacing)

    def join(self, first: int, last: int, form: str | None = None) -> None:
        """These words become one, with the columns and the arc of the highest. By default it is spelled as they are."""
        if not self[first].id < self[last].id:
            raise UsageError("name the first and the last of two words or more")
        tree, parts = arc_tree(self._words), range(first, last + 1)
        tops = (word for word in parts if set(parts).isdisjoint(tree.ancestors(word)))
        highest = min(tops, key=lambda word: (word in tree.headless, len(tree.ancestors(word))), default=first)
        outside = (word for word in self._words if word.head in parts and word.id not in parts)
        self.set_arcs({word.id: (highest, word.deprel) for word in outside})
        settled = self._settled(with_text=False)
        tokens = [token for token in settled.tokens if token.last >= first and token.first <= last]
        if len(tokens) > 1 and (tokens[0].first < first or tokens[-1].last > last):
            raise UsageError("a multiword token would be cut in two; join whole tokens, or words of one token")
        whole_tokens = (tokens[0].first, tokens[-1].last) == (first, last)
        if whole_tokens:
            spelled = "".join(f"{token.form} " if token.space_after else token.form for token in tokens).removesuffix(
                " "
            )
        else:
            spelled = "".join(self[word].form for word in parts)
        joined = replace(settled.words[highest - 1], form=checked(form or spelled))
        replacements: dict[int, list[Word] | int] = dict.fromkeys(parts, highest)
        spacing = self.spacing_after(last)
        entity = joined_entity(self[word].attributes.get(ENTITY, "") for word in parts)
        self._restart(renumbered(settled, replacements | {highest: [joined]}))
        self.set_attributes(first, {ENTITY: entity or None} | (spacing if whole_tokens else {}))

    # Sentences

    def split_sentence(self, word: int) -> Sentence:
        """The words from this one on become the sentence that is returned. Of the comments, it gets only its text.

        On the side without the root, the word with most words under it becomes one, and the others hang on it.
        """
        if self[word].id == 1:
            raise UsageError("a sentence is split before its second word, or a later one")
        if (token := self.token_of(word)) and token is self.token_of(word - 1):
            raise UsageError("a sentence cannot end inside a multiword token; take that apart first")
        if is_open(other.attributes.get(ENTITY, "") for other in self._words[: word - 1]):
            raise UsageError(f"a mention in {ENTITY}= runs over this place; end it first")
        whole = self._settled(with_text=True)
        rest = Editor(replace(whole, comments=[line for line in whole.comments if comment_key(line) == "text"]))
        rest._keep_only(range(word, len(whole.words) + 1), range(word, len(whole.words) + 1))
        self._keep_only(range(1, word), range(word))
        return rest.finish()

    def join_sentence(self, later: Sentence, relation: str = "parataxis") -> None:
        """Its words come after these, and its root hangs on this one's. The id stays, and the other comments add up."""
        ours = self._settled(with_text=True)
        if any(word.deps != UNSET for word in [*ours.words, *later.words]):
            ours = with_graph(ours)
            later = with_graph(later)
        count = len(ours.words)
        moved = with_numbers(later, {word.id: word.id + count for word in later.words}, ours.empty_nodes)
        rows = in_file_order([*ours.extra_rows, *moved.extra_rows])
        joined = replace(ours, words=ours.words + moved.words, extra_rows=rows)
        joined.comments = joined_comments(ours.comments, later.comments)
        self._start(replace(joined, comments=with_new_text(joined, joined)))
        if any(starts(comment_key(line), "newpar") for line in later.comments):
            self.set_attributes(count + 1, {"NewPar": "Yes"})
        if root := next((word.id for word in ours.words if word.head == 0), None):
            self.set_arcs({word.id: (root, relation) for word in moved.words if word.head == 0})

    def _keep_only(self, words: Sequence[int], places: range) -> None:
        """With the empty nodes that stand after these places. A word that hangs on one of those goes on doing so."""
        tree = arc_tree(self._words)
        kept = set(words)
        loose = [word for word in words if tree.heads[word] and tree.heads[word] not in kept]
        roots = [word for word in words if tree.is_root(word)]
        gapped = {
            own.id: own.deps
            for own in self._words
            if any(head.empty and head.word in places for head, _ in own.enhanced)
        }
        if loose:
            root = roots[0] if roots else max(loose, key=lambda word: len(kept.intersection(tree.descendants(word))))
            old_root = next((word for word in self._words if word.head == 0), Word(0, "", deprel="root"))
            for word in loose:
                self._set_arc(word, root, self[word].deprel)
            if not roots:
                is_named = old_root.deprel.lower() == "root"  # in some schemes, a root has a relation like any word
                self._set_arc(root, 0, old_root.deprel if is_named else self[root].deprel)
        sentence = self._settled(with_text=False)
        sentence.words = [replace(own, deps=gapped.get(own.id, own.deps)) for own in sentence.words]
        rows = [row for row in sentence.extra_rows if row.span or row.after in places]
        numbers = {old: new for new, old in enumerate(words, 1)}
        self._restart(with_numbers(replace(sentence, extra_rows=rows), numbers))
        self._has_new_graph = any(word.deps != UNSET for word in sentence.words)

    def _restart(self, sentence: Sentence) -> None:
        """Go on from a sentence whose words are numbered anew, and whose text has yet to follow."""
        self._start(replace(sentence, comments=with_new_text(sentence, self._before)))
