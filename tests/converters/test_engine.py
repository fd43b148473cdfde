import json
import unicodedata

import pytest
from helpers import arcs, tree, trees
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.converters import Converter, run_examples
from treewright.converters.packs.syntax.phrases import Context, LabelRule
from treewright.treebanks import DataError, parse_sentences, parse_trees, require_tree, to_text
from treewright.treebanks.patterns import matching
from treewright.treebanks.patterns.links import LINKS

PACK = """name: toy
tags: [N, V, D, P, C, NO, ON]
phrases: [S, NP, VP, PP, SBAR]
functions: [SBJ, TMP, COP]
relations: [subj, obj, det, case, mod, "mod:time", x, y]
groups: {nominal: [N, NP]}
lists: {days: [monday, café]}
"""
HEADS = """S: [{from: left, prefer: [VP, V]}]
VP: {from: left, any: V}
NP: {from: right, any: nominal}
PP: {from: left, any: NP}
"""
LABELS = """- {child: -SBJ, label: subj}
- {name: object, child: NP, parent: VP, label: obj}
- {child: D, label: det}
- {child: P, label: case}
"""
SEES = "(S (NP-SBJ (D the) (N owl)) (VP (V sees) (NP (N mice)) (PP (P on) (NP (N monday)))))"


@pytest.fixture
def pack(file):
    def write(settings="", trace=False, **stages):
        for stage, text in ({"pack": PACK + settings, "heads": HEADS, "labels": LABELS} | stages).items():
            path = file(f"toy/{stage}.yaml", text)
        return Converter(path.parent, trace)

    return write


def rule(match, do, more=""):
    return f"- name: r\n  match: {match}\n  do: {do}\n  {more}\n"


def test_heads_labels_and_defaults(pack):
    converter = pack()
    assert arcs(converter.convert(tree(SEES))) == "the/2/det owl/3/subj sees/0/root mice/3/obj on/6/case monday/3/dep"
    assert "default relation: 1 (PP in VP 1)" in str(converter.summary)


@pytest.mark.parametrize(
    ("lines", "head"),
    [
        ("NP: {from: left, any: [N, V]}", "b"),
        ("NP: {from: right, any: [N, V]}", "d"),
        ("NP: {from: left, prefer: [N, V]}", "c"),
        ("NP: {from: left, not: D}", "b"),
        ("NP: [{from: left, any: N, if: P}, {from: right, any: D}]", "a"),
        ("NP: {from: left, any: D}\nNP-TMP: {from: right, any: N}", "c"),
        ("default: {from: right}", "d"),
        ("", "a"),
    ],
)
def test_head_lines(pack, lines, head):
    words = pack(heads=lines).convert(tree("(NP-TMP (D a) (V b) (N c) (V d))")).words
    assert [word.form for word in words if word.head == 0] == [head]


@pytest.mark.parametrize(
    ("context", "forms"),
    [
        ("child: nominal, level: 2", "mice"),
        ("level: 1", "owl"),
        ("grandparent: S", "the mice monday"),
        ("side: left", "the owl on"),
        ("head: V", "mice monday"),
        ("previous: V", "mice"),
        ("next: NP", "on"),
        ("sister: PP", "mice"),
        ("parent: VP, not: {child: PP}", "mice"),
        ("word: {list: days}", "monday"),
        ("head-word: {ends: wl}", "the"),
    ],
)
def test_label_contexts(pack, context, forms):
    converter = pack(labels=f"- {{{context}, label: x}}")
    for text in SEES, f"( {SEES})":
        assert [word.form for word in converter.convert(tree(text)).words if word.deprel == "x"] == forms.split()


@pytest.mark.parametrize(
    ("match", "unless", "forms"),
    [
        ("{w: {tag: N, not: {relation: obj}}}", "", "owl monday"),
        ("{w: {starts: m}}", "", "mice monday"),
        ("{w: {phrase: NP}}", "", "owl mice monday"),
        ("{w: {top: NP}}", "", "owl mice"),
        ("{w: {parent: PP}}", "", "on"),
        ("{w: {head: v}, v: {tag: V}}", "", "owl mice monday"),
        ("{v: {tag: V}, w: {head: v, after: v}}", "", "mice"),
        ("{v: {tag: V}, w: {head: v, pick: last}}", "", "monday"),
        ("{v: {tag: V}, w: {under: v, not: {head: v}}}", "", "the"),
        ("{p: {tag: P}, w: {just-before: p}}", "", "mice"),
        ("{w: {just-after: p}, p: {tag: P}}", "", "monday"),
        ("{p: {tag: P}, w: {just-after: p}}", "", "monday"),
        ("{w: {next-sister: p}, p: {top: PP}}", "", "mice on"),
        ("{v: {tag: V}, w: {previous-sister: v}}", "", "mice"),
        ("{w: {sister: p, tag: N}, p: {relation: obj}}", "", "monday"),
        ("{w: {tag: N}}", "unless: {d: {head: w}}", "mice"),
        ("{w: {tag: N}}", "unless: [{d: {head: w, tag: D}}, {w: {form: mice}}]", "monday"),
    ],
)
def test_patterns(pack, match, unless, forms):
    words = pack(post=rule(match, "{relabel: {w: x}}", unless)).convert(tree(SEES)).words
    assert [word.form for word in words if word.deprel == "x"] == forms.split()


@pytest.mark.parametrize(
    ("do", "expected"),
    [
        ("{attach: {n: o}}", "the/2/det owl/4/subj sees/0/root mice/3/obj"),
        ("{attach: {v: o}}", "the/2/det owl/3/subj sees/4/obj mice/0/root"),
        ("{swap: {o: v}}", "the/2/det owl/3/subj sees/4/obj mice/0/root"),
        ("[{swap: {v: o}}, {move: {from: v, to: o, side: left}}]", "the/2/det owl/4/subj sees/4/obj mice/0/root"),
        ("{move: {from: n, to: o, only: {tag: D}}}", "the/4/det owl/3/subj sees/0/root mice/3/obj"),
        ("{take-place: {o: n}}", "the/2/det owl/3/subj sees/0/root mice/3/subj"),
        ("{relabel: {v: x, o: y}}", "the/2/det owl/3/subj sees/0/root mice/3/y"),
    ],
)
def test_actions(pack, do, expected):
    post = rule("{v: {tag: V}, n: {head: v, relation: subj}, o: {head: v, relation: obj}}", do)
    assert arcs(pack(post=post).convert(tree("(S (NP-SBJ (D the) (N owl)) (VP (V sees) (NP (N mice))))"))) == expected


MOVED = "(SBAR (NP-1 (N what)) (S (NP-SBJ (N owls)) (VP (V see) (NP (-NONE- *T*-1)))))"


def test_a_moved_phrase_goes_to_its_trace(pack):
    heads = HEADS + "SBAR: {from: right, any: S}"
    assert arcs(pack(heads=heads).convert(tree(MOVED))) == "what/3/dep owls/3/subj see/0/root"
    post = rule("{gap: {empty: '*T*'}, moved: {coindexed: gap}}", "{take-place: {moved: gap}}")
    assert arcs(pack(heads=heads, post=post).convert(tree(MOVED))) == "what/3/obj owls/3/subj see/0/root"


def test_empty_elements_can_stay_as_empty_nodes(pack):
    text = to_text(pack("empty-elements: keep", heads=HEADS + "SBAR: {from: right}").convert(tree(MOVED)))
    assert text.endswith("3\tsee\t_\t_\tV\t_\t0\troot\t0:root\t_\n3.1\t*T*-1\t_\t_\t-NONE-\t_\t_\t_\t3:obj\t_\n\n")


def test_prepare_steps(pack):
    prepare = """- {drop: META}
- {split-lemma: "-"}
- {rename: IP, to: S}
- {rename: -SUB, to: -SBJ}
- {join: [{ends: $}, {starts: $}], remove: $}
- {split: {ends: "n't"}, into: [{}, {form: "n't", tag: NO}]}
- {mark: V, word: {form: is}, with: -COP}
- {empty: {form: pro}}
"""
    converter = pack(prepare=prepare, heads="S: {from: left, any: -COP}")
    text = "( (IP (META (N aside)) (NP-SUB-1 (N ice-owl$-ice-owl) (D $en-en)) (N pro-pro) (V isn't-be)) (ID T,1))"
    converted = converter.convert(tree(text))
    assert arcs(converted) == "ice-owlen/2/subj is/0/root n't/2/dep"
    assert [(word.lemma, word.xpos) for word in converted.words] == [("ice-owl", "N"), ("be", "V"), ("_", "NO")]
    assert converted.comments == ["# sent_id = T,1", "# text = ice-owlen isn't"]
    assert "words dropped by prepare.yaml: 1" in str(converter.summary)


def test_tags_stage_and_set(pack):
    tags = """- {word: {relation: subj}, set: {features: {Case: Nom}}}
- {word: {form: mice}, set: {lemma: mouse, features: {Number: Plur}}}
- {word: {tag: N}, set: {upos: NOUN, features: {Number: Sing}}}
"""
    post = rule("{w: {list: days}}", "{set: {w: {upos: PROPN, misc: {Note: a day}}}}")
    words = pack(tags=tags, post=post).convert(tree(SEES)).words
    assert [(w.upos, w.lemma, w.feats, w.misc) for w in words if w.xpos == "N"] == [
        ("NOUN", "_", "Case=Nom|Number=Sing", "_"),
        ("NOUN", "mouse", "Number=Plur", "_"),
        ("PROPN", "_", "Number=Sing", r"Note=a\sday"),
    ]


def test_normalization(pack):
    typed, post = unicodedata.normalize("NFD", "café"), rule("{w: {list: days}}", "{relabel: {w: x}}")
    source = tree(f"(VP (V see) (N {typed}))")
    assert arcs(pack(post=post).convert(source)) == f"see/0/root {typed}/1/x"
    converter = pack("normalize: NFC", post=post)
    word = converter.convert(source).words[1]
    assert (word.form, word.misc) == ("café", r"OrigForm=cafe\u0301")
    assert "normalized (MISC keeps the original): 1" in str(converter.summary)


def test_tracing_is_the_same_engine(pack):
    post = rule("{w: {relation: obj}}", "{relabel: {w: x}}")
    plain, traced = pack(post=post), pack(post=post, trace=True)
    assert arcs(plain.convert(tree(SEES))) == arcs(traced.convert(tree(SEES)))
    assert traced.convert(tree(SEES)).words[3].misc == "Rules=head:VP,object,r"
    origins = plain.explain(tree(SEES))[3].origins
    assert [(origin.file.rpartition("/")[2], origin.line) for origin in origins] == [
        ("heads.yaml", 2),
        ("labels.yaml", 2),
        ("post.yaml", 1),
    ]


def test_extends_adds_replaces_and_switches_off(pack, file):
    steps = [("one", "subj", "x"), ("two", "x", "y"), ("three", "det", "x")]
    pack(
        post="".join(
            f"- {{name: {n}, match: {{w: {{relation: {a}}}}}, do: {{relabel: {{w: {b}}}}}}}\n" for n, a, b in steps
        )
    )
    file("child/pack.yaml", "name: child\nextends: ../toy\nrelations: [z]\noff: [three, PP]\n")
    file("child/labels.yaml", "- {name: object, child: NP, parent: VP, label: mod}\n- {child: D, label: z}\n")
    post = file("child/post.yaml", "- {name: early, before: two, match: {w: {relation: mod}}, do: {relabel: {w: x}}}\n")
    assert (
        arcs(Converter(post.parent).convert(tree(SEES))) == "the/2/z owl/3/y sees/0/root mice/3/y on/3/dep monday/5/dep"
    )


def test_failing_examples_are_reported(pack):
    examples = f"examples: [{{tree: {SEES}, has: [x(3, 4), det(2, 1)]}}, {{tree: {SEES}, has: [obj(3, 4)]}}]"
    good, bad = run_examples(pack(post=rule("{w: {relation: obj}}", "{relabel: {w: x}}", examples)))
    assert (good.problems, bad.problems) == ([], ["expected obj(3, 4) but found x(3, 4)"])


BOMB = "lists:\n" + "".join(f"  a{i}: &a{i} [{', '.join([f'*a{i - 1}' if i else 'x'] * 9)}]\n" for i in range(12))


@pytest.mark.parametrize(
    ("stage", "text", "line", "words"),
    [
        ("labels", "- {child: D, label: det}\n- {chlid: D, label: det}", 2, "did you mean 'child'"),
        ("labels", "- {child: D, label: det}\n- {child: D, label: dett}", 2, "did you mean 'det'"),
        ("labels", "\n- {child: NPP, label: det}", 2, "did you mean 'NP'"),
        ("labels", "- {child: -SUBJ, label: det}", 1, "did you mean 'SBJ'"),
        ("labels", "- {child: D, P, label: det}", 1, "square brackets"),
        ("labels", "- {child: [], label: det}", 1, "has no value"),
        ("labels", "- {child: D}", 1, "'label' is missing"),
        ("labels", "- {child: D, label: root}", 1, "heads.yaml"),
        ("labels", "- {child: D, label: det\n- {child: P, label: case}", 1, "not valid YAML"),
        ("labels", "- child: D\n\tlabel: det", 2, "tabs"),
        ("heads", "NP: {from: left}\nVP: {from: left}\nNP: {from: right}", 3, "already on line 1"),
        ("heads", "NP: {from: rigth}", 1, "did you mean 'right'"),
        ("post", rule("{w: {list: day}}", "{relabel: {w: x}}"), 2, "did you mean 'days'"),
        ("post", rule("{word: {head: verb}, verbs: {}}", "{relabel: {word: x}}"), 2, "did you mean 'verbs'"),
        ("post", rule("{word: {}}", "{relabel: {wrod: x}}"), 3, "did you mean 'word'"),
        ("post", rule("{a: {}, b: {}}", "{swap: {a: b}}"), 3, "link 'a' and 'b'"),
        ("post", rule("{a: {}, b: {empty: any}}", "{attach: {a: b}}"), 3, "take-place"),
        ("post", rule("{a: {}}", "{relabel: {a: x}}") * 2, 5, "also named"),
        ("prepare", "- {rename: IP}", 1, "needs the key `to`"),
        ("tags", "- {word: {tag: N}, set: {upos: NOUM}}", 1, "did you mean 'NOUN'"),
        ("label", "", 0, "did you mean 'labels.yaml'"),
        ("pack", "name: toy\nextends: .", 2, "leads back"),
        ("pack", "name: toy\noff: [nothing]", 2, "no inherited rule"),
        ("pack", "name: toy\nformat: 3", 1, "format 1 and 2"),
        ("pack", BOMB, 8, "limit"),
        ("pack", "name: " + "[" * 200, 1, "limit"),
    ],
)
def test_mistakes_are_named_at_load_time(pack, stage, text, line, words):
    with pytest.raises(DataError) as caught:
        pack(**{stage: text})
    assert (caught.value.file.endswith(f"{stage}.yaml"), caught.value.line, words in caught.value.problem) == (
        True,
        line,
        True,
    ), caught.value


def test_scalars_stay_text(pack):
    converter = pack(labels="\ufeff- {child: NO, label: x}\r\n- {child: ON, label: y}\r\n")
    assert arcs(converter.convert(tree("(VP (V a) (NO b) (ON c))"))) == "a/0/root b/1/x c/1/y"


def test_a_pattern_without_end_is_stopped(pack, monkeypatch):
    monkeypatch.setattr(matching, "MAX_EFFORT", 100_000)
    converter = pack(
        post=rule(
            "{a: {}, b: {}, c: {}, d: {}, e: {}, f: {head: e, under: a, before: a, after: a}}", "{relabel: {a: x}}"
        )
    )
    with pytest.raises(DataError, match=r"the rule 'r' .* limit"):
        converter.convert(tree("(S" + " (N a)" * 60 + ")"))


def test_trees_of_only_metadata_are_counted(pack):
    converter = pack()
    assert [own.id for own in converter.convert_all(parse_trees("( (CODE <P_1>))\n(S (V go))"))] == ["text-1"]
    assert "only metadata, passed over: 1" in str(converter.summary)


TAGS, PHRASES = st.sampled_from(["N", "V", "D"]), st.sampled_from(["S", "NP", "VP"])


@st.composite
def post_rules(draw):
    tests = {"tag": TAGS, "phrase": PHRASES, "relation": st.sampled_from(["dep", "x", "root"])}
    links = st.sampled_from(list(LINKS))
    match = {name: draw(st.dictionaries(st.sampled_from(list(tests)), st.none(), max_size=1)) for name in "abc"}
    match = {name: {key: draw(tests[key]) for key in node} for name, node in match.items()}
    match["b"]["head"] = "a"
    match["c"] |= {draw(links): draw(st.sampled_from("ab"))} if draw(st.booleans()) else {}
    match |= {"gap": {"empty": "any"}} if draw(st.booleans()) else {}
    first, second, _ = draw(st.permutations("abc"))
    actions = [{"attach": {first: second}}, {"swap": {"a": "b"}}, {"move": {"from": second, "to": first}}]
    actions += [{"take-place": {first: "gap" if "gap" in match else second}}, {"relabel": {first: "x"}}]
    return {"match": match, "do": draw(st.lists(st.sampled_from(actions), min_size=1, max_size=4))}


@settings(max_examples=150)
@given(
    st.dictionaries(
        PHRASES, st.fixed_dictionaries({"from": st.sampled_from(["left", "right"]), "any": TAGS | PHRASES})
    ),
    st.lists(post_rules(), max_size=4),
    st.lists(
        trees(st.sampled_from(["S", "NP-1", "VP", "ZP", ""]), TAGS | st.just("-NONE-"), st.sampled_from(["a", "b"])),
        min_size=3,
        max_size=6,
    ),
)
def test_any_tree_under_any_pack_gives_one_tree(pack, heads, post, sources):
    named = [own | {"name": f"r{i}"} for i, own in enumerate(post)]
    converter = pack(heads=json.dumps(heads), post=json.dumps(named))
    for source in sources:
        if source.words:
            (converted,) = parse_sentences(to_text(converter.convert(source)))
            assert require_tree(converted).forms == source.forms
            assert all((word.head == 0) == (word.deprel == "root") for word in converted.words)


def test_a_label_rule_has_each_key_that_may_stand_under_not():
    assert Context.__annotations__.items() <= LabelRule.__annotations__.items()
