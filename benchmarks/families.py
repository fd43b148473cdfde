"""Training time, memory and parsing speed of the Turkish and Korean recipes, beside Stanza's tagger and parser.

Usage: families.py FOLDER [RECIPE...]. A model that FOLDER lacks is trained first, on two cores, and that is timed.
"""

import os
import sys
import time
from pathlib import Path

from common import BIN, best_times, consume, data_folder, run
from peers import load_stanza, train_stanza

from treewright.treebanks import Editor, read, write

WARM_UP_SENTENCES = 20
RECIPES = {
    "turkish-imst-2.3": ["turkish-joint"],
    "korean-klue": ["korean", "korean-ensemble", "malt-eager", "malt-standard", "korean-accurate"],
    "turkish-imst-2.16": ["turkish-accurate"],
}


def training_files(treebank, folder):
    for name in "train", "dev":
        source = data_folder() / treebank / f"{name}.conllu"
        segmented = folder / f"{treebank}-{name}.conllu"
        if treebank.startswith("turkish") and not segmented.exists():
            run(BIN / "treewright", "segment", source, "-o", segmented)
        yield segmented if segmented.exists() else source


def train(treebank, recipe, folder):
    files = list(training_files(treebank, folder))
    command = [BIN / "treewright", "train", recipe, "--train", files[0], "--dev", files[1]]
    started = time.perf_counter()
    memory = run(*command, "-o", folder / f"{recipe}.model", cores=2)
    print(
        f"{recipe:<18}trains in {(time.perf_counter() - started) / 60:.1f} minutes and {memory / 1024:.1f} GB",
        flush=True,
    )


def for_stanza(sentence):
    """It needs UPOS, so in KLUE a word's first tag stands in. Its XPOS layer is kept small in the same way."""
    editor = Editor(sentence)
    for word in sentence.words:
        if word.upos == "_":
            first_tag = word.xpos.partition("+")[0]
            editor.set(word.id, upos=first_tag, xpos=first_tag)
    return editor.finish()


def stanza_for(treebank, folder):
    if not (folder / "parser.pt").exists():
        folder.mkdir(exist_ok=True)
        sentences = list(map(for_stanza, read(data_folder() / treebank / "train.conllu")))
        write(sentences, folder / "train.conllu")
        write(sentences[:WARM_UP_SENTENCES], folder / "dev.conllu")
        train_stanza(folder / "train.conllu", folder / "dev.conllu", folder)
    return load_stanza(folder)


def time_parsing(treebank, recipes, folder):
    """On the test split, from sentences in memory. Each is warmed up on dev, so that its caches have not seen test."""
    from treewright.parsers import Parser

    dev, test = (list(read(data_folder() / treebank / f"{name}.conllu")) for name in ("dev", "test"))
    stanza = stanza_for(treebank, folder / f"stanza-{treebank}")
    words = sum(len(sentence.words) for sentence in test)
    stanza([sentence.forms for sentence in dev[:WARM_UP_SENTENCES]])
    (theirs,) = best_times(lambda: stanza([sentence.forms for sentence in test]), rounds=1)
    print(f"{treebank}: Stanza parses {words / theirs:,.0f} words a second on one core")
    for recipe in recipes:
        parser = Parser(folder / f"{recipe}.model")
        consume(parser.parse(dev[:WARM_UP_SENTENCES]))
        (ours,) = best_times(lambda parser=parser: consume(parser.parse(test)), rounds=1)
        print(f"  {recipe:<18}{words / ours:7,.0f} words a second, {theirs / ours:.1f} times as fast", flush=True)


def main(folder, *wanted):
    folder.mkdir(parents=True, exist_ok=True)
    chosen = {}
    for treebank, recipes in RECIPES.items():
        chosen[treebank] = [recipe for recipe in recipes if recipe in wanted or not wanted]
        for recipe in chosen[treebank]:
            if not (folder / f"{recipe}.model").exists():
                train(treebank, recipe, folder)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    os.environ["OMP_NUM_THREADS"] = "1"
    for treebank in filter(chosen.get, chosen):
        time_parsing(treebank, chosen[treebank], folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:])
