"""Files of vectors and lexicons, as other programs write them."""

import gzip

import numpy as np
import pytest
from helpers import sentence

from treewright.evaluation.scoring.segmentation import boundaries
from treewright.parsers.data.word2vec_files import read_vectors
from treewright.parsers.families.turkish_joint.lexicon import Lexicon
from treewright.treebanks import DataError

VALUES = np.array([[0.25, -1.5, 3.125], [0.7, 0.1, -0.3], [1, 2, 3]], np.float32)


def text(words, header=b"3 3\n"):
    return header + b"".join(b"%b %.4f %.4f %.4f\n" % (word, *row) for word, row in zip(words, VALUES))


def binary(words):
    return b"3 3\n" + b"".join(word + b" " + row.tobytes() + b"\n" for word, row in zip(words, VALUES))


@pytest.mark.parametrize("name", ["v.bin", "v.txt", "v.bin.gz"])
@pytest.mark.parametrize("write", [text, binary, lambda words: text(words, b"")])
def test_the_content_tells_the_format(file, name, write):
    content = write(["göl".encode(), b"ev", b"7"])
    words, values = read_vectors(str(file(name, gzip.compress(content, mtime=0) if name.endswith(".gz") else content)))
    assert (words, values.tolist()) == (["göl", "ev", "7"], VALUES.tolist())


@pytest.mark.parametrize(("write", "damaged"), [(text, b"ev\xc3"), (binary, b"ev\xc3"), (text, b"")])
def test_a_damaged_word_is_counted_and_spoils_no_other(file, write, damaged):
    with pytest.warns(UserWarning, match="passed over 1 of 3 words"):
        words, values = read_vectors(str(file("v", write([b"ev", damaged, b"at"]))))
    assert (words, values.tolist()) == (["ev", "at"], VALUES[::2].tolist())


@pytest.mark.parametrize("header", [b"", b"3 3\n"])
def test_words_with_spaces(file, header):
    wanted = ["New York", ". . .", "Windows 7"]
    words, values = read_vectors(str(file("v.txt", text(map(str.encode, wanted), header))))
    assert (words, values.tolist()) == (wanted, VALUES.tolist())


def test_a_space_in_a_binary_file_gives_no_wrong_vector(file):
    with pytest.warns(UserWarning, match="passed over 2 of 3 words"):
        words, values = read_vectors(str(file("v.bin", binary([b"ev", b"New York", b"at"]))))
    assert (words, values.tolist()) == (["ev"], VALUES[:1].tolist())


def test_a_value_too_many_is_no_part_of_the_word(file):
    with pytest.raises(DataError, match=r"v\.txt:2: 'ev' needs 2 finite"):
        read_vectors(str(file("v.txt", text([b"ev"], b"1 2\n"))))


@pytest.mark.parametrize(
    "line",
    [
        "evlerde,ev-ler-de",
        "evlerde; ev-ler-de",
        '"evlerde","ev-ler-de"',
        "evlerde,ev,ler,de,",
        "ev-ler=de",
        ",ev-ler-de",
    ],
)
def test_a_lexicon_from_a_spreadsheet(file, line):
    lexicon = Lexicon(file("lexicon.csv", f"{line}\n3,5-ten\n"))
    segmented = lexicon.segmented(sentence("evlerde/X/0/root 3,5ten/X/1/dep"))
    assert [word.misc for word in segmented.words] == ["MSeg=ev-ler-de", "MSeg=3,5-ten"]


def test_a_misspelt_cell_has_its_line(file):
    with pytest.raises(DataError, match=r"lexicon\.csv:2: kitap-ı does not spell 'kitabı'"):
        Lexicon(file("lexicon.csv", "evde,ev-de\nkitabı,kitap-ı\n"))


def test_a_clitic_s_boundary_is_a_boundary():
    own = sentence("geldimi/VERB/0/root")
    own.words[0].misc = "MSeg=gel-di=mi"
    assert boundaries(own.words[0], own) == {3, 5}


def test_line_ends_that_would_make_one_word_of_the_file_are_named(file):
    with pytest.raises(DataError, match="line ends"):
        read_vectors(str(file("old.vec", "owl 0.5 0.25\rcat 0.75 0.5\r")))
