"""The transition family's settings."""

from collections.abc import Iterator
from typing import Literal

from ....treebanks.support.errors import UsageError
from ...settings.base import Condition
from ...settings.neural import NeuralSettings


class TransitionSettings(NeuralSettings, kw_only=True):
    can_read = ("lemma",)
    predicts_tags = False
    shares = (*NeuralSettings.shares, "max_underivable")

    stacking: Literal["joined", "separate"] = "joined"
    masking: bool = False
    proper_nouns: list[str] = []
    ensemble: bool = False
    horizon: int = 6
    max_underivable: float = 0.2

    @property
    def masks(self) -> bool:
        """Whether any of its parsers does."""
        return self.masking or self.ensemble

    def conditions(self) -> Iterator[Condition]:
        yield from super().conditions()
        yield Condition("stacking", self.layers > 1, "it needs two layers or more")
        yield Condition("masking", not self.ensemble, "an ensemble masks in one of its parsers, and not in the other")
        yield Condition("proper_nouns", self.masks, "it needs masking or ensemble")
        if self.inputs == ["lemma"]:
            reads_lemmas = self.masks or "morphemes" in self.features
            yield Condition("inputs", reads_lemmas, "only masking and the morphemes feature read LEMMA")

    def check(self) -> None:
        super().check()
        if self.output_size < 4:
            raise UsageError("the transition family takes a quarter of output-size; set it to 4 or more")
        if self.masks and not (self.proper_nouns and "lemma" in self.input_columns):
            raise UsageError("masking needs the tags of the proper-nouns, and lemma among the inputs")
        if self.ensemble and not {"syllables", "morphemes"} <= set(self.features):
            raise UsageError("the ensemble needs both syllables and morphemes among its features")
