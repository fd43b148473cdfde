import conllu
import pytest
from helpers import conllu_text, heads, tokens
from hypothesis import given
from hypothesis import strategies as st

from treewright import treebanks as tb
from treewright.treebanks import (
    ExtraRow,
    Sentence,
    Word,
    parse_sentences,
    read,
    to_text,
)
from treewright.treebanks.formats import conll

ROWS = conllu_text("Owls/N/2/nsubj hunt/V/0/root", "Hide/V/0/root")


@st.composite
def sentences(draw):
    cell = tokens.filter(lambda text: text != '""""')
    words = [
        Word(i, *(draw(cell) for _ in range(5)), head, *(draw(cell) for _ in range(3)))
        for i, head in enumerate(draw(heads(5)), 1)
    ]
    rows = [ExtraRow(0, ["0.1", *"_" * 9])] * draw(st.booleans())
    rows += [ExtraRow(0, ["1-2", draw(cell), *"_" * 8])] * (len(words) > 1 and draw(st.booleans()))
    return Sentence(words, draw(st.lists(tokens.map("# {} ".format), max_size=2)), rows)


@given(st.lists(sentences(), max_size=3))
def test_sentences_round_trip(originals):
    assert parse_sentences("".join(map(to_text, originals))) == originals
    assert [tb.from_networkx(tb.to_networkx(item)) for item in originals] == originals


@pytest.mark.parametrize("name", ["english-gum/as-saved/GUM_news_iodine.conllu", "turkish-imst-2.16/dev.conllu"])
def test_real_sentences_agree_with_conllu(data, name):
    theirs = conllu.parse((data / name).read_text(encoding="utf-8"))
    for item, tokens_ in zip(read(data / name), theirs, strict=True):
        columns = ["id", "form", "lemma", "upos", "head", "deprel"]
        assert [[getattr(w, c) for c in columns] for w in item.words] == [
            [t[c] for c in columns] for t in tokens_ if type(t["id"]) is int
        ]
        assert item.metadata == {key: value for key, value in tokens_.metadata.items() if value is not None}


def test_line_numbers_hold_across_chunks():
    text = "\n\n" + ROWS + "\n# a header\n\n" + ROWS
    whole = list(conll.split([text], "f"))
    assert [line for line, _ in whole] == [3, 7, 11, 17]
    assert list(conll.split(text.splitlines(keepends=True), "f")) == whole
