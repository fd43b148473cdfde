"""Phrase trees and dependency sentences, and the files that hold them."""

from typing import TYPE_CHECKING

from .counting import statistics
from .files.reading import parse_sentences, parse_trees, read, read_sentences, read_trees, refuse_to_replace
from .files.rejects import Rejects
from .files.validation import validate
from .files.writing import copy, to_text, write
from .model.checks import require_tree
from .model.editor import Editor
from .model.labels import Label, split_label
from .model.sentences import ExtraRow, Sentence, Word
from .model.trees import Leaf, Phrase, Tree
from .support.errors import DataError, UsageError
from .support.extras import on_first_use
from .support.streams import open_output
from .support.version import VERSION

if TYPE_CHECKING:
    from .adapters import from_conllu, from_networkx, from_nltk, from_stanza, to_conllu, to_networkx, to_nltk, to_stanza
    from .drawing import draw_svg, draw_text
    from .files.lookup import find_sentence
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "adapters": "from_conllu from_networkx from_nltk from_stanza to_conllu to_networkx to_nltk to_stanza",
            "drawing": "draw_svg draw_text",
            "files.lookup": "find_sentence",
        },
    )


__all__ = [
    "VERSION",
    "DataError",
    "Editor",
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
