"""Alpino XML, the format of the Alpino, Lassy and CGN treebanks: nested nodes, each with the place of its words."""

from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter

from msgspec import Struct

from ...model.sentences import UNSET
from ...model.trees import Notation, Tree
from ...model.values import escaped
from ...support.errors import DataError, excerpt
from ...support.memo import memoized
from . import markup
from .nodes import NO_VALUE, ROOT, Node, NodeError, build, column_of

_SENTENCE = "alpino_ds"
_TOP = "top"
# The attributes that spell out the parts of `postag`
_MORPHOLOGY = frozenset(
    "buiging conjtype dial genus getal getal-n graad lwtype naamval npagr ntype numtype pdtype persoon positie "  # noqa: SIM905
    "pvagr pvtijd spectype status vwtype vztype wvorm".split()
)
_OF_A_WORD = ("rel", "index", "begin", "word", "lemma", "root")
_OF_A_PHRASE = ("rel", "index", "cat")
_IMPLIED = ("begin", "end", "id")
_WRAPPERS = (_SENTENCE, "comments", "metadata")
_MOST_DIGITS = 9


def split(chunks: Iterable[str], file: str) -> Iterator[tuple[int, str]]:
    return markup.split(chunks, file, _SENTENCE, ("node",))


def parse(text: str, file: str = "", line: int = 1) -> list[Tree]:
    """The one tree in a block from `split`."""
    reader = _Reader()
    markup.run(reader, text, file, line)
    try:
        root = build(reader.root(), reader.secondary_edges())
    except NodeError as error:
        raise DataError(file, line, str(error), text) from None
    notation = Notation(passed_over=tuple(reader.passed_over), is_named_by_file=True)
    return [Tree(root, reader.comments(), file, line, notation=notation)]


class _Shape(Struct, gc=False):
    """Where the values of a node stand in the list of its names and values, which ends in an empty string."""

    is_word: bool
    own: Callable[[list[str]], tuple[str, ...]]  # those in _OF_A_WORD or in _OF_A_PHRASE
    others: Callable[[list[str]], tuple[str, ...]]
    other_names: tuple[str, ...]


@memoized
def _shape_of(names: tuple[str, ...]) -> _Shape:
    places = {name: 2 * number + 1 for number, name in enumerate(names)}
    own = _OF_A_WORD if "word" in places else _OF_A_PHRASE
    others = tuple(name for name in names if name not in (*own, *_IMPLIED))
    get_others = itemgetter(*(places[name] for name in others), -1, -1)  # two more, so that it always gives a tuple
    return _Shape("word" in places, itemgetter(*(places.get(name, -1) for name in own)), get_others, others)


@memoized
def _tag_and_fields(names_and_values: tuple[tuple[str, ...], tuple[str, ...]]) -> tuple[str, str, str, str]:
    """The short tag, the full tag, FEATS and MISC, from the attributes that many words have in common."""
    values = {name: value for name, value in zip(*names_and_values) if value.strip()}
    tag = values.pop("pt", None) or values.pop("pos", None) or values.get("postag", "").partition("(")[0].lower()
    tag = tag or UNSET
    full_tag = values.pop("postag", tag)
    pairs = sorted(values.items())
    feats = column_of(pair for pair in pairs if pair[0] in _MORPHOLOGY)
    return tag, full_tag, feats, column_of(pair for pair in pairs if pair[0] not in _MORPHOLOGY)


@memoized
def _place(begin: str) -> int:
    if not begin.isdecimal() or len(begin) > _MOST_DIGITS:
        raise NodeError(f"this word has begin={excerpt(begin)}; give its place in the sentence, counted from 0")
    return int(begin)


class _Reader:
    def __init__(self) -> None:
        self.parser = markup.new_parser()
        self.parser.ordered_attributes = True
        self.passed_over: list[str] = []
        self._tops: list[Node] = []
        self._open: list[list[Node] | None] = [self._tops]  # the children of each open node, if it can have any
        self._words: dict[int, str] = {}
        self._indexed: dict[str, Node] = {}
        self._references: list[Node] = []
        self._id = ""
        self._sentence: list[str] = []
        self._remarks: list[tuple[str, list[str]]] = []

    def start(self, name: str, parts: list[str]) -> None:
        """The parts are the names and values of its attributes, in turn. This is the hot path."""
        if name != "node":
            self._start_other(name, dict(zip(parts[::2], parts[1::2])))
            return
        shape = _shape_of(tuple(parts[::2]))
        parts.append("")
        sisters = self._open[-1]
        if sisters is None:
            raise NodeError("this node is inside one that is no phrase; give that one a cat, or close it with />")
        if shape.is_word:
            edge, index, begin, word, lemma, stem = shape.own(parts)
            place = _place(begin)
            word = word.strip(" ")
            if not word or place in self._words:
                raise self._word_problem(word, place)
            self._words[place] = word
            tag, full_tag, feats, misc = _tag_and_fields((shape.other_names, shape.others(parts)))
            if stem and lemma:
                item = f"root={stem if stem.isalnum() else escaped(stem)}"
                misc = item if misc == UNSET else f"{misc}|{item}"
            node = Node(tag, edge, index, None, place, word, lemma or stem or UNSET, feats, misc, full_tag)
        else:
            edge, index, category = shape.own(parts)
            node = Node(category, edge, index, []) if category else self._reference(edge, index)
            if category and shape.other_names:
                self.passed_over += ["attributes of phrases"] * len(shape.other_names)
        if index and node.category:
            self._note_index(index, node)
        sisters.append(node)
        self._open.append(node.children)

    def end(self, name: str) -> None:
        if name == "node":
            self._open.pop()
        else:
            self.parser.CharacterDataHandler = None

    def _word_problem(self, word: str, place: int) -> NodeError:
        if not word:
            return NodeError("this word is empty; spell it, or remove its node")
        return NodeError(f"{excerpt(word)} and {excerpt(self._words[place])} both have begin={place}; mend one")

    def _reference(self, edge: str, index: str) -> Node:
        if not index:
            raise NodeError("this node has no word, no cat and no index; give it one of them, or remove it")
        self._references.append(Node("", edge, index))
        return self._references[-1]

    def _note_index(self, index: str, node: Node) -> None:
        if not (index.isascii() and index.isdecimal()):
            raise NodeError(f"the index {excerpt(index)} is no number; make it one")
        if self._indexed.setdefault(index, node) is not node:
            raise NodeError(f"two full nodes have the index {index}; keep the word or the children of only one")

    def _start_other(self, name: str, attributes: dict[str, str]) -> None:
        if name == "sentence":
            self._id = attributes.get("sentid") or self._id
            self.parser.CharacterDataHandler = self._sentence.append
        elif name == "comment":
            self._remarks.append((name, []))
            self.parser.CharacterDataHandler = self._remarks[-1][1].append
        elif name == "meta":
            self._remarks.append(
                (f"meta::{markup.one_line(attributes.get('name', ''))}", [attributes.get("value", "")])
            )
        elif name in _WRAPPERS:
            self._id = self._id or attributes.get("id", "")
        else:
            self.passed_over.append(f"<{name}> elements")

    def root(self) -> Node:
        for node in self._tops:
            if node.edge == _TOP:
                node.edge = NO_VALUE
        if len(self._tops) == 1 and self._tops[0].category == _TOP and self._tops[0].children is not None:
            self._tops[0].category = ROOT
            return self._tops[0]
        return Node(ROOT, children=self._tops)

    def secondary_edges(self) -> list[Node]:
        for node in self._references:
            node.antecedent = self._indexed.get(node.index or "")
            if not node.antecedent:
                raise NodeError(
                    f"no word or phrase has the index {excerpt(node.index or '')}; give it to the one meant"
                )
            node.index = None
        return self._references

    def comments(self) -> list[str]:
        """The text is among them only if it is not just the words."""
        values = [("sent_id", self._id)]
        text = "".join(self._sentence)
        if text.split() != list(map(self._words.get, sorted(self._words))):
            values.append(("text", text))
        values += [(key, "".join(pieces)) for key, pieces in self._remarks]
        return [f"# {key} = {markup.one_line(value)}" for key, value in values if value.strip()]
