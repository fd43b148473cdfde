import re

import pytest
import torch
from grammar import HELD_OUT, small, write_split
from helpers import KOREAN, SAMPLE, TURKISH, conllu_text, heads
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from treewright.evaluation import score_sentences
from treewright.parsers import Parser, describe_model, plot_curve, train
from treewright.parsers.data.examples import Example
from treewright.parsers.families.korean_transition.masking import MASK, masked
from treewright.parsers.families.korean_transition.transitions import reductions
from treewright.parsers.families.malt.transitions import SYSTEMS
from treewright.treebanks import DataError, UsageError, parse_sentences, read, require_tree
from treewright.treebanks.model.arcs import lifted, nonprojective, top_down

TEXT = KOREAN.read_text(encoding="utf-8")


def fit(path, recipe, *settings, files=KOREAN, dev=None, epochs=60, further=(), **options):
    settings = small(recipe, settings, ["averaging=0.02", f"epochs={epochs}", *further])
    train(recipe, files, dev or files, path, settings, **options)
    return Parser(path)


@pytest.mark.parametrize(
    "variant",
    [
        "korean",
        "korean stacking=separate layers=3",
        "korean features=word masking=no",
        "korean features=morphemes",
        "korean features=syllables masking=no tag-size=0 layers=1",
        "korean-ensemble",
        "korean-accurate",
        "default tags=input features=morphemes",
        "malt-eager",
        "malt-standard",
    ],
)
def test_each_variant_parses_held_out_sentences(tmp_path, encoder, variant):
    files, dev = (write_split(tmp_path, name)[0] for name in ("train", "dev"))
    parser = fit(tmp_path / "model", *variant.split(), files=files, dev=dev, epochs=10, further=encoder)
    blank = [replace(own, words=[replace(word, head=None, deprel="_") for word in own.words]) for own in HELD_OUT]
    together = list(parser.parse(blank))
    assert score_sentences(HELD_OUT, together)["las"] > 90
    assert together[:6] == [next(parser.parse([own])) for own in blank[:6]]


@pytest.mark.parametrize("recipe", ["malt-eager", "malt-standard"])
def test_malt_works_on_any_language(tmp_path, recipe):
    parser = fit(tmp_path / "a", recipe, files=[TURKISH] * 3)
    assert parser.recipe.input_columns == ["upos", "lemma", "feats"]
    assert all(map(require_tree, parser.parse(read(TURKISH))))
    parser = fit(tmp_path / "b", recipe, files=SAMPLE, rules="urdu-cle")
    assert parser.recipe.input_columns == ["xpos"]
    assert all(map(require_tree, parser.parse(read(SAMPLE))))
    plot_curve(describe_model(tmp_path / "b"), tmp_path / "curve.svg")
    with pytest.raises(UsageError, match="no probabilities"):
        next(parser.parse(read(SAMPLE), confidence=True))


@pytest.mark.parametrize("system", SYSTEMS.values())
@given(heads(12))
def test_the_oracles_derive_any_projective_tree_by_legal_moves(system, own):
    gold, state = lifted([0, *own]), system(len(own))
    while not state.done:
        move = state.oracle(gold, [gold.count(word) for word in range(len(gold))])
        assert state.legal()[move]
        state.apply(move, 1)
    assert state.heads == gold
    assert all(state.relations[1:])


@pytest.mark.parametrize("system", SYSTEMS.values())
@given(st.integers(1, 12), st.randoms())
def test_any_legal_moves_make_one_tree(system, size, chance):
    state = system(size)
    while not state.done:
        state.apply(chance.choice([move for move, legal in enumerate(state.legal()) if legal]), 1)
    assert (state.heads[1:].count(0), len(top_down(state.heads))) == (1, size)


@given(heads(6))
def test_two_moves_derive_exactly_the_head_final_projective_trees(own):
    head_final = all(head > word or not head for word, head in enumerate(own, 1))
    assert (reductions(own) is not None) == (head_final and not nonprojective([0, *own]))


@pytest.mark.parametrize(
    ("word", "wanted"),
    [
        ("서울에 서울+에 NNP+JKB", "**에 *+에"),
        ("서울엔 서울+에+ㄴ NNP+JKB+JX", "**엔 *+에+ㄴ"),
        ("민순 민수+ㄴ NNP+JX", "** *+ㄴ"),
        ("한·미의 한+·+미+의 NNP+SP+NNP+JKG", "*·*의 *+·+*+의"),
        ("이이가 이+이+가 MMD+NNP+JKS", "이*가 이+*+가"),
        ("A+부산 A+++부산 SL+SW+NNP", "A+** A+++*"),
        ("학교에 학교+에 NNG+JKB", "학교에 학교+에"),
    ],
)
def test_proper_nouns_are_masked_and_particles_kept(word, wanted):
    form, lemma, tag = word.split()
    result = masked(Example([form], {"lemma": [lemma], "xpos": [tag]}), "xpos", ["NNP"])
    assert f"{result.forms[0]} {result.tags['lemma'][0]}".replace(MASK, "*") == wanted


def test_the_ensemble_routes_by_proper_nouns_and_never_sees_them(tmp_path):
    parser = fit(tmp_path / "model", "korean-ensemble", epochs=10)

    def confidences(text):
        return [[word.misc for word in own.words] for own in parser.parse(parse_sentences(text), confidence=True)]

    before = confidences(TEXT)
    assert confidences(TEXT.replace("민수", "이가").replace("부산", "다는")) == before
    with torch.no_grad():
        parser.network.parsers[1].output.weight.mul_(0.5)
    assert [a != b for a, b in zip(confidences(TEXT), before)] == ["NNP" in own for own in TEXT.split("\n\n")[:-1]]


def test_a_reparse_names_the_predictions_that_it_carries_over(tmp_path):
    parser = fit(tmp_path / "my.model", "malt-eager")
    earlier = TEXT.replace("# text", "# parser = tagger\n# predicted = XPOS HEAD DEPREL DEPS MSeg\n# text")
    parsed = next(parser.parse(parse_sentences(earlier.replace("\t_\t_\n", "\t_\tConfidence=0.5|Gloss=x\n"))))
    assert parsed.comments[2:] == ["# parser = my.model", "# predicted = XPOS HEAD DEPREL MSeg"]
    assert {word.misc for word in parsed.words} == {"Gloss=x"}


def test_underivable_sentences_are_counted(file, tmp_path):
    other = conllu_text("Sing/X/0/root birds/X/1/nsubj").replace("\t_\tX\t_", "\tx\tX\tX")
    with pytest.warns(UserWarning, match="cannot derive 1 of the 7 .* `default` can"):
        fit(tmp_path / "model", "korean", files=file("a.conllu", TEXT + other), epochs=1)
    with pytest.raises(DataError, match=r"a\.conllu: .* cannot derive 4 of the 10 .* `default` can"):
        fit(tmp_path / "model", "korean", files=file("a.conllu", TEXT + other * 4))


@pytest.mark.parametrize("recipe", ["korean", "malt-eager"])
def test_morphemes_and_tags_must_be_there(file, tmp_path, recipe):
    parser = fit(tmp_path / "model", recipe, epochs=1)
    with pytest.raises(DataError, match=r"a\.conllu:3: this model takes lemmas or morphemes \(LEMMA\)"):
        list(parser.parse(read(file("a.conllu", re.sub(r"(?m)^(\d\t\S+\t)\S+", r"\1_", TEXT)))))
    with pytest.raises(DataError, match=r"a\.conllu:4: this model takes XPOS"):
        list(parser.parse(read(file("a.conllu", TEXT.replace("NNG+JKB", "_")))))
    with pytest.raises(DataError, match="takes XPOS"):
        list(parser.parse("고양이가 잔다."))
