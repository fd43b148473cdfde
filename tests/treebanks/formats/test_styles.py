from helpers import tree

from treewright import treebanks as tb
from treewright.treebanks import (
    parse_trees,
    read,
)

HISTORICAL = """( (CODE <P_3>))
( (IP-MAT (NP-SBJ *pro*) (VBD sang) (CP-REL (WNP-1 0) (C 0) (NUM 0) (NP *T*-1)) (CODE {COM:sic})) (ID SONGS,3.1))
"""


def test_historical_style(file):
    page_break, song = parse_trees(HISTORICAL)
    assert page_break.is_metadata
    assert (song.id, song.forms) == ("SONGS,3.1", ["sang", "0"])
    assert tb.statistics(read(file("a.psd", HISTORICAL)))["sentences"] == 1
    assert tree("(S (SYM *) (CD 0))").forms == ["*", "0"]
