"""Figures for papers. They are compiled where TeX is installed."""

import re
import shutil
import subprocess

import pytest
from helpers import INPUTS, KOREAN, SAMPLE, sentence, tree

from treewright.treebanks import DataError, Leaf, Phrase, Sentence, Tree, Word, read
from treewright.treebanks.drawing import draw_latex

AWKWARD = ["a&b", r"\input{x}", "$#%_^~", "[x]", "--", "``", ",,", '"', "a=b,c", "}{", "<|>"]
ARCS = Sentence([Word(i, text, upos=text, head=i - 1, deprel=text) for i, text in enumerate(AWKWARD, 1)])
PHRASES = Tree(Phrase("S=1,[", [Phrase(text, [Leaf(text, text)]) for text in AWKWARD]))
CROSSING = Tree(
    Phrase("S", [Phrase("VP", [Leaf("A", "a", position=0), Leaf("C", "c", position=2)]), Leaf("B", "b", position=1)])
)


def test_an_empty_node_has_a_column_and_enhanced_arcs_are_below():
    figure = draw_latex(list(read(INPUTS / "mwt-and-empty-node.conllu"))[1])
    assert re.findall(r"\\depedge\[edge below.*\](.*)", figure) == ["{1}{2}{obj}", "{1}{4}{discourse}"]
    assert re.findall(r"\\deproot\[edge height.*\](.*)", figure) == ["{2}{root}"]


def test_urdu_runs_right_to_left_and_scripts_get_their_fonts():
    figure = draw_latex(sentence("وہ/X/2/nsubj آئی/X/0/root"))
    assert figure.index("آئی") < figure.index("وہ")
    assert "{1}{2}{nsubj}" in figure
    assert "Script=Arabic" in figure
    assert "grow'=south" in draw_latex(next(read(SAMPLE)))
    assert "CJK KR" in draw_latex(next(read(KOREAN)))


def test_crossing_branches_keep_the_words_in_order():
    places = {
        form: int(x)
        for form, x in re.findall(r"\{(\w)\}, no edge, before drawing tree=\{x=(\d+)", draw_latex(CROSSING))
    }
    assert sorted(places, key=places.get) == ["a", "b", "c"]


def test_only_a_branch_that_passes_another_has_a_bridge():
    assert re.findall(r"\[\{(\w+)\}, edge path.* arc ", draw_latex(CROSSING)) == ["C"]


@pytest.mark.parametrize("item", [ARCS, PHRASES])
def test_words_stay_text(item):
    figure = draw_latex(item)
    assert figure.count(r"\textbackslash{}input\{x\}") == 3
    assert figure.count(r"a\symbol{38}b") == 3


@pytest.mark.parametrize("item", [ARCS, PHRASES])
def test_it_compiles_and_prints_the_words(item, tmp_path):
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        pytest.skip("this test needs pdflatex, with tikz-dependency and forest, and pdftotext")
    (tmp_path / "a.tex").write_text(draw_latex(item), encoding="utf-8")
    subprocess.run(["pdflatex", "-interaction=batchmode", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True)
    printed = subprocess.check_output(["pdftotext", "-raw", "a.pdf", "-"], cwd=tmp_path, text=True)
    assert [text for text in ["a&b", r"\input{x}", "a=b,c", "[x]", "<|>", "--"] if text not in printed] == []


def test_what_tex_cannot_hold_is_refused():
    with pytest.raises(DataError, match="at most 200 words"):
        draw_latex(tree(f"(S {'(N a)' * 201})"))
    with pytest.raises(DataError, match="at most 100 levels"):
        draw_latex(tree(f"{'(S ' * 120}(N a){')' * 120}"))


def test_show_writes_latex(cli, tmp_path):
    cli("show", SAMPLE, "-o", "a.tex")
    assert (tmp_path / "a.tex").read_text(encoding="utf-8") == cli("show", SAMPLE, "--to", "latex").stdout
    assert "does not fit" in cli("show", SAMPLE, "--to", "latex", "-o", "a.svg", status=2).stderr
