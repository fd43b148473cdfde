"""Training the peer parsers on urdu-cle, and loading each parser as a function from lists of words to heads and labels.

The schedules are short. That lowers the peers' accuracy, but the networks, and so the speeds, are their defaults.
"""

import subprocess
import sys

from common import data_folder

from treewright.treebanks import Editor, read, write


def python(*arguments):
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True)


def arcs_of(sentences):
    return [[(word.head, word.deprel) for word in sentence.words] for sentence in sentences]


def with_upos(source, target):
    """UDPipe and Stanza need UPOS and lemmas, so the fine tags and the forms stand in."""
    sentences = []
    for sentence in read(source):
        editor = Editor(sentence)
        for word in sentence.words:
            editor.set(word.id, upos=word.xpos, lemma=word.form)
            if (word.head == 0) != (word.deprel == "root"):  # UDPipe refuses the two such words
                editor.relabel(word.id, "dep" if word.head else "root")
        sentences.append(editor.finish())
    write(sentences, target)
    return target


def train_spacy(train, dev, folder):
    for path in train, dev:  # spaCy refuses fine tags in the UPOS column, so it reads the originals
        python("spacy", "convert", data_folder() / "urdu-cle" / path.name, folder, "-n", "10")
    python(
        "spacy", "init", "config", folder / "config.cfg", "-F", "-l", "ur", "-p", "tagger,parser", "-o", "efficiency"
    )
    paths = ["--paths.train", folder / "train.spacy", "--paths.dev", folder / "dev.spacy"]
    python("spacy", "train", folder / "config.cfg", "-o", folder, *paths, "--training.max_steps", "1200")


def load_spacy(folder):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(folder / "model-best")

    def parse(sentences):
        docs = (Doc(nlp.vocab, words, sent_starts=[i == 0 for i in range(len(words))]) for words in sentences)
        return [
            [(0 if w.head == w else w.head.i + 1, w.dep_.lower()) for w in doc]
            for doc in nlp.pipe(docs, batch_size=256)
        ]

    return parse


def train_udpipe(train, dev, folder):
    from ufal import udpipe

    reader = udpipe.InputFormat.newConlluInputFormat()
    sentences = udpipe.Sentences()
    error = udpipe.ProcessingError()
    reader.setText(train.read_text(encoding="utf-8"))
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.push_back(sentence)
    tagger = "iterations=2;use_lemma=0;provide_lemma=0"
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), "none", tagger, "iterations=1", error
    )
    if error.occurred():
        sys.exit(error.message)
    (folder / "model").write_bytes(model)


def load_udpipe(folder):
    from ufal import udpipe

    model = udpipe.Model.load(str(folder / "model"))

    def parse_one(words):
        sentence = udpipe.Sentence()
        for word in words:
            sentence.addWord(word)
        model.tag(sentence, model.DEFAULT)
        model.parse(sentence, model.DEFAULT)
        return [(word.head, word.deprel) for word in list(sentence.words)[1:]]

    return lambda sentences: list(map(parse_one, sentences))


def train_stanza(train, dev, folder):
    """A few steps, only to have the networks. The language's name does not change them."""
    for task in "tagger", "parser":
        files = ["--train_file", train, "--eval_file", dev, "--save_dir", folder, "--save_name", f"{task}.pt"]
        steps = ["--max_steps", "2", "--eval_interval", "2", "--batch_size", "100"]
        python(
            f"stanza.models.{task}", *files, *steps, "--lang", "ur", "--shorthand", "ur_cle", "--no_pretrain", "--cpu"
        )


def load_stanza(folder):
    import stanza

    (folder / "resources.json").write_text("{}")
    tagging = {"tokenize_pretokenized": True, "pos_model_path": str(folder / "tagger.pt")}
    parsing = {"depparse_pretagged": True, "depparse_model_path": str(folder / "parser.pt")}
    options = {"dir": str(folder), "allow_unknown_language": True, "download_method": None, "logging_level": "ERROR"}
    tagger = stanza.Pipeline("ur", processors="tokenize,pos", **tagging, **options)
    parser = stanza.Pipeline("ur", processors="depparse", **parsing, **options)
    return lambda sentences: arcs_of(parser(tagger(sentences)).sentences)


def load_treewright(_):
    from treewright.parsers import Parser

    parser = Parser("urdu")
    return lambda sentences: arcs_of(parser.parse(sentences))


TRAINERS = {"spacy": train_spacy, "udpipe": train_udpipe, "stanza": train_stanza}
LOADERS = {"treewright": load_treewright, "spacy": load_spacy, "udpipe": load_udpipe, "stanza": load_stanza}
