"""The settings of every family, and what a family declares. docs/parsers.md explains each key."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal, NamedTuple, Self

import msgspec

from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import UsageError
from ..text.spelling import Spelling

Column = Literal["lemma", "upos", "xpos", "feats", "segments"]
Structure = Literal["phrases", "dependencies"]
TAG_COLUMNS = ("upos", "xpos", "feats")
_TOO_LARGE = 1 << 32


class Condition(NamedTuple):
    """Some fields, with spaces between them; whether they are used; and the reason to give if they are not."""

    fields: str
    holds: bool
    reason: str


def key_of(field: str) -> str:
    return field.replace("_", "-")


def field_of(key: str) -> str:
    return key.replace("-", "_")


class Settings(msgspec.Struct, kw_only=True):
    """A family declares itself by the class variables, and adds its own keys as fields."""

    can_learn: ClassVar[tuple[Structure, ...]] = ("dependencies",)
    can_read: ClassVar[tuple[Column, ...]] = ()  # as `inputs`, beside the words and their part of speech
    predicts_tags: ClassVar[bool] = True
    gives_confidences: ClassVar[bool] = True

    # Any other number must be more than 0.
    may_be_zero: ClassVar[tuple[str, ...]] = ("seed",)
    shares: ClassVar[tuple[str, ...]] = ()
    file_fields: ClassVar[tuple[str, ...]] = ()
    model_fields: ClassVar[tuple[str, ...]] = ()

    family: str
    tags: Literal["predicted", "input"] = "predicted"
    pos: Literal["auto", "upos", "xpos"] = "auto"
    inputs: list[Column] = []
    structures: list[Structure] = msgspec.field(default_factory=lambda: ["phrases", "dependencies"])
    functions: bool = True
    lemmas: bool = False
    tokens: bool = False
    abbreviations: list[str] = []
    initials: list[str] = []
    seed: int = 1

    # What is read, and what is learnt

    @property
    def input_columns(self) -> list[str]:
        """The columns that the model takes as input."""
        if self.tags == "input":
            return list(dict.fromkeys([self.pos, *self.inputs]))
        return list(dict.fromkeys(self.inputs))

    @property
    def gold_columns(self) -> list[str]:
        """The columns that training reads, to learn them or as input."""
        return [*TAG_COLUMNS, *self.input_columns, *(["lemma"] if self.lemmas else [])]

    @property
    def files(self) -> list[str]:
        """Those that training reads beside the treebanks."""
        return [getattr(self, field) for field in self.file_fields if getattr(self, field)]

    @property
    def encoder(self) -> str | None:
        """The name or folder of the pretrained encoder, if one is read."""
        return None

    @property
    def earlier_model(self) -> str | None:
        """The name or file of the model from whose weights training starts."""
        return None

    @property
    def teaching_model(self) -> str | None:
        """The name or file of the model whose chances are learnt with the gold annotation."""
        return None

    @property
    def substituted_share(self) -> float:
        """The share of the training sentences in which subtrees are swapped, anew for each epoch."""
        return 0.0

    @property
    def coined_share(self) -> float:
        """The share of the rarest training words that get another beginning, anew for each epoch."""
        return 0.0

    def spelling(self, known: Sequence[str] = (), hosts: Sequence[str] = ()) -> Spelling:
        """How words are folded before the model sees them."""
        return Spelling({}, {}, {}, {})

    def learns(self, structure: Structure) -> bool:
        return structure in self.can_learn and structure in self.structures

    # Training files

    def fitted_to(self, sentences: list[Sentence]) -> Self:
        """Without what these training sentences lack, if the family can do without it."""
        return self

    def completed(self, items: list[Tree | Sentence], training: bool) -> list[Tree | Sentence]:
        """The items, with the annotation that these settings add to a treebank."""
        return items

    # Each key is honoured or refused

    def conditions(self) -> Iterator[Condition]:
        """When a field is used. The first reason why it is not counts."""
        for structure in self.structures:
            yield Condition(
                "structures", structure in self.can_learn, f"the {self.family} family learns no {structure}"
            )
        yield Condition("functions", self.learns("phrases"), "no phrases are learnt")
        yield Condition("pos", self.tags == "input", "unless tags is input, every column of tags is predicted")
        yield Condition("lemmas", "lemma" not in self.input_columns, "the lemmas are input")
        yield Condition("tokens abbreviations initials", not self.input_columns, "raw text lacks this model's input")

    def also_uses(self) -> set[str]:
        """The shared fields for which the family has a use of its own, whatever their conditions."""
        return set()

    def unused(self) -> dict[str, str]:
        """The fields on which the model does not depend, each with the reason."""
        reasons: dict[str, str] = {}
        for condition in self.conditions():
            if not condition.holds:
                reasons = dict.fromkeys(condition.fields.split(), condition.reason) | reasons
        for field in self.also_uses():
            reasons.pop(field, None)
        return reasons

    def check(self) -> None:
        """Refuse a value that is out of range, or that the other settings rule out."""
        for field, value in msgspec.structs.asdict(self).items():
            if type(value) in (int, float):
                self._check_range(field, value)
        for column in self.inputs:
            if column not in self.can_read:
                raise UsageError(f"the {self.family} family cannot take {column} among its inputs")
        if "upos" in self.inputs and self.pos == "xpos":
            raise UsageError("upos is read only as the part of speech; set pos to upos, or take it out of the inputs")
        if self.tags != "input" and not self.predicts_tags:
            raise UsageError(f"the {self.family} family has no tagger; set tags to input")

    def _check_range(self, field: str, value: float) -> None:
        if field in self.shares:
            if not 0 <= value < 1:
                raise UsageError(f"{key_of(field)} must be at least 0 and under 1")
        elif field in self.may_be_zero:
            if not 0 <= value < _TOO_LARGE:
                raise UsageError(f"{key_of(field)} must be 0 or more, and under {_TOO_LARGE:,}")
        elif not 0 < value < _TOO_LARGE:
            raise UsageError(f"{key_of(field)} must be more than 0, and under {_TOO_LARGE:,}")
