"""`audit` on old releases, judged by their maintainers' later corrections; then its speed and growth.

With --parser, the figures are also taken with the parser on folds. With --quality, nothing is timed.
"""

import json
import sys
import tempfile
from pathlib import Path

from common import BIN, cpu_seconds, data_folder, respelled, run

from treewright.treebanks import read
from treewright.treebanks.model.values import universal
from treewright.treebanks.pairing.by_words import Partners

FIRST = 500
OPEN_CLASSES = r"(?m)^(\d+\t)([^\t]+)(\t[^\t]+\t(?:NOUN|PROPN|VERB|ADJ)\t)"
ENGLISH = ("english-ewt-2.2", "english-ewt-2.16", ["dev", "test"])
TURKISH = ("turkish-imst-2.3", "turkish-imst-2.16", ["train", "dev", "test"])


def verdicts(old_files, new_files):
    """By file and line: whether an arc was changed. Punctuation, and sentences whose words changed, are left out."""
    old = list(read(old_files))
    partners = Partners(read(new_files), old)
    found = {}
    for sentence in old:
        partner = partners.take(sentence)
        for word, new in zip(sentence.words, partner.words if partner else ()):
            if word.deprel != "punct":
                is_changed = (word.head, universal(word.deprel)) != (new.head, universal(new.deprel))
                found[sentence.file, sentence.error(word, "").line] = is_changed
    return found


def quality(folder, old, new, splits, *options):
    old_files, new_files = ([data_folder() / name / f"{split}.conllu" for split in splits] for name in (old, new))
    output = folder / "findings.json"
    seconds, _ = cost(BIN / "treewright", "audit", *old_files, "--kind", "arc", "--top", 10**6, "-o", output, *options)
    print(f"{old}, every arc put into words, on one core: {seconds:.0f} s")
    changed = verdicts(old_files, new_files)
    places = [(finding["file"], finding["line"]) for finding in json.loads(output.read_text(encoding="utf-8"))]
    for name, files in {"all": old_files, **{file.stem: [file] for file in old_files}}.items():
        names = set(map(str, files))
        arcs = [is_changed for (file, _), is_changed in changed.items() if file in names]
        ranked = [changed[place] for place in places if place in changed and place[0] in names]
        first = round(FIRST * len(arcs) / len(changed))  # each file's share of them
        print(
            f"{old} {name:5} {' '.join(options):11}  changed {sum(arcs) / len(arcs):5.1%}   "
            f"of the first {first}: {sum(ranked[:first]) / first:5.1%}   "
            f"of all changes, in the first tenth: {sum(ranked[: len(arcs) // 10]) / sum(arcs):5.1%}"
        )


def cost(*command):
    """Processor seconds and peak memory."""
    start = cpu_seconds()
    memory = run(*command)
    return cpu_seconds() - start, memory


def speed(folder):
    old, _, splits = ENGLISH
    text = "".join((data_folder() / old / f"{split}.conllu").read_text(encoding="utf-8") for split in splits)
    for copies in 1, 10:
        file = folder / f"{copies}.conllu"
        file.write_text("".join(respelled(text, OPEN_CLASSES, copies)), encoding="utf-8")
        seconds, memory = cost(BIN / "treewright", "audit", file, "--no-parser", "--top", FIRST)
        print(f"{copies:2} times the English files: audit {seconds:5.1f} s, {memory:.0f} MB", end="")
        print(f"   udeval {cost(BIN / 'udeval', file, file)[0]:5.1f} s" if copies == 1 else "")


with tempfile.TemporaryDirectory() as name:
    for treebank in ENGLISH, TURKISH:
        quality(Path(name), *treebank, "--no-parser")
        if "--parser" in sys.argv:
            quality(Path(name), *treebank)
    if "--quality" not in sys.argv:
        speed(Path(name))
