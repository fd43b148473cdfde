"""The layers together: segments, morphological tags, POS, arcs and relations, each feeding the next."""

from collections.abc import Collection
from dataclasses import dataclass, field

import torch
from msgspec.structs import replace
from torch import Tensor, nn
from torch.nn.functional import embedding, one_hot, pad

from ....treebanks.model.sentences import UNSET
from ...data.batches import Batch
from ...data.examples import Example
from ...data.relations import relation_vocabularies
from ...data.vectors import train_vectors
from ...data.vocabulary import UNKNOWN, Vocabularies, of_inputs, of_labels
from ...layers.bilstm import BiLSTM, ends
from ...layers.dropout import drop, hide
from ...layers.taggers import Labeller
from ...layers.word_features import WordFeatures, Words, input_vocabularies
from ..base import Network
from .flow import Flow
from .morphemes import Morphemes, morphemes_of
from .pointer import PointerDependencies
from .segmenter import Segmenter
from .settings import JointSettings
from .spelling import Spelling
from .tag_decoder import END, TagDecoder, tag_vocabulary, tags_of

_GAIN = 2  # to the scale of the word features


@dataclass
class _Pass:
    """What the layers so far have made of a batch: their losses if it is learnt from, or else their predictions."""

    batch: Batch
    learning: bool
    words: Tensor
    vectors: dict[str, Tensor] = field(default_factory=dict)  # by layer
    losses: list[Tensor] = field(default_factory=list)
    predictions: dict[str, list[list[str]]] = field(default_factory=dict)

    def given(self, column: str) -> list[list[str]]:
        return [example.tags.get(column, []) for example in self.batch.examples]

    def through(self, flows: nn.ModuleDict) -> Tensor:
        """The words' vectors, and beside them those of the lower layers."""
        blended = [flow(self.vectors[layer], self.words, self.batch) for layer, flow in flows.items()]
        return torch.cat([self.words, *blended], -1)


class JointNetwork(Network[JointSettings]):
    """A column that the recipe takes as input stands in for its prediction: the paper's gold ablation."""

    def __init__(self, settings: JointSettings, vocabularies: Vocabularies) -> None:
        super().__init__(settings, vocabularies)
        letters = vocabularies["letters"]
        self.given = settings.input_columns
        self.words = WordFeatures(_without_tag_feature(settings), vocabularies)
        self.spelling = Spelling(letters, settings.character_size, settings.dropout)
        word_size = self.words.size + self.spelling.size
        sizes: dict[str, int] = {}  # of the layers so far

        def size_so_far() -> int:
            return word_size + sum(sizes.values())

        def flows() -> nn.ModuleDict:
            return nn.ModuleDict({layer: Flow(size, word_size, settings) for layer, size in sizes.items()})

        if "segments" in settings.tasks:
            self.morphemes = Morphemes(vocabularies["segments"], letters, settings)
            if "segments" not in self.given:
                self.segmenter = Segmenter(letters, settings)
            sizes["segments"] = self.morphemes.size
        if "feats" in settings.tasks:
            self.tag_vectors = nn.Linear(len(vocabularies["morphological-tags"]), settings.tag_size)
            if "feats" not in self.given:
                self.tagger = TagDecoder(
                    vocabularies["morphological-tags"], size_so_far(), self.spelling.size, settings
                )
            sizes["feats"] = settings.tag_size
        if settings.pos not in self.given:
            self.pos_flows = flows()
            self.pos_encoder = BiLSTM(size_so_far(), settings.hidden // 2, settings.layers, settings.dropout)
            self.pos_hidden = nn.Linear(size_so_far() + self.pos_encoder.size, settings.output_size)
            self.pos = Labeller(settings.output_size, vocabularies["pos"])
        self.pos_vectors = nn.Linear(len(vocabularies["pos"]), settings.tag_size)
        sizes["pos"] = settings.tag_size
        self.flows = flows()
        self.encoder = BiLSTM(size_so_far(), settings.hidden, settings.layers, settings.dropout)
        self.dependencies = PointerDependencies(self.encoder.size, settings, vocabularies)

    @classmethod
    def vocabularies_of(cls, examples: list[Example], settings: JointSettings) -> Vocabularies:
        words = dict.fromkeys(form for example in examples for form in example.forms)
        segmented = (segments for example in examples for segments in example.tags.get("segments", ()))
        return {
            **input_vocabularies(examples, _without_tag_feature(settings)),
            **relation_vocabularies(examples),
            "letters": of_inputs((letter for word in words for letter in f"-{word}"), min_count=2),
            "segments": of_inputs((part for segments in segmented for part in morphemes_of(segments)), min_count=3),
            "morphological-tags": tag_vocabulary(examples),
            "pos": of_labels(tag for example in examples for tag in example.tags.get(settings.pos, [UNSET])),
        }

    def prepare(self, examples: list[Example]) -> None:
        if "segments" not in self.settings.tasks or not self.settings.morpheme_epochs:
            return
        loaded = next((part for part in self.words.modules() if isinstance(part, Words) and part.frozen), None)
        words, table = (loaded.vocabulary, loaded.table.weight) if loaded else train_vectors(examples, self.settings)
        forms: dict[str, str] = {}  # by their segments
        for example in examples:
            forms.update(zip(example.tags.get("segments", ()), example.forms))
        rows = words.numbers(forms.values())
        vectors = {segments: table[row] for segments, row in zip(forms, rows) if row != UNKNOWN}
        if vectors:
            self.morphemes.pretrain(vectors, self.settings.morpheme_epochs)

    def forward(self, batch: Batch, learning: bool) -> tuple[Tensor, _Pass]:
        """The parser's states, and what the layers below it made."""
        letters, lengths = self.spelling(batch.types)
        spelt = _by_word(batch.type_of, ends(letters, lengths))
        lower = _Pass(batch, learning, torch.cat([self.words(batch), self._passed_up(spelt)], -1))
        if "segments" in self.settings.tasks:
            lower.vectors["segments"] = self._passed_up(self._segment_layer(lower))
        if "feats" in self.settings.tasks:
            lower.vectors["feats"] = self._passed_up(self._tag_layer(lower, letters, lengths))
        lower.vectors["pos"] = self._passed_up(self._pos_layer(lower))
        return self.encoder(lower.through(self.flows), batch), lower

    def _passed_up(self, vectors: Tensor) -> Tensor:
        return _GAIN * hide(vectors.float(), self.settings.word_dropout, self.training)

    def _segment_layer(self, lower: _Pass) -> Tensor:
        batch = lower.batch
        if "segments" in self.given:
            segments = lower.given("segments")
        else:
            logits = self.segmenter(batch)
            segments = self.segmenter.segments(logits, batch)
            if lower.learning:
                lower.losses.append(self.segmenter.loss(logits, batch))
            else:
                lower.predictions["segments"] = segments
        distinct, number_of = batch.distinct(segments)
        return _by_word(number_of, self.morphemes(distinct))

    def _tag_layer(self, lower: _Pass, letters: Tensor, lengths: Tensor) -> Tensor:
        batch = lower.batch
        if "feats" in self.given:
            known = self.vocabularies["morphological-tags"].items
            by_word = [{END, *tags_of(feats)} for row in lower.given("feats") for feats in row]
            chosen = batch.tensor([[tag in tags for tag in known] for tags in by_word]).float()
        else:
            encoded = self.tagger.encode(torch.cat([lower.words, *lower.vectors.values()], -1), letters, lengths, batch)
            chosen = self.tagger.predict(encoded)
            if lower.learning:
                lower.losses.append(self.tagger.loss(encoded, batch))
            else:
                lower.predictions["feats"] = self.tagger.feats(chosen, batch)
        return batch.spread(self.tag_vectors(chosen))

    def _pos_layer(self, lower: _Pass) -> Tensor:
        """3.4 of the paper."""
        batch = lower.batch
        column = self.settings.pos
        if column in self.given:
            numbers = batch.by_word(map(self.vocabularies["pos"].numbers, lower.given(column)), 0)
        else:
            below = lower.through(self.pos_flows)
            direct = drop(below, self.settings.dropout / 2, self.training)
            scores = self.pos(self.pos_hidden(torch.cat([direct, self.pos_encoder(below, batch)], -1)).relu())
            numbers = scores.argmax(-1)
            if lower.learning:
                gold = [example.tags.get(column) for example in batch.examples]
                lower.losses.append(self.pos.loss(scores, batch, gold))
            else:
                lower.predictions[column] = self.pos.best(scores, batch)
        chosen = one_hot(numbers, self.pos_vectors.in_features) * batch.is_word[..., None]
        vectors: Tensor = self.pos_vectors(chosen.float())
        return vectors

    def loss(self, batch: Batch) -> Tensor:
        states, lower = self(batch, learning=True)
        return torch.stack([*lower.losses, self.dependencies.loss(states, batch)]).sum()

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        states, lower = self(batch, learning=False)
        results = [
            Example(example.forms, example.tags | {column: rows[i] for column, rows in lower.predictions.items()})
            for i, example in enumerate(batch.examples)
        ]
        self.dependencies.predict(states, batch, results)
        return results


def _without_tag_feature(settings: JointSettings) -> JointSettings:
    """Tags that are input enter at their own layer, not among the word features."""
    return replace(settings, tags="predicted")


def _by_word(numbers: Tensor, vectors: Tensor) -> Tensor:
    """The vectors of distinct values, which count from 1, as [sentences, width, size] with zeros at the edges."""
    return embedding(numbers, pad(vectors, (0, 0, 1, 0)))
