import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import INPUTS, conllu_text, sentence, tree
from msgspec.structs import replace
from scipy.stats import binomtest

from treewright.evaluation import (
    Settings,
    compare,
    intervals,
    score,
    score_like_evalb,
    score_segments,
    score_sentences,
    score_trees,
)
from treewright.treebanks import DataError, ExtraRow, Sentence, Word, read, write

UDEVAL_NAMES = {
    "Tokens": "tokens_f1", "Sentences": "sentences_f1", "Words": "words_f1", "UPOS": "upos", "XPOS": "xpos",
    "UFeats": "feats", "AllTags": "all_tags", "Lemmas": "lemmas", "UAS": "uas", "LAS": "las", "CLAS": "clas",
    "MLAS": "mlas", "BLEX": "blex", "ELAS": "elas", "EULAS": "eulas",
}  # fmt: skip
GOLD = "The/DET/2/det owl/NOUN/3/nsubj:pass sleeps/VERB/0/root ./PUNCT/3/punct"
GUESS = "The/DET/3/det owl/NOUN/3/nsubj sleeps/NOUN/0/root ./PUNCT/2/dep"


def assert_equals_udeval(gold, system):
    """The exact counts, and so every digit."""
    command = [Path(sys.executable).with_name("udeval"), "--counts", gold, system]
    rows = [line.split("|") for line in subprocess.check_output(command, text=True).splitlines()[2:]]
    counts = score(gold, system).as_dict()["counts"]
    assert {key: list(counts[key].values()) for key in UDEVAL_NAMES.values()} == {
        UDEVAL_NAMES[row[0].strip()]: list(map(int, row[1:4])) for row in rows
    }


def retokenized(original, chance):
    """The same text in other sentences, tokens and words, with some of its annotation wrong."""
    tokens = []  # each one's form, and its words with the key of their old head
    for number, item in enumerate(original):
        ranges, covered = {row.span[0]: row for row in item.extra_rows if row.span}, 0
        for word in item.words:
            if word.id > covered:
                row = ranges.get(word.id)
                covered = row.span[1] if row else word.id
                tokens.append([row.columns[1] if row else word.form, [], word.id == 1])
            tokens[-1][1].append((replace(word), (number, word.id), (number, word.head)))
    changed = []
    for form, words, starts in tokens:
        roll, (word, key, head) = chance.random(), words[0]
        if roll < 0.04 and changed and not starts:
            changed[-1][0] += form
            changed[-1][1] = (
                changed[-1][1] + words if roll < 0.02 else [(replace(word, form=changed[-1][0]), key, head)]
            )
        elif roll < 0.08 and len(form) > 1 and " " not in form:
            halves = [(replace(word, form=form[:1]), key, head), (replace(word, form=form[1:]), None, key)]
            changed += (
                [[form, halves, starts]]
                if roll < 0.06
                else [[h[0].form, [h], starts and h is halves[0]] for h in halves]
            )
        else:
            changed.append([form, [(replace(word, form=form), key, head)] if roll < 0.2 else words, starts])
    groups = []
    for token in changed:
        if not groups or chance.random() < (0.85 if token[2] else 0.02):
            groups.append([])
        groups[-1].append(token)
    return [reannotated(group, chance) for group in groups]


def reannotated(tokens, chance):
    result, flat = Sentence([]), [entry for token in tokens for entry in token[1]]
    ids, heads = {key: i for i, (_, key, _) in enumerate(flat, 1)}, {}
    for form, words, _ in tokens:
        if len(words) > 1:
            result.extra_rows.append(
                ExtraRow(len(heads), [f"{len(heads) + 1}-{len(heads) + len(words)}", form, *"_" * 8])
            )
        for word, _, head in words:
            word.id = len(heads) + 1
            heads[word.id] = ids.get(head) if chance.random() > 0.1 else None
            for column, value in [
                ("deprel", "case"),
                ("deprel", "obl:x"),
                ("upos", "X"),
                ("feats", "Foo=1"),
                ("lemma", "_"),
            ]:
                if chance.random() < 0.05:
                    setattr(word, column, value)
            result.words.append(word)
    root = next(i for i, head in heads.items() if head is None)
    for word in result.words:
        word.head = 0 if word.id == root else heads[word.id] or root
        word.deps = f"{word.head}:{word.deprel}"
        if chance.random() < 0.2:
            other = chance.choice([word.head, f"{word.id}.1", chance.randrange(len(flat) + 1)])
            word.deps += f"|{other}:{chance.choice([f'{word.deprel}:y', 'conj:and>obj', 'conj>obj:x'])}"
    return result


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["turkish-imst-2.3", "turkish-imst-2.16"])
def test_retokenized_turkish_equals_udeval(data, tmp_path, name, seed):
    gold, system = data / name / "dev.conllu", tmp_path / "system.conllu"
    write(retokenized(read(gold), random.Random(seed)), system)
    assert score(gold, system)["words_f1"] < 95
    assert_equals_udeval(*[gold, system][:: (-1) ** seed])


@pytest.mark.parametrize("seed", range(3))
def test_retokenized_own_sentences_equal_udeval(tmp_path, seed):
    original = list(read(INPUTS / "mwt-and-empty-node.conllu")) * 60
    for name in "gold", "system":
        write(retokenized(original, random.Random(f"{name}{seed}")), tmp_path / f"{name}.conllu")
    assert_equals_udeval(tmp_path / "gold.conllu", tmp_path / "system.conllu")


def test_corenlp_equals_udeval_and_its_published_figures(data):
    files = data / "english-gum/dev.conllu", data / "english-gum/dev.corenlp.conllu"
    assert_equals_udeval(*files)
    without = score(*files, Settings(punctuation=False))
    assert (round(without["uas"], 2), round(without["las"], 2)) == (88.24, 82.55)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (Settings(), {"uas": 50, "las": 50, "la": 75, "upos": 75, "root": 100, "exact_match": 0}),
        (Settings(subtypes=True), {"las": 25, "la": 50}),
        (Settings(punctuation=False), {"uas": 200 / 3, "la": 100}),
    ],
)
def test_options(settings, expected):
    scores = score_sentences([sentence(GOLD)], [sentence(GUESS)], settings)
    assert {key: scores[key] for key in expected} == pytest.approx(expected)


def test_punctuation_tags_are_a_setting(file):
    settings = Settings(punctuation=False, tagset_file=file("tags.yaml", "punctuation: [PUNCT, DET]"))
    scores = score_sentences([sentence(GOLD)], [sentence(GUESS)], settings)
    assert (scores["las"], "tagset:" in scores.signature) == (100, True)


def test_normalization_is_ignored():
    assert score_sentences([sentence("caf\u00e9/N/0/root")], [sentence("cafe\u0301/N/0/root")])["las"] == 100
    assert score_trees([tree("(S (N caf\u00e9))")], [tree("(S (N cafe\u0301))")])["f1"] == 100


@pytest.mark.parametrize(
    ("name", "gold", "system", "words"),
    [
        (
            "conllu",
            conllu_text(GOLD, GOLD, GOLD),
            conllu_text(GOLD, GOLD.replace("owl", "cat"), GOLD),
            "system.conllu:8: the files part at sentence 2 (s2)",
        ),
        ("conllu", conllu_text(GOLD, GOLD), conllu_text(GOLD), "gold.conllu:8: the system file ends before sentence 2"),
        ("conllu", conllu_text(GOLD), conllu_text(GOLD, GOLD), "the gold file ends before sentence 2"),
        (
            "conllu",
            conllu_text(GOLD),
            conllu_text(GOLD.replace("/3/nsubj", "/1/nsubj")),
            "system.conllu:2: the heads form a cycle",
        ),
        ("conllu", "", conllu_text(GOLD), "no sentence here"),
        ("ptb", "(S (N a))\n(S (N b))\n", "(S (N a))\n(S (N c))\n", "system.ptb:2: the files part at sentence 2"),
    ],
)
def test_files_that_do_not_line_up(cli, file, name, gold, system, words):
    assert words in cli("score", file(f"gold.{name}", gold), file(f"system.{name}", system), status=1).stderr


def test_awkward_files_score(cli, file):
    for name, key in [
        ("mwt-and-empty-node.conllu", "las"),
        ("bare-feats-two-roots.conllx", "las"),
        ("long-right-branching.ptb", "f1"),
    ]:
        assert json.loads(cli("score", INPUTS / name, INPUTS / name, "--json").stdout)[key] == 100
    assert (
        "unparsed-heads.conllu:3: word 1 has no HEAD"
        in cli("score", *[INPUTS / "unparsed-heads.conllu"] * 2, status=1).stderr
    )
    traces = score(*[INPUTS / "traces-and-coindex.ptb"] * 2)
    assert (traces.facts["words"], traces.totals["gold"]) == (10, 9)
    first, second = read(INPUTS / "apostrophe-tagged-two-ways.ptb")
    assert (
        score_trees([first], [second])["f1"] == score_trees([first], [second], Settings(punctuation=False))["f1"] == 75
    )
    failed = score(file("gold.ptb", "(S (NP (NNS Owls)) (VP (VBP hunt)) (. .))\n" * 3), INPUTS / "empty-parse.ptb")
    assert (failed["precision"], failed["recall"], failed.facts["failed_parses"]) == (100, pytest.approx(200 / 3), 1)


def test_bracket_scores():
    gold = tree("( (S (NP-SBJ (D a) (N b)) (VP (V c) (NP-OBJ-1 (N d)))))")
    guess = tree("(ROOT (S (D a) (XP (N b) (V c)) (NP-OBJ (V d))))")
    scores = score_trees([gold, gold], [guess, tree("(S (QP (D a) (N b)) (VP (V c) (NP (N d))))")])
    assert {
        key: scores[key]
        for key in ["precision", "recall", "unlabelled_recall", "average_crossing", "tagging", "function_accuracy"]
    } == (
        pytest.approx(
            {
                "precision": 500 / 7,
                "recall": 62.5,
                "unlabelled_recall": 75,
                "average_crossing": 0.5,
                "tagging": 87.5,
                "function_accuracy": 50,
            }
        )
    )


@pytest.mark.parametrize("name", ["english-errors", "urdu-labelled", "urdu-predicted-tags", "urdu-unlabelled"])
def test_evalb_output_byte_for_byte(data, cli, name):
    folder = data / "evalb" / name
    assert (
        cli("score", folder / "gold.ptb", folder / "system.ptb", "--evalb", folder / "params.prm").stdout
        == (folder / "result.txt").read_text()
    )


def test_evalb_skips_or_restores_a_quotation_mark(file):
    first, second = (
        file(f"{i}.ptb", f"{item}\n") for i, item in enumerate(read(INPUTS / "apostrophe-tagged-two-ways.ptb"))
    )
    assert score_like_evalb(first, second, file("a.prm", "DELETE_LABEL ''\n")).as_dict()["error_sentences"] == 1
    restored = score_like_evalb(first, second, file("b.prm", "DELETE_LABEL ''\nQUOTE_LABEL ''\nQUOTE_LABEL POS\n"))
    assert restored.as_dict()["f1"] == 75
    with pytest.raises(DataError, match=r"c\.prm:1: .*DELETE_LABEL"):
        score_like_evalb(first, second, file("c.prm", "DELETE_LABLE X\n"))


TREE = "(S (NP (D a) (N b)) (VP (V c) (# d)))"


@pytest.mark.parametrize(
    ("line", "row"),
    [
        (TREE[:-1], (4, 1, 2, 3, 3, 0, 4, 4)),  # the open S is counted, and matches nothing
        (TREE + ")", (4, 1, 3, 3, 3, 0, 4, 4)),
        ("(S (NP (D a b)) (V c) (# d))", (4, 1, 0, 0, 0, 0, 0, 0)),
        ("(S (NP (D a", (4, 1, 0, 0, 0, 0, 0, 0)),
    ],
)
def test_evalb_counts_a_malformed_system_tree_as_one_error(file, line, row):
    gold, system = file("gold.ptb", f"{TREE}\n" * 3), file("system.ptb", f"{TREE}\n{line}\n{TREE}\n")
    result = score_like_evalb(gold, system, file("a.prm", ""))
    assert result.rows[1] == row
    assert [result.as_dict()[key] for key in ("error_sentences", "valid_sentences", "f1")] == [1, 2, 100]
    assert [problem.line for problem in result.problems] == [2]
    assert "100.00 100.00      6     6     6" in str(result)


def test_evalb_takes_a_note_after_a_number_and_a_hash_as_a_label(file):
    gold, system = file("gold.ptb", TREE), file("system.ptb", TREE.replace("NP", "XP"))
    result = score_like_evalb(gold, system, file("a.prm", "LABELED 0 # note\nDELETE_LABEL #\n"))
    assert (result.as_dict()["f1"], result.rows[0].words) == (100, 3)
    with pytest.raises(DataError, match="a line of its own"):
        score_like_evalb(gold, system, file("b.prm", "DELETE_LABEL N # note\n"))


def test_segmentation():
    def words(*segments):
        return [
            Sentence(
                [
                    Word(i, form, misc=f"MSeg={spelled}")
                    for i, (form, spelled) in enumerate(zip(["Evlerde", "e-posta"], segments), 1)
                ]
            )
        ]

    scores = score_segments(words("ev-ler-de", "e-posta"), words("ev+lerde", "e-post-a"))
    assert [scores[key] for key in scores.metrics] == pytest.approx([50, 50, 50, 0, 1200 / 14])
    with pytest.raises(DataError, match="does not spell"):
        score_segments(words("ev-lAr-DA", "e-posta"), words("evlerde", "e-posta"))


def outcomes(flags):
    return score_sentences(
        [sentence("a/X/0/root")] * len(flags), [sentence(f"a/X/0/{'root' if is_right else 'x'}") for is_right in flags]
    )


def test_intervals_match_the_binomial_and_follow_the_seed():
    scores = outcomes([True] * 800 + [False] * 200)
    assert intervals(scores)["las"] == pytest.approx(80 + 196 * np.sqrt(0.16 / 1000) * np.array([-1, 1]), abs=0.4)
    assert intervals(scores, 50, seed=1) == intervals(scores, 50, seed=1) != intervals(scores, 50, seed=2)


def test_the_paired_test_matches_the_sign_test():
    first, second = outcomes([True] * 110 + [False] * 22), outcomes([True] * 100 + [False] * 10 + [True] * 22)
    assert compare(first, second)["las"].p == pytest.approx(binomtest(10, 32).pvalue, abs=0.01)
    assert compare(first, first)["las"] == (0, 0, 0, 1)


def test_score_compares_several_systems(cli, file):
    gold, guess = file("gold.conllu", conllu_text(*[GOLD] * 12)), file("guess.conllu", conllu_text(*[GUESS] * 12))
    _, second = json.loads(cli("score", gold, guess, gold, "--intervals", "--json").stdout)
    assert (second["against_first"]["las"]["difference"], second["intervals"]["las"]) == (50, [100, 100])
    assert second["against_first"]["las"]["p"] < 0.01
    assert second["signature"].endswith("samples:1000|seed:1")
