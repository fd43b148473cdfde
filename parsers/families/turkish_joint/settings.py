"""The joint family's settings."""

import warnings
from collections.abc import Iterator
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from ....treebanks.model.sentences import Sentence
from ....treebanks.model.trees import Tree
from ....treebanks.support.errors import DataError, UsageError
from ...data.columns import is_annotated
from ...data.segments import FIELD
from ...settings.base import Condition
from ...settings.neural import ArcScoringSettings
from .lexicon import Lexicon

_MAX_WINDOW = 50
_WITHOUT = {
    "segments": f"the training files have no segments ({FIELD} in MISC) and no lexicon is set, so the model is trained "
    "without segmentation and morpheme vectors; for Turkish, `treewright segment` makes segments",
    "feats": "the training files have no FEATS, so the model is trained without morphological tags",
    "vectors": "no word vectors are given, so the model is trained without any; --set vectors=FILE reads word2vec's",
}


class JointSettings(ArcScoringSettings, kw_only=True):
    can_read = ("segments", "feats")
    may_be_zero = (*ArcScoringSettings.may_be_zero, "morpheme_epochs")
    shares = (*ArcScoringSettings.shares, "threshold")
    file_fields = (*ArcScoringSettings.file_fields, "lexicon")

    tasks: list[Literal["segments", "feats"]] = msgspec.field(default_factory=lambda: ["segments", "feats"])
    lexicon: str | None = None
    morpheme_epochs: int = 3
    threshold: float = 0.6
    flow: Literal["none", "sum", "product", "mlp", "additive", "dot", "cnn"] = "none"
    window: list[int] = msgspec.field(default_factory=lambda: [2, 0])
    long_window: list[int] = []
    long_sentence: int = 10

    @property
    def gold_columns(self) -> list[str]:
        if "segments" in self.tasks:
            return [*super().gold_columns, "segments"]
        return super().gold_columns

    @property
    def windows(self) -> list[list[int]]:
        """For short sentences, and for long ones."""
        return [self.window, self.long_window or self.window]

    def fitted_to(self, sentences: list[Sentence]) -> Self:
        """It works on any treebank, with as much as that has, and says what it does without."""
        tasks = []
        for task in self.tasks:
            from_lexicon = task == "segments" and self.lexicon and sentences
            if task in self.inputs or from_lexicon or is_annotated(sentences, task):
                tasks.append(task)
            else:
                warnings.warn(_WITHOUT[task], stacklevel=2)
        if "word2vec" not in self.features and "contextual" not in self.features:
            warnings.warn(_WITHOUT["vectors"], stacklevel=2)
        return replace(self, tasks=tasks)

    def completed(self, items: list[Tree | Sentence], training: bool) -> list[Tree | Sentence]:
        if not self.lexicon:
            return items
        lexicon = Lexicon(self.lexicon)
        items = [lexicon.segmented(item) if isinstance(item, Sentence) else item for item in items]
        if training and not lexicon.words_split:
            problem = f"this lexicon splits none of the training words that lack {FIELD}; give another, or leave it out"
            raise DataError(self.lexicon, 0, problem)
        return items

    def conditions(self) -> Iterator[Condition]:
        yield from super().conditions()
        yield Condition(
            "lexicon morpheme_epochs threshold", "segments" in self.tasks, "it needs segments among the tasks"
        )
        yield Condition("threshold", "segments" not in self.inputs, "the segments are input")
        yield Condition("window long_window long_sentence", self.flow != "none", "it needs a flow")
        yield Condition("long_sentence", bool(self.long_window), "it needs a long-window")

    def also_uses(self) -> set[str]:
        fields = {"pos", "tag_size", "character_size"}
        if "segments" in self.tasks:
            fields.add("unit_size")
            if self.morpheme_epochs > 0:
                fields.add("vector_size")
        return fields

    def check(self) -> None:
        for window in self.windows:
            if len(window) != 2 or not all(0 <= side <= _MAX_WINDOW for side in window) or not any(window):
                raise UsageError(
                    f"a window is the words to the left and to the right, up to {_MAX_WINDOW} each, such as [2, 0]"
                )
        if "morphemes" in self.features:
            raise UsageError("the morphemes feature reads LEMMA with its tags, which the joint family cannot")
        super().check()
        if min(self.hidden, self.unit_size) < 2:
            raise UsageError("the joint family halves hidden and unit-size; set each to 2 or more")
        for column in self.inputs:
            if column not in self.tasks:
                raise UsageError(f"{column} is among the inputs, so it must be among the tasks too")
