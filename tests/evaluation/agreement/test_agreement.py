import json
import random

import pytest
from helpers import SAMPLE, conllu_text, sentence
from nltk.metrics.agreement import AnnotationTask
from sklearn.metrics import cohen_kappa_score

from treewright.converters import Converter
from treewright.evaluation import agree, score
from treewright.treebanks import DataError, read, write

CATEGORIES = {
    "heads": lambda word: str(word.head and word.head - word.id),
    "labels": lambda word: word.deprel,
    "both": lambda word: f"{word.head and word.head - word.id} {word.deprel}",
}


def annotate(path, seed, part=slice(None)):
    """The sample's conversion, with seeded slips."""
    chance, sentences = random.Random(seed), list(Converter("urdu-cle").convert_all(read(SAMPLE)))[part]
    for item in sentences:
        root = next(word.id for word in item.words if word.head == 0)
        for word in item.words:
            word.head = root if word.head and chance.random() < 0.3 else word.head
            word.deprel = chance.choice(["obl", "dep"]) if chance.random() < 0.2 else word.deprel
    chance.shuffle(sentences)
    write(sentences, path)
    return path


def judgements(paths, aspect):
    return [
        (path.stem, f"{item.id} {word.id}", CATEGORIES[aspect](word))
        for path in paths
        for item in read(path)
        for word in item.words
    ]


@pytest.mark.parametrize("aspect", CATEGORIES)
def test_coefficients_equal_scikit_learn_and_nltk(tmp_path, aspect):
    paths = [annotate(tmp_path / f"{name}.conllu", name) for name in "abc"]
    result, task = agree(paths), AnnotationTask(judgements(paths, aspect))
    first, second = ([label for _, _, label in sorted(judgements([path], aspect))] for path in paths[:2])
    pair = result.pairs.query("aspect == @aspect").iloc[0]
    assert pair["kappa"] == pytest.approx(cohen_kappa_score(first, second))
    assert pair["kappa_low"] < pair["kappa"] < pair["kappa_high"]
    assert list(result.overall.query("aspect == @aspect")["value"]) == pytest.approx([task.pi(), task.alpha()])


def test_annotators_who_covered_different_sentences(tmp_path):
    parts = {"a": slice(0, 20), "b": slice(10, 28), "c": slice(15, 30)}
    paths = [annotate(tmp_path / f"{name}.conllu", name, part) for name, part in parts.items()]
    result = agree(paths)
    assert list(result.pairs.query("aspect == 'both'")["sentences"]) == [10, 5, 13]
    assert len(result.unmatched) == 12
    assert result.overall["value"].iloc[-1] == pytest.approx(AnnotationTask(judgements(paths, "both")).alpha())


def test_raw_agreement_equals_the_scores(cli, file):
    first = file("a.conllu", conllu_text("a/X/2/p b/X/0/root c/X/2/q", "d/X/0/root e/X/1/p"))
    second = file("b.conllu", conllu_text("a/X/2/q b/X/0/root c/X/2/q", "d/X/2/p e/X/0/root"))
    result, scores = json.loads(cli("agree", first, second, "--json").stdout), score(first, second)
    assert (
        [result[key] for key in ("uas", "las", "la")] == [scores[key] for key in ("uas", "las", "la")] == [60, 40, 40]
    )
    assert [(row["sentence"], row["disputed"]) for row in result["disputed"]] == [("s2", 2), ("s1", 1)]
    assert {row["relation"]: row["labels"] for row in result["relations"]} == pytest.approx(
        {"root": 50, "p": 0, "q": 200 / 3}
    )


def test_an_id_alone_is_never_trusted(file):
    first = file("a.conllu", conllu_text("a/X/0/root", "b/X/0/root"))
    result = agree([first, file("b.conllu", conllu_text("a/X/0/root", "c/X/0/root"))])
    assert (result.pairs["sentences"][0], list(result.unmatched["reason"])) == (1, ["its words differ"] * 2)
    with pytest.raises(DataError, match="no sentence here"):
        agree([first, file("c.conllu", conllu_text("x/X/0/root"))])


def test_files_without_shared_ids_go_by_their_words(tmp_path):
    for name in "ab":
        write([sentence("yes/X/0/root", f"{name}{i}") for i in range(3)], tmp_path / f"{name}.conllu")
    assert agree(sorted(tmp_path.iterdir())).pairs["sentences"][0] == 3


def test_a_single_label_gives_a_defined_result(file):
    result = agree([file(f"{name}.conllu", conllu_text("a/X/0/root", "b/X/0/root")) for name in "abc"])
    assert {*result.pairs["kappa"], *result.pairs["kappa_low"], *result.overall["value"]} == {1}
    assert set(result.pairs["band"]) == {"almost perfect"}
