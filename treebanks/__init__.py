"""Phrase trees and dependency sentences, and the files that hold them."""

from typing import TYPE_CHECKING

from .errors import DataError, UsageError
from .extras import on_first_use
from .files import open_output
from .labels import Label, split_label
from .reading import parse_sentences, parse_trees, read, read_sentences, read_trees, refuse_to_replace
from .rejects import Rejects
from .sentences import ExtraRow, Sentence, Word
from .statistics import statistics
from .trees import Leaf, Phrase, Tree
from .validation import require_tree, validate
from .writing import copy, to_text, write

if TYPE_CHECKING:
    from .adapters import from_conllu, from_networkx, from_nltk, from_stanza, to_conllu, to_networkx, to_nltk, to_stanza
    from .drawing import draw_svg, draw_text
    from .lookup import find_sentence
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "adapters": "from_conllu from_networkx from_nltk from_stanza to_conllu to_networkx to_nltk to_stanza",
            "drawing": "draw_svg draw_text",
            "lookup": "find_sentence",
        },
    )

VERSION = "0.2.0"

__all__ = [
    "VERSION",
    "DataError",
    "ExtraRow",
    "Label",
    "Leaf",
    "Phrase",
    "Rejects",
    "Sentence",
    "Tree",
    "UsageError",
    "Word",
    "copy",
    "draw_svg",
    "draw_text",
    "find_sentence",
    "from_conllu",
    "from_networkx",
    "from_nltk",
    "from_stanza",
    "open_output",
    "parse_sentences",
    "parse_trees",
    "read",
    "read_sentences",
    "read_trees",
    "refuse_to_replace",
    "require_tree",
    "split_label",
    "statistics",
    "to_conllu",
    "to_networkx",
    "to_nltk",
    "to_stanza",
    "to_text",
    "validate",
    "write",
]
