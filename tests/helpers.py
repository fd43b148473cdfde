"""Paths, short ways to write sentences, and Hypothesis strategies."""

import sys
import time
from pathlib import Path

from hypothesis import strategies as st

from treewright.treebanks import Leaf, Phrase, Sentence, Tree, Word, parse_sentences, parse_trees, to_text

ROOT = Path(__file__).parent.parent
COMMAND = Path(sys.executable).with_name("treewright")
INPUTS = ROOT / "tests/inputs"
SAMPLE = ROOT / "app/samples/urdu.ptb"
TURKISH, KOREAN = (ROOT / f"app/samples/{name}.conllu" for name in ("turkish", "korean"))
# Settings under which a parser learns a sample quickly
SMALL = [
    "hidden=48",
    "output-size=32",
    "dropout=0",
    "word-dropout=0",
    "learning-rate=0.01",
    "min-steps=0",
    "batch-words=100",
    "precision=float32",
]


def tree(text):
    (only,) = parse_trees(text)
    return only


def sentence(text, id=None):
    """From words written form/UPOS/head/relation."""
    rows = [word.rsplit("/", 3) for word in text.split()]
    words = [Word(i, form, upos=upos, head=int(head), deprel=rel) for i, (form, upos, head, rel) in enumerate(rows, 1)]
    return Sentence(words, [f"# sent_id = {id}"] if id else [])


def rows(text):
    """From CoNLL-U with spaces between its columns."""
    lines = (line.strip() for line in text.strip().split("\n"))
    (only,) = parse_sentences("\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in lines))
    return only


def conllu_text(*texts):
    return "".join(to_text(sentence(text, f"s{i}")) for i, text in enumerate(texts, 1))


def arcs(converted):
    return " ".join(f"{word.form}/{word.head}/{word.deprel}" for word in converted.words)


tokens = st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="() \ufeff"), min_size=1, max_size=5)


def trees(phrases=tokens, tags=tokens, words=tokens, max_leaves=12):
    def phrase(children):
        return st.builds(Phrase, phrases, st.lists(children, min_size=1, max_size=4))

    return phrase(st.recursive(st.builds(Leaf, tags, words), phrase, max_leaves=max_leaves)).map(Tree)


@st.composite
def heads(draw, max_words=9, min_words=1):
    """The heads of any tree, crossing arcs and all."""
    order = draw(st.permutations(range(1, draw(st.integers(min_words, max_words)) + 1)))
    result = {word: order[draw(st.integers(0, i - 1))] if i else 0 for i, word in enumerate(order)}
    return [result[word] for word in sorted(result)]


def yaml_pairs(settings):
    """Settings of the form key=value, as the inside of a YAML mapping."""
    return ", ".join(setting.replace("=", ": ") for setting in settings)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
