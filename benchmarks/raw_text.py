"""`default` from raw text to every column, scored by udeval, and beside UDPipe 1 trained on the same files.

Usage: raw_text.py FOLDER TREEBANK... [--no-peer | --brief-peer]. The models are trained once, and kept in FOLDER.
UDPipe's training can take hours. With --brief-peer its tagger and parser get one round each, which leaves only its
sentences, words and speed worth reading.
The test text is each paragraph wrapped at 80 columns, as in the CoNLL shared tasks.
"""

import gc
import subprocess
import sys
import textwrap
import time
from pathlib import Path

from common import BIN, data_folder

from treewright.parsers import Parser, train
from treewright.treebanks import read, to_text, write

METRICS = ["Sentences", "Words", "UPOS", "UFeats", "Lemmas", "UAS", "LAS"]
TEST_SENTENCES = 300  # of a treebank that has only a dev file
HELD_OUT = 12  # one in so many of its other sentences is dev


def splits(treebank, folder):
    paths = [data_folder() / treebank / f"{name}.conllu" for name in ("train", "dev", "test")]
    if paths[0].exists():
        return paths
    sentences = list(read(paths[1]))
    rest = sentences[:-TEST_SENTENCES]
    parts = [sentence for i, sentence in enumerate(rest) if i % HELD_OUT], rest[::HELD_OUT], sentences[-TEST_SENTENCES:]
    paths = [folder / f"{treebank}-{path.name}" for path in paths]
    for path, part in zip(paths, parts):
        write(part, path)
    return paths


def text_of(path):
    paragraphs = []
    for sentence in read(path):
        if not paragraphs or any(comment.startswith(("# newpar", "# newdoc")) for comment in sentence.comments):
            paragraphs.append([])
        paragraphs[-1].append(sentence.text())
    wrapper = textwrap.TextWrapper(80, break_long_words=False, break_on_hyphens=False)
    return "".join(wrapper.fill(" ".join(paragraph)) + "\n\n" for paragraph in paragraphs)


def timed_training(model, files):
    """After the network's last epoch come only its export, the tokens and the lemmas."""
    started = time.process_time()
    steps = []
    train("default", files[0], files[1], model, progress=lambda *_: steps.append(time.process_time()))
    network = steps[-1] - started
    rest = time.process_time() - steps[-1]
    print(f"{model.stem}  training {network:.0f} s; export, tokens and lemmas {rest:.0f} s, {rest / network:.1%} more")


def ours(model, files):
    if not model.exists():
        timed_training(model, files)
    parser = Parser(model)
    return lambda text: "".join(map(to_text, parser.parse(text)))


def udpipe(model, files, is_brief):
    from ufal import udpipe

    def sentences(path):
        reader = udpipe.InputFormat.newConlluInputFormat()
        reader.setText(path.read_text(encoding="utf-8"))
        found = udpipe.Sentences()
        while reader.nextSentence(sentence := udpipe.Sentence()):
            found.push_back(sentence)
        return found

    if not model.exists():
        options = ["", "iterations=1", "iterations=1"] if is_brief else ["", "", ""]
        error = udpipe.ProcessingError()
        trained = udpipe.Trainer.train("morphodita_parsito", sentences(files[0]), sentences(files[1]), *options, error)
        if error.occurred():
            sys.exit(error.message)
        model.write_bytes(trained)
    loaded = udpipe.Model.load(str(model))
    default = udpipe.Pipeline.DEFAULT
    return lambda text: udpipe.Pipeline(loaded, "tokenize", default, default, "conllu").process(text)


def scores(gold, system):
    table = subprocess.run([BIN / "udeval", "-v", gold, system], capture_output=True, text=True, check=True).stdout
    rows = [[cell.strip() for cell in line.split("|")] for line in table.splitlines()]
    return {row[0]: row[3] for row in rows if row[0] in METRICS}


def main(folder, *arguments):
    folder.mkdir(parents=True, exist_ok=True)
    is_brief = "--brief-peer" in arguments
    for treebank in (argument for argument in arguments if not argument.startswith("--")):
        files = splits(treebank, folder)
        parsers = {"treewright": ours(folder / f"{treebank}.model", files)}
        if "--no-peer" not in arguments:
            name = "brief-udpipe" if is_brief else "udpipe"
            parsers[name] = udpipe(folder / f"{treebank}.{name}", files, is_brief)
        text = text_of(files[2])
        words = sum(len(sentence.words) for sentence in read(files[2]))
        for name, parse in parsers.items():
            parse("a b.")
            gc.collect()  # of what loading left
            started = time.process_time()
            parsed = parse(text)
            speed = words / (time.process_time() - started)
            output = folder / f"{treebank}.{name}.conllu"
            output.write_text(parsed, encoding="utf-8")
            figures = scores(files[2], output)
            print(
                treebank, name, *(f"{key} {figures[key]}" for key in METRICS), f"{speed:,.0f} words a second", sep="  "
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:])
