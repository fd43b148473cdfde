"""After any change, by rule, merge, correction, parser or the editor itself, nothing describes the old state."""

import json
from collections import Counter

import pytest
from helpers import ROOT, heads
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.converters import Converter
from treewright.converters.batch.merging import Merger
from treewright.converters.corrections.changes import Change
from treewright.converters.corrections.entries import Correction
from treewright.converters.packs.loading import parse_pack
from treewright.parsers import Parser
from treewright.treebanks import Editor, ExtraRow, Sentence, UsageError, Word, parse_sentences, require_tree, to_text
from treewright.treebanks.model.checks import row_problems

RELATIONS = ["nmod", "obl", "case", "conj", "obj"]


def derived_graph(words):
    """An enhanced graph as UD makes it: markers in labels, and a conjunct with the first one's arc too."""

    def own_arc(word):
        markers = [other.lemma for other in words if other.head == word.id and other.deprel == "case"]
        return word.head, f"{word.deprel}:{markers[0]}" if markers and word.deprel in ("nmod", "obl") else word.deprel

    graph = []
    for word in words:
        first = words[word.head - 1] if word.deprel == "conj" else None
        graph.append(
            {own_arc(word), own_arc(first)} if first and first.deprel in ("nmod", "obl", "obj") else {own_arc(word)}
        )
    return graph


@st.composite
def sentences(draw, tree=None):
    """Each word's `Rules=` and `Confidence=` spell the arc that they were written for."""
    words = []
    for i, head in enumerate(tree or draw(heads(6)), 1):
        relation = draw(st.sampled_from(RELATIONS)) if head else "root"
        misc = f"Rules={head}-{relation}|Confidence={head}-{relation}" + draw(st.sampled_from(["", "|SpaceAfter=No"]))
        words.append(Word(i, f"w{i}", f"l{i}", "X", head=head, deprel=relation, misc=misc))
    for word, arcs in zip(words, derived_graph(words)):
        word.deps = "|".join(f"{head}:{label}" for head, label in sorted(arcs))
    tokens = []
    if len(words) > 2 and draw(st.booleans()):
        tokens = [ExtraRow.multiword(2, 3, "w2w3")]
        for word in words[1:3]:
            word.misc = word.misc.removesuffix("|SpaceAfter=No")
    sentence = Sentence(words, [], tokens)
    sentence.comments = [f"# text = {spelled(sentence)}"]
    return sentence


def spelled(sentence):
    text, covered = "", 0
    for line in to_text(sentence).splitlines():
        if line[:1].isdigit():
            id, form, *_, misc = line.split("\t")
            if "-" in id or int(id) > covered:
                covered = int(id.rpartition("-")[2])
                text += form if "SpaceAfter=No" in misc else form + " "
    return text.removesuffix(" ")


def assert_nothing_stale(result, same_numbers=True):
    (result,) = parse_sentences(to_text(result, "conllu"))
    assert not list(row_problems(require_tree(result)))
    assert result.metadata["text"] == spelled(result)
    for row in result.multiword_tokens:
        assert row["form"] == "".join(result.forms[row.span[0] - 1 : row.span[1]])
    for word in result.words:
        for name in {"Rules", "Confidence"} & set(word.attributes):
            head, relation = word.attributes[name].split("-")
            assert relation == word.deprel and (int(head) == word.head or not same_numbers)
        if word.deps != "_":
            assert any(
                arc.head.word == word.head and arc.label.partition(":")[0] == word.deprel for arc in word.enhanced
            )
        for head, label in word.enhanced if same_numbers else ():
            sources = [word, result.words[word.head - 1]] if word.deprel == "conj" else [word]
            relation, _, marker = label.partition(":")
            assert (head.word, relation) in [(own.head, own.deprel) for own in sources]
            markers = [
                own.lemma for own in result.words if own.deprel == "case" and own.head in [s.id for s in sources]
            ]
            assert marker in ["", *markers]


ACTIONS = st.sampled_from(
    [
        {"attach": {"a": "b"}}, {"attach": {"b": "a"}}, {"take-place": {"a": "b"}}, {"move": {"from": "a", "to": "b"}},
        {"uncross": "a"}, {"set": {"a": {"misc": {"SpaceAfter": "No"}}}}, {"set": {"b": {"remove": "misc.SpaceAfter"}}},
        {"set": {"a": {"form": "new", "lemma": "new"}}}, *({"relabel": {"a": relation}} for relation in RELATIONS),
    ]
)  # fmt: skip
NUMBERS = st.integers(1, 6)


@settings(max_examples=500)
@given(sentences(), NUMBERS, NUMBERS, st.lists(ACTIONS, min_size=1, max_size=3))
def test_after_a_rule(source, first, second, actions):
    rule = {"name": "r", "match": {"a": {"form": f"w{first}"}, "b": {"form": f"w{second}"}}, "do": actions}
    pack = parse_pack({"pack": f"name: p\nformat: 2\nrelations: {RELATIONS}", "post": json.dumps([rule])})
    assert_nothing_stale(Converter(pack).convert(source))


@st.composite
def two_analyses(draw):
    first = draw(sentences())
    size = len(first.words)
    return first, draw(sentences(draw(heads(size, size))))


@settings(max_examples=200)
@given(two_analyses(), st.sampled_from([None, "done"]))
def test_after_a_correction(pair, status):
    source, wanted = pair
    last = wanted.words[-1]
    arcs = [f"{word.head}:{word.deprel}" for word in wanted.words]
    changes = [Change(word=last.id, head=last.head, deprel=last.deprel)]
    correction = Correction(key="k", id="s", words=source.forms, arcs=arcs, changes=changes, status=status)
    assert_nothing_stale(correction.apply(source))


@settings(max_examples=200)
@given(two_analyses(), st.booleans())
def test_after_a_merge(pair, has_text):
    ours, theirs = pair
    theirs.comments = theirs.comments if has_text else []
    for word in theirs.words:
        word.lemma += "x"
    assert_nothing_stale(Merger([theirs], Counter(), None).merge(ours))


@pytest.fixture(scope="module")
def parser():
    return Parser(ROOT / "tests/stored/1/graph.model")


@settings(max_examples=30)
@given(source=sentences())
def test_after_a_parse(parser, source):
    (parsed,) = parser.parse([source])
    assert_nothing_stale(parsed)
    assert [word.deps for word in parsed.words] == ["_"] * len(parsed.words)


@settings(max_examples=400)
@given(sentences(), st.lists(st.tuples(st.sampled_from(["attach", "split", "join"]), NUMBERS, NUMBERS), max_size=3))
def test_after_the_editor(source, changes):
    editor = Editor(source)
    for kind, first, second in changes:
        try:
            if kind == "split":
                form = editor[first].form
                if " " not in form and len(form) > 1:
                    editor.split(first, [form[:1], form[1:]])
            else:
                getattr(editor, kind)(first, second)
        except UsageError:
            continue
    result = editor.finish()
    assert_nothing_stale(result, same_numbers=all(kind == "attach" for kind, _, _ in changes))
    assert result.metadata["text"] == source.metadata["text"]


CUTS = ["insert", "delete", "set_token", "remove_token", "split_sentence", "join_sentence"]


@settings(max_examples=400)
@given(sentences(), sentences(), st.lists(st.tuples(st.sampled_from(CUTS), NUMBERS), min_size=1, max_size=3))
def test_after_words_and_sentences_are_cut_anew(source, later, changes):
    editor = Editor(source)
    results = []
    for kind, number in changes:
        try:
            if kind == "insert" and not editor.token_of(number):
                editor.insert(number, "new")
                editor.set_arcs({number + 1: (number, "obj")})
            elif kind == "set_token":
                editor.set_token(number, number + 1)
            elif kind == "join_sentence":
                editor.join_sentence(later)
            elif kind == "split_sentence":
                results.append(editor.split_sentence(number))
            elif kind != "insert":
                getattr(editor, kind)(number)
        except UsageError:
            continue
    for result in [editor.finish(), *results]:
        assert_nothing_stale(result, same_numbers=False)
