"""The file formats. Each splits text into blocks, parses a block, and writes one tree or sentence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..model.sentences import Sentence
from ..model.trees import Tree
from ..support.errors import UsageError, require_type, suggest
from . import brackets, conll, klue


class Format(NamedTuple):
    extensions: tuple[str, ...]
    split: Callable[[Iterable[str], str], Iterator[tuple[int, str]]]
    parse: Callable[[str, str, int], Sequence[Tree | Sentence]]
    to_text: Callable[[Any], str]


FORMATS = {
    "ptb": Format((".ptb", ".mrg", ".psd", ".tree", ".fid"), brackets.split, brackets.parse, brackets.to_text),
    "conllu": Format((".conllu",), conll.split, conll.parse, conll.to_text),
    "conllx": Format((".conllx",), conll.split, partial(conll.parse, format="conllx"), conll.to_text),
    "klue": Format((".klue",), conll.split, klue.parse, klue.to_text),
}


def format_named(name: str) -> Format:
    if require_type(name, str, "the name of a format") not in FORMATS:
        raise UsageError(f"unknown format '{name}'; {suggest(name, FORMATS)}")
    return FORMATS[name]


def format_of_extension(extension: str) -> str | None:
    return next((name for name, format in FORMATS.items() if extension.lower() in format.extensions), None)


def kind_of(format: str) -> type[Tree] | type[Sentence]:
    return Tree if format == "ptb" else Sentence
