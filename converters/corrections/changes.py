"""What the user gave one word. As flat values, each feature and attribute has a name of its own, such as feats.Case."""

from collections.abc import Callable, Mapping
from typing import Any

from ...treebanks.model.editor import ARC_SOURCES, FILLED, Editor, breaks_a_row
from ...treebanks.model.sentences import Word
from ...treebanks.model.values import FEATURE_PART, UNSET, AsTyped, Changes
from ...treebanks.support.yamlfile import Spec

ARC = ("head", "deprel")
TAGS = ("upos", "xpos")
FEATS, MISC = "feats.", "misc."
_COLUMNS = (*ARC, *TAGS, "lemma")
Values = dict[str, int | str]
Retag = Callable[[Word], Word]


class Change(Spec, kw_only=True):
    """In `feats` and `misc`, _ takes a name away, and values have their escapes.

    In adjudication, `among` has the annotators' arcs that were there to choose from, and `offered` their other columns.
    """

    word: int
    head: int | None = None
    deprel: str | None = None
    upos: str | None = None
    xpos: str | None = None
    lemma: str | None = None
    feats: dict[str, str] = {}
    misc: dict[str, str] = {}
    among: list[str] = []
    offered: dict[str, list[str]] = {}

    def values(self) -> Values:
        values = {name: value for name in _COLUMNS if (value := getattr(self, name)) is not None}
        values |= {FEATS + name: value for name, value in self.feats.items()}
        return values | {MISC + name: value for name, value in self.misc.items()}

    def with_values(self, values: Mapping[str, int | str | None]) -> "Change":
        """These too. None takes back what it says about a name."""
        given: dict[str, Any] = {
            name: value for name, value in {**self.values(), **values}.items() if value is not None
        }
        return Change(
            word=self.word,
            feats=_under(FEATS, given),
            misc=_under(MISC, given),
            among=self.among,
            offered=self.offered,
            **{name: given[name] for name in _COLUMNS if name in given},
        )

    @property
    def is_on_the_arc(self) -> bool:
        return self.head is not None or self.deprel is not None

    @property
    def corrects_the_analysis(self) -> bool:
        """Whether the user, and no model, has given it an arc or a tag."""
        filled = self.misc.get(FILLED, "").lower().split(",")
        return any(getattr(self, name) is not None and name not in filled for name in (*ARC, *TAGS))

    def problem(self) -> str:
        """Why no row could hold it."""
        if any(label is not None and label.split() != [label] for label in (self.deprel, self.upos, self.xpos)):
            return "a relation or a tag cannot be empty or have a space"
        names = [name for items in (self.feats, self.misc) for name, value in items.items() if value != UNSET]
        if not all(map(FEATURE_PART.fullmatch, [*names, *self.feats.values()])):
            return "a feature, and the name of an attribute, cannot be empty or have a space, = or |"
        if any(map(breaks_a_row, [*self.misc.values(), self.lemma or ""])) or "|" in "".join(self.misc.values()):
            return "a lemma or an attribute cannot have a tab or a line break, nor an attribute |"
        return "a lemma cannot be empty; write _" if self.lemma == "" else ""

    def set_tags(self, editor: Editor, retag: Retag | None) -> None:
        """`retag` takes a word whose tags are corrected, and gives it the lemma and features that then belong to it."""
        old = editor[self.word]
        editor.set(self.word, **{name: str(value) for name in TAGS if (value := getattr(self, name))})
        if retag and editor[self.word] != old:
            retagged = retag(editor[self.word])
            editor.set(self.word, lemma=retagged.lemma, feats=retagged.feats)

    def set_other_columns(self, editor: Editor) -> None:
        if self.lemma:
            editor.set(self.word, lemma=str(self.lemma))
        if self.feats:
            editor.set_features(self.word, feature_changes(self.feats))
        if self.misc:
            editor.set_attributes(self.word, attribute_changes(self.misc))


def feature_changes(feats: Mapping[str, str]) -> Changes:
    """A change's `feats`, as the model takes them."""
    return {name: None if value == UNSET else value for name, value in feats.items()}


def attribute_changes(misc: Mapping[str, str]) -> Changes:
    return {name: None if value == UNSET else AsTyped(value) for name, value in misc.items()}


def _under(prefix: str, values: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in values.items() if name.startswith(prefix)}


def values_of(editor: Editor, number: int) -> Values:
    """All that a change could say of a word. The last word of a multiword token has that token's spacing."""
    word = editor[number]
    values: Values = {name: value for name in _COLUMNS if (value := getattr(word, name)) is not None}
    values |= {FEATS + name: value for name, value in word.features.items()}
    values |= {MISC + name: word.attributes.spelled(name) or "" for name in word.attributes}
    token = editor.token_of(number)
    if token and token.span and token.span[1] == number:
        values |= {MISC + name: value for name, value in editor.spacing_after(number).items() if value}
    return values


def differences(old: Values, new: Values) -> Values:
    """What a change must say to make the one of the other. A relation means little without its head, so both count."""
    names = {name for name in old.keys() | new.keys() if old.get(name, UNSET) != new.get(name, UNSET)}
    names -= {MISC + name for name in ARC_SOURCES}
    if names.intersection(ARC):
        names.update(ARC)
    return current(new, sorted(names))


def current(values: Values, names: list[str]) -> Values:
    """A word's values for these names. No change can say that it has no head."""
    return {name: values.get(name, UNSET) for name in names if name != "head" or name in values}
