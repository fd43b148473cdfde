"""Searching for phrases beside nltk's tgrep, and the enhanced packs: their scores, validity and speed."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import conllu
from common import BIN, best_times, consume, cpu_seconds, data_folder
from nltk import ParentedTree
from nltk.tgrep import tgrep_compile

from treewright.converters import convert_files
from treewright.converters.tools import search_files
from treewright.treebanks import Editor, read_sentences, write

PATTERNS = ["NP < PP", "/^NP/ < (PP <, (IN < of)) !<< CC", "VP << /^NN/ $,, /^NP/", "DT . JJ", "SBAR [<, IN | <, WHNP]"]
SCORED = [
    ("english-enhanced", "english-ewt-2.16/test.conllu", "en"),
    ("english-enhanced", "english-gum/dev.enhanced.conllu", "en"),
    ("ud-enhanced", "dutch-alpino/dev.conllu", "nl"),
]


def count_by_tgrep(pattern, path):
    """Only the nodes above the words are tried, which is tgrep's quickest way."""
    fits = tgrep_compile(pattern)
    with path.open(encoding="utf-8") as lines:
        return sum(bool(fits(node)) for line in lines for node in ParentedTree.fromstring(line).subtrees())


def compare_searches(pattern, path, rounds):
    counts = set()
    ours, theirs = best_times(
        lambda: counts.add(sum(len(hit.matches) for hit in search_files(pattern, path))),
        lambda: counts.add(count_by_tgrep(pattern, path)),
        rounds=rounds,
        clock=cpu_seconds,
    )
    print(f"{pattern:36} matches {counts}  {ours:.2f} s, tgrep {theirs:.2f} s: {theirs / ours:.1f} times as fast")


def without_graph(sentence):
    editor = Editor(sentence)
    editor.drop_enhanced_graph()
    return editor.finish()


def stripped(path, folder):
    write(map(without_graph, read_sentences(path)), folder / "basic.conllu")
    return folder / "basic.conllu"


def output_of(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    return (done.stdout + done.stderr).splitlines()


def score(pack, gold, language, folder):
    basic = stripped(gold, folder)
    results = [folder / f"{name}.conllu" for name in ("result", "from-gold", "again")]
    for source, result in zip([basic, gold, results[0]], results):
        convert_files(source, pack, result)
    is_stable = len({result.read_bytes() for result in results}) == 1
    (elas,) = (line for line in output_of(BIN / "udeval", "-v", gold, results[0]) if line.startswith("ELAS"))
    print(f"{pack} on {gold.parent.name}/{gold.name}: ELAS {elas.split('|')[3].strip()}")
    print(f"  the same from a file with a graph, and on a second run: {is_stable}")
    for name, path in [("before", basic), ("after", results[0])]:
        verdict = output_of(BIN / "udvalidate", "--lang", language, "--level", 3, "--max-err", 0, path)[-1]
        print(f"  level 3, {name}: {verdict}")


def time_enhancing(path, folder, rounds):
    basic = stripped(path, folder)

    def peer_reads():
        with basic.open(encoding="utf-8") as lines:
            consume(conllu.parse_incr(lines))

    ours, theirs = best_times(
        lambda: convert_files(basic, "english-enhanced", folder / "out.conllu"),
        peer_reads,
        rounds=rounds,
        clock=cpu_seconds,
    )
    print(
        f"english-enhanced, file to file: {ours:.2f} s; conllu reads it in {theirs:.2f} s: {ours / theirs:.2f} as long"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["search", "scores", "speed"])
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    data = data_folder()
    with tempfile.TemporaryDirectory() as name:
        if arguments.part == "search":
            for pattern in PATTERNS:
                compare_searches(pattern, data / "english-gum/train.ptb", arguments.rounds)
        elif arguments.part == "scores":
            for pack, gold, language in SCORED:
                score(pack, data / gold, language, Path(name))
        else:
            time_enhancing(data / "english-ewt-2.16/train.conllu", Path(name), arguments.rounds)


if __name__ == "__main__":
    main()
