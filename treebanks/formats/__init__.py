"""The file formats. Each splits text into blocks, parses a block, and writes one tree or sentence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any, NamedTuple

from ..model.sentences import Sentence
from ..model.trees import Tree
from ..support.errors import UsageError, require_type, suggest
from . import brackets, conll, klue, plus

XML = ".xml"


class Format(NamedTuple):
    extensions: tuple[str, ...]
    kind: type[Tree] | type[Sentence]
    split: Callable[[Iterable[str], str], Iterator[tuple[int, str]]]
    parse: Callable[[str, str, int], Sequence[Tree | Sentence]]
    to_text: Callable[..., str] | None  # XML is only read


def _later(module: str, name: str) -> Callable[..., Any]:
    """A function whose module is imported when it is first called, since most commands meet none of these formats."""
    load = cache(lambda: getattr(import_module(f".discontinuous.{module}", __name__), name))
    return lambda *arguments: load()(*arguments)


def _discontinuous(module: str, extensions: tuple[str, ...], writing: str | None = None) -> Format:
    """Its writer also takes a counter, for what it leaves out."""
    to_text = _later(writing, "to_text") if writing else None
    return Format(extensions, Tree, _later(module, "split"), _later(module, "parse"), to_text)


FORMATS = {
    "ptb": Format((".ptb", ".mrg", ".psd", ".tree", ".fid"), Tree, brackets.split, brackets.parse, brackets.to_text),
    "export": _discontinuous("export", (".export", ".negra"), "export_writing"),
    "discbracket": _discontinuous("discbracket", (".discbracket", ".dbr"), "discbracket"),
    "tiger": _discontinuous("tiger", (XML,)),
    "alpino": _discontinuous("alpino", (XML,)),
    "conllu": Format((".conllu",), Sentence, conll.split, conll.parse, conll.to_text),
    "conllup": Format((".conllup", ".cupt"), Sentence, conll.split, plus.parse, plus.to_text),
    "conllx": Format((".conllx",), Sentence, conll.split, partial(conll.parse, format="conllx"), conll.to_text),
    "klue": Format((".klue",), Sentence, conll.split, klue.parse, klue.to_text),
}
_BY_EXTENSION = {extension: name for name, format in FORMATS.items() for extension in format.extensions}


def format_named(name: str) -> Format:
    if require_type(name, str, "the name of a format") not in FORMATS:
        raise UsageError(f"unknown format '{name}'; {suggest(name, FORMATS)}")
    return FORMATS[name]


def format_of_extension(extension: str) -> str | None:
    """For .xml, one of the formats that have it; they are of one kind."""
    return _BY_EXTENSION.get(extension.lower())


def kind_of(format: str) -> type[Tree] | type[Sentence]:
    return FORMATS[format].kind if format in FORMATS else Sentence


def is_xml(format: str | None) -> bool:
    return format in FORMATS and XML in FORMATS[format].extensions
