"""Counting a search's matches by one or two keys of its nodes, such as verb.lemma and object.upos."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from ...evaluation.audit.spreadsheet import csv_text
from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.graph import Graph
from ...treebanks.patterns.matching import Bound
from ...treebanks.patterns.phrases.extents import words_of
from ...treebanks.patterns.phrases.graph import PhraseGraph
from ...treebanks.support.errors import UsageError, suggest

MAX_KEYS = 2
Values = tuple[str, ...]
_Reader = Callable[[Graph, int], str | None]


def _tag(graph: Graph, node: int) -> str:
    return graph.nodes[node].label if isinstance(graph, PhraseGraph) else graph.word(node).tag


def _category(graph: Graph, node: int) -> str:
    return split_label(_tag(graph, node)).category


def _form(graph: Graph, node: int) -> str:
    """That of a phrase is its words."""
    if isinstance(graph, PhraseGraph) and not graph.leaves[node]:
        return _words(graph, node)
    return graph.word(node).form


def _below(graph: Graph, node: int) -> list[int]:
    """The words of a node of a dependency tree."""
    return [] if graph.is_empty_node(node) else sorted(filter(graph.is_word, [node, *graph.descendants(node)]))


def _words(graph: Graph, node: int) -> str:
    if isinstance(graph, PhraseGraph):
        forms = graph.forms()
        return " ".join(forms[number - 1] for number in words_of(graph.extent(node)))
    return " ".join(graph.word(place).form for place in _below(graph, node))


def _length(graph: Graph, node: int) -> str:
    return str(len(words_of(graph.extent(node)) if isinstance(graph, PhraseGraph) else _below(graph, node)))


def _side(graph: Graph, node: int) -> str | None:
    if graph.is_empty_node(node) or not graph.heads[node]:
        return None
    return "left" if node < graph.heads[node] else "right"


def _field(wanted: Field, graph: Graph, node: int) -> str | None:
    return graph.value(node, wanted)


_READERS: dict[str, _Reader] = {
    "form": _form,
    "tag": _tag,
    "label": _tag,
    "category": _category,
    "words": _words,
    "length": _length,
    "side": _side,
}
_CHOICES = [*_READERS, "lemma", "upos", "xpos", "relation", "misc.NAME", "comment.NAME"]
_COMMON_FEATURES = ["Case", "Gender", "Mood", "Number", "Person", "Tense", "VerbForm"]
_ADVICE = {  # for the names that other tools have
    "deprel": "write relation",
    "feats": "name one feature",
    "features": "name one feature",
    "head": "give the head a node in the pattern, and group by a key of that",
}
_NOT_IN_TREES = ("relation", "upos", "side")


class Key(NamedTuple):
    text: str  # as it was written
    node: str
    name: str
    read: _Reader


def _key(text: str, nodes: list[str]) -> Key:
    """Without a node, it is of the first."""
    node, dot, name = text.partition(".")
    if not (dot and node in nodes):
        if dot and not Field.parse(text):
            raise UsageError(f"the pattern names no node '{node}' to group by; {suggest(node, nodes)}")
        node = nodes[0]
        name = text
    if name in _READERS:
        return Key(text, node, name, _READERS[name])
    if parsed := Field.parse(name):
        return Key(text, node, name, partial(_field, parsed))
    if text in nodes:
        raise UsageError(f"'{text}' is a node; add what to group it by, as in {text}.form")
    advice = _ADVICE.get(name.lower()) or suggest(name, [*_CHOICES, *_COMMON_FEATURES])
    raise UsageError(f"'{name}' is no key, nor a feature such as Number; {advice}")


class Keys:
    """`slots` has the name of each node of a match. Alternatives may give one name several."""

    def __init__(self, texts: Sequence[str], slots: Sequence[str | None]) -> None:
        if not (0 < len(set(texts)) == len(texts) <= MAX_KEYS and all(texts)):
            raise UsageError("group by one key or two different ones, as in verb.lemma,object.upos")
        nodes = list(dict.fromkeys(map(str, filter(None, slots))))
        self._keys = [_key(text, nodes) for text in texts]
        self._slots = [[slot for slot, name in enumerate(slots) if name == key.node] for key in self._keys]
        self.later_nodes = {key.node for key in self._keys} - {nodes[0]}

    def grouped(self, item: Tree | Sentence, graph: Graph, found: Iterable[Bound]) -> list[tuple[Bound, Values]]:
        """Matches are one if they agree on the first node and on the nodes of the keys."""
        if isinstance(graph, PhraseGraph):
            for key in self._keys:
                if key.name in _NOT_IN_TREES:
                    raise UsageError(f"{item.file} has phrase trees, without `{key.name}`; add --rules to convert them")
        ways: dict[tuple[int, ...], Bound] = {}
        for bound in found:
            ways.setdefault((bound[0], *(max(bound[slot] for slot in own) for own in self._slots)), bound)
        for way in list(ways):
            for lesser in _with_nodes_left_out(way):
                ways.pop(lesser, None)
        return [
            (bound, tuple((key.read(graph, node) if node else None) or UNSET for key, node in zip(self._keys, way[1:])))
            for way, bound in ways.items()
        ]


def _with_nodes_left_out(way: tuple[int, ...]) -> set[tuple[int, ...]]:
    """An optional node is missing only where it cannot be found."""
    return {(way[0], *(0 if node == missing else node for node in way[1:])) for missing in way[1:]} - {way}


@dataclass
class Groups:
    """How many matches have each value, or pair of values. _ is no value."""

    keys: list[str]
    counts: Counter[Values] = field(default_factory=Counter)
    sentences: int = 0

    def ordered(self) -> list[tuple[Values, int]]:
        """The commonest first. With two keys, the rows of one value of the first stay together."""
        totals: Counter[str] = Counter()
        for values, count in self.counts.items():
            totals[values[0]] += count
        return sorted(self.counts.items(), key=lambda row: (-totals[row[0][0]], row[0][0], -row[1], row[0]))

    def without_values(self) -> list[str]:
        """The keys for which no match has one."""
        return [key for at, key in enumerate(self.keys) if {values[at] for values in self.counts} == {UNSET}]

    def as_dict(self) -> dict[str, Any]:
        groups = [{**dict(zip(self.keys, values)), "count": count} for values, count in self.ordered()]
        return {"keys": self.keys, "matches": self.counts.total(), "sentences": self.sentences, "groups": groups}

    def text(self) -> str:
        """The numbers come first, so that wide or right-to-left text cannot shift them."""
        total = self.counts.total()
        rows = [(f"{count:,}", f"{100 * count / total:.1f}", *values) for values, count in self.ordered()]
        if not rows:
            return ""
        rows.insert(0, ("count", "%", *self.keys))
        counts, shares, firsts = (max(len(row[column]) for row in rows) for column in range(3))
        lines = (
            "  ".join([row[0].rjust(counts), row[1].rjust(shares), row[2].ljust(firsts), *row[3:]]) for row in rows
        )
        return "".join(line.rstrip(" ") + "\n" for line in lines)

    def csv(self) -> str:
        return csv_text([[*self.keys, "count"], *([*values, count] for values, count in self.ordered())])
