import pytest
from helpers import arcs, tree

from treewright.converters import Converter

QUOTED = """; 아이가 "새가 운다"고 했다.
(S (NP_SBJ 아이/NNG + 가/JKS) (VP (S_CMP (S (L "/SS) (S (S (NP_SBJ 새/NNG + 가/JKS) (VP 울/VV + ᆫ다/EC)) (R "/SS)))
  (X_CMP 고/JKQ)) (VP 하/VV + 았/EP + 다/EF + ./SF)))"""
BRACKETED = """; 큰 새(작은 까치)가 운다
(S (NP_SBJ (NP (NP (VP_MOD 크/VA + ᆫ/ETM) (NP 새/NNG)) (NP_PRN (L (/SS) (NP_PRN (NP (VP_MOD 작/VA + 은/ETM)
  (NP 까치/NNG)) (R_PRN )/SS)))) (X_SBJ 가/JKS)) (VP 울/VV + ᆫ다/EF))"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (QUOTED, '아이가/4/NP_SBJ "새가/3/NP_SBJ 운다"고/4/VP_CMP 했다./0/VP'),
        (BRACKETED, "큰/2/VP_MOD 새(작은/3/VP_MOD 까치)가/4/NP_SBJ 운다/0/VP"),
        ("; 새다\n(VNP 새/NNG + 이/VCP + 다/EF)", "새다/0/VNP"),
    ],
)
def test_words_are_those_of_the_line_and_the_root_has_its_own_label(text, expected):
    assert arcs(Converter("korean-sejong").convert(tree(text))) == expected


def test_a_joined_word_has_all_its_morphemes():
    word = Converter("korean-sejong").convert(tree(QUOTED)).words[2]
    assert (word.lemma, word.xpos, word.misc) == ('울+ᆫ다+"+고', "VV+EC+SS+JKQ", "_")
