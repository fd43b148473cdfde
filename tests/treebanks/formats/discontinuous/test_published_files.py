"""Files as treebanks publish them, files with faults, and what each command does with them."""

import gzip

import pytest

from treewright.app.workbench import Bench
from treewright.converters import Converter
from treewright.converters.linearizers import Encoder
from treewright.treebanks import (
    DataError,
    Leaf,
    UsageError,
    copy,
    from_networkx,
    parse_trees,
    read_trees,
    statistics,
    to_networkx,
    to_nltk,
    to_text,
    write,
)

ALPINO = """<?xml version="1.0" encoding="UTF-8"?>
<alpino_ds version="1.6">
  <metadata><meta type="text" name="genre" value="fabel"/></metadata>
  <node begin="0" cat="top" end="5" id="0" rel="top">
    <node begin="0" cat="smain" end="4" id="1" rel="--">
      <node begin="1" end="2" id="2" lemma="hebben" pos="verb" postag="WW(pv)" pt="ww" rel="hd" word="heeft" wvorm="pv">
        <ud id="2" form="heeft"/>
      </node>
      <node begin="2" end="3" id="3" index="1" lemma="zij" pt="vnw" rel="su" word="zij"/>
      <node begin="0" cat="ppart" end="4" id="4" rel="vc">
        <node begin="2" end="3" id="5" index="1" rel="su"/>
        <node begin="3" end="4" id="6" lemma="zien" pt="ww" rel="hd" word="gezien"/>
        <node begin="0" end="1" id="7" pos="noun" rel="obj1" root="ree" word="Reeën"/>
      </node>
    </node>
    <node begin="4" end="5" id="8" lemma="." pt="let" rel="--" word="."/>
  </node>
  <sentence sentid="f-1">Reeën heeft zij gezien .</sentence>
  <comments><comment>Topic &amp; <![CDATA[</alpino_ds>]]></comment></comments>
</alpino_ds>
"""
TIGER = """<?xml version="1.0" encoding="ISO-8859-1" standalone="yes"?>
<corpus xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" id="c">
<head><meta><name>Fabeln</name></meta><annotation><secedgelabel><value name="SB"/></secedgelabel></annotation></head>
<body><subcorpus name="one"><!-- <s id="s0"> -->
<s id="s1"><graph root="v" discontinuous="true"><terminals>
<t id="a" word="Vögel" lemma="Vogel" pos="NN" morph="Nom.Pl" case="Nom" number="Pl" tense="--" gloss="birds">
<secedge label="SB" idref="y"/></t>
<t id="b" word="(" lemma="--" pos="$(" morph="--"/>
<t id="c" word="singen" pos="VVFIN"/><t id="d" word="fliegen" pos="VVFIN"/>
</terminals><nonterminals>
<nt id="v" cat="VROOT"><edge label="--" idref="z"/><edge label="--" idref="b"/></nt>
<nt id="x" cat="S"><edge label="HD" idref="c"/><edge label="SB" idref="a"/></nt>
<nt id="y" cat="S"><edge label="HD" idref="d"/></nt>
<nt id="z" cat="CS"><edge label="CJ" idref="x"/><edge label="CJ" idref="y"/></nt>
</nonterminals></graph></s>
</subcorpus></body></corpus>
"""
NEGRA = """%% A database of fables
#FORMAT 3
#BOT ORIGIN
1\tfabeln.txt\t%% told twice
#EOT ORIGIN
%% checked
#BOS 4 2 899651374 1
Vögel\tNN\tMasc.Nom.Pl\tON\t500\t%% or a name?
(\t$(\t--\t--\t0
fliegen\tVVFIN\t3.Pl\t-\t500
#500\tR-SIMPX\t--\tV-MOD\t501
#501\tSIMPX\t--\t--\t0
#EOS 4
"""
DISCBRACKET = "(S (VP (VB 0=wake) (PRT 2=up)) (NP 1=her))\n"


def test_alpino():
    (tree,) = parse_trees(ALPINO)
    inner = "(ppart-vc (noun-obj1 Reeën) (vnw-su *-1) (ww-hd gezien))"
    assert str(tree) == f"(ROOT (smain {inner} (ww-hd heeft) (vnw-su-1 zij)) (let .))"
    assert tree.comments == ["# sent_id = f-1", "# meta::genre = fabel", "# comment = Topic & </alpino_ds>"]
    assert tree.words[:2] == [
        Leaf("noun-obj1", "Reeën", "word", 0, "ree", xpos="noun"),
        Leaf("ww-hd", "heeft", "word", 1, "hebben", "wvorm=pv", "pos=verb", "WW(pv)"),
    ]
    assert from_networkx(to_networkx(tree)) == tree


def test_words_that_an_old_alpino_tree_lacks_stay_in_its_text():
    (tree,) = parse_trees(ALPINO.replace("gezien .<", "gezien , ja .<"))
    assert "# text = Reeën heeft zij gezien , ja ." in tree.comments


def test_tiger(file):
    (tree,) = read_trees(file("t.xml", TIGER.encode("latin-1")))
    clauses = "(S-CJ (NN-SB-1 Vögel) (VVFIN-HD singen)) (S-CJ (NN-SB *-1) (VVFIN-HD fliegen))"
    assert (tree.id, tree.line, str(tree)) == ("s1", 5, f"(ROOT (CS {clauses}) ($-LRB- -LRB-))")
    assert tree.words[0] == Leaf(
        "NN-SB-1", "Vögel", "word", 0, "Vogel", "case=Nom|morph=Nom.Pl|number=Pl", "gloss=birds", "NN"
    )
    assert "Vögel\tVogel\tNN\tNom.Pl\tSB\t500\tSB\t501\t%% gloss=birds\n" in to_text(tree)


def test_negra_comes_back_as_it_was(file, tmp_path):
    source = file("n.export", NEGRA.encode("latin-1"))
    with pytest.raises(DataError, match=r"n\.export:8: .*--encoding"):
        copy(source, tmp_path / "out.export")
    assert copy(source, tmp_path / "out.export", encoding="latin-1") == {}
    assert (tmp_path / "out.export").read_text(encoding="utf-8") == NEGRA
    (tree,) = parse_trees(NEGRA)
    assert (tree.id, tree.words[0].feats, tree.words[0].misc) == ("4", "morph=Masc.Nom.Pl", r"comment=or\sa\sname?")


@pytest.mark.parametrize("text", [ALPINO, TIGER.replace("ISO-8859-1", "UTF-8"), NEGRA, DISCBRACKET], ids=range(4))
def test_the_start_of_a_file_shows_its_format(file, text):
    saved = [
        file("no-name", text),
        file("windows.txt", "\ufeff" + text.replace("\n", "\r\n")),
        file("packed.gz", gzip.compress(text.encode())),
    ]
    assert list(read_trees(saved)) == parse_trees(text) * 3


def test_numbered_leaves_are_not_taken_for_words_under_any_name(file):
    older = "(VROOT(S(VP(VB 1)(PRT 3))(NP 2)))\twake her up\n"
    assert [tree.forms for tree in read_trees([file("a.mrg", DISCBRACKET), file("b.ptb", older)])] == [
        ["wake", "her", "up"]
    ] * 2
    assert parse_trees("(NP (CD 1) (SYM 0=0))")[0].forms == ["1", "0=0"]


@pytest.mark.parametrize(("name", "encoding"), [("a.xml", "utf-16"), ("a.xml", "cp1252"), ("a", "latin-1")])
def test_xml_is_read_in_the_encoding_that_it_declares(file, name, encoding):
    saved = file(name, ALPINO.replace("UTF-8", encoding).encode(encoding))
    assert list(read_trees(saved)) == parse_trees(ALPINO)


def test_xml_streams_though_it_is_one_line(file):
    sentence = ALPINO.partition("\n")[2].replace("\n", "")
    trees = read_trees(file("a.xml", f"<treebank>{sentence * 200}{' ' * 200_000}<"))
    assert [next(trees) for _ in range(200)] == parse_trees(ALPINO) * 200
    with pytest.raises(DataError, match="breaks off"):
        next(trees)


def test_a_folder_has_its_sentences_in_the_order_of_their_numbers(file, tmp_path):
    for number in 10, 2, 1:
        file(f"bank/{number}.xml", ALPINO.replace("f-1", str(number)))
    file("bank/build.xml", "<project/>")
    with pytest.warns(UserWarning, match=r"passed over 1 of 4 files: build\.xml"):
        assert [tree.id for tree in read_trees(tmp_path / "bank")] == ["1", "2", "10"]


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (
            ALPINO,
            "<alpino_ds",
            '<!DOCTYPE alpino_ds [<!ENTITY e "x">]>\n<alpino_ds',
            "2: the file declares the entity 'e'",
        ),
        (ALPINO, '"zij"/>', '"&zij;"/>', "9: this &name; is not one"),
        (ALPINO, '"zij"/>', '"z&#10;"/>', "9: a value has a tab or a line break"),
        (ALPINO, 'begin="3"', 'begin="2"', "12: 'gezien' and 'zij' both have begin=2"),
        (ALPINO, 'begin="3"', "", "12: this word has begin=''"),
        (ALPINO, '"3" index="1"', '"3"', "2: no word or phrase has the index '1'"),
        (ALPINO, "UTF-8", "ascii", "13: these bytes are no text in the file's encoding"),
        (ALPINO, "UTF-8", "utf-99", "1: the declared encoding 'utf-99' is unknown"),
        (ALPINO, "alpino_ds", "html", "1: XML with the root <html> is no known format"),
        (TIGER, "</corpus>", "", "17: the XML breaks off"),
        (TIGER, '<s id="s1">', '<S id="s1">', "5: this <graph> is in no <s>"),
        (TIGER, 'idref="d"', 'idref="e"', "13: this sentence has no node 'e'"),
        (TIGER, 'idref="d"', 'idref="c"', "13: the node 'c' has two parents"),
        (TIGER, 'word="singen"', "", "9: this <t> has no word"),
        (NEGRA, "#EOS 4\n", "", "12: the sentence '4' breaks off"),
        (NEGRA, "#EOS 4", "#EOS 5", "13: '#EOS 5' ends the sentence '4'"),
        (NEGRA, "#EOT ORIGIN\n", "", "3: this table has no end"),
        (NEGRA, "fliegen", "flie gen", "10: this row has 6 columns"),
        (NEGRA, "-\t500", "-\t502", "10: this sentence has no node '#502'"),
        (NEGRA, "SIMPX\t--\t--\t0", "SIMPX\t--\t--\t500", "7: some phrases of this sentence are each other's parents"),
        (DISCBRACKET, "2=", "1=", "1: two words have the number 1"),
        (DISCBRACKET, "2=", "3=", "1: no word has the number 2"),
        (DISCBRACKET, "her))", "her)", "1: this tree lacks 1 closing bracket"),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_is_named_at_its_line(file, text, old, new, message):
    with pytest.raises(DataError, match=f"^[^ ]*:{message}"):
        list(read_trees(file("a.xml" if text.startswith("<") else "a", text.replace(old, new))))


@pytest.mark.parametrize(
    ("text", "old"), [(ALPINO, "</comments>"), (NEGRA, "#EOS 4\n"), (DISCBRACKET, ")")], ids=range(3)
)
def test_a_fault_spoils_only_its_own_sentence(file, text, old):
    errors = []
    trees = list(read_trees(file("a", text + text.replace(old, "", 1) + text), on_error=errors.append))
    assert ([tree.root for tree in trees], len(errors)) == ([parse_trees(text)[0].root] * 2, 1)


def test_what_has_no_place_is_counted_or_refused(file, tmp_path):
    (tree,) = parse_trees(ALPINO)
    lost = {"<ud> elements": 1, "lemmas": 5, "FEATS values": 1, "MISC values": 1, "full tags": 1}
    assert write([tree], tmp_path / "a.discbracket") == lost
    assert write([*parse_trees(NEGRA), tree], tmp_path / "a.export") == {"<ud> elements": 1, "lemmas": 5}
    with pytest.raises(UsageError, match="XML is read but not written"):
        write([tree], tmp_path / "a.xml")
    for refusing in [lambda: to_text(tree, "ptb"), lambda: to_nltk(tree), lambda: Encoder(["tetra"]).encode(tree)]:
        with pytest.raises(DataError, match="discontinuous"):
            refusing()
    with pytest.raises(DataError, match="the word '#500' cannot be written as export"):
        to_text(*parse_trees("(S (N #500))"), "export")


def test_xml_is_neither_replaced_by_export_nor_read_as_the_other_kind(file):
    source = file("a", TIGER.encode("latin-1"))
    with pytest.raises(UsageError, match="would replace an input file without its XML markup"):
        copy(source, source)
    with pytest.raises(DataError, match="in the format tiger, not alpino"):
        list(read_trees(source, format="alpino"))


def test_a_word_does_not_become_an_empty_element_in_plain_brackets(file, tmp_path):
    source = file(
        "a.export", "#BOS 1\n0 CARD -- SB 500 SB 501\ngilt V -- HD 501\n#500 S -- -- 0\n#501 S -- -- 0\n#EOS 1"
    )
    with pytest.raises(DataError, match="would be no word"):
        copy(source, tmp_path / "a.ptb")


@pytest.mark.parametrize("format", ["export", "discbracket"])
def test_empty_elements_of_plain_brackets_stay_empty(file, tmp_path, format):
    source = file("a.psd", "( (IP (NP-SBJ-1 (N Owls)) (CODE <P_2>) (CP (C 0) (NP *T*-1) (VBP hunt))) (ID A,1))")
    assert copy(source, tmp_path / "out", format) == {"metadata nodes": 1}
    (tree,) = read_trees(tmp_path / "out")
    assert (tree.id, tree.forms, len(tree.root.leaves())) == ("A,1", ["Owls", "hunt"], 4)
    assert "(NP-SBJ-1 (N Owls))" in str(tree)


def test_statistics_count_gaps_and_edge_labels():
    counts = statistics(parse_trees(ALPINO))
    assert (counts["discontinuous_sentences"], counts["discontinuous_phrases"]) == (1, 1)
    assert (counts["tags"]["ww"], counts["functions"]["hd"]) == (2, 2)


def test_the_workbench_opens_a_folder(file, tmp_path):
    file("bank/1.xml", ALPINO)
    pack = file("pack/pack.yaml", "name: p\nformat: 2\nfunctions: [hd]\nphrases: [smain]\n").parent
    file("pack/heads.yaml", "smain:\n  - {from: left, prefer: [-hd]}\n")
    with pytest.raises(UsageError, match="phrase trees need --rules"):
        Bench([tmp_path / "bank"])
    bench = Bench([tmp_path / "bank"], str(pack))
    source = bench.work.source
    source.write(bench.output, lambda number: [source.sentence(number)])
    bench.close()
    assert bench.output.read_text(encoding="utf-8") == to_text(Converter(pack).convert(*parse_trees(ALPINO)))
