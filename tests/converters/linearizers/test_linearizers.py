import json
from collections import Counter

import pytest
from helpers import INPUTS, SAMPLE, heads, sentence, tree, trees
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.converters import Converter
from treewright.converters.linearizers import (
    DEPENDENCY_SCHEMES,
    PHRASE_SCHEMES,
    Encoder,
    Labelled,
    decode,
    decode_files,
    encode_files,
    read_labels,
)
from treewright.evaluation import score
from treewright.treebanks import (
    DataError,
    Phrase,
    Sentence,
    Word,
    parse_sentences,
    parse_trees,
    read,
    require_tree,
    to_text,
)

AWKWARD = st.sampled_from(
    ["S", "PP", "VC", "A+B", "1_X", "_", "a@b", "NONE", "-EMPTY-", "%2B", "%", "x{}y", "{", "ROOT", "NP_SBJ-1"]
)
TREE = tree("( (S (PP-SUBJ (NP (N a)) (P b)) (SBAR (S (NP (D c) (N d)) (VC (V e) (A f)))) (U g)))")
SENTENCE = sentence("a/D/2/det b/N/4/nsubj c/N/4/obj d/V/0/root e/U/4/punct")


@pytest.mark.parametrize(
    ("scheme", "labels"),
    [
        ("absolute", "2_PP-SUBJ 1_S 3_NP 2_SBAR+S 3_VC 1_S NONE"),
        ("cle", "PP-SUBJ 1_S 3_NP 2_SBAR+S VC 1_S NONE"),
        ("cle:NP/", "2_PP-SUBJ 1_S NP 2_SBAR+S 3_VC 1_S NONE"),
        ("relative", "2_PP-SUBJ -1_S 2_NP -1_SBAR+S 1_VC -2_S NONE"),
        ("tetra", "lL_PP-SUBJ rL_S lL_NP rL_SBAR+S lR_VC rR r"),
    ],
)
def test_phrase_labels(scheme, labels):
    encoded = Encoder([scheme]).encode(TREE)
    assert (encoded.phrases, encoded.unary[:2]) == (labels.split(), ["NP", "-EMPTY-"])
    assert decode(encoded, scheme, repairs := Counter()) == TREE
    assert not +repairs


@pytest.mark.parametrize(
    ("scheme", "codes"),
    [
        ("rel-pos", "+1@N +1@V +1@V -1@ROOT -1@V"),
        ("rel-offset", "+1 +2 +1 0 -1"),
        ("bracket", r"< \< < \\/ >"),
        ("hexa", "lL> rL> lR> rL< r"),
    ],
)
def test_dependency_labels(scheme, codes):
    expected = [f"{code}{{}}{word.deprel}" for code, word in zip(codes.split(), SENTENCE.words)]
    assert Encoder([scheme]).encode(None, SENTENCE).dependencies == expected


@pytest.mark.parametrize("scheme", ["absolute", "relative", "tetra", "cle:"])
@given(
    trees(AWKWARD.filter(lambda label: label != "ROOT"), AWKWARD), st.sampled_from([None, "", "ROOT"]), st.booleans()
)
def test_phrase_trees_round_trip(scheme, original, outer, branching):
    if outer is not None:
        original.root = Phrase(outer, [original.root] * (1 + branching))
    assert decode(Encoder([scheme]).encode(original), scheme, repairs := Counter()) == original
    assert not +repairs


@pytest.mark.parametrize("scheme", DEPENDENCY_SCHEMES)
@settings(max_examples=150)
@given(heads(), st.data())
def test_dependencies_round_trip_or_are_counted(scheme, own_heads, data):
    original = Sentence(
        [
            Word(i, "w", xpos=data.draw(AWKWARD), head=head, deprel=data.draw(AWKWARD))
            for i, head in enumerate(own_heads, 1)
        ]
    )
    encoder = Encoder([scheme])
    decoded = require_tree(decode(encoder.encode(None, original), scheme, Counter()))
    assert encoder.changed == (decoded != original)
    if scheme.startswith("rel") or not original.nonprojective():
        assert decoded == original


def labels_of(*parts):
    pieces = st.tuples(*(st.sampled_from(part) for part in parts)).map("".join)
    return st.lists(pieces | st.text(min_size=1, max_size=3).filter(str.isprintable), min_size=1, max_size=9)


@pytest.mark.parametrize("scheme", PHRASE_SCHEMES)
@settings(max_examples=150)
@given(
    labels_of(
        ["", "1_", "2_", "9_", "-3_", "0_", "l", "r", "lL_", "rR_", "lR_", "rL_"],
        ["", "S", "PP", "VC", "A+B", "NONE", "%"],
    )
)
def test_any_phrase_labels_decode(scheme, labels):
    words = [f"w{i}" for i in range(len(labels))]
    decoded = decode(Labelled(words, ["T"] * len(words), labels[::-1], labels, labels), scheme, Counter())
    assert parse_trees(to_text(decoded))[0].forms == words


@pytest.mark.parametrize("scheme", DEPENDENCY_SCHEMES)
@settings(max_examples=150)
@given(
    labels_of(
        ["+1", "-1", "+2", "-9", "0", "<", ">", "\\<", ">/", "lL", "rR", "r"],
        ["", "@T", "@ROOT", "@X", "<", ">"],
        ["{}root", "{}x", "{}", ""],
    )
)
def test_any_dependency_labels_decode(scheme, labels):
    words = [f"w{i}" for i in range(len(labels))]
    decoded = decode(Labelled(words, ["T"] * len(words), labels, labels, labels), scheme, Counter())
    assert require_tree(parse_sentences(to_text(decoded))[0]).forms == words


def test_repairs_are_counted(cli, file):
    rows = "".join(f"w\tT\t_\t_\t{label}\n" for label in ["+1{}a", "-1{}b", "0{}root", "0{}root", "+7{}c"])
    done = cli("decode", file("any name", rows), "--scheme", "rel-offset")
    assert [(word.head, word.deprel) for word in parse_sentences(done.stdout)[0].words] == [
        (3, "a"),
        (1, "b"),
        (0, "root"),
        (3, "dep"),
        (3, "c"),
    ]
    assert done.stderr.startswith("Decoded with 3 repairs.")


@pytest.mark.parametrize("scheme", PHRASE_SCHEMES)
@pytest.mark.parametrize(
    "name",
    ["unlabelled-branching-root", "unknown-phrase-label", "escaped-brackets", "nbsp-in-word", "long-right-branching"],
)
def test_awkward_trees_survive(tmp_path, name, scheme):
    encode_files(INPUTS / f"{name}.ptb", Encoder([scheme]), tmp_path / "labels")
    decode_files(tmp_path / "labels", scheme, tmp_path / "back.ptb")
    assert list(read(tmp_path / "back.ptb")) == list(read(INPUTS / f"{name}.ptb"))


@pytest.mark.parametrize("name", ["form-with-space", "hash-token"])
def test_awkward_words_survive(tmp_path, name):
    encode_files(INPUTS / f"{name}.conllu", Encoder(["rel-pos"]), tmp_path / "labels")
    decode_files(tmp_path / "labels", "rel-pos", tmp_path / "back.conllu")
    scores = score(INPUTS / f"{name}.conllu", tmp_path / "back.conllu")
    assert scores["las"] == scores["upos"] == scores["words_f1"] == 100


def test_both_structures_in_one_file(cli, tmp_path):
    cli("convert", SAMPLE, "--rules", "urdu-cle", "-o", "a.conllu")
    by_rules = cli("encode", SAMPLE, "--scheme", "cle", "--scheme", "rel-pos", "--rules", "urdu-cle").stdout
    assert cli("encode", SAMPLE, "a.conllu", "--scheme", "cle", "--scheme", "rel-pos").stdout == by_rules
    decoded = parse_sentences(cli("decode", "-", "--scheme", "rel-pos", stdin=by_rules).stdout)
    assert [item.words for item in decoded] == [item.words for item in Converter("urdu-cle").convert_all(read(SAMPLE))]


def test_a_short_row_is_named(file):
    with pytest.raises(DataError, match="labels:2: 4 columns found"):
        list(read_labels(file("labels", "a\tT\t_\t_\t0{}root\nb\tT\t_\t-1{}x\n")))


def test_stats(cli, file):
    rows = json.loads(cli("encode", file("a.ptb", to_text(TREE) * 10), "--stats", "--json").stdout)
    assert [row["scheme"] for row in rows] == list(PHRASE_SCHEMES)
    assert (rows[0]["labels"], rows[0]["entropy"], rows[0]["unseen_labels"], rows[0]["round_trip"]) == (
        6,
        2.522,
        0,
        100,
    )


@pytest.mark.parametrize(("name", "functions"), [("test-fun.mtl", True), ("test.mtl", False)])
def test_the_authors_labels_are_reproduced(data, name, functions):
    theirs = list(read_labels(data / "urdu-cle/labels" / name))
    ours = list(Encoder(["cle"], functions).encode_all(data / "urdu-cle/all-trees/test.ptb"))
    assert [labelled[1:4] for labelled in ours] == [labelled[1:4] for labelled in theirs]
    published = {(*labelled.words, *labelled.dependencies) for labelled in theirs}
    encoded = Encoder(["rel-pos"]).encode_all(data / "urdu-cle/test.conllu")
    escaped = [
        (*(word.replace("(", "-LRB-").replace(")", "-RRB-") for word in labelled.words), *labelled.dependencies)
        for labelled in encoded
    ]
    assert len(escaped) == 966
    # Two sentences have lost a numeral's leading zeros in the label files.
    assert len(missing := [row for row in escaped if row not in published]) <= 2
    assert all(row[len(row) // 2 :] in {tuple(labelled.dependencies) for labelled in theirs} for row in missing)
