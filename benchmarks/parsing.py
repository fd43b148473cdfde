"""The shipped parser beside spaCy, UDPipe 1 and Stanza: from words in memory to tags and dependencies.

Usage: parsing.py FOLDER [PEER...] [--train-only]. The peers' models are trained once, and kept in FOLDER.
Speeds are by processor time.
"""

import multiprocessing
import os
import sys
import time
from itertools import chain
from pathlib import Path

from common import data_folder, respelled
from peers import LOADERS, TRAINERS, arcs_of, with_upos

from treewright.treebanks import parse_sentences, read

WORDS = 100_000
STANZA_SHARE = 10  # Stanza gets a tenth of the sentences, or it would take minutes
STANZA_DEV_SENTENCES = 20
COPIES = 5


def sentences_to_parse():
    """Copies of dev and test, with their names, nouns and adjectives respelled."""
    text = "".join((data_folder() / f"urdu-cle/{name}.conllu").read_text(encoding="utf-8") for name in ("dev", "test"))
    copies = respelled(text, r"(?m)^(\d+\t)([^\t]+)(\t_\t_\t(?:NNP|NN|JJ)\t)", COPIES)
    sentences = [sentence.forms for copy in copies for sentence in parse_sentences(copy)]
    assert sum(map(len, sentences)) >= WORDS
    return sentences


def work(name, folder, sentences, cores, start, results):
    os.sched_setaffinity(0, cores)
    os.environ["OMP_NUM_THREADS"] = str(len(cores))
    parse = LOADERS[name](folder / name)
    gold = list(read(data_folder() / "urdu-cle/dev.conllu"))
    if name == "stanza":
        gold = gold[:STANZA_DEV_SENTENCES]
    guesses = list(chain(*parse([sentence.forms for sentence in gold])))  # which also warms it up
    las = 100 * sum(wanted == found for wanted, found in zip(chain(*arcs_of(gold)), guesses)) / len(guesses)
    start.wait()
    started = time.process_time()
    parse(sentences)
    results.put((time.process_time() - started, las))


def speed(name, folder, sentences, layout):
    """Words a second, and dev LAS. `layout` has the cores of each process; the sentences are shared out among them."""
    context = multiprocessing.get_context("spawn")
    start = context.Barrier(len(layout))
    results = context.Queue()
    jobs = [(name, folder, sentences[i :: len(layout)], cores, start, results) for i, cores in enumerate(layout)]
    processes = [context.Process(target=work, args=job) for job in jobs]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    seconds, las = max(results.get(timeout=1) for _ in processes)
    return sum(map(len, sentences)) / seconds, las


def main(folder, *options):
    folder.mkdir(parents=True, exist_ok=True)
    files = [
        with_upos(data_folder() / f"urdu-cle/{name}.conllu", folder / f"{name}.conllu") for name in ("train", "dev")
    ]
    peers = [name for name in TRAINERS if name in options] or list(TRAINERS)
    for name in peers:
        if not (folder / name / "done").exists():
            (folder / name).mkdir(exist_ok=True)
            TRAINERS[name](*files, folder / name)
            (folder / name / "done").touch()
    if "--train-only" in options:
        return
    sentences = sentences_to_parse()
    first, second, *_ = sorted(os.sched_getaffinity(0))
    for title, layout in [("one core", [{first}]), ("two cores, a process on each", [{first}, {second}])]:
        print(title)
        speeds = {}
        for name in "treewright", *peers:
            speeds[name], las = speed(name, folder, sentences[:: STANZA_SHARE if name == "stanza" else 1], layout)
            accuracy = "" if name == "stanza" else f"   dev LAS {las:.1f}"
            line = f"  {name:<11}{speeds[name]:8,.0f} words a second"
            if name != "treewright":
                line += f"   ours is {speeds['treewright'] / speeds[name]:.1f} times as fast"
            print(line + accuracy)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:])
