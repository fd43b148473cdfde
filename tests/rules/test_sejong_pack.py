import pytest
from helpers import tree

from treewright.converters import Converter
from treewright.treebanks import parse_sentences, read, to_text


@pytest.fixture(scope="module")
def converter():
    return Converter("korean-sejong")


def test_a_label_has_the_word_s_category_and_its_phrase_s_function(converter):
    sentence = converter.convert(
        tree("""; 새가 우는 숲 ( 산 ) 에 ' 둥지 ' 있다
        (S (NP_AJT (NP (NP (S_MOD (NP_SBJ 새/NNG + 가/JKS) (VP_MOD 울/VV + 는/ETM)) (NP 숲/NNG))
             (NP_PRN (L (/SS) (NP_PRN (NP 산/NNG) (R_PRN )/SS)))) (X_AJT 에/JKB))
           (S (NP_SBJ (L '/SS) (NP_SBJ (NP 둥지/NNG) (R_SBJ '/SS))) (VP 있/VV + 다/EF)))""")
    )
    assert [word.head for word in sentence.words] == [2, 3, 6, 6, 6, 7, 11, 10, 10, 11, 0]
    assert " ".join(word.deprel for word in sentence.words[:-1]) == "NP_SBJ VP_MOD NP L NP R X_AJT L NP X_SBJ"
    assert sentence.comments[1:] == ["# text = 새가 우는 숲 ( 산 ) 에 ' 둥지 ' 있다"]


def test_real_trees_keep_the_words_of_their_lines_and_are_head_final(converter, data):
    path = data / "korean-sejong/sample.txt"
    lines = [line[1:].split() for line in path.read_text(encoding="utf-8").splitlines() if line.startswith(";")]
    sentences = list(converter.convert_all(read(path)))
    assert [sentence.forms for sentence in sentences] == lines
    assert not +converter.summary.notes
    for sentence in sentences:
        assert all(word.head > word.id for word in sentence.words[:-1])
        assert parse_sentences(to_text(sentence, "klue"), "klue")[0].words == sentence.words
