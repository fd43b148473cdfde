import pytest
from helpers import arcs, tree

from treewright.converters import Converter, tools
from treewright.converters.corrections.placing import fingerprint
from treewright.converters.packs.loading import parse_pack
from treewright.treebanks import DataError, parse_sentences, parse_trees, read

SETTINGS = (
    "name: p\nformat: 2\nphrases: [S, JOINED]\ntags: [N, V, P]\nfunctions: [DEF]\nrelations: [conj, obj, punct]\n"
)


def pack(prepare, **stages):
    return Converter(parse_pack({"pack": SETTINGS, "prepare": prepare, **stages}))


def columns(converter, text):
    word = converter.convert(tree(text)).words[0]
    return " ".join([word.form, word.lemma, word.xpos, word.feats, word.misc])


@pytest.mark.parametrize(
    ("steps", "leaf", "expected"),
    [
        ("- take-apart: '(?P<form>.+)-(?P<lemma>.+)'", "(N owls-owl)", "owls owl N _ _"),
        ("- take-apart: '(?P<form>.+)-(?P<lemma>.+)'", "(N owls)", "owls _ N _ _"),
        ("- {take-apart: '(?P<tag>.+)\\.(?P<Case>.+)', of: tag}", "(N.Nom owls)", "owls _ N Case=Nom _"),
        ("- take-apart: '(?P<form>.+)/(?P<features>.+)'", "(N a/B=x|A=y)", "a _ N A=y|B=x _"),
        (
            r"""- {take-apart: '\{tr=(.*)\}\{en=(.*)\}', set: {form: "{1}", misc.Gloss: "{2}"}}""",
            "(N {tr=kuş}{en=a|b})",
            r"kuş _ N _ Gloss=a\pb",
        ),
        ("- {split-lemma: '-'}\n- respell: {<dash/>: '-', $: ''}", "(N a<dash/>b$-a<dash/>c)", "a-b a-c N _ _"),
        ("- respell: {$: ''}", "(N $)", "$ _ N _ _"),
        (
            "- {join: [{ends: $}, {starts: $}], remove: $, like: last, marked: -DEF}",
            "(P up$) (V $lift)",
            "uplift _ V _ _",
        ),
    ],
)
def test_a_leaf_is_read_anew(steps, leaf, expected):
    assert columns(pack(steps), f"(S {leaf})") == expected


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("take-apart: '(.+)-(.+)'", "name the groups"),
        ("take-apart: '(?P<gloss>.+)'", "misc.Gloss"),
        ("{take-apart: '(.+)', set: {form: '{2}'}}", "group"),
        ("{take-apart: '(.+)', set: {upos: '{1}'}}", "no upos"),
        ("{to-comment: CODE, as: text}", "other than"),
        ("start-document: {text: a}", "needs one of"),
    ],
)
def test_a_mistaken_step_is_refused_at_its_line(step, words):
    with pytest.raises(DataError, match=f"prepare.yaml:1: .*{words}"):
        pack(f"- {step}")


def test_a_value_that_is_no_feature_names_its_tree():
    with pytest.raises(DataError, match=r"<text>:1: .*no feature"):
        pack("- take-apart: '(?P<form>.+)/(?P<features>.+)'").convert(tree("(S (N a/plural))"))


def test_parts_can_stay_words_under_one_token():
    step = "- {join: [{ends: $}, {form: $tu}], remove: $, into: [{}, {form: you}]}"
    result = pack(step).convert(tree("(S (V shall$) (S (N $tu)))"))
    assert (result.forms, result.text()) == (["shall", "you"], "shalltu")


def test_metadata_goes_to_comments_and_misc():
    text = """( (CODE <P_1>))
( (S (N Owls) (CODE <P_2>) (V hunt)) (METADATA (AUTHOR unknown)) (ID A,1))"""
    (result,) = pack("- {to-misc: CODE, as: Page}\n- to-comment: AUTHOR").convert_all(parse_trees(text))
    assert [word.misc for word in result.words] == ["Page=<P_1>", "Page=<P_2>"]
    assert result.metadata["author"] == "unknown"


CLAUSES = """( (S (N-1 Owls) (V hunt) (N *T*-1) (P ,)) (ID A,1))
( (S (V sleep) (N-1 mice) (N *T*-1) (P .)) (ID A,2))
( (S (V Fly) (P ,)) (ID A,3))
( (S (V Swim)) (ID B,1))
"""
JOINS = "- {join-trees: {last-word: {not: {form: .}}}, as: JOINED}\n- start-document: {id: '(.+),.*'}\n"
STAGES = {"heads": "S: [{from: left, any: V}]", "labels": "- {parent: JOINED, label: conj}"}


def test_trees_are_joined_within_a_document():
    results = list(pack(JOINS, **STAGES).convert_all(parse_trees(CLAUSES)))
    assert arcs(results[0]) == "Owls/2/dep hunt/0/root ,/2/dep sleep/2/conj mice/4/dep ./4/dep"
    assert [(s.id, s.metadata.get("newdoc id"), s.metadata.get("tree_ids")) for s in results] == [
        ("A,1", "A", "A,1 A,2"),
        ("A,3", None, None),
        ("B,1", "B", None),
    ]


def test_a_page_break_starts_no_document_and_ends_no_sentence():
    text = CLAUSES.replace("\n", "\n( (CODE <P>))\n", 1)
    assert [s.metadata.get("newdoc id") for s in pack(JOINS).convert_all(parse_trees(text))] == ["A", None, "B"]


def test_metadata_stays_in_its_file(file):
    files = [file(f"{name}.psd", f"( (S (N {name})) (ID {name},1))\n( (CODE end-of-{name}))") for name in "ab"]
    converter = pack("- to-comment: CODE")
    assert ["code" in result.metadata for result in converter.convert_all(read(files))] == [False, False]
    assert "trees with only metadata, passed over: 2" in str(converter.summary)


def test_an_attribute_goes_to_the_next_word_of_the_sentence():
    result = pack("- to-misc: P").convert(tree("(S (S (V 0=wake) (V 3=up)) (P 1=p7) (N 2=her))"))
    assert [word.misc for word in result.words] == ["_", "P=p7", "_"]


def test_a_tree_is_set_aside_as_it_was_typed(cli, file, tmp_path):
    file("joins/pack.yaml", SETTINGS)
    file("joins/prepare.yaml", JOINS + "- take-apart: '(?P<form>.+)/(?P<features>.+)'")
    typed = "(S (N  a/b)\n  (V c))"
    cli("convert", file("t.ptb", typed), "--rules", "joins", "--keep-going", "-o", "out.conllu", status=1)
    assert typed in (tmp_path / "out.conllu.rejected").read_text()


def test_a_trace_keeps_to_its_own_tree():
    hits = tools.search("gap: empty=any; word: coindexed=gap form=mice", pack(JOINS).group(parse_trees(CLAUSES)))
    assert [len(hit.matches) for hit in hits] == [1]


def test_every_tool_sees_the_joined_sentences(cli, file, tmp_path):
    (tmp_path / "joins").mkdir()
    for stage, text in {"pack": SETTINGS, "prepare": JOINS, **STAGES}.items():
        file(f"joins/{stage}.yaml", text)
    trees = file("t.psd", CLAUSES)
    cli("convert", trees, "--rules", "joins", "-o", "gold.conllu")
    assert "1 match" in cli("search", "relation=conj", trees, "--rules", "joins").stderr
    assert "hunt" in cli("rules", "explain", trees, "--rules", "joins", "--sentence", "A,2").stdout
    assert "LAS 100.00" in cli("rules", "coverage", trees, "--rules", "joins", "--gold", "gold.conllu").stdout
    assert "other sentences" in cli("rules", "diff", "english-ud", "joins", trees).stdout


def test_corrections_of_a_tree_reach_it_inside_its_sentence(cli, file, tmp_path):
    (tmp_path / "joins").mkdir()
    for stage, text in {"pack": SETTINGS, "prepare": JOINS, **STAGES}.items():
        file(f"joins/{stage}.yaml", text)
    entry = f"""format: 1
sentences:
- id: A,2
  key: {fingerprint(parse_trees(CLAUSES)[1])}
  words: [sleep, mice, .]
  arcs: ["2:obj", "0:root", "1:dep"]
  changes: [{{word: 1, head: 2, deprel: obj}}, {{word: 2, head: 0, deprel: root}}]
"""
    run = cli("convert", file("t.psd", CLAUSES), "--rules", "joins", "--corrections", file("c.yaml", entry))
    assert arcs(parse_sentences(run.stdout)[0]) == "Owls/2/dep hunt/0/root ,/2/dep sleep/5/obj mice/2/conj ./4/dep"


def test_punctuation_goes_with_the_unit_that_it_sets_off():
    post = "- {name: p, match: {m: {relation: punct}}, do: [{punctuate: {mark: m, pairs: ['()']}}]}"
    rows = ["Owls/3", ",/3", "hunt/0", ",/3", "and/6", "eat/3", "(/3", "small/9", "mice/6", ")/3", "./9"]
    text = "".join(
        f"{i}\t{form}\t_\t_\t_\t_\t{head}\t{'obj' if form.isalpha() else 'punct'}\t_\t_\n"
        for i, (form, head) in enumerate((row.split("/") for row in rows), 1)
    )
    result = pack("", post=post).convert(parse_sentences(text)[0])
    assert [word.head for word in result.words if word.deprel == "punct"] == [1, 6, 9, 9, 3]
