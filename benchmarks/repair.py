"""The pack ud-repair beside Udapi's five blocks: agreement with a later release, validity and speed."""

import argparse
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from common import BIN, cpu_seconds, data_folder, run

from treewright.treebanks import read_sentences

BLOCKS = ["ud.FixRightheaded", "ud.FixChain", "ud.FixLeaf", "ud.FixPunctChild", "ud.FixPunct"]
# Each old treebank, its language, and its later release.
TREEBANKS = {
    "english-ewt-2.2": ("en", "english-ewt-2.16"),
    "turkish-imst-2.3": ("tr", "turkish-imst-2.16"),
    "czech-cltt-2.3": ("cs", None),
    "english-lines-2.3": ("en", None),
    "finnish-tdt-2.3": ("fi", None),
    "hungarian-szeged-2.3": ("hu", None),
}
OF_ITS_KINDS = ("punct-", "right-to-left-", "leaf-")


def cpu_time(*command):
    start = cpu_seconds()
    run(*command)
    return cpu_seconds() - start


def repair(source, result):
    return cpu_time(BIN / "treewright", "convert", source, "--rules", "ud-repair", "--jobs", 1, "-o", result)


def repair_by_udapi(source, result):
    return cpu_time(BIN / "udapy", "read.Conllu", f"files={source}", *BLOCKS, "write.Conllu", f"files={result}")


def arcs(sentence):
    return [(word.head, word.deprel.partition(":")[0]) for word in sentence.words]


def agreement(path, later):
    """The share of heads with universal relations, over the sentences whose words stayed the same."""
    agree = Counter()
    for sentence in read_sentences(path):
        if partners := later.get(tuple(sentence.forms)):
            partner = partners.get(sentence.id) or next(iter(partners.values()))
            agree.update(ours == theirs for ours, theirs in zip(arcs(sentence), arcs(partner)))
    return f"{100 * agree[True] / agree.total():.2f}% of {agree.total():,} arcs agree"


def errors(path, language):
    """By sentence and test."""
    command = [BIN / "udvalidate", "--lang", language, "--level", "3", "--max-err", "0", path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    found = re.findall(r"Sent (\S+?)(?: Node \S+)?\]: \[L\d (\w+) ([\w-]+)\]", done.stdout + done.stderr)
    return Counter((sentence, test) for sentence, kind, test in found if kind.lower() != "warning")


def by_test(found):
    return dict(Counter(test for _, test in found.elements()).most_common())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["agreement", "validity", "speed"])
    parser.add_argument("--treebank", choices=TREEBANKS, default="english-ewt-2.2")
    parser.add_argument("--splits", nargs="+", default=["dev", "test"])
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    language, release = TREEBANKS[arguments.treebank]
    data = data_folder()
    with tempfile.TemporaryDirectory() as name:
        source, ours, theirs = (Path(name, f"{stem}.conllu") for stem in ("untouched", "ud-repair", "udapi"))
        source.write_bytes(b"".join((data / arguments.treebank / f"{s}.conllu").read_bytes() for s in arguments.splits))
        if arguments.part == "speed":
            times = [(repair(source, ours), repair_by_udapi(source, theirs)) for _ in range(arguments.rounds)]
            print("CPU seconds, whole process: ud-repair {:.2f}, Udapi {:.2f}".format(*map(min, zip(*times))))
            return
        repair(source, ours)
        if arguments.part == "validity":
            before = errors(source, language)
            after = errors(ours, language)
            for title, found in [("before", before), ("left", after)]:
                print(title, {test: n for test, n in by_test(found).items() if test.startswith(OF_ITS_KINDS)})
            print("added, of any kind, sentence by sentence", by_test(after - before))
            return
        if not release:
            parser.error("this treebank has no later release in the data folder")
        repair_by_udapi(source, theirs)
        later = defaultdict(dict)
        for sentence in read_sentences(sorted((data / release).glob("*.conllu"))):
            later[tuple(sentence.forms)][sentence.id] = sentence
        for path in source, theirs, ours:
            print(f"{path.stem:10} {agreement(path, later)}")


if __name__ == "__main__":
    main()
