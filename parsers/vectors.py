"""word2vec vectors: read from a file, or trained on the training sentences."""

import re
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ..treebanks.errors import DataError
from ..treebanks.extras import require
from ..treebanks.files import read_lines
from ..treebanks.sentences import comparable
from .decoders import Floats
from .examples import Example
from .recipe import Recipe
from .vocabulary import Vocabulary, of_inputs

MAX_VECTORS = 200_000
Vectors = tuple[Vocabulary, Tensor]  # the words, and a table with a row for each; the reserved rows are zero


def load_vectors(file: str) -> Vectors:
    """word2vec's binary format, or its text format with or without the first line."""
    if not file.removesuffix(".gz").endswith(".bin"):
        return _scaled(*_read_text(file))
    try:
        path = str(Path(file).resolve(strict=True))  # gensim would fetch an address
        vectors = require("gensim.models", "parsers").KeyedVectors.load_word2vec_format(
            path, binary=True, limit=MAX_VECTORS
        )
    except (ValueError, EOFError) as error:
        raise DataError(file, 1, f"this is not in word2vec's binary format ({error}); try its text format") from None
    return _scaled(vectors.index_to_key, vectors.vectors)


def _read_text(file: str) -> tuple[list[str], Floats]:
    words: list[str] = []
    rows: list[Floats] = []
    for number, line in islice(enumerate(read_lines(file), 1), MAX_VECTORS + 1):
        if line.strip() and not (number == 1 and re.fullmatch(r"\s*\d+\s+\d+\s*", line)):
            word, _, values = line.strip(" \t").replace("\t", " ").partition(" ")
            try:
                rows.append(np.array(values.split(), np.float32))
            except ValueError:
                raise DataError(file, number, "write a word without spaces, and then numbers such as -0.25") from None
            if not 0 < len(rows[-1]) == len(rows[0]) or not np.isfinite(rows[-1]).all():
                raise DataError(file, number, f"'{word}' needs {len(rows[0]) or 'some'} finite numbers after it")
            words.append(word)
    if not words:
        raise DataError(file, 0, "there is no vector here; give a file in word2vec's format")
    return words, np.array(rows)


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
