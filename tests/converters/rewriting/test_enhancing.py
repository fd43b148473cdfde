"""Rules on the enhanced graph, and what the tools say of them."""

import pytest
from helpers import sentence, tree

from treewright.converters import Converter
from treewright.converters.packs.loading import parse_pack
from treewright.converters.tools import coverage, dead_rules, diff, explain, search
from treewright.treebanks import DataError, Editor

PACK = (
    "{name: p, format: 2, tags: [A, B, -NONE-], phrases: [S], relations: [nsubj, obj, obl, case, conj, fixed, xcomp]%s}"
)
CLAUSE = "a/X/2/nsubj b/X/0/root c/X/2/conj d/X/2/obl"
SHARE = """
- name: share
  match: {subject: {enhanced: {verb: nsubj}}, verb: {}, other: {relation: conj, head: verb}}
  do: [copy-arc: {word: subject, new-head: other}]
"""
NODE = """
- name: node
  match: {word: {form: c}, verb: {form: b}}
  do:
    - add-node: {name: gap, before: word, copy: verb}
    - add-arc: {word: gap, head: verb, label: conj}
    - set: {gap: {upos: VERB}}
    - copy-arc: {word: word, new-head: gap, label: obj}
"""
ANEW = "- {name: anew, match: {top: {relation: root}}, do: [new-graph: yes]}"


def converter(post, settings="", trace=False):
    return Converter(parse_pack({"pack": PACK % settings, "post": post}), trace)


def graph(result):
    rows = [f"{row['id']}={row['form']}={row['deps']}" for row in result.empty_nodes]
    return " ".join([word.deps for word in result.words] + rows)


def test_a_sentence_whose_graph_no_rule_changes_gets_none():
    given = sentence("a/X/2/nsubj b/X/0/root")
    assert converter(SHARE).convert(given) is given


def test_rules_build_on_the_graph_that_is_there():
    editor = Editor(sentence(CLAUSE))
    editor.add_empty_node(4, 2, "xcomp", form="e")
    result = converter(SHARE + NODE).convert(editor.finish())
    assert graph(result) == "2:nsubj|3:nsubj 0:root 2:conj|2.1:obj 2:obl 2.1=b=2:conj 4.1=e=2:xcomp"
    assert (result.empty_nodes[0]["upos"], result.empty_nodes[0]["misc"]) == ("VERB", "CopyOf=2")


def test_an_empty_node_is_found_and_removed():
    given = converter(NODE).convert(sentence(CLAUSE))
    (hit,) = search("gap: empty-node=yes upos=VERB enhanced.verb=conj before=c; verb:; c: form=c", given)
    assert hit.marked() == "a [verb b] [gap ∅] [c c] d"
    removing = "- {name: r, match: {gap: {empty-node: yes, form: b}}, do: [remove-node: gap]}"
    assert graph(converter(removing).convert(given)) == "2:nsubj 0:root 2:conj 2:obl"


@pytest.mark.parametrize("comes_first", [True, False])
def test_the_graph_follows_changes_to_the_tree_in_the_same_pack(comes_first):
    relabel = "\n- {name: r, match: {w: {relation: nsubj}}, do: [relabel: {w: obj}]}\n"
    share = SHARE.replace("verb: nsubj", "verb: [nsubj, obj]")
    rules = relabel + share if comes_first else share + relabel
    for given in [sentence(CLAUSE), converter(ANEW).convert(sentence(CLAUSE))]:
        assert graph(converter(rules).convert(given)) == "2:obj|3:obj 0:root 2:conj 2:obl"


@pytest.mark.parametrize(
    ("form", "label"),
    [("Über", "obl:über_of"), ("i.p.v.", "obl:ipv_of"), ("vis-à-vis", "obl:vis_à_vis_of"), ("2", "obl"), ("|", "obl")],
)
def test_a_label_is_spelled_as_ud_wants_it(form, label):
    rule = """
- name: r
  match: {m: {relation: case, head: w}, w: {}}
  do: [relabel-arc: {word: w, label: "{label}:{m.expression}"}]
"""
    given = sentence(f"a/X/0/root {form}/X/4/case of/X/2/fixed d/X/1/obl")
    assert converter(f"{ANEW}\n{rule}").convert(given).words[3].deps == f"1:{label}"


def test_repeat_hands_an_arc_down_a_chain_in_either_direction():
    rule = """
- name: r
  repeat: yes
  every-match: yes
  match: {lower: {relation: xcomp, head: upper}, upper: {}, subject: {enhanced: {upper: nsubj}}}
  do: [add-arc: {word: subject, head: lower, label: nsubj}]
"""
    result = converter(rule).convert(sentence("a/X/5/nsubj b/X/5/nsubj c/X/4/xcomp d/X/5/xcomp e/X/0/root"))
    assert [word.deps for word in result.words[:2]] == ["3:nsubj|4:nsubj|5:nsubj"] * 2


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", "0:root 1:dep|1.1:obj 1.1=b=1:conj"),
        (", empty-elements: keep", "0:root 1:dep|1.2:obj 1.1=*=1:dep 1.2=b=1:conj"),
    ],
)
def test_a_pack_for_trees(settings, expected):
    pack = converter(NODE, settings)
    assert graph(pack.convert(tree("(S (A b) (-NONE- *) (B c))"))) == expected


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("match: {a: {enhanced: {c: obj}}, b: {}}, do: [remove-arc: {word: a}]", "must name another node"),
        ("match: {a: {enhanced: {b: objj}}, b: {}}, do: [remove-arc: {word: a}]", "'obj'"),
        ("match: {a: {}, b: {}}, do: [add-arc: {word: a, head: b, label: objj}]", "'obj'"),
        ("match: {a: {}, b: {}}, do: [add-arc: {word: a, head: b, label: 'obl:{c.lemma}'}]", "no node 'c'"),
        ("match: {a: {}, b: {}}, do: [add-arc: {word: a, head: b, label: '{b.lemma}'}]", "start with a relation"),
        ("match: {a: {}, b: {}}, do: [add-arc: {word: a, head: b, label: 'obl:{b.lemma'}]", "unpaired brace"),
        ("match: {a: {}, b: {}}, do: [add-arc: {word: a, head: b, label: 'obl:{{b}}'}]", "braces"),
        ("match: {a: {}, b: {}}, do: [add-arc: {word: a, head: b, label: '{label}'}]", "new arc"),
        ("match: {a: {}}, do: [copy-arc: {word: a}]", "new-head"),
        ("match: {a: {}}, do: [remove-node: a]", "only empty nodes"),
        ("match: {a: {}}, do: [add-node: {name: n}]", "`before` or `after`"),
        ("match: {a: {}}, do: [add-node: {name: a, after: a}]", "another name"),
        ("match: {a: {empty-node: yes}}, do: [relabel: {a: obj}]", "no basic arc"),
        ("match: {a: {empty-node: yes, head: b}, b: {}}, do: [remove-node: a]", "does not link empty nodes"),
        ("repeat: yes, match: {a: {}}, do: [relabel: {a: obj}]", "only change enhanced arcs"),
        ("repeat: yes, match: {a: {}}, do: [relabel-arc: {word: a, label: '{label}:x'}]", "without end"),
        ("match: {a: {}}, do: [add-node: {name: n, after: a}]", "no path"),
    ],
)
def test_mistakes(rule, words):
    with pytest.raises(DataError, match=words):
        converter(f"- {{name: r, {rule}}}").convert(sentence(CLAUSE))


def test_the_trace_and_the_explanation_name_the_rules():
    pack = converter(SHARE + NODE, trace=True)
    assert [word.misc for word in pack.convert(sentence(CLAUSE)).words] == [
        "Rules=share",
        "Rules=node",
        "Rules=node",
        "_",
    ]
    text = explain(pack, sentence(CLAUSE))
    assert "gains enhanced nsubj of word 3 'c'" in text
    assert "is new, gains enhanced conj of word 2 'b'" in text
    assert "fails `enhanced: {verb: nsubj}`" in explain(pack, sentence("a/X/2/obj b/X/0/root"), "share")


def test_diff_and_coverage_judge_enhanced_arcs():
    gold = converter(SHARE).convert(sentence(CLAUSE))
    pack = converter(f"{ANEW}{SHARE}{NODE}")
    rows = diff(None, pack, [sentence(CLAUSE)], [gold]).changes
    changes = {(row["rule"].split()[0], row["change"]): row["fixed"] for row in rows}
    assert changes["share", "DEPS gains nsubj"] == 1
    assert ("node", "empty node added") in changes
    precision = {row["rule"]: row["precision"] for row in coverage(pack, [sentence(CLAUSE)], [gold]).rules}
    assert precision == {"anew": 100, "share": 100, "node": None}
    plain = converter(ANEW).convert(sentence(CLAUSE))
    assert coverage(pack, [sentence(CLAUSE)], [plain]).rules[1]["wrong_in"] == "deps 1"


def test_check_finds_a_rule_whose_work_is_undone():
    (finding,) = dead_rules(converter(SHARE + ANEW).pack)
    assert "'share' has no lasting effect" in str(finding)
