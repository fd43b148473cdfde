"""The columns that english-ud and urdu-ud fill, and how right they are."""

import sys
from collections import Counter, defaultdict

from common import data_folder

from treewright.converters import Converter
from treewright.treebanks import read

DATA = data_folder()
# urdu-udtb writes ے for ی inside words, and doubles the h of کہنا.
UDTB_SPELLING = [("ےں", "یں"), ("ےن", "ین"), ("ہہن", "ہن")]


def spaces(sentence):
    """Whether a space follows each word but the last."""
    ends = {token.last for token in sentence.tokens if token.space_after}
    return [word.id in ends for word in sentence.words[:-1]]


def english_gaps():
    converted = Converter("english-ud").convert_all(read(DATA / "english-gum/dev.ptb"))
    pairs = zip(converted, read(DATA / "english-gum/dev.conllu"), strict=True)
    right = [ours == gold for pair in pairs for ours, gold in zip(*map(spaces, pair), strict=True)]
    print(f"english-ud, GUM dev: {100 * sum(right) / len(right):.2f}% of {len(right):,} gaps spaced rightly")


def values(word):
    lemma = {} if word.lemma == "_" else {"lemma": respelled(word.lemma)}
    return lemma | dict(word.features)


def respelled(text):
    for theirs, usual in UDTB_SPELLING:
        text = text.replace(theirs, usual)
    return text


def urdu_precision():
    """A value is right if it is the commonest that urdu-udtb gives the same form with the same UPOS."""
    known = defaultdict(Counter)
    for sentence in read(DATA / "urdu-udtb/dev.conllu"):
        for word in sentence.words:
            for field, value in values(word).items():
                known[respelled(word.form), word.upos, field][value] += 1
    words = [w for s in Converter("urdu-ud").convert_all(read(DATA / "urdu-cle/dev.ptb")) for w in s.words]
    verdicts = defaultdict(list)
    for word in words:
        for field, value in values(word).items():
            if theirs := known.get((respelled(word.form), word.upos, field)):
                is_right = theirs[value] == max(theirs.values())
                verdicts[field].append(is_right)
                if field != "lemma":
                    verdicts["all features"].append(is_right)
    print(f"urdu-ud, CLE dev: {100 * sum(word.lemma != '_' for word in words) / len(words):.1f}% of words get a lemma")
    for field, right in sorted(verdicts.items()):
        print(f"  {field:<13}{100 * sum(right) / len(right):6.1f}% of {len(right):,}")


PARTS = {"gaps": english_gaps, "urdu": urdu_precision}
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
