"""The Malt-style baselines beside UDPipe 1's parser, on the same files and the same gold tags and lemmas.

Usage: malt.py FOLDER [dev|test]. The models are trained once, and kept in FOLDER.
"""

import sys
import time
from pathlib import Path

from common import data_folder

from treewright.evaluation import score_sentences
from treewright.treebanks import Editor, parse_sentences, read, to_text

TREEBANKS = ["korean-klue", "turkish-imst-2.3"]
UDPIPE_OPTIONS = "embedding_lemma=50;embedding_xpostag=20"  # its defaults, and the two columns that they leave out


def for_udpipe(sentence):
    """KLUE has no UPOS or features, so a word's last and first tags go there. UDPipe wants `root` on each root."""
    editor = Editor(sentence)
    for word in sentence.words:
        if word.upos == "_":
            tags = word.xpos.split("+")
            editor.set(word.id, upos=tags[-1])
            editor.set_features(word.id, {"First": tags[0]})
        if word.head == 0:
            editor.relabel(word.id, "root")
    return editor.finish()


def with_gold_root_relation(sentence, gold):
    """UDPipe cannot label a root, so a root that it finds counts as rightly labelled."""
    editor = Editor(sentence)
    for word, wanted in zip(sentence.words, gold.words):
        if word.head == 0:
            editor.relabel(word.id, wanted.deprel)
    return editor.finish()


def udpipe_sentences(path):
    from ufal import udpipe

    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText("".join(to_text(for_udpipe(sentence)) for sentence in read(path)))
    result = udpipe.Sentences()
    while reader.nextSentence(sentence := udpipe.Sentence()):
        result.push_back(sentence)
    return result


def with_udpipe(data, model_file, split):
    from ufal import udpipe

    if not model_file.exists():
        train, dev = (udpipe_sentences(data / f"{name}.conllu") for name in ("train", "dev"))
        model_file.write_bytes(udpipe.Trainer.train("morphodita_parsito", train, dev, "none", "none", UDPIPE_OPTIONS))
    model = udpipe.Model.load(str(model_file))
    writer = udpipe.OutputFormat.newConlluOutputFormat()
    parsed = []
    for sentence in udpipe_sentences(data / f"{split}.conllu"):
        sentence.unlinkAllNodes()
        model.parse(sentence, model.DEFAULT)
        parsed += parse_sentences(writer.writeSentence(sentence))
    return list(map(with_gold_root_relation, parsed, read(data / f"{split}.conllu")))


def with_malt(data, model_file, split):
    from treewright import parsers

    if not model_file.exists():
        parsers.train(model_file.stem, data / "train.conllu", data / "dev.conllu", model_file)
    return list(parsers.Parser(model_file).parse(read(data / f"{split}.conllu")))


def main(folder, split="test"):
    for treebank in TREEBANKS:
        (folder / treebank).mkdir(parents=True, exist_ok=True)
        for name, parse in {"udpipe": with_udpipe, "malt-eager": with_malt, "malt-standard": with_malt}.items():
            data = data_folder() / treebank
            started = time.perf_counter()
            scores = score_sentences(
                read(data / f"{split}.conllu"), parse(data, folder / treebank / f"{name}.model", split)
            )
            seconds = time.perf_counter() - started
            print(
                f"{treebank:<18}{name:<15}UAS {scores['uas']:.2f}  LAS {scores['las']:.2f}  {seconds:.0f} s", flush=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
