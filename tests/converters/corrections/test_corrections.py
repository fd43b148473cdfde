import subprocess
from itertools import permutations

import pytest
from driving import Local
from helpers import arcs, conllu_text, tree

from treewright.converters import convert_files
from treewright.converters.corrections.changes import Change
from treewright.converters.corrections.correcting import corrected_pairs
from treewright.converters.corrections.entries import Correction
from treewright.converters.corrections.placing import fingerprint
from treewright.converters.corrections.storage import anchor_line, entry_line, header, load_corrections
from treewright.treebanks import DataError, parse_sentences, read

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
    ("old", "new", "line"), [("head: 2", "head: 7", 8), ('"0:root", ', "", 3), ("t: 1", "t: 4", 1)]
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
    stored = header([text], text) + anchor_line(text) + entry_line(own)
    as_yaml = stored.replace('- {"id"', "- {id")
    for content in (load_corrections(file("c.yaml", version)) for version in (stored, as_yaml)):
        assert (content.inputs, content.annotator) == ([text], text)
        assert list(map(entry_line, content.sentences)) == [entry_line(own)]


def test_corrections_serve_as_gold(cli, file):
    file("trees.ptb", BEES + OWLS)
    file("c.yaml", STORED)
    assert "LAS 66.67" in cli("rules", "coverage", "trees.ptb", "--rules", "english-ud", "--gold", "c.yaml").stdout
    assert "from 1 sentence" in cli("rules", "induce", "trees.ptb", "c.yaml", "-o", "learnt").stderr


def with_id(id, tree=OWLS):
    return f"# sent_id = {id}\n{tree}"


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("others", [[], ["A"], ["A", "C"]])
def test_a_correction_reaches_its_own_sentence_however_its_twins_move(reconvert, order, others):
    stored = STORED.replace("trees-1", "B").replace('bf4f"', f'bf4f-{order}"' if order > 1 else 'bf4f"')
    for ids in permutations(["B", *others]):
        sentences, _ = reconvert(BEES + "".join(map(with_id, ids)), stored=stored)
        assert [id for id, own in zip(ids, sentences[1:]) if own == CORRECTED] == ["B"]


RATS, SANG = OWLS.replace("mice", "rats"), OWLS.replace("VBP", "VBD")


@pytest.mark.parametrize(
    ("id", "key", "trees", "corrected"),
    [
        ("s1", "", with_id("s1", BEES) + with_id("s2"), [1]),
        ("s9", "", with_id("s7", BEES) + with_id("s8"), [1]),
        ("s1", "", with_id("s101") + with_id("s102", BEES), [0]),
        ("s1", "", with_id("s2", BEES) + with_id("s3"), []),
        ("s1", "", with_id("s1", RATS) + with_id("s2", BEES) + with_id("s3"), []),
        ("B-1", "", with_id("A-1"), []),
        ("B-1", "", with_id("A-1") + with_id("B-1", RATS), []),
        ("trees-1", "", RATS + OWLS, [1]),
        ("trees-1", "", SANG + BEES + OWLS, []),
        ("trees-3", "-2", BEES + BEES + OWLS + BEES + OWLS, []),
        ("trees-3", "-2", BEES + OWLS + BEES + OWLS, [3]),
        ("trees-3", "-2", OWLS + BEES, []),
        ("trees-2", "-2", RATS + OWLS + OWLS, []),
    ],
)
def test_a_correction_follows_a_new_number_unless_that_may_be_a_twin(reconvert, id, key, trees, corrected):
    sentences, said = reconvert(trees, stored=STORED.replace("trees-1", id).replace("bf4f", f"bf4f{key}"))
    assert [i for i, own in enumerate(sentences) if own.endswith("/obl")] == corrected
    assert ("NOT APPLIED" in said) == (not corrected)


def test_corrections_follow_ids_that_are_all_renamed(reconvert):
    bees = Correction(
        key=fingerprint(tree(BEES)), id="trees-2", words=["Bees", "dance"], arcs=["2:dep", "0:root"], status="done"
    )
    sentences, _ = reconvert(with_id("new.1") + with_id("new.2", BEES), stored=STORED + entry_line(bees))
    assert sentences == [CORRECTED, "Bees/2/dep dance/0/root"]


@pytest.mark.parametrize(
    ("change", "feats"),
    [('upos: NOUN, xpos: "NN"', "Number=Sing"), ("upos: NOUN", "_"), ("xpos: VBD", "Mood=Ind|Tense=Past|VerbForm=Fin")],
)
def test_a_corrected_word_keeps_nothing_that_rules_gave_the_old_one(reconvert, tmp_path, change, feats):
    reconvert(OWLS, stored=STORED + f"  - {{word: 2, {change}}}\n", trace=True)
    (sentence,) = read(tmp_path / "out.conllu")
    assert sentence.words[1].feats == feats
    assert ["Rules" in word.attributes for word in sentence.words] == [True, True, False]


@pytest.mark.parametrize(
    ("trees", "key", "corrected"),
    [
        (with_id("B"), "-2", [0]),
        (with_id("A"), "-2", []),  # it was the second twin, and is gone
        (with_id("A") + with_id("C"), "", []),
        (with_id("A") + with_id("B", OWLS.replace("(NP (", "(NP-TMP (")), "", []),
    ],
)
def test_a_correction_whose_id_is_gone_never_goes_to_a_twin(cli, file, trees, key, corrected):
    file("c.yaml", STORED.replace("trees-1", "B").replace("bf4f", f"bf4f{key}"))
    done = cli(
        "convert", "-", "--rules", "english-ud", "--corrections", "c.yaml", stdin=trees, status=int(not corrected)
    )
    assert [i for i, own in enumerate(parse_sentences(done.stdout)) if arcs(own) == CORRECTED] == corrected
    assert ("c.yaml:3: B: NOT APPLIED" in done.stderr) == (not corrected)


def test_twins_without_ids_go_by_their_file(cli, file):
    file("c.yaml", STORED)
    file("other.ptb", OWLS)
    file("trees.ptb", BEES + OWLS)
    done = cli("convert", "other.ptb", "trees.ptb", "--rules", "english-ud", "--corrections", "c.yaml")
    assert [own.id for own in parse_sentences(done.stdout) if arcs(own) == CORRECTED] == ["trees-2"]
    file("trees.ptb", BEES)
    cli("convert", "other.ptb", "trees.ptb", "--rules", "english-ud", "--corrections", "c.yaml", status=1)


def test_gold_and_the_workbench_find_the_same_twin(file):
    trees, stored = file("trees.ptb", with_id("A") + with_id("B")), file("c.yaml", STORED.replace("trees-1", "B"))
    assert [own.id for own in corrected_pairs(stored, read(trees))[0]] == ["B"]
    client = Local(trees, rules="english-ud", corrections=stored)
    client.label(0, 3, "iobj")
    client.bench.close()
    file("trees.ptb", with_id("B") + with_id("A"))
    convert_files(trees, "english-ud", trees.with_name("out"), corrections=stored)
    assert [own.words[2].deprel for own in read(trees.with_name("out"))] == ["obl", "iobj"]


ZERO = "(S (NP-SBJ (NN 0) (NNS owls)) (VP (VBP hunt) (NP (NN 1\\/2))))\n"


@pytest.mark.parametrize(
    ("words", "stored_arcs", "change"),
    [
        ('["owls", "hunt", "1\\\\/2"]', '["2:nsubj", "0:root", "2:obl"]', "word: 3, head: 2"),
        ('["0", "owls", "hunt", "1/2"]', '["2:compound", "3:nsubj", "0:root", "3:obl"]', "word: 4, head: 3"),
        ('["*", "0", "owls", "hunt", "half"]', '["4:dep", "3:dep", "4:nsubj", "0:root", "4:obl"]', "word: 5, head: 4"),
    ],
)
@pytest.mark.parametrize("status", ["", "status: done,"])
def test_format_1_finds_its_words_where_they_were_counted_or_spelled_otherwise(
    reconvert, words, stored_arcs, change, status
):
    entry = f"id: trees-1, key: '{fingerprint(tree(ZERO))}', {status} words: {words}, arcs: {stored_arcs}"
    (converted,), said = reconvert(
        ZERO, stored=f"format: 1\nsentences:\n- {{{entry}, changes: [{{{change}, deprel: obl}}]}}"
    )
    assert converted.endswith("owls/3/nsubj hunt/0/root 1/2/3/obl")
    assert "NOT APPLIED" not in said


def test_a_correction_whose_own_word_is_gone_is_named(reconvert, file):
    file("mine/prepare.yaml", "- {join: [{form: hunt}, {ends: mice}]}")
    assert "NOT APPLIED: its word 2, 'hunt', is no longer" in reconvert(OWLS)[1]


def test_a_dependency_sentence_is_found_by_its_id_when_it_is_cut_anew(file, tmp_path):
    source = file("in.conllu", conllu_text("cannot/X/3/aux owls/X/3/nsubj fly/X/0/root"))
    Local(source).label(0, 2, "vocative")
    file("in.conllu", conllu_text("can/X/4/aux not/X/4/advmod owls/X/4/nsubj fly/X/0/root"))
    assert arcs(Local(source).written()[0]) == "can/4/aux not/4/advmod owls/4/vocative fly/0/root"


def test_format_1_becomes_the_latest_with_all_that_it_had(file):
    stored = file(
        "c.yaml", STORED + "  note: Mice?\n  status: doubtful\n" + STORED.split("\n", 2)[2].replace("20a", "f00")
    )
    before = list(map(entry_line, load_corrections(stored).sentences))
    client = Local(file("trees.ptb", OWLS + BEES), rules="english-ud", corrections=stored)
    client.do(1, "Mark", status="done")
    client.bench.close()
    content = load_corrections(stored)
    assert (content.format, content.inputs) == (3, ["trees.ptb"])
    assert [entry_line(entry) for entry in content.sentences if entry.id == "trees-1"] == before


@pytest.mark.parametrize("has_common_file", [True, False])
@pytest.mark.parametrize("numbers", [(1, 2), (2, 1), (0, 1), (3, 2)])
def test_git_merges_corrections_of_different_sentences(file, tmp_path, has_common_file, numbers):
    def git(*arguments):
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.test", "-c", "merge.conflictStyle=diff3"]
        return subprocess.run(["git", *identity, *arguments], cwd=tmp_path, capture_output=True).returncode

    source = file("in.conllu", conllu_text(*(f"{form}/X/2/nsubj fly/X/0/root" for form in "abcd")))
    git("init", "-b", "base")
    if has_common_file:
        Local(source).do(0, "Note", text="from the start")
    for branch, number in [("base", None), *zip(["one", "two"], numbers)]:
        if number is not None:
            git("checkout", "-b", branch, "base")
            Local(source).label(number, 1, "obj")
        assert git("add", "-A") == git("commit", "-m", branch) == 0
    assert git("merge", "one") == (0 if has_common_file else 1)
    merged = Local(source).written()
    assert {number for number, sentence in enumerate(merged) if sentence.words[0].deprel == "obj"} == set(numbers)
