"""Reading a rule's example: its tree or sentence, and what it says of the result."""

import re
from typing import NamedTuple

from ...treebanks.files.reading import parse_sentences, parse_trees
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.model.upkeep.enhanced import word_of_row
from ...treebanks.model.values import Attributes, EnhancedArc, Features, NodeId
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.vocabulary import Vocabulary, located
from ...treebanks.support.errors import DataError
from ...treebanks.support.yamlfile import Place, place_of
from .syntax.checks import CheckExample
from .syntax.rules import Example

_WORD = re.compile(r"(.+?)/([A-Z]+|_)/([0-9]{1,9}|_)/([^/]+)(?:/(.+))?")
_ARC = re.compile(r"\s*([^\s(),]+)\s*\(\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\)\s*")
_NODE = r"\s*([0-9]{1,9})(?:\.([0-9]{1,9}))?\s*"
_ENHANCED_ARC = re.compile(rf"\s*enhanced\s+([^\s(),]+)\s*\({_NODE},{_NODE}\)\s*")
_VALUE = re.compile(rf"{_NODE}\.([^\s=]+)=(.+)")
_OPEN_ARC = re.compile(r"[^=]*\([^)]*")


class ArcClaim(NamedTuple):
    word: int
    head: int
    relation: str

    def holds(self, sentence: Sentence) -> bool:
        return self.found(sentence) == str(self)

    def found(self, sentence: Sentence) -> str:
        return spelled_arc(sentence.words[self.word - 1])

    def __str__(self) -> str:
        return f"{self.relation}({self.head}, {self.word})"


class EnhancedClaim(NamedTuple):
    node: NodeId
    arc: EnhancedArc

    def holds(self, sentence: Sentence) -> bool:
        word = _word_at(sentence, self.node)
        return word is not None and self.arc in word.enhanced

    def found(self, sentence: Sentence) -> str:
        word = _word_at(sentence, self.node)
        return f"DEPS {word.deps}" if word else f"no empty node {self.node}"

    def __str__(self) -> str:
        return f"enhanced {self.arc.label}({self.arc.head}, {self.node})"


class ValueClaim(NamedTuple):
    node: NodeId
    name: str
    field: Field
    value: str

    def holds(self, sentence: Sentence) -> bool:
        return self.found(sentence) == str(self)

    def found(self, sentence: Sentence) -> str:
        word = _word_at(sentence, self.node)
        return f"{self.node}.{self.name}={self.field.of(word, ()) or UNSET}" if word else f"no empty node {self.node}"

    def __str__(self) -> str:
        return f"{self.node}.{self.name}={self.value}"


Claim = ArcClaim | EnhancedClaim | ValueClaim


def _word_at(sentence: Sentence, node: NodeId) -> Word | None:
    if not node.empty:
        return sentence.words[node.word - 1]
    return next((word_of_row(row) for row in sentence.empty_nodes if row.node == node), None)


def spelled_arc(word: Word) -> str:
    return f"{word.deprel}({UNSET if word.head is None else word.head}, {word.id})"


def claims_of(items: list[str], size: int, vocabulary: Vocabulary) -> list[Claim]:
    """YAML cuts [obj(2, 1)] at its comma, so such items are joined again."""
    texts: list[str] = []
    for item in items:
        if texts and _OPEN_ARC.fullmatch(texts[-1]):
            texts[-1] += f",{item}"
        else:
            texts += re.split(r"(?<=\))\s*,", item) if _ARC.match(item) or _ENHANCED_ARC.match(item) else [item]
    return [_claim(text, size, vocabulary, place_of(items[0])) for text in texts]


def _claim(text: str, size: int, vocabulary: Vocabulary, place: Place) -> Claim:
    claim: Claim
    head = NodeId(0)
    if arc := _ARC.fullmatch(text):
        node = NodeId(int(arc[3]))
        head = NodeId(int(arc[2]))
        claim = ArcClaim(node.word, head.word, vocabulary.relation(located(arc[1], place)))
    elif arc := _ENHANCED_ARC.fullmatch(text):
        node = NodeId(int(arc[4]), int(arc[5] or 0))
        head = NodeId(int(arc[2]), int(arc[3] or 0))
        claim = EnhancedClaim(node, EnhancedArc(head, vocabulary.enhanced_label(located(arc[1], place))))
    elif value := _VALUE.fullmatch(text):
        node = NodeId(int(value[1]), int(value[2] or 0))
        claim = ValueClaim(node, value[3], Field.named(value[3], place), value[4])
    else:
        place.fail(
            f"write an arc as relation(head, dependent), such as obj(2, 1), an enhanced one as "
            f"enhanced obj(2, 1), or a field as 2.lemma=go; not '{text}'"
        )
    if node == NodeId(0) or max(node.word, head.word) > size:
        place.fail(f"{text.strip()} names a word that is not there: the example has {size}")
    return claim


def item_of(example: Example | CheckExample) -> Tree | Sentence:
    if isinstance(example, CheckExample):
        if bool(example.tree) == bool(example.sentence):
            example.place.fail("an example needs a `tree` or a `sentence`")
        if example.words and not example.fires:
            example.place.fail("an example with `fires: no` has no `words` to report; keep one of the two")
        return _item_of(example)
    says_something = example.has or example.lacks or example.fires is not None
    if bool(example.tree) == bool(example.sentence) or not says_something:
        example.place.fail("an example needs a `tree` or a `sentence`, and what it `has` or `lacks`, or `fires: no`")
    return _item_of(example)


def _item_of(example: Example | CheckExample) -> Tree | Sentence:
    place = place_of(example.tree or example.sentence or "")
    try:
        items = _trees(example.tree) if example.tree else _sentences(example.sentence or "")
    except DataError as error:
        place.fail(error.problem)
    if len(items) != 1:
        place.fail("an example needs one tree or sentence; give each an example of its own")
    item = items[0]
    item.file, item.line = place
    if isinstance(item, Sentence):
        item.format = "text"  # its words have no lines of their own
    return item


def _trees(text: str) -> list[Tree]:
    """Brackets may be laid out freely. Other formats need their lines."""
    return parse_trees(text.replace("\n", " ") if text.lstrip().startswith("(") else text)


def _sentences(text: str) -> list[Sentence]:
    """CoNLL-U, or words written form/UPOS/head/relation. Comments have lines of their own."""
    if "\t" in text:
        return parse_sentences(text)
    lines = [line.strip() for line in text.split("\n")]
    comments = [line for line in lines if line.startswith("# ")]
    pieces = [piece for line in lines if line not in comments for piece in line.split()]
    words = [_word(number, piece, len(pieces)) for number, piece in enumerate(pieces, 1)]
    return [Sentence(words, comments)] if words else []


def _word(number: int, text: str, size: int) -> Word:
    match = _WORD.fullmatch(text)
    if not match or (match[3] != UNSET and int(match[3]) > size):
        advice = "as in owls/NOUN/2/nsubj or owls/NOUN/2/nsubj/lemma=owl|Number=Plur"
        raise DataError("", 0, f"'{text}' is not form/UPOS/head/relation with a head of this sentence, {advice}")
    word = Word(number, match[1], upos=match[2], head=None if match[3] == UNSET else int(match[3]), deprel=match[4])
    values = {}
    for item in filter(None, (match[5] or "").split("|")):
        name, _, value = item.partition("=")
        field = Field.named(name, Place())
        if field.kind not in ("lemma", "xpos", "feature", "misc") or not value:
            raise DataError("", 0, f"'{item}' gives no value to lemma, xpos, a feature or misc.NAME")
        values[field] = value
    word.lemma = values.get(Field("lemma"), UNSET)
    word.xpos = values.get(Field("xpos"), UNSET)
    word.feats = str(Features().changed({key: value for (kind, key), value in values.items() if kind == "feature"}))
    word.misc = str(Attributes().changed({key: value for (kind, key), value in values.items() if kind == "misc"}))
    return word
