"""word2vec vectors: read from a file, or trained on the training sentences."""

import numpy as np
import torch
from torch import Tensor

from ...treebanks.model.sentences import comparable
from ...treebanks.support.extras import require
from ..layers.decoders import Floats
from ..recipes.recipe import Recipe
from .examples import Example
from .vectorfile import read_vectors
from .vocabulary import Vocabulary, of_inputs

Vectors = tuple[Vocabulary, Tensor]  # the words, and a table with a row for each; the reserved rows are zero


def load_vectors(file: str) -> Vectors:
    return _scaled(*read_vectors(file))


def train_vectors(examples: list[Example], recipe: Recipe) -> Vectors:
    """Skip-gram with a window of five, as in the Urdu paper. One worker keeps it repeatable."""
    models, sentences = require("gensim.models", "parsers"), [example.forms for example in examples]
    settings = {"sg": 1, "window": 5, "min_count": 1, "epochs": 10, "workers": 1, "seed": recipe.seed}
    vectors = models.Word2Vec(sentences, vector_size=recipe.vector_size, **settings).wv
    return _scaled(vectors.index_to_key, vectors.vectors)


def _scaled(words: list[str], vectors: Floats) -> Vectors:
    rows = {comparable(word): row for row, word in reversed(list(enumerate(words))) if word}
    vocabulary = of_inputs(list(rows))
    table = vectors[[rows[word] for word in vocabulary.items[2:]]]
    table = (table - table.mean(0)) * 0.1 / (table.std() or 1)
    return vocabulary, torch.from_numpy(np.vstack([np.zeros((2, table.shape[1]), table.dtype), table]))
