import pytest
from helpers import arcs, sentence

from treewright.converters import Converter
from treewright.treebanks import parse_sentences


@pytest.fixture(scope="module")
def repair():
    return Converter("ud-repair")


@pytest.mark.parametrize(
    ("text", "checks"),
    [
        ("tea/NOUN/0/root or/CCONJ/3/cc fish/NOUN/1/conj and/CCONJ/5/cc chips/NOUN/3/conj", []),
        ("Owls/NOUN/4/nsubj do/AUX/4/aux never/ADV/4/advmod sleep/VERB/0/root", []),
        ("Owls/NOUN/2/nsubj can/AUX/4/aux bats/NOUN/4/nsubj fly/VERB/0/root", ["function-word-with-dependent"]),
        ("big/ADJ/2/amod barn/NOUN/3/det burnt/VERB/0/root", ["function-word-with-dependent"]),
        ("today/NOUN/3/conj or/CCONJ/3/cc soon/ADV/4/advmod go/VERB/0/root", ["right-headed"]),
    ],
)
def test_what_is_not_settled_stays_and_faults_are_reported(repair, text, checks):
    given = sentence(text)
    assert repair.convert(given) is given
    assert [report.name for report in repair.check(given)] == checks


def test_mends_of_several_kinds_add_up_and_a_second_run_changes_nothing(repair):
    text = "with/ADP/6/case Ann/PROPN/3/flat Lee/PROPN/6/conj ,/PUNCT/3/punct and/CCONJ/6/cc Bo/PROPN/0/root"
    result = repair.convert(sentence(text))
    assert arcs(result) == "with/2/case Ann/0/root Lee/2/flat ,/6/punct and/6/cc Bo/2/conj"
    assert repair.convert(result) is result


def test_the_enhanced_graph_follows(repair):
    rows = [("Ann", 2, "flat"), ("Lee", 3, "nsubj"), ("left", 0, "root"), (".", 2, "punct")]
    text = "".join(
        f"{number}\t{form}\t_\tX\t_\t_\t{head}\t{relation}\t{head}:{relation}\t_\n"
        for number, (form, head, relation) in enumerate(rows, 1)
    )
    result = repair.convert(parse_sentences(text)[0])
    assert [word.deps for word in result.words] == ["3:nsubj", "1:flat", "0:root", "3:punct"]
