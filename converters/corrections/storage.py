"""The file of corrections. docs/workbench.md has the format.

Format 1 has arcs and tags. Format 2 adds the owner, and has each entry on one line. Format 3 adds the other columns,
comments, graphs and cuts. Each only adds keys, so earlier entries load as they are.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

import msgspec

from ...treebanks.support import yamlfile
from ...treebanks.support.streams import PathLike, display_name, read_lines
from ...treebanks.support.yamlfile import Place, Spec
from .entries import Correction

FORMAT_VERSION = 3
_TITLE = """\
# Corrections for Treewright. Words count from 1, and head 0 is the root.
# Each sentence has a line with its id, so that git can merge the corrections of different sentences.
"""
_NOT_RAW_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_CONFLICT_MARK = re.compile(r"([<=>|])\1{6}( |$)")
_NO_ENTRIES = re.compile(r"^sentences:(?=(?:\s*+(?:#.*+)?)*+\Z)", re.MULTILINE)
_ENTRY = msgspec.json.Decoder(Correction)


class CorrectionsFile(Spec, kw_only=True):
    """`inputs` are the files that were corrected, as seen from this one's folder."""

    format: int
    inputs: list[str] = []
    annotator: str = ""
    sentences: list[Correction] = []


def load_corrections(path: PathLike) -> CorrectionsFile:
    """The entries are in the file's order. Those that are JSON, as ours are, load many times as fast as YAML does."""
    file = display_name(path)
    entries = []
    others = []
    for number, line in enumerate(_without_conflict_marks(read_lines(path)), 1):
        entry = _entry_in(line)
        if entry:
            entry.place = Place(file, number)
            entries.append(entry)
        others.append("" if entry else line)
    text = _NO_ENTRIES.sub("sentences: []", "\n".join(others))
    content: CorrectionsFile = yamlfile.parse(text, CorrectionsFile, file)
    if not 1 <= content.format <= FORMAT_VERSION:
        content.place.fail(f"this release reads formats 1 to {FORMAT_VERSION}, not {content.format}; upgrade it")
    found: dict[tuple[str, str], Correction] = {}
    for entry in sorted([*entries, *content.sentences], key=lambda entry: entry.place.line):
        if not entry.key:
            entry.place.fail("the key 'key' is missing here; add it")
        first = found.setdefault((entry.key, entry.id), entry.check())
        if first is not entry and entry_line(first) != entry_line(entry):
            entry.place.fail(f"line {first.place.line} has other corrections for the same sentence; join the two")
    content.sentences = list(found.values())
    return content


def _entry_in(line: str) -> Correction | None:
    if line.startswith('- {"'):
        with suppress(msgspec.DecodeError):  # it is left to YAML, which names any mistake
            return _ENTRY.decode(line[2:])
    return None


def _without_conflict_marks(lines: Iterator[str]) -> Iterator[str]:
    """Both sides' entries count, and the first side's owner. Git's marks and the ancestor's lines become blank."""
    is_ancestor = has_conflict = False
    keys = set()
    for line in lines:
        mark = _CONFLICT_MARK.match(line)
        if mark:
            has_conflict = True
            is_ancestor = mark[1] == "|"
        key = line.partition(":")[0]
        yield "" if mark or is_ancestor or (has_conflict and key in keys) else line
        if key in CorrectionsFile.__struct_fields__ and not is_ancestor:
            keys.add(key)


def header(inputs: Sequence[str], annotator: str) -> str:
    owner = f"annotator: {_quoted(annotator)}\n" if annotator else ""
    return f"{_TITLE}format: {FORMAT_VERSION}\ninputs: {_quoted(inputs)}\n{owner}sentences:\n"


def anchor_line(id: str) -> str:
    return f"# {_quoted(id)[1:-1]}\n"


def entry_line(entry: Correction) -> str:
    return f"- {_quoted(_plain(entry))}\n"


def _plain(spec: Spec) -> dict[str, object]:
    """The keys that say something."""
    values: dict[str, object] = {}
    for key, name, has_default, default in _keys_of(type(spec)):
        value = getattr(spec, name)
        if has_default and value == default:
            continue
        if isinstance(value, Spec):
            value = _plain(value)
        elif isinstance(value, list) and value and isinstance(value[0], Spec):
            value = list(map(_plain, value))
        values[key] = value
    return values


@cache
def _keys_of(kind: type[Spec]) -> list[tuple[str, str, bool, object]]:
    return [
        (key, own.name, not own.required, own.default_factory() if callable(own.default_factory) else own.default)
        for key, own in yamlfile.fields_of(kind).items()
    ]


def _quoted(value: object) -> str:
    return _NOT_RAW_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04X}", json.dumps(value, ensure_ascii=False))
