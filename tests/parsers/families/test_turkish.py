import re

import pytest
import torch
from grammar import HELD_OUT, small, write_split
from helpers import SMALL, TURKISH, conllu_text, yaml_pairs

from treewright.evaluation import score_segments, score_sentences
from treewright.parsers import Parser, describe_model, load_recipe, run_experiment, segment_files, train
from treewright.parsers.data.batches import Batch
from treewright.parsers.data.examples import Example
from treewright.parsers.families.turkish_joint.flow import Flow
from treewright.parsers.families.turkish_joint.lexicon import Lexicon
from treewright.treebanks import DataError, UsageError, read

pytestmark = pytest.mark.filterwarnings("ignore:no word vectors", "ignore:notifyAll")
SENTENCES = list(read(TURKISH))
TEXT = TURKISH.read_text(encoding="utf-8")
UNSEGMENTED = re.sub(r"\|MSeg=.*", "", re.sub(r"\tMSeg=.*", "\t_", TEXT))
METHODS = ["sum", "product", "mlp", "additive", "dot", "cnn"]


def fit(path, *settings, files=TURKISH, dev=None, epochs=130, further=()):
    sizes = ["character-size=16", "layers=1", "averaging=0.02", f"epochs={epochs}", *further]
    train("turkish-joint", files, dev or files, path, small("turkish-joint", settings, sizes))
    return Parser(path)


@pytest.mark.parametrize(
    "variant",
    [
        "",
        "tasks=[]",
        "tasks=segments",
        "tasks=feats",
        *(f"flow={method}" for method in METHODS),
        "flow=dot window=2,1 long-window=3,1 long-sentence=5",
        "inputs=segments",
        "inputs=feats",
        "inputs=segments,feats tags=input",
        "features=word,word2vec",
        "features=contextual pooling=mean-and-last",
        "schedule=restarts restart-epochs=10",
    ],
)
def test_each_variant_parses_held_out_sentences(tmp_path, encoder, variant):
    files, dev = (write_split(tmp_path, name)[0] for name in ("train", "dev"))
    further = [*encoder, "unit-size=16"]
    parser = fit(tmp_path / "model", *variant.split(), files=files, dev=dev, epochs=16, further=further)
    parsed = list(parser.parse(HELD_OUT if parser.recipe.input_columns else [own.forms for own in HELD_OUT]))
    scores, tasks = score_sentences(HELD_OUT, parsed), set(parser.recipe.tasks) - set(parser.recipe.inputs)
    assert scores["las"] > 90
    predicted = parsed[0].metadata["predicted"].split()
    assert ("UPOS" in predicted, "FEATS" in predicted, "MSeg" in predicted) == (
        parser.recipe.tags == "predicted",
        "feats" in tasks,
        "segments" in tasks,
    )
    assert all(scores[column.lower()] > 90 for column in predicted if column in ("UPOS", "FEATS"))
    if "segments" in tasks:
        assert score_segments(HELD_OUT, parsed)["f1"] > 90
    assert not any(own.nonprojective() for own in parsed)


def test_predicted_columns_are_never_read_and_batches_change_nothing(tmp_path):
    parser = fit(tmp_path / "model", "flow=additive", epochs=12)

    def columns(sentence):
        return [(w.upos, w.feats, w.head, w.deprel, w.misc.split("MSeg=")[1]) for w in sentence.words]

    long = ["Kediler-de", "a|b", "x" * 90, "İ", "_"] * 14
    together = list(map(columns, parser.parse([*SENTENCES, long])))
    assert together == [columns(next(parser.parse([own]))) for own in [*(own.forms for own in SENTENCES), long]]
    for _, feats, *_ in together[-1]:
        names = [item.split("=")[0].lower() for item in feats.split("|")]
        assert names == sorted(set(names))
    odd = list(parser.parse([long]))
    assert score_segments(odd, odd)["word_accuracy"] == 100  # each field spells its word


@pytest.mark.parametrize("method", METHODS)
def test_flow_reads_the_window_for_the_sentence_s_length(method):
    torch.manual_seed(0)
    flow = Flow(16, 4, load_recipe("turkish-joint", [f"flow={method}", "window=1,0", "long-window=2,1"]).settings)
    batch, values = Batch([Example(["w"] * 9), Example(["w"] * 10)], torch.device("cpu")), torch.randn(2, 12, 16)
    flow(values.requires_grad_(), torch.randn(2, 12, 4), batch)[:, 5].sum().backward()
    assert [row.nonzero()[:, 0].tolist() for row in values.grad.abs().sum(-1)] == [[4, 5], [3, 4, 5, 6]]


def test_it_says_what_it_trains_without(file, tmp_path):
    with pytest.warns(UserWarning) as notes:
        parser = fit(tmp_path / "model", files=file("a.conllu", conllu_text("Owls/NOUN/2/nsubj hoot/VERB/0/root")))
    assert [re.search("no (segments|FEATS|word vectors)", str(note.message))[1] for note in notes] == [
        "segments",
        "FEATS",
        "word vectors",
    ]
    assert [(w.upos, w.head, w.misc) for w in next(parser.parse([["Owls", "hoot"]])).words] == [
        ("NOUN", 2, "_"),
        ("VERB", 0, "_"),
    ]


def test_gold_inputs_must_be_there(file, tmp_path):
    parser = fit(tmp_path / "model", "inputs=segments,feats", epochs=1)
    with pytest.raises(DataError, match=r"a\.conllu:3: this model takes segments"):
        list(parser.parse(read(file("a.conllu", UNSEGMENTED))))
    with pytest.raises(DataError, match=r"a\.conllu:3: this model takes FEATS"):
        list(parser.parse(read(file("a.conllu", re.sub(r"\t(Case|Aspect)=\S+", "\t_", TEXT)))))


def test_training_stops_early(tmp_path):
    fit(tmp_path / "model", "patience=3", "learning-rate=0.3", epochs=200)
    scores = [epoch["las"] for epoch in describe_model(tmp_path / "model")["curve"]]
    assert len(scores) == scores.index(max(scores)) + 1 + 3 < 200


def test_a_lexicon_gives_the_same_model_as_misc(file, tmp_path):
    lines = [f"{word.form}\t{word.misc.split('MSeg=')[1]}\n" for own in SENTENCES for word in own.words]
    lexicon = file("words.txt", "\ufeff" + "".join(lines).replace("\n", "\r\n"))
    first = fit(tmp_path / "a", f"lexicon={lexicon}", files=file("a.conllu", UNSEGMENTED), epochs=2).network
    second = fit(tmp_path / "b", epochs=2).network
    assert all(map(torch.equal, first.parameters(), second.parameters()))


@pytest.mark.parametrize(
    "line", ["kapılar\tkapı-lar", "KAPILAR    KAPI-LAR", "kapı-lar", "kapı lar", "kapılar kapı lar"]
)
def test_lexicon_lines(file, line):
    (sentence,) = read(file("a.conllu", conllu_text("Kapılar/NOUN/0/root")))
    segmented = Lexicon(file("words.txt", f"# Doors\n{line}\n")).segmented(sentence)
    assert (segmented.words[0].misc, sentence.words[0].misc) == ("MSeg=Kapı-lar", "_")


def test_a_lexicon_s_faults_have_lines(file):
    with pytest.raises(DataError, match=r"words\.txt:2: kitap-ı does not spell 'kitabı'"):
        Lexicon(file("words.txt", "ev-de\nkitabı\tkitap-ı\n"))


def test_zemberek_s_analyses_are_chosen_by_lemma_and_features(file, tmp_path, capfd):
    def word(form, lemma, upos, feats):
        return f"1\t{form}\t{lemma}\t{upos}\t_\t{feats}\t0\troot\t_\t_\n\n"

    ambiguous = [
        word("yazar", "yazar", "NOUN", "Case=Nom"),
        word("yazar", "yaz", "VERB", "Aspect=Hab"),
        word("evini", "ev", "NOUN", "Case=Acc|Person[psor]=2"),
        word("evini", "ev", "NOUN", "Case=Acc|Person[psor]=3"),
        word("Xqzw'de", "Xqzw", "PROPN", "Case=Loc"),
    ]
    segment_files([file("a.conllu", UNSEGMENTED), file("b.conllu", "".join(ambiguous))], tmp_path / "out.conllu")
    written = (tmp_path / "out.conllu").read_text(encoding="utf-8")
    assert written.startswith(TEXT)
    assert re.findall("MSeg=(.*)", written[len(TEXT) :]) == ["yazar", "yaz-ar", "ev-in-i", "ev-i-ni", "Xqzw-'de"]
    assert not capfd.readouterr().out


def test_segments_that_a_word_has_are_kept_and_counted(cli, file, tmp_path):
    path = file(
        "a.conllu",
        conllu_text("evlerde/NOUN/0/root evlerde/NOUN/1/dep").replace("root\t_\t_", "root\t_\tMSeg=evler=de"),
    )
    done = cli("segment", path)
    assert re.findall("MSeg=(.*)", done.stdout) == ["evler=de", "ev-ler-de"]
    assert re.fullmatch(r"Gave 1 word automatic .*kept the segments that they had: 1\n.*", done.stderr, re.DOTALL)
    with pytest.raises(UsageError, match="would replace an input"):
        segment_files(tmp_path, path)
    with pytest.raises(UsageError, match="segments stand in MISC"):
        segment_files(path, tmp_path / "b.conllx")


def test_a_lexicon_that_splits_no_word_is_refused(file, tmp_path):
    with pytest.raises(DataError, match=r"words\.txt: this lexicon splits none"):
        fit(tmp_path / "model", f"lexicon={file('words.txt', 'owl-s')}", files=file("a.conllu", UNSEGMENTED))


def test_an_experiment_holds_out_dev_and_reports(file, tmp_path):
    settings = yaml_pairs(SMALL)
    test = file("test.conllu", TEXT.replace("1\tKedi", "1-2\tSpelt-otherwise" + "\t_" * 8 + "\n1\tKedi"))
    text = f"recipe: turkish-joint\ntrain: [{TURKISH}, {TURKISH}]\ntest: {test}\nset: {{{settings}, epochs: 2}}\n"
    table = run_experiment(
        file("e.yaml", text + "by: length\ngrid: {tasks: [[], [segments, feats]]}"), tmp_path / "out"
    )
    assert table.groupby("metric", sort=False).size().to_dict() == {
        **dict.fromkeys(["uas", "las", "upos", "lemma"], 2),
        **dict.fromkeys(["feats", "boundary_f1", "character_accuracy", "word_accuracy"], 1),
    }
    assert [own.id for own in read(tmp_path / "out/split-dev.conllu")] == ["turkish-4"]
    assert {"report.html", "by-length.csv"} <= {path.name for path in (tmp_path / "out").iterdir()}
    with pytest.raises(UsageError, match="did you mean 'length'"):
        run_experiment(file("e.yaml", text + "by: lenght"), tmp_path / "other")
    assert not list((tmp_path / "other").glob("*.model"))


@pytest.mark.parametrize(
    ("recipe", "setting", "words"),
    [
        ("default", "flow=dot", "a setting of the joint family"),
        ("default", "inputs=feats", "cannot take feats"),
        ("turkish-joint", "flow=sum window=3", "to the left and to the right"),
        ("korean", "tags=predicted", "has no tagger"),
        ("korean", "ensemble=yes", "both syllables and morphemes"),
    ],
)
def test_settings_that_do_not_fit_are_refused(recipe, setting, words):
    with pytest.raises(UsageError, match=words):
        load_recipe(recipe, setting.split())
