"""The work on an enhanced graph grows with its arcs, and no faster."""

import random

import pytest

from treewright.converters import Converter
from treewright.converters.packs.loading import parse_pack
from treewright.treebanks import DataError, Sentence, Word
from treewright.treebanks.patterns import matching
from treewright.treebanks.patterns.enhanced_graph import EnhancedGraph

RELATIONS = ["nsubj", "obj", "conj", "case", "dep"]


def converter(action):
    match = "{word: {enhanced: {head: dep}}, head: {}, other: {just-after: word}}"
    post = f"- {{name: edit, match: {match}, do: [{action}]}}"
    return Converter(parse_pack({"pack": f"{{name: small, format: 2, relations: {RELATIONS}}}", "post": post}))


def coordination(size):
    """So many subjects share so many verbs."""
    arcs = [(size + 1, "nsubj"), *[(1, "conj")] * (size - 1), (0, "root"), *[(size + 1, "conj")] * (size - 1)]
    return Sentence([Word(n, "w", upos="VERB", head=head, deprel=label) for n, (head, label) in enumerate(arcs, 1)])


def test_each_subject_gets_each_verb_and_too_many_are_refused(monkeypatch):
    pack = Converter("ud-enhanced")
    subjects = pack.convert(coordination(20)).words[:20]
    assert {sum(label == "nsubj" for _, label in word.enhanced) for word in subjects} == {20}
    monkeypatch.setattr(matching, "MAX_EFFORT", 200_000)
    with pytest.raises(DataError, match="passes the limit"):
        pack.convert(coordination(40))


def test_a_plain_change_is_followed_without_the_other_words(monkeypatch):
    monkeypatch.setattr(EnhancedGraph, "follow", None)
    arcs = [(0, "root"), *((head, "dep") for head in range(1, 50))]
    words = [Word(n, "w", head=head, deprel=label, deps=f"{head}:{label}") for n, (head, label) in enumerate(arcs, 1)]
    assert converter("relabel: {word: obj}").convert(Sentence(words)).words[-2].deps == "48:obj"


def random_sentence(chance):
    words = [Word(1, "w", head=0, deprel="root", deps="0:root")]
    for number in range(2, 9):
        head = chance.randrange(1, number)
        relation = chance.choice([*RELATIONS, "dep", "dep"])
        arcs = {head: relation}
        if chance.random() < 0.15:
            arcs.setdefault(chance.randrange(1, number), chance.choice(RELATIONS))
        deps = "|".join(f"{source}:{label}" for source, label in sorted(arcs.items()))
        words.append(Word(number, "w", head=head, deprel=relation, deps=deps))
    return Sentence(words)


@pytest.mark.parametrize("action", ["relabel: {word: obj}", "attach: {word: other}", "relabel: {other: dep}"])
def test_the_short_way_to_follow_agrees_with_the_long_one(action, monkeypatch):
    pack = converter(f"{{{action}}}, {{add-arc: {{word: other, head: head, label: obj}}}}")
    chance = random.Random(1)
    sentences = [random_sentence(chance) for _ in range(80)]
    short = [pack.convert(sentence).words for sentence in sentences]
    monkeypatch.setattr(EnhancedGraph, "follow_plainly", lambda *_: False)
    assert [pack.convert(sentence).words for sentence in sentences] == short
