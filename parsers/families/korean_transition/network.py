"""One parser, or the ensemble of two (IV of the Korean paper)."""

import warnings
from collections.abc import Collection

import torch
from msgspec.structs import replace
from torch import Tensor, nn

from ....treebanks.support.errors import DataError
from ...data.batches import Batch
from ...data.examples import Example
from ...data.relations import relation_vocabularies
from ...data.vocabulary import Vocabularies
from ...layers.word_features import input_vocabularies
from ..base import Network
from .masking import has_any, masked
from .parser import TransitionParser
from .settings import TransitionSettings
from .transitions import reductions


class TransitionNetwork(Network[TransitionSettings]):
    """The ensemble takes masked syllables for sentences with a proper noun, and morphemes for the rest."""

    def __init__(self, settings: TransitionSettings, vocabularies: Vocabularies) -> None:
        super().__init__(settings, vocabularies)
        members = [settings]
        if settings.ensemble:
            members = [_member(settings, "syllables", masking=False), _member(settings, "morphemes", masking=True)]
        self._parsers = [TransitionParser(member, vocabularies) for member in members]
        self.parsers = nn.ModuleList(self._parsers)

    @classmethod
    def learnable(cls, examples: list[Example], settings: TransitionSettings, file: str) -> list[Example]:
        kept = [example for example in examples if example.arcs and reductions(example.arcs.heads)]
        lost = len(examples) - len(kept)
        fact = (
            f"this parser cannot derive {lost:,} of the {len(examples):,} training sentences, in which a head "
            "precedes its dependent or arcs cross; the recipe `default` can derive any tree"
        )
        if lost > settings.max_underivable * len(examples):
            raise DataError(file, 0, f"{fact}. To train on the rest anyway, --set max-underivable=0.99")
        if lost:
            warnings.warn(f"{fact}. They are left out", stacklevel=2)
        return kept

    @classmethod
    def vocabularies_of(cls, examples: list[Example], settings: TransitionSettings) -> Vocabularies:
        as_read = examples
        if settings.masks:
            as_read = [masked(example, settings.pos, settings.proper_nouns) for example in examples]
        vocabularies = input_vocabularies(as_read, settings) | relation_vocabularies(examples)
        if settings.ensemble:
            vocabularies["morphemes"] = input_vocabularies(examples, settings)["morphemes"]
        return vocabularies

    def loss(self, batch: Batch) -> Tensor:
        return torch.stack([parser.loss(batch) for parser in self._parsers]).sum()

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        chosen = list(map(self._parser_for, batch.examples))
        results = {}
        for parser in dict.fromkeys(chosen):
            examples = [example for example, taken in zip(batch.examples, chosen) if taken is parser]
            results[parser] = iter(parser.predict(Batch(examples, batch.device)))
        return [next(results[parser]) for parser in chosen]

    def _parser_for(self, example: Example) -> TransitionParser:
        if self.settings.ensemble and has_any(example, self.settings.pos, self.settings.proper_nouns):
            return self._parsers[1]
        return self._parsers[0]


def _member(settings: TransitionSettings, left_out: str, masking: bool) -> TransitionSettings:
    return replace(settings, features=[name for name in settings.features if name != left_out], masking=masking)
