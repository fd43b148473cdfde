from helpers import INPUTS

from treewright import treebanks as tb
from treewright.treebanks import (
    read,
)


def test_conllu_adapter_keeps_ranges_comments_and_spaces():
    originals = list(read(INPUTS / "mwt-and-empty-node.conllu"))
    originals[0].comments.append("# a free remark")
    originals[0].words[0].form = "two  spaces"
    assert [tb.from_conllu(tb.to_conllu(item)) for item in originals] == originals
