"""Morphological segmentation (3.1 of the Turkish paper)."""

from collections import Counter
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from ...data.batches import Batch
from ...data.segments import BOUNDARY, cut
from ...data.subwords import MAX_LETTERS
from ...data.vocabulary import Vocabulary
from .settings import JointSettings
from .spelling import Spelling


class Segmenter(nn.Module):
    """The chance of a boundary after each letter. It sees no context, so it reads each distinct word once."""

    def __init__(self, letters: Vocabulary, settings: JointSettings) -> None:
        super().__init__()
        self.threshold = settings.threshold
        self.spelling = Spelling(letters, settings.character_size, settings.dropout)
        size = self.spelling.size
        self.mlp = nn.Sequential(nn.Linear(size, size // 2), nn.ReLU(), nn.Linear(size // 2, 1))

    def forward(self, batch: Batch) -> Tensor:
        """Logits as [types, letters], and minus infinity where no boundary can be."""
        states, lengths = self.spelling(batch.types)
        inner = torch.arange(states.shape[1], device=batch.device) < lengths[:, None] - 1
        inner &= batch.tensor([len(word) <= MAX_LETTERS for word in batch.types])[:, None]
        logits: Tensor = self.mlp(states[inner])[:, 0].float()
        return logits.new_full(inner.shape, -torch.inf).index_put((inner,), logits)

    def loss(self, logits: Tensor, batch: Batch) -> Tensor:
        counts = Counter(segments for example in batch.examples for segments in example.tags.get("segments", ()))
        width = logits.shape[1]
        targets = np.zeros((len(counts), width), np.float32)
        for row, segments in enumerate(counts):
            points = accumulate(map(len, segments.split(BOUNDARY)[:-1]))
            targets[row, [point - 1 for point in points if point <= width]] = 1
        row_of = {word: row for row, word in enumerate(batch.types)}
        logits = logits[batch.tensor([row_of[segments.replace(BOUNDARY, "")] for segments in counts]).long()]
        weights = logits.isfinite() * batch.tensor(list(counts.values()))[:, None]
        return binary_cross_entropy_with_logits(
            logits.masked_fill(logits.isinf(), 0), batch.tensor(targets), weights.float(), reduction="sum"
        )

    def segments(self, logits: Tensor, batch: Batch) -> list[list[str]]:
        """Each word's. Boundaries are sampled in training, and taken above the threshold in parsing."""
        chances = logits.detach().sigmoid()
        threshold = torch.rand_like(chances) if self.training else self.threshold
        points: list[list[int]] = [[] for _ in batch.types]
        for row, letter in (chances > threshold).nonzero().tolist():
            points[row].append(letter + 1)
        segments_of = dict(zip(batch.types, map(cut, batch.types, points)))
        return [[segments_of[form] for form in example.forms] for example in batch.examples]
