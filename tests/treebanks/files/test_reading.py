import pytest
from helpers import conllu_text
from hypothesis import given
from hypothesis import strategies as st

from treewright.treebanks import (
    DataError,
    parse_sentences,
    parse_trees,
    read,
    to_text,
)

TREES = "(S (NP (N Owls)) (VP (V hunt)))\n( (S (NP (N Mice))\n     (VP (V hide))))\n"
ROWS = conllu_text("Owls/N/2/nsubj hunt/V/0/root", "Hide/V/0/root")


SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n\n", "\n\t\t\n\n\n") + "\n\n",
    "no last newline": lambda text: text.rstrip("\n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\t\n"),
    "padded cells": lambda text: text.replace("\t", " \t "),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize(("name", "text"), [("a.ptb", TREES), ("a.conllu", ROWS), ("a.txt", TREES), ("a.txt", ROWS)])
def test_files_as_saved_read_the_same(file, name, text, how):
    assert list(read(file(name, SAVED[how](text)))) == list(read(file("clean" + name, text)))


@given(st.text("()ab \n\t#1_-.", max_size=40), st.sampled_from(["ptb", "conllu", "klue"]))
def test_any_text_is_read_or_refused_by_line(text, format):
    try:
        items = parse_trees(text) if format == "ptb" else parse_sentences(text, format)
    except DataError as error:
        assert 1 <= error.line <= text.count("\n") + 1
    else:
        assert "".join("".join(map(to_text, items)).split()) == "".join(text.split())
