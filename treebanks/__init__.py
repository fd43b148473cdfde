"""Phrase trees and dependency sentences, and the files that hold them."""

from .adapters import from_conllu, from_networkx, from_nltk, to_conllu, to_networkx, to_nltk
from .errors import DataError, UsageError
from .labels import Label, split_label
from .reading import parse_sentences, parse_trees, read, read_sentences, read_trees
from .rejects import Rejects
from .sentences import ExtraRow, Sentence, Word
from .statistics import statistics
from .trees import Leaf, Phrase, Tree
from .validation import require_tree, validate
from .writing import copy, to_text, write

VERSION = "0.1.0"

__all__ = [
    "VERSION", "copy", "DataError", "ExtraRow", "Label", "Leaf", "Phrase", "Rejects", "Sentence", "Tree", "UsageError", "Word",
    "from_conllu", "from_networkx", "from_nltk", "parse_sentences", "parse_trees", "read", "read_sentences",
    "read_trees", "require_tree", "split_label", "statistics", "to_conllu", "to_networkx", "to_nltk", "to_text",
    "validate", "write",
]  # fmt: skip
