"""word2vec vectors: read from a file, or trained on the training sentences."""

import numpy as np
import torch
from torch import Tensor

from ...treebanks.model.sentences import comparable
from ...treebanks.support.extras import require
from ..settings.neural import NeuralSettings
from .examples import Example
from .vocabulary import RESERVED, Vocabulary, of_inputs
from .word2vec_files import Floats, read_vectors

_SPREAD = 0.1  # the standard deviation with which the learnt tables start
Vectors = tuple[Vocabulary, Tensor]  # the words, and a table with a row for each; the reserved rows are zero


def load_vectors(file: str) -> Vectors:
    return _scaled(*read_vectors(file))


def train_vectors(examples: list[Example], settings: NeuralSettings) -> Vectors:
    """Skip-gram with a window of five, as in the Urdu paper. One worker keeps it repeatable."""
    models = require("gensim.models", "parsers")
    sentences = [example.forms for example in examples]
    vectors = models.Word2Vec(
        sentences,
        vector_size=settings.vector_size,
        sg=1,
        window=5,
        min_count=1,
        epochs=10,
        workers=1,
        seed=settings.seed,
    ).wv
    return _scaled(vectors.index_to_key, vectors.vectors)


def _scaled(words: list[str], vectors: Floats) -> Vectors:
    rows = {comparable(word): row for row, word in reversed(list(enumerate(words))) if word}
    vocabulary = of_inputs(list(rows))
    table = vectors[[rows[word] for word in vocabulary.items[len(RESERVED) :]]]
    table = (table - table.mean(0)) * _SPREAD / (table.std() or 1)
    reserved = np.zeros((len(RESERVED), table.shape[1]), table.dtype)
    return vocabulary, torch.from_numpy(np.vstack([reserved, table]))
