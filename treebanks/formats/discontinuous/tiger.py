"""TIGER-XML: each <s> lists its terminals, and then its phrases with the edges to their children."""

from collections.abc import Iterable, Iterator

from ...model.sentences import UNSET
from ...model.trees import Notation, Tree
from ...support.errors import DataError
from ...support.memo import memoized
from . import markup
from .graphs import Graph
from .nodes import NO_VALUE, NodeError, column_of

_MORPHOLOGY = frozenset(
    "morph feats msd case number gender person degree tense mood voice aspect definiteness animacy".split()  # noqa: SIM905
)
_WRAPPERS = ("graph", "terminals", "nonterminals")


def split(chunks: Iterable[str], file: str) -> Iterator[tuple[int, str]]:
    return markup.split(chunks, file, "s", (*_WRAPPERS, "t", "nt", "alpino_ds"))


def parse(text: str, file: str = "", line: int = 1) -> list[Tree]:
    """The one tree in a block from `split`."""
    reader = _Reader()
    markup.run(reader, text, file, line)
    graph = reader.graph
    lines_down = 0
    try:
        for lines_down, holder, target, label, is_secondary in reader.edges:  # noqa: B007 (an error needs the line)
            if is_secondary:
                reader.share(holder, target, label)
            else:
                graph.attach(target, holder, label)
        lines_down = 0
        root = graph.root()
    except NodeError as error:
        raise DataError(file, line + lines_down, str(error), text) from None
    notation = Notation(passed_over=tuple(reader.passed_over), hyphenated=tuple(graph.hyphenated))
    return [Tree(root, reader.comments, file, line, notation=notation)]


@memoized
def _fields(names_then_values: tuple[str, ...]) -> tuple[str, str]:
    """FEATS and MISC, from the attributes that many words have in common."""
    half = len(names_then_values) // 2
    pairs = sorted(zip(names_then_values[:half], names_then_values[half:]))
    pairs = [(name, value) for name, value in pairs if value.strip() not in ("", NO_VALUE)]
    feats = column_of(pair for pair in pairs if pair[0] in _MORPHOLOGY)
    return feats, column_of(pair for pair in pairs if pair[0] not in _MORPHOLOGY)


def _taken(attributes: dict[str, str], element: str, name: str) -> str:
    value = attributes.pop(name, "").strip(" ")
    if not value:
        raise NodeError(f'this <{element}> has no {name}; add {name}="..."')
    return value


class _Reader:
    def __init__(self) -> None:
        self.parser = markup.new_parser()
        self.graph = Graph()
        self.edges: list[tuple[int, str, str, str, bool]] = []  # they may name nodes that are still to come
        self.comments: list[str] = []
        self.passed_over: list[str] = []
        self._holder = ""  # the open <t> or <nt>

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in ("edge", "secedge"):
            if not self._holder:
                raise NodeError(f"this <{name}> is in no <nt>; move it into one")
            target = _taken(attributes, name, "idref")
            label = attributes.get("label", NO_VALUE)
            self.edges.append((self.parser.CurrentLineNumber - 1, self._holder, target, label, name == "secedge"))
        elif name == "t":
            self._add_terminal(attributes)
        elif name == "nt":
            self._holder = _taken(attributes, name, "id")
            self.graph.add_phrase(self._holder, _taken(attributes, name, "cat"))
            self.passed_over += ["attributes of phrases" for value in attributes.values() if value != NO_VALUE]
        elif name == "s":
            values = {"sent_id": attributes.pop("id", ""), **attributes}
            self.comments = [f"# {key} = {markup.one_line(value)}" for key, value in values.items() if value.strip()]
        elif name not in _WRAPPERS:
            self.passed_over.append(f"<{name}> elements")

    def end(self, name: str) -> None:
        if name in ("t", "nt"):
            self._holder = ""

    def _add_terminal(self, attributes: dict[str, str]) -> None:
        self._holder = _taken(attributes, "t", "id")
        word = _taken(attributes, "t", "word")
        tag = attributes.pop("pos", "").strip(" ") or UNSET
        lemma = attributes.pop("lemma", "").strip(" ")
        feats, misc = _fields((*attributes, *attributes.values()))
        self.graph.add_terminal(self._holder, tag, word, UNSET if lemma in ("", NO_VALUE) else lemma, feats, misc)

    def share(self, holder: str, target: str, label: str) -> None:
        """A secondary edge stands in the shared node, and names the second parent. A word can be no parent."""
        if self.graph.is_phrase(target):
            self.graph.share(holder, target, label)
        elif self.graph.is_phrase(holder):
            self.graph.share(target, holder, label)
        else:
            self.passed_over.append("secondary edges between words")
