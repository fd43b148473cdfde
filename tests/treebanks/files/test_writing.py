import pytest
from helpers import INPUTS

from treewright import treebanks as tb
from treewright.treebanks import (
    read,
    to_text,
)


@pytest.mark.parametrize(
    "name",
    [
        "escaped-brackets.ptb", "backslash-word.ptb", "nbsp-in-word.ptb", "long-right-branching.ptb", "cycle.conllu",
        "form-with-space.conllu", "hash-token.conllu", "mwt-and-empty-node.conllu", "unparsed-heads.conllu",
        "bare-feats-two-roots.conllx",
    ],
)  # fmt: skip
def test_rewritten_byte_for_byte(name):
    assert "".join(map(to_text, read(INPUTS / name))).encode() == (INPUTS / name).read_bytes()


def test_real_files_are_rewritten_byte_for_byte(data, tmp_path):
    files = [*data.rglob("*.conllu"), data / "korean-klue/test.tsv"]
    assert len(files) > 25
    for path in files:
        tb.copy(path, tmp_path / "copy")
        assert (tmp_path / "copy").read_bytes() == path.read_bytes(), path


@pytest.mark.parametrize("order", [1, -1])
def test_styles_are_not_mixed_where_a_word_would_be_lost(file, tmp_path, order):
    historical = file("old.psd", "( (IP-MAT (NP-SBJ *pro*) (VBD slept)) (ID a,1))\n")
    harmless = file("plain.ptb", "(S (NP (CD 0)) (VP (VBD won)))\n")
    endangered = file("zero.ptb", "(S (NN Owls))\n(S (NP (NN 0)) (VP (VBD won)))\n")
    tb.copy([historical, harmless][::order], tmp_path / "out.ptb")
    assert sorted(tree.forms for tree in read(tmp_path / "out.ptb")) == [["0", "won"], ["slept"]]
    with pytest.raises(tb.DataError, match=r"zero\.ptb:2: .* would be no word"):
        tb.copy([historical, endangered][::order], tmp_path / "out.ptb")


def test_a_starred_pronoun_of_the_penn_treebank_is_a_word():
    assert tb.parse_trees("(S (WP *who*) (VBD won))")[0].forms == ["*who*", "won"]
