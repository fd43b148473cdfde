import random
import re

import pytest
from helpers import SAMPLE, sentence, tree

from treewright.converters import Converter, run_examples
from treewright.converters.induction import induce_pack
from treewright.converters.induction.evidence import samples
from treewright.converters.induction.prepare import learning
from treewright.converters.tools import dead_rules
from treewright.evaluation import score_sentences
from treewright.treebanks import ExtraRow, Sentence, UsageError, Word, parse_trees, read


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
    trees, gold = (list(read(data / f"faroese-farpahc/john.{kind}"))[:80] for kind in ("psd", "conllu"))
    induce_pack(trees, gold, tmp_path / "learnt", hold_out=0)
    assert Converter(tmp_path / "learnt").convert(tree(HYPHENS)).forms == ["Anna-Maria", "kom", "1914-1918", "."]


def test_a_share_too_small_to_hold_out_is_refused(tmp_path):
    with pytest.raises(UsageError, match="less than one"):
        induce_pack(*invented(5, seed=1), tmp_path / "learnt", hold_out=10)


def test_what_has_no_partner_is_listed(tmp_path):
    trees = list(read(SAMPLE))
    gold = list(Converter("urdu-cle").convert_all(trees))
    gold[2].words[0].form = "other"
    gold[4] = sentence("quite/ADV/2/advmod foreign/ADJ/0/root")
    gold[6].words[0].head = 1
    result = induce_pack(trees, gold, tmp_path / "learnt", hold_out=0)
    assert [error.line for error in result.unpaired] == [trees[4].line, trees[6].line]
    assert (result.pairs, len(result.unused_gold)) == (len(trees) - 2, 1)
    assert "1 broken sentence set aside" in str(result)


CASES = {"N": "Nom", "A": "Acc", "D": "Dat"}


def verses(count, seed):
    """Clauses that the gold file joins unless they end in a full stop, with a case in each noun's tag."""
    choose, texts, gold, words = random.Random(seed).choice, [], [], []
    for number in range(count):
        noun, verb, case = choose(["bor", "dal", "fen"]), choose(["tak", "sel"]), choose("NAD")
        is_definite, mark = choose([True, False]), "." if number == count - 1 else choose([",", ".", ""])
        leaves = f"(N-{case} {noun}$) (D-{case} $en)" if is_definite else f"(N-{case} {noun})"
        stop = f"(. {mark}-{mark})" if mark else ""
        texts.append(f"( (IP-MAT (NP-SBJ-1 {leaves}) (VBD {verb}) (NP-OB1 *T*-1) {stop}) (ID T,{number}))")
        feats = f"Case={CASES[case]}|Definite={'Def' if is_definite else 'Ind'}"
        v = len(words) + 2
        words.append(Word(v - 1, f"{noun}en" if is_definite else noun, "_", "NOUN", "_", feats, v, "nsubj"))
        words.append(Word(v, verb, "_", "VERB", "_", "_", *((2, "conj") if v > 2 else (0, "root"))))
        if mark:
            words.append(Word(v + 1, mark, "_", "PUNCT", "_", "_", v, "punct"))
        if mark == ".":
            gold.append(Sentence(words))
            words = []
    return parse_trees("\n".join(texts)), gold


def test_joins_and_features_are_learnt_and_every_step_has_a_name(tmp_path):
    trees, gold = verses(150, seed=1)
    result = induce_pack(trees, gold[:5] + gold[7:], tmp_path / "learnt")
    assert [result.held_out_scores[key] for key in ("las", "upos", "feats")] == [100, 100, 100]
    assert result.gold.shared_words == result.gold.words
    converter, (trees, gold) = Converter(tmp_path / "learnt"), verses(40, seed=2)
    scores = score_sentences(gold, converter.convert_all(trees))
    assert [scores[key] for key in ("sentences_f1", "words_f1", "las", "feats")] == [100] * 4
    pack = converter.pack
    assert all(rule.name for rule in [*pack.prepare, *pack.labels, *pack.tags])
    unseen = converter.convert(tree("(IP-MAT (ZZ a<dash/>b$) (N-A $c))"))
    assert [(word.form, word.upos) for word in unseen.words] == [("a-b", "X"), ("c", "NOUN")]


def test_a_leaf_s_fields_teach_features_and_lemmas_and_then_go(tmp_path):
    rows = [("Kater", "sg"), ("Katzen", "pl"), ("Eule", "sg"), ("Eulen", "pl"), ("Igel", "pl"), ("Hahn", "sg")] * 3
    text = "".join(
        f"#BOS {i}\nda\tda\tADV\t--\tMO\t500\n{noun}\t--\tNN\tnum={number}\tSB\t501\t%% base={noun[:3]}\n"
        f"ist\tsein\tV\t--\tHD\t500\n#500\t--\tVP\t--\tHD\t501\n#501\t--\tS\t--\t--\t0\n#EOS {i}\n"
        for i, (noun, number) in enumerate(rows, 1)
    )
    gold = [sentence(f"da/ADV/3/advmod {noun}/NOUN/3/nsubj ist/VERB/0/root") for noun, _ in rows]
    for wanted, (noun, number) in zip(gold, rows):
        wanted.words[1].feats = "Number=Sing" if number == "sg" else "Number=Plur"
        wanted.words[1].lemma = noun[:3]
    induce_pack(parse_trees(text), gold, tmp_path / "learnt", hold_out=0)
    word = Converter(tmp_path / "learnt").convert(parse_trees(text.replace("Kat", "Spat"))[1]).words[1]
    assert (word.lemma, word.feats, word.misc, word.head) == ("Spat", "Number=Plur", "_", 3)


@pytest.mark.parametrize(
    ("source", "wanted", "expected"),
    [
        ("(S (N {form=%s}{gloss=x}) (V {form=sings}{gloss=y}))", "%s/NOUN/2/nsubj sings/VERB/0/root", "zo sings"),
        ("(S (META (N Ann)) (N %s) (V sings))", "%s/NOUN/2/nsubj sings/VERB/0/root", "zo sings"),
        ("(S (N %s) (V sings) (Q ``))", '%s/NOUN/2/nsubj sings/VERB/0/root "/PUNCT/2/punct', 'zo sings "'),
        ("(S (N %s's) (V sings))", "%s/NOUN/3/nsubj 's/AUX/3/aux sings/VERB/0/root", "zo 's sings"),
        ("(S (N %s) (SUF en) (V sings))", "%sen/NOUN/2/nsubj sings/VERB/0/root", "zoen sings"),
    ],
)
def test_words_are_made_as_the_gold_file_has_them(tmp_path, source, wanted, expected):
    names = ["bittern", "curlew", "dunlin", "fulmar"]
    induce_pack([tree(source % n) for n in names], [sentence(wanted % n) for n in names], tmp_path / "learnt")
    assert Converter(tmp_path / "learnt").convert(tree(source % "zo")).forms == expected.split()


def test_the_text_is_spaced_as_the_gold_file_has_it(tmp_path):
    source = '(S (N %s) (AUX \'s) (Q ") (V %s) (Q ") (P .))'
    rows = [(noun, verb) for noun in ("Ada", "Eve", "Ida") for verb in ("gone", "left")]
    wanted = '%s/PROPN/4/nsubj \'s/AUX/4/aux "/PUNCT/4/punct %s/VERB/0/root "/PUNCT/4/punct ./PUNCT/4/punct'
    gold = [sentence(wanted % row) for row in rows]
    for one in gold:
        one.extra_rows = [ExtraRow.multiword(1, 2, f"{one.forms[0]}'s")]
        for word in one.words[2:5]:
            word.misc = "SpaceAfter=No"
    induce_pack([tree(source % row) for row in rows], gold, tmp_path / "learnt")
    result = Converter(tmp_path / "learnt").convert(tree(source % ("Zoe", "won")))
    assert result.metadata["text"] == 'Zoe\'s "won".'
    assert [token.form for token in result.tokens][:2] == ["Zoe's", '"']


@pytest.mark.parametrize(
    ("phrase", "noun", "adverb", "relation", "root"),
    [
        ("S", "*", "DO*", "a,b", "root"),
        ("S,x", "N,sg", "a=b", "r(1)", "dep"),
        ("default", "N-1-X", "12", "k1-2", "ROOT"),
        ("NP_X", "NP", "-X", "x*", "root"),
    ],
)
def test_odd_labels_give_a_sound_pack(tmp_path, phrase, noun, adverb, relation, root):
    rows = [(first, last) for first in ("bor", "dal", "fen") for last in ("nu", "da")]
    trees = [tree(f"(TOP ({phrase} ({noun} {a}) (-NONE- *T*) (DO tak) ({adverb} {b})))") for a, b in rows]
    gold = [sentence(f"{a}/NOUN/2/{relation} tak/VERB/0/{root} {b}/ADV/2/mod") for a, b in rows]
    result = induce_pack(trees, gold, tmp_path / "learnt")
    converter = Converter(tmp_path / "learnt")
    scores = score_sentences(gold, converter.convert_all(trees))
    assert (result.las, scores["las"], scores["upos"]) == (100, 100, 100)
    assert not dead_rules(converter.pack)
    assert not any(outcome.problems for outcome in run_examples(converter))


def test_a_large_treebank_is_sampled_and_learnt_once(tmp_path, monkeypatch):
    for module in samples, learning:
        monkeypatch.setattr(module, "MAX_WORDS", 300)
    monkeypatch.setattr(learning, "_TREES_IN_A_RUN", 40)
    messages = []
    result = induce_pack(*verses(200, seed=1), tmp_path / "learnt", progress=messages.append)
    assert (len(messages), result.held_out_las, result.unpaired) == (1, 100, [])
    assert result.beyond_the_sample > result.held_out
    assert "a sample" in str(result)
