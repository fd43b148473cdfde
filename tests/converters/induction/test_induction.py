import random
import re

import pytest
from helpers import SAMPLE, sentence, tree

from treewright.converters import Converter
from treewright.converters.induction import induce_pack
from treewright.evaluation import score_sentences
from treewright.treebanks import Sentence, UsageError, Word, parse_trees, read


def invented(count, seed):
    """Trees in the Penn historical style, with lemmas, traces and split articles, and their dependencies.

    A conjunction hangs on the noun after it, which no head table can give.
    """
    choose, texts, gold = random.Random(seed).choice, [], []
    for number in range(count):
        noun, other, third = (choose(["bor", "dal", "fen", "gim", "hul"]) for _ in range(3))
        verb = choose(["tak", "sel", "mur"])
        subject, rows = choose(
            [
                (f"(NP-SBJ (N {noun}$-{noun}) (D $en-en))", [(f"{noun}en", "NOUN", "nsubj")]),
                (f"(NP-SBJ-1 (N {noun}-{noun}))", [(noun, "NOUN", "nsubj")]),
                ("(NP-SBJ *pro*)", []),
            ]
        )
        v = len(rows) + 1
        rows = [(*row, v) for row in rows] + [(verb, "VERB", "root", 0), (other, "NOUN", "obj", v)]
        rest = choose(["", f"(CONJP (CONJ og-og) (NP (N {third}-{third})))", f"(CONJ og-og) (N {third}-{third})"])
        rows += [("og", "CCONJ", "cc", v + 3), (third, "NOUN", "conj", v + 1)] * bool(rest)
        gap = choose(["", "(ADVP *T*-2)", "(CODE {COM:unclear})"])
        texts.append(
            f"( (IP-MAT {subject} (VBD {verb}-{verb}) {gap} (NP-OB1 (N {other}-{other}) {rest})) (ID T,{number}))"
        )
        gold.append(Sentence([Word(i, f, upos=u, deprel=r, head=h) for i, (f, u, r, h) in enumerate(rows, 1)]))
    return list(parse_trees("\n".join(texts))), gold


def test_a_historical_treebank_is_learnt_unasked(tmp_path):
    result = induce_pack(*invented(120, seed=1), tmp_path / "learnt")
    assert (result.unpaired, result.held_out, result.held_out_las) == ([], 12, 100)
    converter, (trees, gold) = Converter(tmp_path / "learnt"), invented(50, seed=2)
    scores = score_sentences(gold, converter.convert_all(trees))
    assert (scores["las"], scores["upos"]) == (100, 100)
    assert converter.pack.post
    gold_of = {str(source): wanted for source, wanted in zip(*invented(120, seed=1))}
    for rule in converter.pack.post:
        (example,) = rule.examples
        assert ",".join(example.has) in [f"{w.deprel}({w.head}, {w.id})" for w in gold_of[example.tree].words]
    rules = re.findall(r"(?m)^- .*", (tmp_path / "learnt/labels.yaml").read_text())
    assert rules
    assert all("# right for" in rule for rule in rules)


HYPHENS = "( (IP-MAT (NP-SBJ (NPR-N Anna-Maria)) (VBDI kom) (NP-TMP (NUM-A 1914-1918)) (. .-.)) (ID t,1))"


def test_lemmas_are_cut_only_under_the_tags_that_have_them(tmp_path):
    names = ["Ada", "Eve", "Ann-Li", "Ida"]
    trees = parse_trees("\n".join(f"( (IP-MAT (NPR-N {name}) (VBDI kom) (. .-.)) (ID t,{name}))" for name in names))
    gold = [sentence(f"{name}/PROPN/2/nsubj kom/VERB/0/root ./PUNCT/2/punct") for name in names]
    assert induce_pack(trees, gold, tmp_path / "learnt").unpaired == []
    assert Converter(tmp_path / "learnt").convert(tree(HYPHENS)).forms == ["Anna-Maria", "kom", "1914-1918", "."]


def test_where_all_words_have_lemmas_an_unseen_tag_has_them_too(tmp_path):
    induce_pack(*invented(30, seed=1), tmp_path / "learnt", hold_out=0)
    assert Converter(tmp_path / "learnt").convert(tree("(IP-MAT (ADV betur-vel))")).forms == ["betur"]


def test_faroese_keeps_its_hyphens(data, tmp_path):
    trees, gold = (list(read(data / f"faroese-farpahc/john.{kind}"))[:150] for kind in ("psd", "conllu"))
    induce_pack(trees, gold, tmp_path / "learnt", hold_out=0)
    assert Converter(tmp_path / "learnt").convert(tree(HYPHENS)).forms == ["Anna-Maria", "kom", "1914-1918", "."]


def test_a_share_too_small_to_hold_out_is_refused(tmp_path):
    with pytest.raises(UsageError, match="less than one"):
        induce_pack(*invented(5, seed=1), tmp_path / "learnt", hold_out=10)


def test_pairs_whose_words_differ_are_listed(tmp_path):
    trees = list(read(SAMPLE))
    gold = list(Converter("urdu-cle").convert_all(trees))
    gold[4].words[0].form = "other"
    result = induce_pack(trees, gold, tmp_path / "learnt", hold_out=0)
    assert [error.line for error in result.unpaired] == [trees[4].line]
    assert result.pairs == len(trees) - 1
