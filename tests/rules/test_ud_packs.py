"""The UD packs, on sentences written here and on the real treebanks."""

import re

import pytest
from helpers import arcs, tree

from treewright.converters import Converter, tools
from treewright.evaluation import score_sentences
from treewright.treebanks import parse_trees, read


def without_functions(text):
    return re.sub(r"\(([A-Z]+)[-=][^ ()]+ ", r"(\1 ", text)


@pytest.mark.parametrize("strip", [str, without_functions])
def test_english_with_and_without_function_tags(strip):
    text = "(S (NP-SBJ (PRP We)) (VP (VBD were) (ADJP-PRD (JJ late)) (NP-TMP (NN today))) (. .))"
    converted = Converter("english-ud").convert(tree(strip(text)))
    assert arcs(converted) == "We/3/nsubj were/3/cop late/0/root today/3/obl:unmarked ./3/punct"


def test_english_with_traces():
    text = """(S (NP-SBJ-1 (DT The) (NN door)) (VP (VBD was) (VP (VBN left)
    (S (NP-SBJ (-NONE- *-1)) (ADJP-PRD (JJ open)))
    (SBAR-TMP (WHADVP-2 (WRB when)) (S (NP-SBJ (PRP we)) (VP (VBD came) (ADVP-TMP (-NONE- *T*-2))))))))"""
    assert arcs(Converter("english-ud").convert(tree(text))) == (
        "The/2/det door/4/nsubj:pass was/4/aux:pass left/0/root open/4/xcomp when/8/advmod we/8/nsubj came/4/advcl"
    )


@pytest.mark.parametrize(("strip", "floor"), [(str, 87.8), (without_functions, 85.5)])
def test_english_gum(data, strip, floor):
    trees = parse_trees(strip((data / "english-gum/dev.ptb").read_text(encoding="utf-8")))
    converted = Converter("english-ud").convert_all(trees)
    assert score_sentences(read(data / "english-gum/dev.conllu"), converted)["las"] >= floor


@pytest.mark.parametrize(
    ("path", "pack", "language", "level"),
    [("english-gum/dev.ptb", "english-ud", "en", 3), ("urdu-cle/dev.ptb", "urdu-ud", "ur", 5)],
)
def test_real_treebanks_become_valid_ud(data, path, pack, language, level):
    text = tools.validate_ud([data / path], language, level, pack).text(1)
    passing = dict(re.findall(r"level (\d): .* \(([\d.]+)%\)", text))
    assert float(passing["2"]) == 100
    assert float(passing[str(level)]) >= 99
