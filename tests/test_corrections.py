import pytest
from helpers import arcs

from treewright.converters import convert_files
from treewright.converters.corrections import HEADER, Change, Correction, load_corrections
from treewright.treebanks import DataError, read

OWLS = "(S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS mice))))\n"
BEES = "(S (NP-SBJ (NNS Bees)) (VP (VBP dance)))\n"
# As format 1 stores it. This text must keep working.
STORED = """format: 1
sentences:
- key: "20a3238bbf4f"
  id: "trees-1"
  words: ["Owls", "hunt", "mice"]
  arcs: ["2:nsubj", "0:root", "2:obl"]
  changes:
  - {word: 3, head: 2, deprel: "obl"}
"""
CORRECTED = "Owls/2/nsubj hunt/0/root mice/2/obl"


@pytest.fixture
def reconvert(file, tmp_path):
    def run(trees, labels="", stored=STORED, **options):
        file("mine/pack.yaml", "name: mine\nextends: english-ud\n")
        pack, output = file("mine/labels.yaml", labels).parent, tmp_path / "out.conllu"
        summary = convert_files(file("trees.ptb", trees), pack, output, corrections=file("c.yaml", stored), **options)
        return list(map(arcs, read(output))), str(summary)

    return run


@pytest.mark.parametrize("jobs", [1, 2])
def test_corrections_follow_their_sentence_and_not_its_twin(reconvert, jobs):
    sentences, said = reconvert(BEES + OWLS + OWLS, jobs=jobs)
    assert sentences[1:] == [CORRECTED, CORRECTED.replace("obl", "obj")]
    assert said.endswith("changed by corrections: 1")


def test_those_not_needed_and_those_that_no_longer_fit_are_named(reconvert):
    assert (
        "c.yaml:3: trees-1: no longer needed for word 3" in reconvert(OWLS, "- {child: NP, parent: VP, label: obl}")[1]
    )
    sentences, said = reconvert(OWLS.replace("(NP (", "(NP-TMP ("))
    assert sentences != [CORRECTED]
    assert "c.yaml:3: trees-1: NOT APPLIED" in said


def test_a_sentence_that_is_done_keeps_all_its_arcs(reconvert):
    labels = "- {child: -SBJ, label: vocative}"
    assert reconvert(OWLS, labels)[0] == [CORRECTED.replace("nsubj", "vocative")]
    assert reconvert(OWLS, labels, STORED + "  status: done\n")[0] == [CORRECTED]


def test_new_rules_cannot_make_a_cycle_of_a_correction(reconvert, file):
    file("mine/heads.yaml", "VP: {from: right, any: NP}")
    assert reconvert(OWLS)[0] == [CORRECTED]


@pytest.mark.parametrize(
    ("old", "new", "line"), [("head: 2", "head: 7", 8), ('"0:root", ', "", 3), ("t: 1", "t: 2", 1)]
)
def test_mistakes_are_told_by_line(reconvert, old, new, line):
    with pytest.raises(DataError) as caught:
        reconvert(OWLS, stored=STORED.replace(old, new))
    assert caught.value.line == line


def test_any_text_is_read_back(file):
    text = 'a: "b"\n# \\ \x85\u2028\x00 ✓ 𐎀'
    own = Correction(
        key="k", id="no", words=[text, "~"], arcs=["0:root", "_:_"], changes=[Change(word=1, head=0)], note=text
    )
    assert load_corrections(file("c.yaml", f"{HEADER}sentences:\n{own.text()}"))[0].text() == own.text()


def test_corrections_serve_as_gold(cli, file):
    file("trees.ptb", BEES + OWLS)
    file("c.yaml", STORED)
    assert "LAS 66.67" in cli("rules", "coverage", "trees.ptb", "--rules", "english-ud", "--gold", "c.yaml").stdout
    assert "from 1 sentence" in cli("rules", "induce", "trees.ptb", "c.yaml", "-o", "learnt").stderr
