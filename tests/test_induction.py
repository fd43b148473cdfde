import random
import re

from helpers import SAMPLE

from treewright.converters import Converter, run_examples
from treewright.converters.induction import induce_pack
from treewright.evaluation import score_sentences
from treewright.treebanks import Sentence, Word, parse_trees, read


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
    assert all(rule.examples for rule in converter.pack.post)
    assert [outcome for outcome in run_examples(converter) if outcome.problems] == []
    rules = re.findall(r"(?m)^- .*", (tmp_path / "learnt/labels.yaml").read_text())
    assert rules
    assert all("# right for" in rule for rule in rules)


def test_pairs_whose_words_differ_are_listed(tmp_path):
    trees = list(read(SAMPLE))
    gold = list(Converter("urdu-cle").convert_all(trees))
    gold[4].words[0].form = "other"
    result = induce_pack(trees, gold, tmp_path / "learnt", hold_out=0)
    assert [error.line for error in result.unpaired] == [trees[4].line]
    assert result.pairs == len(trees) - 1
