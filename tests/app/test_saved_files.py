"""Files as people save them give the clean file's result, or a message that names the cause."""

import os
import shutil
import unicodedata

import pytest
from helpers import ROOT, SAMPLE, TURKISH, sentence

from treewright.converters import Converter
from treewright.converters.linearizers import Encoder, label_files, read_labels
from treewright.parsers import load_recipe
from treewright.parsers.data.vectors import load_vectors
from treewright.parsers.families.turkish_joint.lexicon import Lexicon
from treewright.treebanks import DataError, parse_trees, read, to_text

TREES = SAMPLE.read_text(encoding="utf-8")


def treebank(path):
    return list(map(to_text, read(path)))


def vectors(path):
    words, table = load_vectors(str(path))
    return words.items, table.tolist()


def lexicon(path):
    return [word.misc for word in Lexicon(path).segmented(sentence("göçler/X/0/root Evde/X/1/dep")).words]


READERS = {
    "a.ptb": (TREES, treebank),
    "a.conllu": (TURKISH.read_text(encoding="utf-8"), treebank),
    "a.labels": ("".join(map(label_files.to_text, Encoder(["cle"]).encode_all(SAMPLE))), lambda p: [*read_labels(p)]),
    "recipe.yaml": ("extends: korean\nepochs: 3\n", lambda path: load_recipe(path).as_dict()),
    "lexicon.txt": ("göçler\tgöç-ler\nevde\tev-de\n", lexicon),
    "vectors.txt": ("2 2\ngöç 1 0.5\nev -1 2\n", vectors),
}


def windows(text):
    return "\ufeff" + text.replace("\n", "\r\n").rstrip()


@pytest.mark.parametrize("name", READERS)
def test_windows_files_and_utf_16(file, name):
    text, reader = READERS[name]
    clean = reader(file(name, text))
    assert reader(file(name, windows(text))) == clean
    for encoding in "utf-16", "utf-16-le":
        with pytest.raises(DataError, match=r":1: .* seems to be UTF-16; save the file as UTF-8"):
            reader(file(name, text.encode(encoding)))


@pytest.mark.parametrize("name", ["a.conllu", "a.labels"])
def test_tabs_turned_into_spaces_are_named(file, name):
    text, reader = READERS[name]
    with pytest.raises(DataError, match=r":\d: .*separated by spaces; separate them by tabs"):
        reader(file(name, text.replace("\t", "    ")))


@pytest.mark.parametrize("name", ["lexicon.txt", "vectors.txt"])
def test_word_lists_with_spaces_and_decomposed_letters(file, name):
    text, reader = READERS[name]
    assert reader(file(name, unicodedata.normalize("NFD", text.expandtabs()))) == reader(file(name, text))


@pytest.mark.parametrize(("line", "words"), [("ev 1", "needs 2 finite"), ("ev 1 nan", "finite"), ("ev 0,5 1", "-0.25")])
def test_a_bad_vector_has_its_line(file, line, words):
    with pytest.raises(DataError, match=rf"v\.txt:3: .*{words}"):
        vectors(file("v.txt", f"2 2\nat 1 2\n{line}\n"))


def arcs(converter, text):
    return [[(w.upos, w.head, w.deprel) for w in own.words] for own in converter.convert_all(parse_trees(text))]


def test_a_pack_saved_on_windows_with_decomposed_letters(tmp_path):
    folder = shutil.copytree(ROOT / "rules/urdu-cle", tmp_path / "میرے قواعد")
    for path in folder.glob("*.yaml"):
        path.write_bytes(windows(unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))).encode())
    assert arcs(Converter(folder), TREES) == arcs(Converter("urdu-cle"), TREES)
    (folder / "heads.yaml").write_text("S: []", encoding="utf-16")
    with pytest.raises(DataError, match=r"heads\.yaml:1: .*UTF-16; save the file as UTF-8$"):
        Converter(folder)


@pytest.mark.parametrize("pack", ["urdu-cle", "urdu-ud"])
def test_arabic_letters_and_normalization_change_no_arc(pack):
    arabic = TREES.translate(str.maketrans("یکہ", "يكه"))
    assert len({TREES, arabic, decomposed := unicodedata.normalize("NFD", TREES)}) == 3
    assert arcs(Converter(pack), arabic) == arcs(Converter(pack), decomposed) == arcs(Converter(pack), TREES)


def test_odd_paths_in_a_c_locale(cli, file, tmp_path):
    names = ["نئی فائل/درخت 1.ptb", os.fsdecode(b"caf\xe9.ptb")]
    for name in names:
        file(name, "(S (NP-SUBJ (NN بلی)) (VC (VBF سوئی)))\n")
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHONUTF8")} | {"LC_ALL": "C"}
    cli("convert", *names, "--rules", "urdu-cle", "-o", "نئی فائل/نتیجہ.conllu", env=env)
    assert [own.id for own in read(tmp_path / "نئی فائل/نتیجہ.conllu")] == ["درخت_1-1", "caf_-1"]
    assert "[word بلی] سوئی" in cli("search", "form=بلی", "نئی فائل/نتیجہ.conllu", env=env).stdout
    cli("report", names[0], names[1], "-o", "report.html", "--samples", 5, env=env)


def test_label_files_from_a_spreadsheet(file):
    text, _ = READERS["a.labels"]
    first, second, rest = text.split("\n", 2)

    def columns(changed):
        return [own[:6] for own in read_labels(file("a.labels", changed))]

    assert columns(f"{first}\n{second}\n\t\t\n{rest}") == columns(text)
    with pytest.raises(DataError, match=r":1: .*quotation marks"):
        columns('"' + first.replace("\t", '"\t"') + f'"\n{second}\n{rest}')
    with pytest.raises(DataError, match=r":1: .*no -BOS- row"):
        columns(f"{first.lower()}\n{second}\n{rest}")
