"""The stored files were made by the releases of formats 1 and 2, which read these notations as plain brackets."""

import pytest
from driving import Local
from helpers import ROOT, arcs, tree

from treewright.converters import convert_files
from treewright.converters.corrections.changes import Change
from treewright.converters.corrections.correcting import corrected_pairs
from treewright.converters.corrections.entries import Correction
from treewright.converters.corrections.rereading import as_read_now, rereadings
from treewright.treebanks import read

SOURCES = ROOT / "tests/stored/1/notations"
UNTOUCHED = "Owls/2/dep hunt/0/root mice/2/dep"
EXPECTED = {
    "slash.ptb": ["1/2/4/dep */3/marked and/or/4/dep counts/0/root"],
    "breaks.psd": ["The/3/marked //3/marked owl/4/dep hunts/0/root mice/3/marked", "Grey/2/marked owls/0/root"],
    "version.psd": [
        UNTOUCHED,
        "Owls/2/dep hunt/0/root mice/1/marked",
        UNTOUCHED,
        "Owls/3/marked hunt/0/root voles/2/dep",
        "Owls/2/dep hunt/0/root rats/2/dep",
    ],
    "spmrl.ptb": ["Eulen/2/dep jagen/0/root Mäuse/1/marked"],
    "keyaki.psd": ["鳥/4/dep が/1/dep 三羽/1/marked 飛ぶ/0/root"],
    "sejong.txt": ["숲/0/root 속/1/dep 새/4/marked 노래/1/dep"],
}


def stored(format, name):
    return ROOT / f"tests/stored/{format}/notations/{name}.corrections.yaml"


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize("name", EXPECTED)
def test_stored_corrections_reach_their_words(name, format, tmp_path):
    summary = convert_files(SOURCES / name, SOURCES / "pack", tmp_path / "a.conllu", corrections=stored(format, name))
    assert list(map(arcs, read(tmp_path / "a.conllu"))) == EXPECTED[name]
    assert not summary.unapplied_corrections
    assert ("word 3: '/' is now read as metadata" in str(summary)) == (name == "breaks.psd")
    trees, gold = corrected_pairs(stored(format, name), read(SOURCES / name))
    assert [own.forms for own in trees] == [own.forms for own in gold]
    assert list(map(arcs, gold)) == [sentence for sentence in EXPECTED[name] if "marked" in sentence]


@pytest.mark.parametrize("name", ["breaks.psd", "version.psd"])
def test_they_still_do_when_the_workbench_has_saved_them_anew(name, file):
    source = file(name, (SOURCES / name).read_text(encoding="utf-8"))
    corrections = file("c.yaml", stored(1, name).read_text(encoding="utf-8"))
    client = Local(source, rules=str(SOURCES / "pack"), corrections=corrections)
    client.do(0, "Note", text="seen")
    client.bench.close()
    assert (
        list(map(arcs, Local(source, rules=str(SOURCES / "pack"), corrections=corrections).written())) == EXPECTED[name]
    )


def reread(text, words, stored_arcs, **more):
    entry = Correction(id="a", key="k", words=words.split(), arcs=stored_arcs.split(), **more)
    return as_read_now(entry, rereadings(tree(text)))[0]


def test_what_hung_on_metadata_goes_to_the_word_above_it():
    change = Change(word=1, head=2, deprel="det")
    entry = reread("(S (D a) (LB <lb>) (N owl))", "a <lb> owl", "2:det 3:dep 0:root", changes=[change])
    assert (entry.words, entry.arcs, entry.changes[0].head) == (["a", "owl"], ["2:det", "0:root"], 2)


def test_no_root_is_guessed_where_it_was_metadata():
    entry = reread("(S (CODING x) (D a) (N owl))", "x a owl", "0:root 1:dep 1:dep", status="done")
    assert (entry.status, entry.arcs) == ("doubtful", ["_:dep", "_:dep"])


def test_a_word_of_today_is_not_taken_for_metadata_that_is_spelled_as_it_is():
    assert reread("( (S (N a-a) (LB /) (, /-/)) (ID 1))", "a /", "0:root 1:dep").words == ["a", "/"]
