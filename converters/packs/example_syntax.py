"""Reading a rule's example: its tree or sentence, and what it says of the result."""

import re
from typing import NamedTuple

from ...treebanks.files.reading import parse_sentences, parse_trees
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.model.values import Attributes, Features
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.errors import DataError
from ...treebanks.support.yamlfile import Place, Text, place_of
from .syntax.rules import Example

_WORD = re.compile(r"(.+?)/([A-Z]+|_)/([0-9]{1,9}|_)/([^/]+)(?:/(.+))?")
_ARC = re.compile(r"\s*([^\s(),]+)\s*\(\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\)\s*")
_VALUE = re.compile(r"\s*([0-9]{1,9})\.([^\s=]+)=(.+)")
_OPEN_ARC = re.compile(r"[^=]*\([^)]*")


class ArcClaim(NamedTuple):
    word: int
    head: int
    relation: str

    def holds(self, word: Word) -> bool:
        return (word.head, word.deprel) == (self.head, self.relation)

    def found(self, word: Word) -> str:
        return spelled_arc(word)

    def __str__(self) -> str:
        return f"{self.relation}({self.head}, {self.word})"


class ValueClaim(NamedTuple):
    word: int
    name: str
    field: Field
    value: str

    def holds(self, word: Word) -> bool:
        return self.found(word) == str(self)

    def found(self, word: Word) -> str:
        return f"{self.word}.{self.name}={self.field.of(word, ()) or UNSET}"

    def __str__(self) -> str:
        return f"{self.word}.{self.name}={self.value}"


def spelled_arc(word: Word) -> str:
    return f"{word.deprel}({UNSET if word.head is None else word.head}, {word.id})"


def claims_of(items: list[str], size: int, vocabulary: Vocabulary) -> list[ArcClaim | ValueClaim]:
    """YAML cuts [obj(2, 1)] at its comma, so such items are joined again."""
    texts: list[str] = []
    for item in items:
        if texts and _OPEN_ARC.fullmatch(texts[-1]):
            texts[-1] += f",{item}"
        else:
            texts += re.split(r"(?<=\))\s*,", item) if _ARC.match(item) else [item]
    return [_claim(text, size, vocabulary, place_of(items[0])) for text in texts]


def _claim(text: str, size: int, vocabulary: Vocabulary, place: Place) -> ArcClaim | ValueClaim:
    claim: ArcClaim | ValueClaim
    if arc := _ARC.fullmatch(text):
        relation = Text(arc[1])
        relation.place = place
        claim = ArcClaim(int(arc[3]), int(arc[2]), vocabulary.relation(relation))
    elif value := _VALUE.fullmatch(text):
        claim = ValueClaim(int(value[1]), value[2], Field.named(value[2], place), value[3])
    else:
        place.fail(
            f"write an arc as relation(head, dependent), such as obj(2, 1), or a field as 2.lemma=go; not '{text}'"
        )
    if not 0 < claim.word <= size or getattr(claim, "head", 0) > size:
        place.fail(f"{text.strip()} names a word that is not there: the example has {size}")
    return claim


def item_of(example: Example) -> Tree | Sentence:
    says_something = example.has or example.lacks or example.fires is not None
    if bool(example.tree) == bool(example.sentence) or not says_something:
        example.place.fail("an example needs a `tree` or a `sentence`, and what it `has` or `lacks`, or `fires: no`")
    place = place_of(example.tree or example.sentence or "")
    try:
        items = parse_trees(example.tree.replace("\n", " ")) if example.tree else _sentences(example.sentence or "")
    except DataError as error:
        place.fail(error.problem)
    if len(items) != 1:
        place.fail("an example needs one tree or sentence; give each an example of its own")
    item = items[0]
    item.file, item.line = place
    if isinstance(item, Sentence):
        item.format = "text"  # its words have no lines of their own
    return item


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
