"""The settings of the families that are neural networks: word features, the sentence encoder, and training."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from ...treebanks.support.errors import UsageError
from .base import Condition, Settings

Feature = Literal["word", "ngrams", "characters", "syllables", "morphemes", "word2vec", "contextual"]


class NeuralSettings(Settings, kw_only=True):
    may_be_zero = (*Settings.may_be_zero, "tuned_layers", "min_steps", "weight_decay", "tag_size", "patience")
    shares = (*Settings.shares, "dropout", "word_dropout")
    file_fields = (*Settings.file_fields, "vectors")

    # Word features
    features: list[Feature] = msgspec.field(default_factory=lambda: ["word", "ngrams"])
    word_size: int = 64
    ngram_size: int = 96
    character_size: int = 64
    unit_size: int = 96
    tag_size: int = 48
    max_words: int = 6000
    max_ngrams: int = 10000
    vectors: str | None = None
    vector_size: int = 100
    transformer: str = "FacebookAI/xlm-roberta-base"
    transformer_layers: list[int] = msgspec.field(default_factory=lambda: [4, 6, 8, 10])
    pooling: Literal["mean", "mean-and-last"] = "mean"
    tuned_layers: int = 0

    # The sentence encoder and the outputs
    layers: int = 2
    hidden: int = 256
    output_size: int = 192

    # Training
    epochs: int = 36
    min_steps: int = 1500
    batch_words: int = 800
    learning_rate: float = 0.003
    schedule: Literal["linear", "restarts"] = "linear"
    restart_epochs: int = 10
    patience: int = 0
    transformer_learning_rate: float = 0.00005
    weight_decay: float = 0.15
    dropout: float = 0.38
    word_dropout: float = 0.18
    averaging: float = 0.05  # the weights kept are a running average over about this share of the steps
    precision: Literal["auto", "float32", "bfloat16"] = "auto"

    @property
    def input_columns(self) -> list[str]:
        columns = super().input_columns
        if "morphemes" in self.features and "lemma" not in columns:
            columns.append("lemma")
        return columns

    @property
    def encoder(self) -> str | None:
        return self.transformer if "contextual" in self.features else None

    def conditions(self) -> Iterator[Condition]:
        yield from super().conditions()
        has_outputs = self.learns("phrases") or self.learns("dependencies")
        yield Condition("output_size", has_outputs, "this model has no such layers")
        yield Condition("tag_size", self.tags == "input", "it needs tags to be input")
        for feature, fields in _FIELDS_OF_FEATURES.items():
            yield Condition(fields, feature in self.features, f"it needs {feature} among the features")
        has_units = "syllables" in self.features or "morphemes" in self.features
        yield Condition("unit_size", has_units, "no syllables or morphemes are read")
        yield Condition("transformer_learning_rate", self.tuned_layers > 0, "it needs tuned-layers")
        yield Condition("restart_epochs", self.schedule == "restarts", "it needs the schedule restarts")

    def check(self) -> None:
        super().check()
        if not self.features or min(self.transformer_layers, default=-1) < 0:
            raise UsageError("name at least one of the features, and for `contextual` its transformer-layers")
        if self.tuned_layers > max(self.transformer_layers):
            raise UsageError("tuned-layers is more than the layers that are read; lower it, or set transformer-layers")
        if "morphemes" in self.features and self.tags != "input":
            raise UsageError("the morphemes feature reads LEMMA with its tags; set tags to input")


_FIELDS_OF_FEATURES = {
    "word": "word_size max_words",
    "ngrams": "ngram_size max_ngrams",
    "characters": "character_size",
    "word2vec": "vectors vector_size",
    "contextual": "transformer transformer_layers pooling tuned_layers transformer_learning_rate",
}


class ArcScoringSettings(NeuralSettings, kw_only=True):
    """Of a family that scores every arc, and searches for the best tree."""

    decoder: Literal["mst", "eisner"] = "mst"

    def conditions(self) -> Iterator[Condition]:
        yield from super().conditions()
        yield Condition("decoder", self.learns("dependencies"), "no dependencies are learnt")
