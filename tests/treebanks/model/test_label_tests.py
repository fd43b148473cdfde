"""Filing patterns by their category must not change what they match."""

from itertools import combinations, product

from treewright.treebanks.model.labels import LabelTests, matches_label
from treewright.treebanks.support import bits

PATTERNS = ["NP", "NP-SBJ", "NP-SBJ-TMP", "-TMP", "*", "N*", "*P", "N*S-SBJ", "V?", "[*", "-LRB-", ";*SBJ*"]
CATEGORIES = ["NP", "NNS", "N", "VP", "V?", "[x", "N*", "-LRB-", ""]
ENDINGS = ["", "-SBJ", "-TMP-SBJ-1", "=2", ";*SBJ*"]


def test_many_tests_at_once_agree_with_each_by_itself():
    groups = list(combinations(PATTERNS, 2))
    tests = LabelTests("-")
    for number, patterns in enumerate(groups):
        tests.add(bits.only(number), patterns)
    for label in map("".join, product(CATEGORIES, ENDINGS)):
        holding = [n for n, patterns in enumerate(groups) if any(matches_label(label, p) for p in patterns)]
        assert list(bits.in_order(tests.passed_by(label))) == holding
