"""A word's vector from those of its morphemes (3.3 of the Turkish paper)."""

import random

import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity

from ...data.segments import BOUNDARY
from ...data.subwords import MAX_LETTERS
from ...data.vocabulary import UNKNOWN, Vocabulary
from ...layers.bilstm import BiLSTM, ends, padded
from .settings import JointSettings
from .spelling import INNER_DROPOUT_DIVISOR, Spelling

_INITIAL_SPREAD = 0.3
_PRETRAINING_RATE = 0.003
_PRETRAINING_WORDS = 256  # in a batch


def morphemes_of(segments: str) -> list[str]:
    """Suffixes are told apart from stems that are spelt alike."""
    stem, *suffixes = segments.lower().split(BOUNDARY)
    return [stem, *(f"-{suffix}" for suffix in suffixes[:MAX_LETTERS])]


class Morphemes(nn.Module):
    """A BiLSTM over the vectors of a word's morphemes. An unknown morpheme's vector comes from its letters."""

    def __init__(self, morphemes: Vocabulary, letters: Vocabulary, settings: JointSettings) -> None:
        super().__init__()
        hidden = settings.unit_size // 2
        self.vocabulary = morphemes
        self.size = 2 * hidden
        self.table = nn.Embedding(len(morphemes), self.size)
        nn.init.normal_(self.table.weight, std=_INITIAL_SPREAD)
        self.fallback = Spelling(letters, hidden, dropout=0)
        self.encoder = BiLSTM(self.size, hidden, 1, settings.dropout / INNER_DROPOUT_DIVISOR)

    def forward(self, words: list[str]) -> Tensor:
        """[words, size], from each word's segments."""
        device = self.table.weight.device
        row_of: dict[str, int] = {}
        rows = [[row_of.setdefault(morpheme, len(row_of)) for morpheme in morphemes_of(word)] for word in words]
        numbers = self.vocabulary.numbers(row_of)
        table = self.table(torch.tensor(numbers, device=device))
        unknown = [morpheme for morpheme, number in zip(row_of, numbers) if number == UNKNOWN]
        if unknown:
            spelt = ends(*self.fallback(unknown)).to(table.dtype)
            table = table.index_put((torch.tensor([row_of[morpheme] for morpheme in unknown], device=device),), spelt)
        sequences, lengths = padded(rows, device)
        return ends(self.encoder.read(table, sequences, lengths), lengths)

    def pretrain(self, vectors: dict[str, Tensor], epochs: int) -> None:
        """After morph2vec (Üstün et al. 2018): a word's morphemes learn to point the way of its word2vec vector."""
        words = list(vectors)
        output = nn.Linear(self.size, len(vectors[words[0]]))
        optimizer = torch.optim.Adam([*self.parameters(), *output.parameters()], _PRETRAINING_RATE)
        for epoch in range(epochs):
            random.Random(epoch).shuffle(words)
            for start in range(0, len(words), _PRETRAINING_WORDS):
                batch = words[start : start + _PRETRAINING_WORDS]
                optimizer.zero_grad()
                similarity = cosine_similarity(output(self(batch)), torch.stack([vectors[word] for word in batch]))
                (-similarity.mean()).backward()  # type: ignore[no-untyped-call]
                optimizer.step()
