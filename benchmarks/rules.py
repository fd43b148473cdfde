"""The english-ud pack beside nltk's reading, `rules diff` beside one conversion, and induction."""

import tempfile
from itertools import islice
from pathlib import Path

import nltk  # noqa: F401 (imported here so that its import is not timed)
from common import BIN, best_times, data_folder, nltk_reads, run

from treewright.converters import Converter
from treewright.evaluation import score_sentences
from treewright.treebanks import read, write

DATA = data_folder()


def treewright(*arguments):
    return run(BIN / "treewright", *arguments)


def english(folder):
    trees = DATA / "english-gum/train.ptb"
    reading, converting = best_times(
        lambda: nltk_reads(trees),
        lambda: treewright("convert", trees, "--rules", "english-ud", "-o", folder / "en.conllu"),
    )
    print(f"english-ud   {converting:5.2f} s   {converting / reading:.1f} times nltk's reading")


def diff(folder):
    trees = DATA / "urdu-cle/train.ptb"
    (folder / "pack.yaml").write_text("name: changed\nextends: urdu-cle\n")
    (folder / "labels.yaml").write_text("- {child: -OBL, label: obj}\n")
    converting, small, large = best_times(
        lambda: treewright("convert", trees, "--rules", "urdu-cle", "-o", folder / "ur.conllu"),
        lambda: treewright("rules", "diff", "urdu-cle", folder, trees),
        lambda: treewright("rules", "diff", "urdu-cle", "urdu-ud", trees),
    )
    print(f"rules diff   {small:5.2f} s   {small / converting:.1f} times one conversion, for one new rule")
    print(f"             {large:5.2f} s   {large / converting:.1f} times, for urdu-cle against urdu-ud")


def induce(folder, treebank, count):
    """From the first sentences of train; scored on dev."""
    files = [folder / f"{treebank}-{count}.{extension}" for extension in ("ptb", "conllu")]
    for path in files:
        write(islice(read(DATA / treebank / f"train{path.suffix}"), count), path)
    pack = folder / f"{treebank}-{count}"
    (seconds,) = best_times(lambda: treewright("rules", "induce", *files, "-o", pack), rounds=1)
    converter = Converter(pack)
    scores = score_sentences(
        read(DATA / treebank / "dev.conllu"), converter.convert_all(read(DATA / treebank / "dev.ptb"))
    )
    print(f"induce {treebank} {count or 'all'}: {seconds:.0f} s, {converter.pack.size} rules, LAS {scores['las']:.2f}")


with tempfile.TemporaryDirectory() as name:
    english(Path(name))
    diff(Path(name))
    for sample in [("urdu-cle", 200), ("english-gum", 200), ("urdu-cle", None)]:
        induce(Path(name), *sample)
