"""Planted errors are found, explained and mended, and no input upsets the audit."""

from collections import Counter

import numpy as np
import planted
import pytest
from helpers import heads, sentence, tree, trees
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.evaluation import Suggestion, audit_treebank
from treewright.evaluation.audit.signs.learning import judge_values
from treewright.evaluation.audit.tallies import Tally
from treewright.evaluation.audit.words import Words
from treewright.treebanks import DataError, Sentence, UsageError, Word, parse_trees, read, require_tree


@pytest.mark.parametrize(
    ("word", "columns", "kind", "reason"),
    [
        (7, {"deprel": "obl"}, "arc", "in UD `obl` does not normally hang on NOUN"),
        (7, {"head": 2}, "arc", "is `nmod` under “mole” in s4 and s10 (23 times that way, once this way)"),
        (4, {"deprel": "amod"}, "arc", "the other sentences point to `det`"),
        (5, {"upos": "ADJ", "feats": "_"}, "tag", "“mole” is ADJ once, against 47 NOUN"),
        (3, {"lemma": "heed"}, "lemma", "“hears” as VERB has the lemma “heed” here, but “hear” in s7 and s8"),
        (7, {"feats": "Number=Plur"}, "features", "has Number=Plur here, but Number=Sing in s1 and s2"),
    ],
)
def test_a_planted_error_comes_first_and_its_suggestion_mends_it(word, columns, kind, reason):
    sentences = planted.with_error(57, word, **columns)
    (finding,) = audit_treebank(sentences, 1, kinds=kind)
    assert (finding.sentence, finding.sent_id, finding.word) == (57, "s58", word)
    assert reason in finding.reason
    assert finding.suggestion.applied(sentences[57], word) == planted.sentences()[57]


def test_a_feature_of_one_place_is_no_inconsistency():
    feats = f"ExtPos=ADP|{planted.sentences()[57].words[6].feats}"
    assert audit_treebank(planted.with_error(57, 7, feats=feats), kinds="features") == []


def test_another_scheme_is_judged_by_its_own_habits_alone():
    sentences = planted.with_error(9, 7, deprel="obl")
    for word in (word for one in sentences for word in one.words):
        word.deprel = word.deprel.upper()
    findings = audit_treebank(sentences, 20)
    assert (findings[0].sentence, findings[0].suggestion) == (9, Suggestion(relation="NMOD"))
    assert "`OBL` for NOUN under an earlier NOUN: once here, against 143 `NMOD`" in findings[0].reason
    assert not [finding for finding in findings if "UD" in finding.reason]


def test_reasons_name_no_tags_or_sentences_that_are_not_there():
    (alone,) = planted.sentences()[:1]
    for word in alone.words:
        word.upos = word.xpos = "_"
    reasons = " ".join(finding.reason for finding in audit_treebank([alone]))
    assert "for untagged word" in reasons
    assert "other sentences" not in reasons


def test_chains_and_dependents_of_function_words_are_moved_up():
    rows = "Ann/PROPN/7/nsubj May/PROPN/1/flat Lee/PROPN/2/flat does/AUX/7/aux not/PART/4/advmod ever/ADV/4/advmod"
    odd = sentence(f"{rows} sleep/VERB/0/root")
    odd.words[4].feats = "Polarity=Neg"
    findings = audit_treebank([odd], None, kinds="arc")
    assert {f.form: f.suggestion for f in findings if f.suggestion} == {"Lee": Suggestion(1), "ever": Suggestion(7)}


def test_a_phrase_with_the_wrong_head_gets_no_suggestion_for_one_word():
    backwards = sentence("Ann/PROPN/2/flat Lee/PROPN/3/nsubj sleeps/VERB/0/root", "odd")
    findings = audit_treebank([*planted.sentences(), backwards], 2, kinds="arc")
    assert {(finding.sent_id, finding.word, finding.suggestion) for finding in findings} == {
        ("odd", 1, None),
        ("odd", 2, None),
    }


@pytest.mark.parametrize(
    ("brackets", "word", "reason", "suggestion"),
    [
        (
            "(S (NP (DT the) (NN owl)) (VP (VBZ sees) (PP-1 (DT a) (NN owl))))",
            4,
            "PP over DT NN: once here, against 289 NP",
            Suggestion(label="NP-1"),
        ),
        ("(S (DT the) (NN owl) (VP (VBZ sees) (NP (DT a) (NN owl))))", 1, "“the owl” is no phrase here, but NP", None),
    ],
)
def test_phrases(brackets, word, reason, suggestion):
    findings = audit_treebank([*planted.trees(), tree(brackets)], 2, kinds="phrase")
    assert (144, word, suggestion) in [(f.sentence, f.word, f.suggestion) for f in findings if reason in f.reason]


def test_a_discontinuous_phrase_is_placed_at_its_first_word():
    usual = parse_trees("(S (VP (V 0=wake) (P 2=up)) (N 1=him))\n" * 40, "discbracket")
    odd = parse_trees("(S (N 0=him) (AP (V 1=rouse) (P 3=up)) (N 2=now))", "discbracket")
    finding = audit_treebank(usual + odd, 1, kinds="phrase")[0]
    assert (finding.form, finding.bracket, finding.suggestion) == ("rouse", ("AP", 1, 2, 3, 4), Suggestion(label="VP"))


def test_the_ranking_goes_down_to_every_arc():
    findings = audit_treebank(planted.sentences(), None)
    assert Counter(finding.kind for finding in findings) == {"arc": 144 * 7, "punctuation": 144}
    assert [finding.score for finding in findings] == sorted((finding.score for finding in findings), reverse=True)
    assert len({finding.id for finding in findings}) == len(findings)


def test_an_id_outlasts_other_changes_but_not_that_of_its_annotation():
    sentences = planted.with_error(57, 7, deprel="obl")
    first = audit_treebank(sentences, 1)[0]
    sentences[57].words[0].lemma = "other"
    assert audit_treebank(sentences[20:], 1, kinds="arc")[0].id == first.id
    rest = audit_treebank(sentences, 5, dismissed={first.id})
    assert len(rest) == 5
    assert first.id not in [finding.id for finding in rest]
    assert audit_treebank(planted.with_error(57, 7, deprel="obj"), 1, dismissed={first.id})[0].word == 7


def test_a_sure_parser_raises_an_arc():
    parses = planted.with_error(30, 7, head=3, deprel="obl", misc="Confidence=0.97")
    parses[0] = None
    (finding,) = audit_treebank(planted.sentences(), 1, parses=parses)
    assert (finding.sentence, finding.word, finding.suggestion) == (30, 7, Suggestion(3, "obl"))
    assert "the parser has `obl` under word 3 “hears” (97%)" in finding.reason


@pytest.mark.parametrize(
    ("rows", "word", "reason"),
    [("a/X/3/dep b/X/3/dep c/X/2/dep d/X/0/root", 3, "form a cycle"), ("a/X/0/root b/X/0/root", 2, "keep one root")],
)
def test_what_is_no_tree_comes_first(rows, word, reason):
    broken = sentence(rows)
    finding = audit_treebank([*planted.sentences()[:9], broken])[0]
    assert (finding.sentence, finding.word, finding.score) == (9, word, 1)
    assert reason in finding.reason
    assert broken == sentence(rows)


def test_words_without_a_lemma_are_no_evidence_against_one_that_has_it():
    sentences = planted.sentences()
    for word in (word for one in sentences[1:] for word in one.words):
        word.lemma = "_"
    assert audit_treebank(sentences, kinds="lemma") == []


def test_slips_are_refused():
    some = planted.sentences()[:2]
    for call in [
        lambda: audit_treebank("a.conllu"),
        lambda: audit_treebank(some, 0),
        lambda: audit_treebank(some, kinds="arcs"),
        lambda: audit_treebank(some, parses=some[::-1]),
    ]:
        with pytest.raises(UsageError):
            call()
    with pytest.raises(DataError, match="give one kind"):
        audit_treebank([*some, tree("(S (N a))")])
    assert audit_treebank([]) == []


def test_no_sentence_is_judged_by_a_model_that_has_seen_it():
    """Each sentence has a value of its own, which only that sentence could teach."""
    words = Words(planted.sentences()[:60], [])
    verdicts = judge_values(words, np.flatnonzero(words.is_word), words.sentence, [words.sentence])
    assert verdicts.chance[words.is_word].max() < 2 / 60


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=25))
def test_a_tally_counts_as_a_counter_does(pairs):
    tally = Tally(*np.array(pairs).T)
    for row, (context, value) in enumerate(pairs):
        counts = Counter(other for there, other in pairs if there == context)
        assert (tally.total[row], tally.same[row]) == (counts.total(), counts.pop(value))
        assert tally.rivals[row] == max(counts.values(), default=0)
        assert all(pairs[found][0] == context and pairs[found][1] != value for found in tally.examples(row))


@st.composite
def any_sentence(draw):
    forms = st.sampled_from(["a", "b", "_"])
    tags = st.sampled_from(["NOUN", "PROPN", "ADP", "_"])
    relations = st.sampled_from(["flat", "case", "obj", "punct", "obl:agent"])
    return Sentence(
        [
            Word(i, draw(forms), draw(forms), draw(tags), head=head, deprel=draw(relations) if head else "root")
            for i, head in enumerate(draw(heads(6)), 1)
        ]
    )


@settings(max_examples=15)
@given(st.lists(any_sentence(), min_size=1, max_size=5), st.booleans())
def test_every_suggestion_changes_its_word_alone_and_leaves_a_tree(sentences, is_unfinished):
    if is_unfinished:
        sentences[0].words[-1].head = None
    for finding in audit_treebank(sentences + sentences[1:3], None):
        assert finding.reasons
        if finding.suggestion and not (is_unfinished and finding.sentence == 0):
            before = (sentences + sentences[1:3])[finding.sentence]
            after = require_tree(finding.suggestion.applied(before, finding.word))
            assert [new.id for old, new in zip(before.words, after.words) if old != new] == [finding.word]


@settings(max_examples=15)
@given(st.lists(trees(*[st.sampled_from(["A", "B-1", "-NONE-", "ROOT"])] * 3, max_leaves=5), max_size=5))
def test_any_trees(items):
    for finding in audit_treebank(items + items[:2], None):
        assert finding.reasons
        assert (items + items[:2])[finding.sentence].forms[finding.word - 1] == finding.form


def test_the_maintainers_corrections_are_foreseen(data):
    old = list(read(data / "english-ewt-2.2/dev.conllu"))
    new = {(one.id, *one.forms): one for one in read(data / "english-ewt-2.16/dev.conllu")}
    changed = []
    for finding in audit_treebank(old, 250, kinds="arc"):
        before = old[finding.sentence]
        if after := new.get((before.id, *before.forms)):
            words = [one.words[finding.word - 1] for one in (before, after)]
            changed.append(len({(word.head, word.deprel.partition(":")[0]) for word in words}) == 2)
    assert sum(changed) > 0.5 * len(changed) > 80
