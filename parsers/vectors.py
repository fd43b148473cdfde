"""word2vec vectors: read from a file, or trained on the training sentences."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..treebanks.errors import DataError
from ..treebanks.extras import require
from ..treebanks.sentences import comparable
from .examples import Example
from .recipe import Recipe
from .vocabulary import Vocabulary, of_inputs

MAX_VECTORS = 200_000
Vectors = tuple[Vocabulary, Tensor]  # the words, and a table with a row for each; the reserved rows are zero


def load_vectors(file: str) -> Vectors:
    models, binary = require("gensim.models", "parsers"), file.removesuffix(".gz").endswith(".bin")
    try:
        path = str(Path(file).resolve(strict=True))  # gensim would fetch an address
        return _scaled(models.KeyedVectors.load_word2vec_format(path, binary=binary, limit=MAX_VECTORS))
    except (ValueError, EOFError) as error:
        problem = f"this is not in word2vec's format ({error}); its first line gives the count and size of the vectors"
        raise DataError(file, 1, problem) from None


def train_vectors(examples: list[Example], recipe: Recipe) -> Vectors:
    """Skip-gram with a window of five, as in the Urdu paper. One worker keeps it repeatable."""
    models, sentences = require("gensim.models", "parsers"), [example.forms for example in examples]
    settings = {"sg": 1, "window": 5, "min_count": 1, "epochs": 10, "workers": 1, "seed": recipe.seed}
    return _scaled(models.Word2Vec(sentences, vector_size=recipe.vector_size, **settings).wv)


def _scaled(vectors: Any) -> Vectors:
    rows = {comparable(word): row for row, word in reversed(list(enumerate(vectors.index_to_key))) if word}
    vocabulary = of_inputs(list(rows))
    table = vectors.vectors[[rows[word] for word in vocabulary.items[2:]]]
    table = (table - table.mean(0)) * 0.1 / (table.std() or 1)
    return vocabulary, torch.from_numpy(np.vstack([np.zeros((2, table.shape[1]), table.dtype), table]))
