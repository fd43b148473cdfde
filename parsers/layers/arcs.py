"""The output that scores every arc, and gives each sentence its best tree."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from ...converters.linearizers import Arcs
from ..data.batches import Batch
from ..data.examples import Example
from ..data.relations import allowed_relations
from ..data.vocabulary import IGNORED, Vocabularies
from ..settings.neural import ArcScoringSettings
from .arc_decoders import best_heads
from .biaffine import Pairs
from .taggers import SMOOTHING


class Dependencies(Pairs):
    allowed: Tensor

    def __init__(self, size: int, settings: ArcScoringSettings, vocabularies: Vocabularies) -> None:
        super().__init__(size, settings, vocabularies["relations"])
        self.projective = settings.decoder == "eisner"
        self.register_buffer("allowed", allowed_relations(vocabularies), persistent=False)

    def _scores(self, states: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        scores, views = self(states)
        positions = torch.arange(batch.width, device=batch.device)
        past_the_end = positions > batch.lengths[:, None, None]
        to_itself = (positions == positions[:, None]) & (positions > 0)
        return scores.masked_fill(past_the_end | to_itself, -torch.inf), views

    def loss(self, states: Tensor, batch: Batch) -> Tensor:
        scores, views = self._scores(states, batch)
        gold = [example.arcs for example in batch.examples]
        heads = batch.by_word(arcs.heads if arcs else None for arcs in gold)
        relations = batch.by_word(self.labels.numbers(arcs.relations, IGNORED) if arcs else None for arcs in gold)
        known = torch.where(heads != IGNORED)
        labelled = self.label_scores(views, known[0], known[1], heads[known])
        attaching = cross_entropy(scores[known], heads[known], reduction="sum")
        return attaching + cross_entropy(labelled, relations[known], reduction="sum", label_smoothing=SMOOTHING)

    def predict(self, states: Tensor, batch: Batch, results: list[Example]) -> None:
        scores, views = self._scores(states, batch)
        words = torch.where(batch.is_word)
        chosen = batch.tensor(best_heads(scores.cpu().numpy(), batch.sizes, self.projective))[words]
        labelled = self.label_scores(views, words[0], words[1], chosen)
        labelled = labelled.masked_fill(~self.allowed[chosen.clamp(max=1)], -torch.inf)
        relation_chances, relations = labelled.softmax(-1).max(-1)
        head_chances = scores[words].softmax(-1).gather(1, chosen[:, None])[:, 0]
        heads = chosen.tolist()
        names = self.labels.names(relations.tolist())
        confidences = (relation_chances * head_chances).tolist()
        start = 0
        for result in results:
            end = start + len(result)
            result.arcs = Arcs(heads[start:end], names[start:end])
            result.confidences = confidences[start:end]
            start = end
