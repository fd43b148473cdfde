import subprocess
import unicodedata
from itertools import islice

import pytest
from helpers import COMMAND

from treewright.converters import convert_files
from treewright.treebanks import parse_sentences, read, write

POEMS = "(S (NP-SBJ (NNP Childish) (NNS poems)) (VP (VBP sell)) (. .))"


def rows(text, comments="# sent_id = m1"):
    """From rows whose columns have spaces between them."""
    lines = ["\t".join([str(i), *row.split()]) for i, row in enumerate(text.split(";"), 1)]
    return "\n".join([comments, *lines, "\n"])


@pytest.fixture
def merged(file, tmp_path):
    def run(tree, other, pack="english-ud"):
        convert_files(file("a.ptb", tree), pack, tmp_path / "out.conllu", merge=file("other.conllu", other))
        (sentence,) = read(tmp_path / "out.conllu")
        return sentence

    return run


def test_features_come_only_from_the_same_word_class_and_nothing_from_the_other_arcs(merged):
    other = rows(
        "Childish childish ADJ _ Degree=Pos 2 amod _ Confidence=0.5|Gloss=x; "
        "poems poem NOUN _ Abbr=Yes|Number=Plur 3 nsubj _ Rules=old; sell sell VERB _ _ 0 root _ SpaceAfter=No; "
        ". . PUNCT _ _ 3 punct _ _",
        "# sent_id = m1\n# parser = mine\n# predicted = HEAD DEPREL",
    )
    sentence = merged(POEMS, other)
    assert [(w.lemma, w.upos, w.feats, w.misc) for w in sentence.words[:2]] == [
        ("Childish", "PROPN", "Number=Sing", "Gloss=x"),
        ("poem", "NOUN", "Abbr=Yes|Number=Plur", "_"),
    ]
    assert sentence.comments == ["# sent_id = m1", "# text = Childish poems sell."]


def test_a_copula_keeps_its_lemma(merged):
    other = rows("It it PRON _ _ 3 nsubj _ _; 's have AUX _ _ 3 aux _ _; cold cold ADJ _ _ 0 root _ _")
    word = merged("(S (NP-SBJ (PRP It)) (VP (VBZ 's) (ADJP-PRD (JJ cold))))", other).words[1]
    assert (word.deprel, word.lemma) == ("cop", "be")


def test_the_other_files_text_decides_the_spacing(merged, file):
    file("mine/pack.yaml", "name: mine\nextends: english-ud\n")
    pack = file("mine/tags.yaml", "- {word: {form: sell}, set: {misc: {SpaceAfter: No}}}").parent
    other = rows(
        ";".join(f"{form} _ _ _ _ _ _ _ _" for form in ["Childish", "poems", "sell", "."]),
        "# text = Childish poems sell .",
    )
    sentence = merged(POEMS, other, pack)
    assert sentence.text() == sentence.metadata["text"] == "Childish poems sell ."


@pytest.mark.parametrize(("pack", "tree_form"), [("urdu-ud", "NFD"), ("urdu-ud", "NFC"), ("urdu-cle", "NFC")])
def test_merging_does_not_undo_normalization(merged, pack, tree_form):
    other = unicodedata.normalize("NFD", rows("آم آم _ _ _ _ _ _ _", "# text = آم"))
    sentence = merged(unicodedata.normalize(tree_form, "(NP (NN آم))"), other, pack)
    assert (sentence.forms, sentence.words[0].lemma, sentence.metadata["text"]) == (["آم"], "آم", "آم")


def test_merging_two_valid_files_gives_a_valid_one(data, tmp_path):
    def invalid(path):
        """The numbers of the sentences in which the official validator finds an error."""
        program = COMMAND.with_name("udvalidate")
        done = subprocess.run([program, "--lang", "en", "--max-err", "0", path], capture_output=True, text=True)
        numbers = {own.id: number for number, own in enumerate(read(path))}
        errors = [
            line for line in (done.stdout + done.stderr).splitlines() if "]: [L" in line and "WARNING" not in line
        ]
        return {numbers[line.partition("]: [L")[0].rpartition(" Sent ")[2]] for line in errors}

    trees, gold = tmp_path / "part.ptb", tmp_path / "part.conllu"
    for part in trees, gold:
        write(islice(read(data / f"english-gum/dev{part.suffix}"), 0, None, 3), part)
    convert_files(trees, "english-ud", tmp_path / "ours.conllu")
    convert_files(trees, "english-ud", tmp_path / "merged.conllu", merge=gold)
    already = invalid(tmp_path / "ours.conllu") | invalid(gold)
    assert len(already) < 100
    assert invalid(tmp_path / "merged.conllu") <= already


def test_an_auxiliary_of_the_pack_gets_no_other_language(merged):
    other = rows("I I PRON _ _ 3 nsubj _ _; can can NOUN _ _ 3 obj _ Lang=es; go go VERB _ _ 0 root _ _")
    word = merged("(S (NP-SBJ (PRP I)) (VP (MD can) (VP (VB go))))", other).words[1]
    assert (word.upos, word.feats, word.misc) == ("AUX", "VerbForm=Fin", "_")


def test_no_paragraph_starts_where_the_text_runs_on(file, tmp_path):
    other = rows("a a NOUN _ _ 0 root _ SpaceAfter=No") + rows("b b NOUN _ _ 0 root _ _") * 2
    trees = file("a.ptb", "(S (NN a))\n" + "# newpar\n(S (NN b))\n" * 2)
    convert_files(trees, "english-ud", tmp_path / "out.conllu", merge=file("other.conllu", other))
    assert ["# newpar" in own.comments for own in read(tmp_path / "out.conllu")] == [False, False, True]


def test_merging_the_part_that_the_files_share(cli, file):
    trees = file("t.ptb", "(S (NNS Herons) (VBP wait))\n(S (NNS Mice) (VBP hide))\n(S (NNS Owls) (VBP hunt) (RB now))")
    rows = ["Owls owl-1 2", "hunt hunt-2 0", "", "Herons heron-3 2", "wait wait-4 0"]
    text = "".join(
        "{}\t{}\t{}\t_\t_\t_\t{}\tdep\t_\t_\n".format(number % 3 + 1, *row.split()) if row else "\n"
        for number, row in enumerate(rows)
    )
    merging = ["convert", trees, "--rules", "english-ud", "--merge", file("m.conllu", text)]
    assert "--shared" in cli(*merging, status=1).stderr
    run = cli(*merging, "--shared")
    lemmas = [word.lemma for result in parse_sentences(run.stdout) for word in result.words]
    assert lemmas == ["heron-3", "wait-4", "mouse", "hide", "owl-1", "hunt-2", "now"]
    assert "4 of 7 words (57.14%), in 2 of 3 sentences" in run.stderr
