import json

import oracle
import pytest
from helpers import heads, sentence
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.converters import Converter
from treewright.converters.packs.loading import parse_pack
from treewright.converters.tools import search
from treewright.treebanks import Sentence, UsageError, Word

COLUMNS = {
    "form": ["ab", "ba", "aab"],
    "lemma": ["ab", "b", "_"],
    "upos": ["NOUN", "VERB"],
    "xpos": ["N", "_"],
    "feats": ["_", "Case=Nom", "Case=Acc,Nom|Number=Sing", "Case=Acc"],
    "deprel": ["obl", "obl:agent", "obj"],
    "misc": ["_", "Gloss=ab", "Gloss=b|SpaceAfter=No"],
}
TESTS = {
    "form": ["ab", "ba"],
    "starts": ["a"],
    "ends": ["b"],
    "tag": ["N", "VERB"],
    "upos": ["NOUN"],
    "xpos": ["N"],
    "lemma": ["ab", "b"],
    "feature": ["Case=Nom", "Number"],
    "misc": ["Gloss", "Gloss=b"],
    "comment": ["genre=news", "genre"],
    "relation": ["obl", "obl:agent", "obj"],
}
EXPRESSIONS = [{"form": "a+b"}, {"Case": "N.*"}, {"misc.Gloss": "a?b"}, {"lemma": ".", "comment.genre": "n.*"}]


@st.composite
def sentences(draw):
    words = [
        Word(i, head=head, **{name: draw(st.sampled_from(values)) for name, values in COLUMNS.items()})
        for i, head in enumerate(draw(heads(6)), 1)
    ]
    return Sentence(words, draw(st.sampled_from([[], ["# genre = news"], ["# genre = blog"]])))


def conditions(others, most):
    keys = [
        st.tuples(st.just(key), st.lists(st.sampled_from(values), min_size=1, max_size=2))
        for key, values in TESTS.items()
    ]
    kinds = [st.one_of(keys), st.tuples(st.just("matches"), st.sampled_from(EXPRESSIONS))]
    if others:
        comparisons = [
            {name: other + theirs} for other in others for name, theirs in [("Case", ""), ("lemma", ".form")]
        ]
        links = st.tuples(st.sampled_from(oracle.LINKS), st.sampled_from(others))
        kinds += [
            links,
            links.map(tuple),
            st.tuples(st.sampled_from(["same", "differs"]), st.sampled_from(comparisons)),
        ]
    return st.lists(st.sampled_from(kinds).flatmap(lambda kind: kind), max_size=most).map(dict)


@st.composite
def nodes(draw, names, known):
    found = {}
    for name in names:
        others = [other for other in dict.fromkeys(known + names) if other != name]
        node = draw(conditions(others, 2))
        if negated := {key: value for key, value in draw(conditions(others, 1)).items() if key not in node}:
            node["not"] = negated
        found[name] = node | draw(st.sampled_from([{}, {}, {"pick": "last"}]))
    return found


@st.composite
def patterns(draw):
    names = list("abc"[: draw(st.integers(1, 3))])
    exceptions = st.sampled_from([["x"], ["a"], ["a", "x"], ["x", "y"]]).flatmap(lambda own: nodes(own, names))
    return draw(nodes(names, [])), draw(st.lists(exceptions, max_size=1))


def test_search_and_post_rules_agree_with_the_oracle():
    counts = {True: 0, False: 0}

    @settings(max_examples=180)
    @given(patterns(), st.lists(sentences(), min_size=4, max_size=6))
    def check(pattern, sources):
        match, unless = pattern
        query = json.dumps({"match": match, "unless": unless})
        rule = {"name": "r", "match": match, "unless": unless, "do": [{"set": {"a": {"misc": {"Seen": "Yes"}}}}]}
        pack = "name: p\nformat: 2\ntags: [N, VERB]\nrelations: [obl, 'obl:agent', obj]"
        converter = Converter(parse_pack({"pack": pack, "post": json.dumps([rule])}))
        for source in sources:
            expected = oracle.matches(source, match, unless)
            found = [[end for _, end in own.values()] for hit in search(query, source) for own in hit.matches]
            assert found == expected
            marked = [word.id for word in converter.convert(source).words if "Seen" in word.attributes]
            assert marked == sorted(ids[0] for ids in expected)
            counts[bool(expected)] += len(match) > 1

    check()
    assert min(counts.values()) > 40, counts


URDU = Sentence(
    [
        Word(
            1,
            "لڑکوں",
            "لڑکا",
            "NOUN",
            feats="Case=Acc,Nom|Number[psor]=Plur",
            head=2,
            deprel="nsubj",
            misc="Gloss=boys",
        ),
        Word(2, "۱۲", "_", "NUM", feats="Case=Nom", head=0, deprel="root"),
    ],
    ["# newdoc id = d1", "# genre = news"],
)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("feature=Case=Nom", [1, 2]),
        ("feature=Case=Acc,Nom", [1]),
        ("feature=Number[psor]", [1]),
        (r"form~\w+وں", [1]),
        (r"form~[\d]+", [2]),
        (r"form!~\d+", [1]),
        ("form~وں", []),
        ("Number[psor]~Sing|Plur", [1]),
        ("lemma~.*", [1]),
        ("misc=Gloss=boys", [1]),
        ("comment=newdoc comment.genre~n.*", [1, 2]),
        ("a: same.Case=b head=b; b:", [1]),
        ("a: differs.form=a.lemma", [1]),
    ],
)
def test_the_short_form(pattern, words):
    assert [next(iter(own.values()))[1] for hit in search(pattern, URDU) for own in hit.matches] == words


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("form~(a", "no regular expression"),
        (r"form~(a)\1", "back-references"),
        (r"form~a\b", "only ASCII"),
        ("lema~a", "'lemma'"),
    ],
)
def test_mistakes_in_expressions(pattern, words):
    with pytest.raises(UsageError, match=words):
        list(search(pattern, URDU))


def test_an_expression_cannot_hang():
    """A matcher that backtracks would need 2 to the power of 5,000 steps."""
    assert not list(search("form~(a+)+b", sentence("a" * 5000 + "/X/0/root")))
