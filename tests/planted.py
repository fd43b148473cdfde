"""A regular little treebank, in which tests plant errors."""

from itertools import product

from helpers import sentence, tree

ANIMALS = ["owl", "fox", "hare", "mole", "wren", "toad"]
VERBS = ["sees", "hears", "follows", "wakes"]
ROWS = (
    "the/DET/2/det {}/NOUN/3/nsubj {}/VERB/0/root a/DET/5/det {}/NOUN/3/obj "
    "of/ADP/7/case prey/NOUN/5/nmod ./PUNCT/3/punct"
)
BRACKETS = "(S (NP (DT the) (NN {})) (VP (VBZ {}) (NP (DT a) (NN {}))))"


def sentences():
    found = [sentence(ROWS.format(*words), f"s{i}") for i, words in enumerate(product(ANIMALS, VERBS, ANIMALS), 1)]
    for one in found:
        for word in one.words:
            word.lemma = word.form.removesuffix("s")
            word.feats = "Number=Sing" if word.upos == "NOUN" else "_"
    return found


def trees():
    return [tree(BRACKETS.format(*words)) for words in product(ANIMALS, VERBS, ANIMALS)]


def with_error(place, number, **columns):
    found = sentences()
    for name, value in columns.items():
        setattr(found[place].words[number - 1], name, value)
    return found
