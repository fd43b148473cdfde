"""The Turkish paper's joint model: segments, morphological tags, POS, arcs and relations, each feeding the next."""

from collections.abc import Collection

import torch
from msgspec.structs import replace
from torch import Tensor, nn
from torch.nn.functional import embedding, one_hot, pad

from ...data.batches import Batch
from ...data.examples import Example
from ...data.vectors import train_vectors
from ...data.vocabulary import Vocabularies, of_inputs, of_labels
from ...layers.encoders import BiLSTM, drop, ends, hide
from ...layers.features import WordFeatures, Words, input_vocabularies
from ...layers.outputs import Labeller, PointerDependencies, relation_vocabularies
from ...recipes.recipe import Recipe
from ..base import Network
from .flow import Flow
from .morphology import Morphemes, Segmenter, Spelling, TagDecoder, morphemes_of, tag_vocabulary, tags_of


class JointNetwork(Network):
    """A column that the recipe takes as input stands in for its prediction: the paper's gold ablation."""

    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__(recipe, vocabularies)
        letters, self.given = vocabularies["letters"], recipe.input_columns
        self.words = WordFeatures(replace(recipe, tags="predicted"), vocabularies)
        self.spelling = Spelling(letters, recipe.character_size, recipe.dropout / 3)
        size, flowing = self.words.size + self.spelling.size, {}
        if "segments" in recipe.tasks:
            self.morphemes = Morphemes(vocabularies["segments"], letters, recipe)
            flowing["segments"] = self.morphemes.size
            if "segments" not in self.given:
                self.segmenter = Segmenter(letters, recipe)
        if "feats" in recipe.tasks:
            self.tag_vectors = nn.Linear(len(vocabularies["morphological-tags"]), recipe.tag_size)
            if "feats" not in self.given:
                below = size + sum(flowing.values())
                self.tagger = TagDecoder(vocabularies["morphological-tags"], below, self.spelling.size, recipe)
            flowing["feats"] = recipe.tag_size
        below = size + sum(flowing.values())
        if recipe.pos not in self.given:
            self.pos_flows = nn.ModuleDict({name: Flow(own, size, recipe) for name, own in flowing.items()})
            self.pos_encoder = BiLSTM(below, recipe.hidden // 2, recipe.layers, recipe.dropout)
            self.pos_hidden = nn.Linear(below + self.pos_encoder.size, recipe.output_size)
            self.pos = Labeller(recipe.output_size, vocabularies["pos"])
        self.pos_vectors, flowing["pos"] = nn.Linear(len(vocabularies["pos"]), recipe.tag_size), recipe.tag_size
        self.flows = nn.ModuleDict({name: Flow(own, size, recipe) for name, own in flowing.items()})
        self.encoder = BiLSTM(below + recipe.tag_size, recipe.hidden, recipe.layers, recipe.dropout)
        self.dependencies = PointerDependencies(self.encoder.size, recipe, vocabularies)

    @classmethod
    def vocabularies_of(cls, examples: list[Example], recipe: Recipe) -> Vocabularies:
        words = dict.fromkeys(form for example in examples for form in example.forms)
        segments = (own for example in examples for own in example.tags.get("segments", ()))
        own = {
            "letters": of_inputs((letter for word in words for letter in f"-{word}"), min_count=2),
            "segments": of_inputs((part for own in segments for part in morphemes_of(own)), min_count=3),
            "morphological-tags": tag_vocabulary(examples),
            "pos": of_labels(tag for example in examples for tag in example.tags.get(recipe.pos, "_")),
        }
        return input_vocabularies(examples, replace(recipe, tags="predicted")) | relation_vocabularies(examples) | own

    def prepare(self, examples: list[Example]) -> None:
        if "segments" in self.recipe.tasks and self.recipe.morpheme_epochs:
            loaded = next((part for part in self.words.modules() if isinstance(part, Words) and part.frozen), None)
            words, table = (loaded.vocabulary, loaded.table.weight) if loaded else train_vectors(examples, self.recipe)
            forms = {own: form for e in examples for form, own in zip(e.forms, e.tags.get("segments", ()))}
            rows = zip(forms, words.numbers(forms.values()))
            if vectors := {own: table[row] for own, row in rows if row}:
                self.morphemes.pretrain(vectors, self.recipe.morpheme_epochs)

    def forward(self, batch: Batch, learning: bool) -> tuple[Tensor, list[Tensor], dict[str, list[list[str]]]]:
        """The parser's states; and the lower layers' losses if it is learning, or else their predictions."""
        recipe, losses, tags, lower = self.recipe, [], {}, {}
        gold = {name: [example.tags.get(name) or [] for example in batch.examples] for name in self.given}

        def hidden(vectors: Tensor) -> Tensor:
            return hide(vectors.float(), recipe.word_dropout, self.training)

        letters, lengths = self.spelling(batch.types)
        spelt = embedding(batch.type_of, pad(ends(letters, lengths), (0, 0, 1, 0)))
        words = torch.cat([self.words(batch), 2 * hidden(spelt)], -1)

        if "segments" in recipe.tasks:
            if not (segments := gold.get("segments")):
                split = self.segmenter.segments(logits := self.segmenter(batch), batch)
                segments = tags["segments"] = [[split[form] for form in example.forms] for example in batch.examples]
                losses += [self.segmenter.loss(logits, batch)] if learning else []
            distinct, number_of = batch.distinct(segments)
            lower["segments"] = 2 * hidden(embedding(number_of, pad(self.morphemes(distinct), (0, 0, 1, 0))))

        if "feats" in recipe.tasks:
            if "feats" in gold:
                names = self.vocabularies["morphological-tags"].items
                own = [{names[0], *tags_of(feats)} for row in gold["feats"] for feats in row]
                chosen = batch.tensor([[name in one for name in names] for one in own]).float()
            else:
                encoded = self.tagger.encode(torch.cat([words, *lower.values()], -1), letters, lengths, batch)
                chosen = self.tagger.predict(encoded)
                if learning:
                    losses.append(self.tagger.loss(encoded, batch))
                else:
                    tags["feats"] = self.tagger.names(chosen, batch)
            lower["feats"] = 2 * hidden(batch.spread(self.tag_vectors(chosen)))

        if recipe.pos in gold:
            numbers = batch.by_word(map(self.vocabularies["pos"].numbers, gold[recipe.pos]), 0)
        else:
            below = torch.cat([words, *(flow(lower[name], words, batch) for name, flow in self.pos_flows.items())], -1)
            states = torch.cat([drop(below, recipe.dropout / 2, self.training), self.pos_encoder(below, batch)], -1)
            numbers = (scores := self.pos(self.pos_hidden(states).relu())).argmax(-1)
            if learning:
                losses.append(self.pos.loss(scores, batch, [e.tags.get(recipe.pos) for e in batch.examples]))
            else:
                tags[recipe.pos] = self.pos.best(scores, batch)
        chosen = one_hot(numbers, self.pos_vectors.in_features) * batch.is_word[..., None]
        lower["pos"] = 2 * hidden(self.pos_vectors(chosen.float()))

        below = torch.cat([words, *(flow(lower[name], words, batch) for name, flow in self.flows.items())], -1)
        return self.encoder(below, batch), losses, tags

    def loss(self, batch: Batch) -> Tensor:
        states, losses, _ = self(batch, learning=True)
        return torch.stack([*losses, self.dependencies.loss(states, batch)]).sum()

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        states, _, tags = self(batch, learning=False)
        results = [
            Example(example.forms, example.tags | {name: rows[i] for name, rows in tags.items()})
            for i, example in enumerate(batch.examples)
        ]
        self.dependencies.predict(states, batch, results)
        return results
