"""The encoder of a word's letters, which the segmenter, the tag decoder and the morphemes each have."""

from functools import lru_cache

from torch import Tensor, nn

from ...data.subwords import shortened
from ...data.vocabulary import Vocabulary
from ...layers.bilstm import BiLSTM, padded

INNER_DROPOUT_DIVISOR = 3  # the small layers inside a word get this much less dropout
_LETTER_SIZE = 32


class Spelling(nn.Module):
    """A BiLSTM over each word's letters."""

    def __init__(self, letters: Vocabulary, hidden: int, dropout: float) -> None:
        super().__init__()
        self.table = nn.Embedding(len(letters), _LETTER_SIZE)
        self.encoder = BiLSTM(_LETTER_SIZE, hidden, 1, dropout / INNER_DROPOUT_DIVISOR)
        self.size = self.encoder.size
        self._numbers = lru_cache(maxsize=1 << 16)(lambda word: letters.numbers(shortened(word)))

    def forward(self, words: list[str]) -> tuple[Tensor, Tensor]:
        """[words, letters, size], and the words' lengths."""
        numbers, lengths = padded(list(map(self._numbers, words)), self.table.weight.device)
        return self.encoder.read(self.table.weight, numbers, lengths), lengths
