import random

import pytest
from helpers import arcs, sentence
from msgspec.structs import replace

from treewright.converters import Converter, run_examples
from treewright.converters.corrections.changes import Change
from treewright.converters.corrections.entries import Correction, spelled_arc
from treewright.converters.corrections.placing import Identity
from treewright.converters.corrections.storage import entry_line, header
from treewright.converters.induction import induce_pack, suggest_rules
from treewright.treebanks import UsageError, parse_trees, write

PACK = {
    "pack": """name: base
format: 2
tags: [N, V, P, Z]
phrases: [S, NP, PP]
relations: [nsubj, obl, case, punct, conj]
""",
    "prepare": "- {join-trees: {last-word: {form: ';'}}}",
    "heads": "default: [{from: left, prefer: [V, N, S]}]",
    "labels": """- {child: P, label: case}
- {child: Z, label: punct}
- {child: S, label: conj}
- {child: NP, label: nsubj}
- {child: PP, label: obl}
""",
    "post": "[]",
    "tags": "- {word: {tag: V}, set: {upos: VERB}}\n- {word: {}, set: {upos: X}}",
}
WITH_AN_EXAMPLE = """- name: keeps-oblique
  match: {noun: {top: PP}}
  sees-tags: no
  do: [{relabel: {noun: obl}}]
  examples:
    - {tree: (S (V seen) (PP (P by) (N owls))), has: "obl(1, 3)"}
    - {tree: (S (V seen)), fires: no}
"""


def base(tmp_path, **stages):
    folder = tmp_path / "base"
    folder.mkdir()
    for stage, text in (PACK | stages).items():
        (folder / f"{stage}.yaml").write_text(text)
    return folder


def clauses(count=120):
    """Every second one runs on into the next."""
    choose = random.Random(1).choice
    nouns = [f"n{letter}" for letter in "abcdefghijkl"]
    return parse_trees(
        "\n".join(
            f"(S (NP (N {choose(nouns)})) (V v{number}) (PP (P {choose(['by', 'in', 'on', 'at', 'of', 'to'])}) "
            f"(N {choose(nouns)})) (Z {'.' if number % 2 else ';'}))"
            for number in range(count)
        )
    )


def agents(converted):
    return [word.head for word in converted.words if word.form == "by"]


def with_agents(converted):
    words = [replace(word, deprel="obl:agent") if word.id in agents(converted) else word for word in converted.words]
    return replace(converted, words=words)


def test_three_corrections_give_one_rule_for_all_like_them(tmp_path):
    pack = base(tmp_path)
    results = list(Converter(pack).convert_all(clauses()))
    gold = [with_agents(one) for one in results if len(agents(one)) == 1][:3]
    files = sorted(tmp_path.rglob("*"))
    (suggestion,) = suggest_rules(pack, clauses(), gold)
    assert sorted(tmp_path.rglob("*")) == files
    assert [change.sentence for change in suggestion.fixed] == [one.id for one in gold]
    assert (suggestion.broken, suggestion.declares) == ([], {"relations": ["obl:agent"]})
    places = [(change.sentence, change.after.id) for change in suggestion.fixed + suggestion.elsewhere]
    assert sorted(places) == sorted((one.id, word) for one in results for word in agents(one))
    assert f"would change {len(places) - 3} other places" in suggestion.text
    (pack / "post.yaml").write_text(suggestion.text)
    (pack / "pack.yaml").write_text(PACK["pack"].replace("conj", "conj, 'obl:agent'"))
    converter = Converter(pack)
    assert [outcome.problems for outcome in run_examples(converter)] == [[]]
    assert list(map(arcs, converter.convert_all(clauses()))) == [arcs(with_agents(one)) for one in results]


def uses_of_that(tag_of_pronoun):
    """A subordinator eight times in ten, and else a pronoun with one of four relations."""
    relations = ["nsubj", "obj", "obl", "iobj"] * 3 + ["mark"] * 48
    tags = {relation: "SCONJ" if relation == "mark" else tag_of_pronoun for relation in relations}
    return [sentence(f"that/{tags[rel]}/2/{rel} v{number}/VERB/0/root") for number, rel in enumerate(relations)]


@pytest.mark.parametrize("confirmed", [0, 1])
def test_corrections_of_a_word_spare_its_usual_relation(confirmed):
    gold = uses_of_that("PRON")
    (suggestion,) = suggest_rules(None, uses_of_that("SCONJ"), gold[:3] + gold[12 : 12 + confirmed])
    assert "not: {relation: mark}" in suggestion.text
    assert (len(suggestion.fixed), len(suggestion.broken), len(suggestion.elsewhere)) == (3, 0, 9)


def test_a_pack_that_agrees_gets_no_suggestion(tmp_path):
    pack = base(tmp_path)
    assert suggest_rules(pack, clauses(8), Converter(pack).convert_all(clauses(8))) == []


def test_a_corrections_file_extends_a_pack_that_joins_trees(tmp_path, cli):
    pack = base(tmp_path, post=WITH_AN_EXAMPLE)
    write(clauses(), tmp_path / "t.ptb")
    converter = Converter(pack)
    lines = []
    for joined, result in zip(converter.group(clauses()), converter.convert_all(clauses())):
        if changes := [Change(word=word, deprel="obl:agent", upos="NOUN") for word in agents(result)]:
            seen = [spelled_arc(word.head, word.deprel) for word in result.words]
            id = result.id.replace(result.id.rpartition("-")[0], "t")
            key = Identity.of(joined).fingerprint
            entry = Correction(id=id, changes=changes, key=key, words=result.forms, arcs=seen)
            lines.append(entry_line(entry))
    (tmp_path / "c.yaml").write_text(header(["t.ptb"], "") + "".join(lines[:4]))
    said = cli("rules", "induce", "t.ptb", "c.yaml", "-o", "more", "--extends", "base").stderr
    assert "Learnt 2 rules from 4 sentences" in said
    assert "overrule an example of: keeps-oblique" in said
    assert "no errors" in cli("rules", "check", "more").stderr
    for result in Converter(tmp_path / "more").convert_all(clauses()):
        changed = [word.id for word in result.words if (word.deprel, word.upos) == ("obl:agent", "NOUN")]
        assert changed == agents(result)


def schemes(count, seed):
    """Prepositions head their phrases in the first, and plurals have no lemma and no number."""
    choose = random.Random(seed).choice
    source, gold = [], []
    for number in range(count):
        first, second = (choose(["owl", "elk", "bee", "ant", "eel"]) + str(seed) * choose([1, 2]) + "x" for _ in "12")
        start = f"{first}s/NOUN/2/%s v{number}/VERB/0/root {choose(['by', 'in'])}/ADP"
        source.append(sentence(f"{start % 'subj@x'}/2/mod {second}/PROPN/3/comp:obj"))
        gold.append(sentence(f"{start % 'nsubj'}/4/case {second}/PROPN/2/obl"))
        gold[-1].words[0].lemma = first
        gold[-1].words[0].feats = "Number=Plur"
        source[-1].words[3].feats = "Shared=No"
    return source, gold


def test_one_scheme_is_turned_into_another_with_lemmas_and_features(tmp_path):
    result = induce_pack(*schemes(60, seed=1), tmp_path / "learnt")
    assert (result.held_out_las, result.extension.las_before, result.extension.wrong) == (100, 25, 0)
    converter = Converter(tmp_path / "learnt")
    source, gold = schemes(5, seed=2)
    assert [one.words for one in converter.convert_all(source)] == [one.words for one in gold]
    assert [outcome.problems for outcome in run_examples(converter)] == [[]] * result.rules


def test_a_sentence_that_lacks_a_head_is_set_aside(tmp_path):
    source, gold = schemes(6, seed=1)
    source[0].words[2].head = None
    result = induce_pack(source, gold, tmp_path / "learnt", max_rules=1)
    assert (result.pairs, len(result.set_aside)) == (5, 1)


def test_the_number_of_rules_can_be_limited(tmp_path):
    result = induce_pack(*schemes(10, seed=1), tmp_path / "learnt", max_rules=2)
    assert len(Converter(tmp_path / "learnt").pack.post) == 2
    assert "--max-rules" in str(result)


def test_trees_need_a_pack_and_go_with_no_sentences():
    with pytest.raises(UsageError, match="need a pack"):
        suggest_rules(None, clauses(2), [])
    with pytest.raises(UsageError, match="not both"):
        suggest_rules(None, [*clauses(2), sentence("a/X/0/root")], [])
