import io
import random
from collections import Counter

import pytest
from helpers import sentence
from udapi.block.read.conllu import Conllu
from udapi.core.document import Document
from udtools.utils import get_caused_nonprojectivities, get_gap

from treewright.converters import Converter
from treewright.treebanks import Sentence, Word, to_text


@pytest.fixture(scope="module")
def repair():
    return Converter("ud-repair")


def random_sentence(chance):
    """Any tree, so most have crossing arcs, and marks with dependents."""
    size = chance.randint(2, 12)
    order = chance.sample(range(1, size + 1), size)
    words = [Word(order[0], "w", upos="X", head=0, deprel="root")]
    for at, number in enumerate(order[1:], 1):
        head = min(chance.choices(order[:at], k=2), key=lambda other: abs(other - number))
        if chance.random() < 0.4:
            words.append(Word(number, chance.choice(',,."()'), upos="PUNCT", head=head, deprel="punct"))
        else:
            relation = chance.choice(["dep", "dep", "parataxis", "case"])
            words.append(Word(number, "w", upos="X", head=head, deprel=relation))
    return Sentence(sorted(words, key=lambda word: word.id), [])


def test_the_validator_finds_no_crossing_mark_in_any_tree(repair):
    chance = random.Random(0)
    results = [repair.convert(random_sentence(chance)) for _ in range(800)]
    document = Document()
    Conllu(filehandle=io.StringIO("".join(map(to_text, results)))).apply_on_document(document)
    marks = [node for node in document.nodes if node.deprel == "punct"]
    assert len(marks) > 1000
    for mark in marks:
        assert not (mark.children or get_gap(mark) or get_caused_nonprojectivities(mark)), mark.address()


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        ("If/2/mark tired/4/advcl ,/4/punct rest/0/root ./2/punct", [2, 4]),
        ('"/6/punct Go/6/ccomp ,/6/punct "/6/punct we/6/nsubj said/0/root', [2, 2, 2]),
        ("Go/0/root (/1/punct not/4/advmod now/1/advmod !/1/punct )/1/punct ./4/punct", [4, 4, 4, 1]),
        ("Go/0/root (/1/punct ?/2/punct )/2/punct", [1, 1, 1]),
        ("1/3/dep )/3/punct Go/0/root", [1]),
        ("But/3/cc ,/1/punct go/0/root", [3]),
        ("See/0/root Ann/1/obj ,/4/punct poet/2/appos ,/4/punct today/1/obl", [4, 4]),
        ("See/0/root Ann/1/obj ,/1/punct poet/2/appos ,/1/punct today/1/obl", [4, 6]),
        ("Go/0/root why/1/parataxis ?/2/punct", [2]),
        ("Go/0/root ./3/punct :)/1/discourse", [1]),
    ],
)
def test_where_marks_hang(repair, text, heads):
    tagged = " ".join(word.replace("/", "/X/", 1) for word in text.split())
    assert [word.head for word in repair.convert(sentence(tagged)).words if word.deprel == "punct"] == heads


def test_each_comma_of_a_long_list_goes_to_the_next_conjunct(repair):
    words = [Word(1, "w", upos="NOUN", head=0, deprel="root")]
    for number in range(2, 4000, 2):
        words += [Word(number, ",", head=1, deprel="punct"), Word(number + 1, "w", head=1, deprel="conj")]
    result = repair.convert(Sentence(words, []))
    assert Counter(word.head - word.id for word in result.words if word.deprel == "punct") == {1: 1999}
