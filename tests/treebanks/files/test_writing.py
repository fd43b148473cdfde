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
