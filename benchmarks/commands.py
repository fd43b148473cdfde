"""Every command, and the function behind it, on a small and a large input, beside the fastest peer. One core.

Usage: commands.py [JOB...]. With TREEWRIGHT_PEERS set to the folder of parsing.py, `parse` has spaCy as its peer.
"""

import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from common import BIN, NAMES_AND_ADJECTIVES, data_folder, respelled, run, with_mistakes
from jobs import JOBS

from treewright.converters import Converter
from treewright.converters.linearizers import Encoder, encode_files
from treewright.treebanks import parse_trees, read, write

SMALL = 20  # sentences
UD = ["czech-cltt-2.3", "english-lines-2.3", "finnish-tdt-2.3", "hungarian-szeged-2.3"]
TURKISH = ["turkish-imst-2.16"]
SLOW = 2  # what takes more seconds than this is run once, and not three times


def make_inputs(folder, share):
    """About 200,000 words of Urdu trees and of UD, times `share`. `few` has a fiftieth of the trees."""
    data = data_folder()
    text = "".join((data / f"urdu-cle/{name}.ptb").read_text(encoding="utf-8") for name in ("dev", "test"))
    trees = parse_trees("".join(respelled(text, NAMES_AND_ADJECTIVES["ptb"], 8)))
    ud, turkish = (
        list(read(sorted(p for name in own for p in (data / name).glob("*.conllu")))) for own in (UD, TURKISH)
    )
    for own in ud, turkish:
        random.Random(1).shuffle(own)
    trees, ud, turkish = (own[: round(share * len(own)) or SMALL] for own in (trees, ud, turkish))
    trees[-1].comments = ud[-1].comments = ["# sent_id = last"]
    converted, few = list(Converter("urdu-cle").convert_all(trees)), max(SMALL, len(trees) // 50)
    files = {"a.ptb": trees, "a.conllu": converted, "few.ptb": trees[:few], "few.conllu": converted[:few]}
    folder.mkdir()
    for name, items in (files | {"ud.conllu": ud, "tr.conllu": turkish}).items():
        write(items, folder / name)
    for name in "a.ptb", "ud.conllu":
        write(with_mistakes(read(folder / name), random.Random(1)), folder / name.replace(".", "2."))
    encode_files(folder / "a.ptb", Encoder(["cle"]), folder / "a.labels")
    (folder / "e.yaml").write_text("recipe: malt-eager\ntrain: few.conllu\ndev: few.conllu\ngrid: {cost: [0.02, 0.1]}")
    return folder


def timed(folder, *command):
    """The best seconds of the whole process, and of its work without start-up and imports."""
    times, note = [], folder / "seconds"
    while len(times) < 3 and not (times and times[0][0] > SLOW):
        shutil.rmtree(folder / "out") if (folder / "out").is_dir() else (folder / "out").unlink(missing_ok=True)
        note.write_text("nan")
        started = time.perf_counter()
        run(*command, cwd=folder)
        times.append((time.perf_counter() - started, float(note.read_text())))
    return tuple(map(min, zip(*times)))


def in_python(folder, name):
    return timed(folder, sys.executable, Path(__file__).resolve().with_name("jobs.py"), name)


def row(job, small, quarter, large):
    command, _, _, peers = JOBS[job]
    peers = [peer for peer in peers if peer != "spacy_parse" or "TREEWRIGHT_PEERS" in os.environ]
    cells, ratios, fastest = [], [], ""
    for folder in small, large:
        whole = timed(folder, BIN / "treewright", *command.split() if isinstance(command, str) else command)[0]
        work = in_python(folder, job)[1]
        cells += [f"{whole:.2f}", f"{work:.3f}" if work < 1 else f"{work:.2f}"]
        if theirs := {peer.partition("_")[0]: in_python(folder, peer) for peer in peers}:
            ratios += [f"{min(times) / own:.1f}" for times, own in zip(zip(*theirs.values()), (whole, work))]
            fastest = min(theirs, key=theirs.get)
    growth = work / in_python(quarter, job)[1]
    return [
        f"`{job}`".replace(", ", "`, ").removesuffix("`" * ("," in job)),
        *cells,
        f"{growth:.1f}",
        fastest,
        ", ".join(ratios),
    ]


def main(jobs):
    with tempfile.TemporaryDirectory() as name:
        folders = [make_inputs(Path(name, str(share)), share) for share in (0, 0.25, 1)]
        print("| Job | Small: command | function | Large: command | function | Growth | Peer | Ours is faster by |")
        print("|---|--:|--:|--:|--:|--:|---|---|")
        for job in jobs:
            print("|", " | ".join(row(job, *folders)), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or JOBS)
