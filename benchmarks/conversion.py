"""Reading and converting, beside nltk and conllu, on one and on ten copies of urdu-cle train."""

import sys
import tempfile
from pathlib import Path

import conllu
import nltk  # noqa: F401 (imported here so that its import is not timed)
from common import BIN, NAMES_AND_ADJECTIVES, best_times, consume, data_folder, nltk_reads, respelled, run

from treewright.treebanks import read


def make_input(folder, extension, copies):
    text = (data_folder() / f"urdu-cle/train.{extension}").read_text(encoding="utf-8")
    path = folder / f"{copies}.{extension}"
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(respelled(text, NAMES_AND_ADJECTIVES[extension], copies))
    return path


def conllu_reads(path):
    with path.open(encoding="utf-8") as stream:
        consume(conllu.parse_incr(stream))


def convert(path):
    return run(BIN / "treewright", "convert", path, "--rules", "urdu-cle", "-o", f"{path}.conllu")


def measure(folder, copies):
    trees, sentences = make_input(folder, "ptb", copies), make_input(folder, "conllu", copies)
    peer, ours, converting = best_times(
        lambda: nltk_reads(trees),
        lambda: run_reader(trees),
        lambda: convert(trees),
    )
    print(f"{copies} x urdu-cle train")
    print(f"  read brackets  {ours:6.2f} s   nltk   {peer:6.2f} s   {peer / ours:.1f} times as fast")
    their, our = best_times(lambda: conllu_reads(sentences), lambda: consume(read(sentences)))
    print(f"  read CoNLL-U   {our:6.2f} s   conllu {their:6.2f} s   {their / our:.1f} times as fast")
    print(
        f"  convert        {converting:6.2f} s   {converting / peer:.2f} times nltk's reading; {convert(trees):.0f} MB"
    )


def run_reader(trees):
    from treewright.treebanks.formats.brackets import _PIECE_READERS

    _PIECE_READERS[0].__self__.clear()  # each round starts as cold as a new process
    consume(read(trees))


with tempfile.TemporaryDirectory() as name:
    for count in [int(argument) for argument in sys.argv[1:]] or [1, 10]:
        measure(Path(name), count)
