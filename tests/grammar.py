"""A small invented language for the parsers to learn, with sentences that are held out of training.

Heads come last. Case endings tell a verb's dependents apart, whose order is free; possessors nest.
"""

import random

from helpers import SMALL

from treewright.parsers import load_recipe
from treewright.treebanks import Sentence, Word, parse_trees, write

NOUNS = ["kedi", "kuş", "bahçe", "kapı", "göl", "köy"]
NAMES = ["Ali", "Oya"]
ADJECTIVES = ["eski", "sarı", "büyük"]
VERBS = ["gör", "bul", "sev"]
# A relation, with its case, its ending, the ending's tag and its phrase's label
ROLES = {
    "nsubj": ("Nom", "", "", "NP-SBJ"),
    "obj": ("Acc", "yu", "JKO", "NP-OBJ"),
    "obl": ("Loc", "da", "JKB", "NP-LOC"),
    "nmod": ("Gen", "nin", "JKG", "NP-POS"),
}


def _add_word(words, morphemes, upos, feats, relation, dependents=()):
    parts, tags = zip(*((part, tag) for part, tag in morphemes if part))
    columns = "".join(parts), "+".join(parts), upos, "+".join(tags), feats
    word = Word(len(words) + 1, *columns, 0, relation, misc=f"MSeg={'-'.join(parts)}")
    words.append(word)
    for dependent, _ in dependents:
        dependent.head = word.id
    return word, "".join(text for _, text in dependents) + f"({word.xpos} {word.form})"


def _add_noun_phrase(words, relation, chance):
    case, ending, tag, label = ROLES[relation]
    dependents = []
    if chance.random() < 0.25:
        dependents.append(_add_noun_phrase(words, "nmod", chance))
    if chance.random() < 0.3:
        dependents.append(_add_word(words, [(chance.choice(ADJECTIVES), "MM")], "ADJ", "_", "amod"))
    stem = chance.choice(NOUNS + NAMES)
    upos, xpos = ("PROPN", "NNP") if stem in NAMES else ("NOUN", "NNG")
    word, text = _add_word(words, [(stem, xpos), (ending, tag)], upos, f"Case={case}", relation, dependents)
    return word, f"({label} {text})"


def _distinct(chance):
    seen = set()
    while True:
        words = []
        relations = chance.sample(["nsubj", "obj", "obl"], chance.randint(2, 3))
        dependents = [_add_noun_phrase(words, relation, chance) for relation in relations]
        _, text = _add_word(
            words, [(chance.choice(VERBS), "VV"), ("dü", "EP")], "VERB", "Tense=Past", "root", dependents
        )
        if text not in seen:
            seen.add(text)
            yield Sentence(words), parse_trees(f"(S {text})")[0]


_pairs = _distinct(random.Random(1))
SPLITS = {name: [next(_pairs) for _ in range(size)] for name, size in [("train", 80), ("dev", 12), ("test", 40)]}
HELD_OUT, HELD_OUT_TREES = map(list, zip(*SPLITS["test"]))


def write_split(folder, name, size=None):
    """Gives the files of its dependencies and of its trees."""
    paths = [folder / f"{name}.conllu", folder / f"{name}.ptb"]
    for path, items in zip(paths, zip(*SPLITS[name][:size])):
        write(items, path)
    return paths


def small(recipe, settings, further=()):
    """The settings, after those of SMALL and `further` that the recipe then uses."""
    unused = load_recipe(recipe, settings).unused()
    used = [setting for setting in [*SMALL, *further] if setting.split("=")[0].replace("-", "_") not in unused]
    return [*used, *settings]
