"""Parsing, with the shipped model."""

import gzip
import json
import shutil

import pytest
from helpers import INPUTS, ROOT, SAMPLE
from safetensors.torch import save_file

from treewright.converters import Converter
from treewright.evaluation import score_sentences, score_trees
from treewright.parsers import Parser, describe_model, parse_files, plot_curve, run_experiment, segment_files
from treewright.treebanks import (
    DataError,
    UsageError,
    from_stanza,
    parse_sentences,
    parse_trees,
    read,
    require_tree,
    to_stanza,
    to_text,
)

CAT = "بلی میز کے نیچے سو رہی ہے۔"
SIGNED = ["# parser = urdu", "# predicted = XPOS HEAD DEPREL"]
SIGNED_TREE = ["# parser = urdu", "# predicted = TAGS PHRASES"]
ANNOTATED = """# sent_id = u1
# note = mine
1-2\tبلیسوئی\t_\t_\t_\t_\t_\t_\t_\t_
1\tبلی\tبلی\tNOUN\tNN\tNumber=Sing\t2\tnsubj\t_\tRules=old-rule|Gloss=cat
2\tسوئی\tسونا\tVERB\tVM\t_\t0\troot\t_\tRules=old-rule

"""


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
    assert first.comments == ["# sent_id = stdin-1", f"# text = {CAT}", *SIGNED]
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
        assert (own.comments, own.extra_rows) == (source.comments + SIGNED, source.multiword_tokens)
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
    assert require_tree(next(parser.parse([words]))).forms == words
    assert parse_trees(to_text(next(parser.parse_trees([words[:300]]))))[0].forms == words[:300]
    with pytest.raises(DataError, match="limit of 2,000"):
        list(parser.parse([words * 3]))


@pytest.mark.parametrize("text", ["(1) First words", "12 men came to the well at dawn on that day", "# not a comment"])
def test_text_that_looks_like_a_treebank(parser, file, tmp_path, text):
    parse_files(file("a.txt", text), parser, tmp_path / "a.conllu")
    assert [own.metadata["text"] for own in read(tmp_path / "a.conllu")] == [text]


def test_a_reparse_drops_what_was_said_of_the_old_arcs(parser):
    (once,) = parser.parse(parse_sentences(ANNOTATED))
    assert [word.misc for word in once.words] == ["Gloss=cat", "_"]
    assert list(parser.parse([once])) == [once]


def test_trees_keep_ids_and_comments_and_the_rest_is_counted(cli, file):
    file("a.conllu", ANNOTATED)
    file("b.txt", CAT)
    file("c.ptb", "# note = also mine\n( (S (NP (-NONE- *)) (VBF سوئی)) (ID c9))\n")
    done = cli("parse", "a.conllu", "b.txt", "c.ptb", "--model", "urdu", "--to", "ptb")
    assert [own.comments for own in parse_trees(done.stdout)] == [
        ["# sent_id = u1", "# note = mine", *SIGNED_TREE],
        ["# sent_id = b-1", f"# text = {CAT}", *SIGNED_TREE],
        ["# sent_id = c9", "# note = also mine", *SIGNED_TREE],
    ]
    assert dict(line.strip().split(": ") for line in done.stderr.splitlines()[1:]) == {
        **{f"{column} values": "2" for column in ("LEMMA", "UPOS", "HEAD", "DEPREL", "MISC")},
        **dict.fromkeys(["FEATS values", "multiword tokens", "empty elements and metadata nodes"], "1"),
    }


def test_a_folder_of_raw_text(parser, file, tmp_path):
    for name, content in [
        ("a.txt", CAT),
        ("B.TXT", CAT),
        ("c.txt.gz", gzip.compress(CAT.encode(), mtime=0)),
        ("d.png", ""),
    ]:
        file(f"texts/{name}", content)
    with pytest.warns(UserWarning, match=r"passed over 1 of 4 files: d\.png"):
        parse_files(tmp_path / "texts", parser, tmp_path / "out.conllu", format="text")
    assert [own.id for own in read(tmp_path / "out.conllu")] == ["B-1", "a-1", "c-1"]


def test_the_output_replaces_neither_text_nor_model(file, tmp_path):
    model = shutil.copy(ROOT / "tests/stored/1/graph.model", tmp_path / "model")
    parser = Parser(model)
    file("texts/a.conllu", ANNOTATED)
    for output in file("texts/b.conllu", ANNOTATED), model:
        before = output.read_bytes()
        with pytest.raises(UsageError, match="would replace an input"):
            parse_files(tmp_path / "texts", parser, output)
        assert output.read_bytes() == before


def test_a_tokenizer_needs_raw_text(cli, parser, file, tmp_path):
    files = [file("a.conllu", ANNOTATED), file("b.txt", "a,b")]
    with pytest.raises(UsageError, match="leave out --tokenizer"):
        parse_files(files[0], parser, tokenizer="spaces")
    assert not cli("parse", "-", "--model", "urdu", "--tokenizer", "spaces", stdin=ANNOTATED, status=2).stdout
    parse_files(files, parser, tmp_path / "out.conllu", tokenizer="spaces")
    assert list(read(tmp_path / "out.conllu"))[-1].forms == ["a,b"]


def test_a_byte_order_mark_is_no_part_of_a_word(parser):
    assert list(parser.parse(f"\ufeff{CAT}\r\n\ufeff{CAT}")) == list(parser.parse(f"{CAT}\n{CAT}"))


@pytest.mark.parametrize("given", [None, 3, b"a", SAMPLE, ["a b"], [[]], [[1]], [3], [["a\tb"]], [["a\n"]], [[""]]])
def test_what_is_no_sentence_is_refused(parser, given):
    for method in parser.parse, parser.parse_trees:
        with pytest.raises(UsageError):
            list(method(given))


@pytest.mark.parametrize(
    "call",
    [
        lambda _: Parser(None),
        lambda _: Parser("urdu", device=None),
        lambda _: Parser("urdu", jobs="2"),
        lambda _: Parser("urdu", jobs=0),
        lambda _: describe_model(3),
        lambda _: plot_curve("urdu", "a.svg"),
        lambda _: parse_files(SAMPLE, "urdu"),
        lambda parser: parse_files(None, parser),
        lambda parser: parse_files(SAMPLE, parser, 3.5),
        lambda parser: parse_files(SAMPLE, parser, tokenizer=str.split),
        lambda parser: parser.parse(CAT, on_error="skip"),
        lambda _: segment_files(3),
        lambda _: run_experiment(None),
        lambda _: run_experiment("e.yaml", jobs=0),
    ],
)
def test_wrong_arguments(parser, call):
    with pytest.raises(UsageError):
        call(parser)


def test_stanza_is_asked_to_reuse_what_it_has_downloaded(parser, monkeypatch):
    from stanza.pipeline.core import DownloadMethod, normalize_download_method

    calls = []
    monkeypatch.setattr("stanza.Pipeline", lambda **settings: calls.append(settings))
    parser.splitter.tokenizer("stanza:ur")
    assert normalize_download_method(calls[0]["download_method"]) is DownloadMethod.REUSE_RESOURCES


def test_other_files_are_no_models(file, tmp_path):
    with pytest.raises(DataError, match="not a whole Treewright model"):
        Parser(file("cut", (ROOT / "parsers/models/urdu.model").read_bytes()[:-9]))
    save_file({}, tmp_path / "later", {"treewright": json.dumps({"format": 3})})
    with pytest.raises(DataError, match="format 2, not 3"):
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
