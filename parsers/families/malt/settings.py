"""The malt family's settings."""

from typing import Literal, Self

from msgspec.structs import replace

from ....treebanks.model.sentences import Sentence
from ...data.columns import is_annotated
from ...settings.base import Settings


class MaltSettings(Settings, kw_only=True):
    can_read = ("lemma", "upos", "xpos", "feats")
    predicts_tags = False
    gives_confidences = False

    system: Literal["arc-eager", "arc-standard"] = "arc-eager"
    cost: float = 0.02

    def fitted_to(self, sentences: list[Sentence]) -> Self:
        """It works on any treebank, with the columns that that has."""
        return replace(self, inputs=[column for column in self.inputs if is_annotated(sentences, column)])
