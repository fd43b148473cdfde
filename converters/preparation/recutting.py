"""The prepare steps that cut a tree's words anew: splitting one, and joining several."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from ...treebanks.model.editor import SPACING
from ...treebanks.model.trees import WORD, Leaf, Phrase, escape
from ...treebanks.model.values import UNSET, Attributes, Features
from ..provenance import JOINED, SPLIT, Note

_LOST_LEMMAS = "lemmas left out, since a joined word has that of one part"


class _SplitWord(Struct, eq=False):
    """Its parts share it, so that they find each other after later steps."""

    form: str
    letters_of_parts: str


class Prepared(Leaf, frozen=True):
    """A leaf that a step has changed."""

    part_of: _SplitWord | None = None
    multiword: tuple[str, int] | None = None  # at the end, on a token's first word: its form and number of words


def changed(leaf: Leaf, **changes: object) -> Prepared:
    return replace(leaf if isinstance(leaf, Prepared) else Prepared(*astuple(leaf)), **changes)


def with_fields_of(leaf: Leaf, parts: list[Leaf]) -> Leaf:
    """A joined word gains the features and attributes that only other parts have. Its spacing is the last one's."""
    if all(part.feats == UNSET and part.misc == UNSET for part in parts):
        return leaf
    features = Features.parse(leaf.feats)
    attributes = Attributes.parse(leaf.misc)
    for part in parts:
        features = features.changed({**Features.parse(part.feats), **features})
        attributes = attributes.changed({**Attributes.parse(part.misc), **attributes})
    return changed(leaf, feats=str(features), misc=str(attributes.changed(_spacing_after(parts[-1]))))


def _spacing_after(leaf: Leaf) -> dict[str, str | None]:
    attributes = Attributes.parse(leaf.misc)
    return {name: attributes.get(name) for name in SPACING}


def unplaced(leaf: Leaf) -> Leaf:
    """As a key for caches, in which its position would make each leaf a new one."""
    return leaf if leaf.position is None else replace(leaf, position=None)


class _Slot(NamedTuple):
    """Where a leaf stands."""

    phrase: Phrase
    place: int
    leaf: Leaf


def slots(root: Phrase) -> list[_Slot]:
    """In the order of the sentence."""
    return sorted(_slots_in_tree_order(root), key=lambda slot: slot.leaf.position or 0)


def _slots_in_tree_order(root: Phrase) -> Iterator[_Slot]:
    path = [(root, enumerate(root.children))]
    while path:
        phrase, unread = path[-1]
        for place, child in unread:
            if isinstance(child, Phrase):
                path.append((child, enumerate(child.children)))
                break
            yield _Slot(phrase, place, child)
        else:
            path.pop()


class Splitter(Struct):
    selected: Callable[[Leaf], bool]
    parts: list[tuple[str, str | None]]  # a form and a tag; the part without a form takes the letters that are left
    fold: Callable[[str], str]

    def __call__(self, children: list[Phrase | Leaf], notes: Counter[Note]) -> list[Phrase | Leaf]:
        result: list[Phrase | Leaf] = []
        for child in children:
            if isinstance(child, Leaf) and child.role == WORD and self.selected(child):
                result += self._split(child, notes)
            else:
                result.append(child)
        return result

    def _split(self, leaf: Leaf, notes: Counter[Note]) -> list[Leaf]:
        forms = self._forms(leaf.form)
        if not forms:
            return [leaf]
        notes[SPLIT, ""] += 1
        whole = getattr(leaf, "part_of", None) or _SplitWord(leaf.form, leaf.form)
        whole.letters_of_parts = whole.letters_of_parts.replace(leaf.form, "".join(forms), 1)
        parts: list[Leaf] = [
            Prepared(tag or leaf.label, escape(form), WORD, leaf.position, xpos=tag or leaf.xpos, part_of=whole)
            for form, (_, tag) in zip(forms, self.parts)
        ]
        parts[0] = changed(parts[0], lemma=leaf.lemma, feats=leaf.feats, misc=leaf.misc)
        if leaf.misc != UNSET and len(parts) > 1:
            parts[0] = changed(parts[0], misc=str(Attributes.parse(leaf.misc).without(SPACING)))
            parts[-1] = changed(parts[-1], misc=str(Attributes().changed(_spacing_after(leaf))))
        return parts

    def _forms(self, form: str) -> list[str]:
        """None, if the given parts leave no letters for the open one, or are not the word's."""
        forms = [form for form, _ in self.parts]
        if "" in forms:
            place = forms.index("")
            start, end = len("".join(forms[:place])), len(form) - len("".join(forms[place:]))
            forms[place] = form[start:end] if start < end else ""
            if not forms[place] or self.fold("".join(forms)) != self.fold(form):
                return []
        if self.fold("".join(forms)) == self.fold(form) and len("".join(forms)) == len(form):
            letters = iter(form)  # as they were typed
            return ["".join(next(letters) for _ in part) for part in forms]
        return forms


def mark_multiword_tokens(root: Phrase) -> None:
    """A token covers those parts of a split word that are still words, and is spelled as they are."""
    words = [slot for slot in slots(root) if slot.leaf.role == WORD]
    for whole, group in groupby(words, lambda slot: getattr(slot.leaf, "part_of", None)):
        if whole is None:
            continue
        parts = list(group)
        letters = "".join(part.leaf.form for part in parts)
        multiword = (whole.form if letters == whole.letters_of_parts else letters, len(parts))
        for phrase, place, leaf in parts:
            is_first_of_several = len(parts) > 1 and leaf is parts[0].leaf
            phrase.children[place] = changed(leaf, part_of=None, multiword=multiword if is_first_of_several else None)


class _Run(NamedTuple):
    """Words that have been joined so far, or one by itself."""

    slots: list[_Slot]
    leaf: Leaf
    with_marks: Leaf  # as it would be if nothing were removed: its last part may ask for a further one


class Joiner(Struct):
    """The joined word has the place, tag and lemma of its first part, or of its last."""

    tests: list[Callable[[Leaf], bool]]
    between: str
    remove: str
    tag: str | None
    parts: list[tuple[str, str | None]]  # if any, they stay words, with these forms and tags, under one multiword token
    like_last: bool
    mark: Callable[[Leaf], Phrase | Leaf] | None
    across_phrases: bool  # else only sisters side by side are joined

    def join_under(self, root: Phrase, applies_under: Callable[[str], bool] | None, notes: Counter[Note]) -> int:
        """Change the tree, and count the words that are made."""
        runs: list[_Run] = []
        for slot in slots(root):
            if slot.leaf.role == WORD:
                runs.append(_Run([slot], slot.leaf, slot.leaf))
                latest = runs[-len(self.tests) :]
                if self._fit(latest) and (not applies_under or applies_under(latest[0].slots[0].phrase.label)):
                    runs[-len(self.tests) :] = [self._joined(latest)]
        joined = [run for run in runs if len(run.slots) > 1]
        other_parts = []
        for run in joined:
            if self.parts:
                self._make_token(run)
                continue
            notes[JOINED, ""] += len(run.slots)
            notes[_LOST_LEMMAS, ""] += sum(slot.leaf.lemma not in (UNSET, run.leaf.lemma) for slot in run.slots)
            phrase, place, _ = run.slots.pop(-1 if self.like_last else 0)
            phrase.children[place] = run.leaf
            other_parts += run.slots
        for phrase, place, _ in sorted(other_parts, key=lambda slot: -slot.place):
            del phrase.children[place]
        return len(joined)

    def _make_token(self, run: _Run) -> None:
        whole = _SplitWord(run.leaf.form, "")
        for (phrase, place, leaf), (form, tag) in zip(run.slots, self.parts):
            form = form or self._unmarked(leaf.form)
            whole.letters_of_parts += form
            word = changed(leaf, word=escape(form), label=tag or leaf.label, xpos=tag or leaf.xpos, part_of=whole)
            phrase.children[place] = word

    def _unmarked(self, form: str) -> str:
        return form.replace(self.remove, "") or form

    def _fit(self, runs: list[_Run]) -> bool:
        if len(runs) < len(self.tests) or (self.parts and any(len(run.slots) > 1 for run in runs)):
            return False
        for test, run in zip(self.tests, runs):
            if not (test(run.leaf) or (run.with_marks is not run.leaf and test(run.with_marks))):
                return False
        neighbours = ((left.slots[-1], right.slots[0]) for left, right in zip(runs, runs[1:]))  # noqa: RUF007
        return self.across_phrases or all(a.phrase is b.phrase and a.place + 1 == b.place for a, b in neighbours)

    def _joined(self, runs: list[_Run]) -> _Run:
        model = runs[-1 if self.like_last else 0].leaf
        forms = [self._unmarked(run.leaf.form) for run in runs]
        model = with_fields_of(model, [run.leaf for run in runs])
        leaf = changed(model, word=escape(self.between.join(forms)), label=self.tag or model.label)
        if self.tag:
            leaf = changed(leaf, xpos=None)
        if self.mark:
            leaf = self.mark(leaf)  # type: ignore[assignment]
        with_marks = changed(leaf, word=escape(self.between).join(run.with_marks.word for run in runs))
        return _Run([slot for run in runs for slot in run.slots], leaf, with_marks)
