"""The output that scores every arc, and gives each sentence its best tree."""

import torch
from torch import Tensor

from ..data.batches import Batch
from ..data.examples import Example
from ..data.vocabulary import IGNORED, Vocabularies
from ..decoding.arcs import ArcChooser
from ..decoding.arrays import Floats, Ints
from ..settings.neural import ArcScoringSettings
from .biaffine import Pairs
from .choices import Choices, OneOfMany


class Dependencies(Pairs):
    def __init__(self, size: int, settings: ArcScoringSettings, vocabularies: Vocabularies) -> None:
        super().__init__(size, settings, vocabularies["relations"])
        self._chooser = ArcChooser(vocabularies, settings.decoder == "eisner")

    def scores(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        scores, views = self(states)
        positions = torch.arange(states.shape[1], device=states.device)
        past_the_end = positions > lengths[:, None, None]
        to_itself = (positions == positions[:, None]) & (positions > 0)
        return scores.masked_fill(past_the_end | to_itself, -torch.inf), views

    def choices(self, states: Tensor, batch: Batch) -> dict[str, Choices]:
        scores, views = self.scores(states, batch.lengths)
        gold = [example.arcs for example in batch.examples]
        heads = batch.by_word(arcs.heads if arcs else None for arcs in gold)
        relations = batch.by_word(self.labels.numbers(arcs.relations, IGNORED) if arcs else None for arcs in gold)
        known = torch.where(heads != IGNORED)
        labelled = self.label_scores(views, known[0], known[1], heads[known])
        attaching = OneOfMany(scores[known], heads[known], smoothing=0)
        return {"heads": attaching, "relations": OneOfMany(labelled, relations[known])}

    def loss(self, states: Tensor, batch: Batch) -> Tensor:
        heads, relations = self.choices(states, batch).values()
        return heads.loss() + relations.loss()

    def predict(self, states: Tensor, batch: Batch, results: list[Example]) -> None:
        scores, views = self.scores(states, batch.lengths)

        def label_scores(*arcs: Ints) -> Floats:
            return self.label_scores(views, *map(batch.tensor, arcs)).cpu().numpy()

        self._chooser.choose(scores.cpu().numpy(), label_scores, results)
