"""Converting stage by stage must give what converting item by item gives."""

import pytest
from helpers import tree

from treewright.converters import Converter, convert_files
from treewright.converters.chain import Chain
from treewright.converters.packs.loading import parse_pack
from treewright.treebanks import DataError, Editor, UsageError, Word, parse_trees

SETTINGS = "{name: small, format: 2, tags: [A, B], phrases: [S], relations: [x]}"
BAD_UPOS = "- {name: bad, match: {w: {form: %s}}, do: {set: {w: {copy: {upos: w.form}}}}}"
TREES = """(S (A one) (B two))
(S (-NONE- *))
(S (A first) (B fault))
(S (A three))
(S (A second) (B fault))
(S (A third) (B fault))
(S (A four) (B five) (-NONE- *))
"""


def one_by_one(chain, items):
    for item in items:
        try:
            yield chain.convert(item)
        except DataError as error:
            yield error


def shown(outcomes):
    return [str(outcome) if isinstance(outcome, DataError) else outcome for outcome in outcomes]


def test_results_errors_and_counts_are_those_of_each_item_by_itself():
    tags = "- {word: {form: third}, set: {copy: {upos: word.form}}}"
    first = parse_pack({"pack": SETTINGS, "post": BAD_UPOS % "first", "tags": tags})
    second = parse_pack({"pack": SETTINGS, "post": BAD_UPOS % "second"})
    together, apart = Chain([first, second], trace=True), Chain([first, second], trace=True)
    trees = parse_trees(TREES)
    outcomes = together.convert_together(trees)
    assert [outcome.line for outcome in outcomes if isinstance(outcome, DataError)] == [2, 3, 5, 6]
    assert shown(outcomes) == shown(one_by_one(apart, trees))
    assert together.summary == apart.summary


def test_a_corrected_tree_gets_its_own_graph():
    chain = Chain(["english-ud", "english-enhanced"])
    before = chain.convert(tree("(S (NP-SBJ (PRP We)) (VP (VBD came) (S (VP (TO to) (VP (VB sing))))))"))
    editor = Editor(before)
    editor.relabel(4, "xcomp" if before.words[3].deprel == "advcl" else "advcl")
    result = chain.regraphed(editor.finish(), before)
    assert {before.words[3].deps, result.words[3].deps} == {"2:advcl:to", "2:xcomp"}
    assert before.words[0].deps != result.words[0].deps


def test_a_corrected_tag_keeps_the_treebank_s_own_features():
    pack = parse_pack({"pack": SETTINGS, "tags": "- {word: {tag: A}, set: {upos: ADJ, features: {Degree: Pos}}}"})
    word = Word(1, "a", upos="NOUN", xpos="A", feats="Case=Nom|Degree=Pos")
    assert Converter(pack).retagged(word).feats == "Case=Nom"


def test_a_pack_for_dependencies_is_refused_on_trees(cli, file):
    assert "name such a pack first" in cli("convert", file("t.ptb", TREES), "--rules", "ud-repair", status=2).stderr


def test_a_pack_for_dependencies_refuses_trees_whoever_calls_it(file):
    trees = file("a.ptb", TREES)
    (first,) = parse_trees("(S (A one) (B two))")
    converter = Converter("ud-repair")
    for call in converter.convert, converter.explain, Chain(converter.pack).convert:
        with pytest.raises(UsageError, match="the pack 'ud-repair' has no rules that convert them"):
            call(first)
    with pytest.raises(UsageError, match=r"a\.ptb has phrase trees"):
        convert_files(trees, converter.pack, trees.with_suffix(".conllu"), on_error=print)
    assert not trees.with_suffix(".conllu").exists()
