"""Parsing, with the shipped model."""

import json

import pytest
from helpers import INPUTS, ROOT, SAMPLE
from safetensors.torch import save_file

from treewright.converters import Converter
from treewright.evaluation import score_sentences, score_trees
from treewright.parsers import Parser, parse_files
from treewright.parsers.text import tokenize
from treewright.treebanks import (
    DataError,
    from_stanza,
    parse_sentences,
    parse_trees,
    read,
    require_tree,
    to_stanza,
    to_text,
)

CAT = "بلی میز کے نیچے سو رہی ہے۔"


@pytest.fixture(scope="module")
def parser():
    return Parser("urdu")


def test_the_shipped_model_is_small_and_parses_new_sentences(parser):
    assert (ROOT / "parsers/models/urdu.model").stat().st_size <= 10_000_000
    trees = list(read(SAMPLE))
    assert score_trees(trees, parser.parse_trees(trees))["f1"] > 90
    assert score_sentences(Converter("urdu-cle").convert_all(trees), parser.parse(trees))["las"] > 85


def test_the_shipped_model_on_real_trees(data, parser):
    sentences, trees = list(read(data / "urdu-cle/dev.conllu")), list(read(data / "urdu-cle/dev.ptb"))
    assert score_sentences(sentences, parser.parse(sentences))["las"] > 82.5
    assert score_trees(trees, parser.parse_trees(trees))["f1"] > 89.3


def test_raw_text_from_standard_input(cli):
    first, second = parse_sentences(cli("parse", "-", "--model", "urdu", "--confidence", stdin=f"{CAT} {CAT}\n").stdout)
    assert first.comments == ["# sent_id = stdin-1", f"# text = {CAT}"]
    assert [word.form for word in second.words if word.head == 0] == ["سو"]
    spacing, confidence = first.words[-2].misc.split("|")
    assert spacing == "SpaceAfter=No"
    assert 0.5 < float(confidence.removeprefix("Confidence=")) <= 1
    assert parse_trees(cli("parse", "-", "--model", "urdu", "--to", "ptb", stdin=CAT).stdout)[0].forms == first.forms


def test_gold_annotation_never_reaches_the_model(parser):
    gold = list(Converter("urdu-cle").convert_all(read(SAMPLE)))
    for word in (word for own in gold for word in own.words):
        word.xpos = "PUP"
    assert [own.words for own in parser.parse(gold)] == [own.words for own in parser.parse(own.forms for own in gold)]


def test_comments_and_multiword_tokens_are_kept(parser):
    sources = list(read(INPUTS / "mwt-and-empty-node.conllu"))
    with pytest.warns(UserWarning, match="enhanced"):
        parsed = list(parser.parse(sources))
    for source, own in zip(sources, parsed, strict=True):
        assert (own.comments, own.extra_rows) == (source.comments, [row for row in source.extra_rows if row.span])
        assert [(word.lemma, word.misc) for word in own.words] == [(word.lemma, word.misc) for word in source.words]


@pytest.mark.parametrize(
    "name",
    [
        "unparsed-heads.conllu",
        "form-with-space.conllu",
        "cycle.conllu",
        "long-right-branching.ptb",
        "escaped-brackets.ptb",
    ],
)
def test_awkward_files_parse(parser, tmp_path, name):
    for output in tmp_path / "a.conllu", tmp_path / "a.ptb":
        parse_files(INPUTS / name, parser, output)
        assert [own.forms for own in read(output)] == [own.forms for own in read(INPUTS / name)]
    assert all(map(require_tree, read(tmp_path / "a.conllu")))


def test_a_thousand_words_and_the_limit(parser):
    words = (CAT.split() * 400)[:1000]
    assert (
        require_tree(next(parser.parse([words]))).forms
        == parse_trees(to_text(next(parser.parse_trees([words]))))[0].forms
        == words
    )
    with pytest.raises(DataError, match="limit of 2,000"):
        list(parser.parse([words * 3]))


@pytest.mark.parametrize("text", ["(1) First words", "12 men came to the well at dawn on that day", "# not a comment"])
def test_text_that_looks_like_a_treebank(parser, file, tmp_path, text):
    parse_files(file("a.txt", text), parser, tmp_path / "a.conllu")
    assert [own.metadata["text"] for own in read(tmp_path / "a.conllu")] == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'J. Lee can\'t pay 3.50, "sorry." Go... now!? (Yes.)',
            ['J . Lee can\'t pay 3.50 , " sorry . "', "Go ... now ! ?", "( Yes . )"],
        ),
        ("کیا وہ آیا؟نہیں، عجائب‌گھر بند تھا۔", ["کیا وہ آیا ؟", "نہیں ، عجائب‌گھر بند تھا ۔"]),
        (
            "See https://example.org/a?b=1, or a.b@example.org.",
            ["See https://example.org/a?b=1 , or a.b@example.org ."],
        ),
    ],
)
def test_the_simple_tokenizer(text, expected):
    assert [" ".join(own.forms) for own in tokenize(text)] == expected


def test_other_files_are_no_models(file, tmp_path):
    with pytest.raises(DataError, match="not a whole Treewright model"):
        Parser(file("cut", (ROOT / "parsers/models/urdu.model").read_bytes()[:-9]))
    save_file({}, tmp_path / "later", {"treewright": json.dumps({"format": 2})})
    with pytest.raises(DataError, match="format 1, not 2"):
        Parser(tmp_path / "later")


def test_stanza_documents():
    sources = list(read(INPUTS / "hash-token.conllu")) + list(read(INPUTS / "mwt-and-empty-node.conllu"))[:1]
    for source, own in zip(sources, from_stanza(to_stanza(sources)), strict=True):
        assert [(w.form, w.upos, w.head) for w in own.words] == [(w.form, w.upos, w.head) for w in source.words]
        assert own.extra_rows == source.extra_rows


def test_a_stanza_tokenizer(parser, file, tmp_path):
    """It is trained to split at the letter x, which the simple tokenizer never does."""
    from stanza.models import tokenizer

    text, labels = file("train.txt", "abxcd ef. " * 60), file("train.labels", "0110100120" * 60)
    gold = file(
        "dev.conllu",
        "".join(
            f"{i}\t{form}\t_\t_\t_\t_\t{i - 1}\tdep\t_\t_\n" for i, form in enumerate(["ab", "x", "cd", "ef", "."], 1)
        )
        + "\n",
    )
    dev = {
        "dev_txt_file": file("dev.txt", "abxcd ef."),
        "dev_label_file": file("dev.labels", "011010012"),
        "dev_conll_gold": gold,
    }
    options = {
        "txt_file": text,
        "label_file": labels,
        **dev,
        "mwt_json_file": file("mwt.json", "[]"),
        "conll_file": tmp_path / "dev.out",
    }
    options |= {
        "lang": "xx",
        "shorthand": "xx_tiny",
        "save_dir": tmp_path,
        "save_name": "tiny.pt",
        "steps": 150,
        "eval_steps": 50,
        "hidden_dim": 16,
        "lr0": 0.02,
    }
    tokenizer.main(
        [str(part) for key, value in options.items() for part in (f"--{key}", value)]
        + ["--cpu", "--dropout", "0", "--batch_size", "4"]
    )
    parse_files(
        file("a.txt", "abxcd ef. abxcd ef."), parser, tmp_path / "a.conllu", tokenizer=f"stanza:{tmp_path / 'tiny.pt'}"
    )
    assert [require_tree(own).forms for own in read(tmp_path / "a.conllu")] == [["ab", "x", "cd", "ef", "."]] * 2
