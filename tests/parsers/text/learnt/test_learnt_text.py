"""Tokens, sentences, multiword tokens and lemmas, learnt from a few sentences and tried on others."""

from itertools import product

import pytest

from treewright.parsers.text.learnt.lemma_learning import Entry, learn_lemmas
from treewright.parsers.text.learnt.lemmas import Lemmatizer
from treewright.parsers.text.learnt.tokenizer import LearntTokenizer, learn_tokens, shows_spacing
from treewright.parsers.text.spans import sentence_of
from treewright.treebanks import read

WORDS = {"du": ["de", "le"]}


def gold(marked):
    """A bar parts tokens without a space, a plus the words of a token, and a tilde is a space inside one."""
    spans = []
    words = []
    text = ""
    for piece in marked.split():
        for token in piece.replace("~", " ").split("|"):
            spans.append((len(text), len(text) + len(token.replace("+", ""))))
            words.append(WORDS.get(token) or token.split("+"))
            text += token.replace("+", "")
        text += " "
    return sentence_of(text, spans, words)


def sentences(names, verbs, numbers):
    for name, verb, number in product(names, verbs, numbers):
        yield gold(f"M. {name} {verb}+lo à l'|école du port|.")
        yield gold(f"Il {verb} {number}~000 sacs|, dit {name} au grand-père|!")


def test_new_text_is_cut_as_the_treebank_is():
    tokenizer = LearntTokenizer(learn_tokens(list(sentences(["Roy", "Petit", "Gil"], ["porte", "vend", "met"], "25"))))
    wanted = list(sentences(["Vidal"], ["cache"], ["7"]))
    assert tokenizer("  ".join(sentence.text() for sentence in wanted)) == wanted
    assert tokenizer("Du port☂.")[0].forms == ["De", "le", "port", "☂", "."]
    assert tokenizer("Il vend l’or ❤️à l’école.")[0].forms == ["Il", "vend", "l’", "or", "❤️", "à", "l’", "école", "."]
    assert max(len(sentence.words) for sentence in tokenizer("port " * 1200)) < 600


def test_a_treebank_without_spacing_teaches_no_tokens():
    assert not shows_spacing([gold("Il part .")])
    assert not shows_spacing([gold("Il part à l'|école ."), gold("Il dort , lui .")])
    assert shows_spacing([gold("Il part|.")])


@pytest.mark.parametrize(
    ("form", "feats", "lemma"),
    [("yollar", "Number=Plur", "yol"), ("Irmaklar", "Number=Plur", "ırmak"), ("masa", "_", "masa"), ("x", "_", "y")],
)
def test_lemmas_of_known_and_new_words(form, feats, lemma):
    entries = [Entry("x", "NOUN", "_", "y")]
    for stem in "kuş", "kapı", "dağ", "at", "ışık", "dolar":
        entries += [Entry(stem, "NOUN", "_", stem), Entry(f"{stem}lar", "NOUN", "Number=Plur", stem)]
        entries.append(Entry(f"{stem.capitalize()}lar", "NOUN", "Number=Plur", stem))
    assert Lemmatizer(learn_lemmas(entries, str), str).lemmas([form], ["NOUN"], [feats]) == [lemma]


def test_all_spellings_of_a_word_have_one_lemma():
    def fold(word):
        return word.translate(str.maketrans("ك۱", "ک1", "\u064b\u200c"))

    entries = [Entry(form, "X", "_", form) for form in ("کتاب", "فوراً", "۱")]
    typed = ["كتاب", "فورا", "1", "۱", "كم\u200cسن"]
    lemmas = Lemmatizer(learn_lemmas(entries, fold), fold).lemmas(typed, ["X"] * 5, ["_"] * 5)
    assert lemmas == ["کتاب", "فوراً", "1", "۱", "کم\u200cسن"]


def test_the_dotted_capital_shows_that_the_plain_one_is_dotless():
    entries = [Entry("İnsan", "NOUN", "_", "insan"), Entry("kapı", "NOUN", "_", "kapı")]
    assert Lemmatizer(learn_lemmas(entries, str), str).lowered("KAPI") == "kapı"


def test_what_the_treebank_leaves_open_is_not_guessed():
    entries = [Entry(form, "NOUN", "_", form) for form in ("باغ", "میز", "گھر", "شہر")]
    entries += [Entry(form, "NOUN", "_", "_") for form in ("بچے", "لڑکے", "کمرے")]
    lemmatizer = Lemmatizer(learn_lemmas(entries, str), str)
    assert lemmatizer.lemmas(["بچے", "پودے", "قلم"], ["NOUN"] * 3, ["_"] * 3) == ["_", "_", "قلم"]


def test_real_french(data):
    treebank = list(read(data / "french-gsd-2.16/dev.conllu"))
    known, new = treebank[:300], treebank[-60:]
    found = LearntTokenizer(learn_tokens(known))(" ".join(sentence.text() for sentence in new))
    assert len({tuple(s.forms) for s in found} & {tuple(s.forms) for s in new}) > 42
    tables = learn_lemmas((Entry(w.form, w.upos, w.feats, w.lemma) for s in known for w in s.words), str)
    words = [word for sentence in new for word in sentence.words]
    lemmas = Lemmatizer(tables, str).lemmas(*zip(*((w.form, w.upos, w.feats) for w in words)))
    assert sum(lemma == word.lemma for lemma, word in zip(lemmas, words)) > 0.96 * len(words)
