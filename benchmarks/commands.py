"""Every command, and the function behind it, on a small and a large input, beside the fastest peer. One core.

Usage: commands.py [JOB...], where `convert` is all the jobs of that command, and `convert, --in-place` is one.
With TREEWRIGHT_PEERS set to the folder of parsing.py, `parse` has spaCy as its peer.
"""

import os
import random
import shlex
import shutil
import sys
import tempfile
import time
import warnings
from pathlib import Path

from common import BIN, data_folder, print_row, run, with_mistakes
from formats import plain_export, their_trees, write_their_way
from jobs import JOBS

from treewright.converters import Converter, convert_files
from treewright.converters.linearizers import Encoder, encode_files
from treewright.treebanks import copy, read, write

SMALL = 20  # sentences
LARGE = 100_000  # words
UD = ["czech-cltt-2.3", "english-lines-2.3", "finnish-tdt-2.3", "hungarian-szeged-2.3"]
MOST_ROUNDS = 3
ENOUGH_SECONDS = 0.6  # no further round starts after so many
LESS_RULES = "name: less\nformat: 2\nextends: urdu-cle\noff: [{}]\n"


def read_sources():
    """At most LARGE words of each, none of them repeated."""
    data = data_folder()
    ud = list(read(sorted(path for name in UD for path in (data / name).glob("*.conllu"))))
    random.Random(1).shuffle(ud)
    sources = {
        "a.ptb": read(data / "urdu-cle/train.ptb"),
        "en.ptb": read(data / "english-gum/train.ptb"),
        "ud.conllu": ud,
        "tr.conllu": read(data / "turkish-imst-2.16/train.conllu"),
    }
    return {name: list(first_words(items, LARGE)) for name, items in sources.items()}


def first_words(items, count):
    for item in items:
        count -= len(item.words)
        if count < 0:
            return
        yield item


def part_of(items, share):
    return items[: max(SMALL, round(share * len(items)))]


def make_inputs(folder, sources, share):
    """The sources, times `share`, and what is made of them. `some` is a fifth of the Urdu, and `few` a twenty-fifth."""
    folder.mkdir()
    for name, items in sources.items():
        *others, last = part_of(items, share)
        comments = last.comments
        last.comments = ["# sent_id = last"]
        write([*others, last], folder / name)
        last.comments = comments
    for name in "a.ptb", "ud.conllu":
        write(with_mistakes(read(folder / name), random.Random(1)), folder / name.replace(".", "2."))
    copy(folder / "ud.conllu", folder / "ud.conllup")
    encode_files(folder / "a.ptb", Encoder(["cle"]), folder / "a.labels")
    make_urdu(folder, sources["a.ptb"], share)
    make_dutch(folder, share)
    (folder / "e.yaml").write_text("recipe: malt-eager\ntrain: few.conllu\ndev: few.conllu\ngrid: {cost: [0.02, 0.1]}")
    return folder


def make_urdu(folder, trees, share):
    some = part_of(trees, share / 5)
    few = part_of(trees, share / 25)
    write(some, folder / "some.ptb")
    write(few, folder / "few.ptb")
    (folder / "some.txt").write_text("".join(" ".join(tree.forms) + "\n" for tree in some), encoding="utf-8")
    for name in "some", "few":
        convert_files(folder / f"{name}.ptb", "urdu-cle", folder / f"{name}.conllu")
        convert_files(folder / f"{name}.ptb", "urdu-ud", folder / f"{name}-ud.conllu")
    (folder / "less").mkdir()
    every_third_rule = [rule.name for rule in Converter("urdu-cle").pack.post[::3]]
    (folder / "less/pack.yaml").write_text(LESS_RULES.format(", ".join(every_third_rule)))


def make_dutch(folder, share):
    (folder / "alpino").mkdir()
    for file in part_of(sorted((data_folder() / "dutch-alpino/train").iterdir()), share):
        shutil.copy(file, folder / "alpino")
    plain_export(folder / "alpino", folder / "nl.export")
    with (folder / "tiger.xml").open("w", encoding="utf-8") as stream:
        write_their_way("tigerxml", their_trees("export", folder / "nl.export"), stream)


def timed(folder, job, *command):
    """The best seconds of the whole process, and of its work without start-up and imports."""
    output = folder / "out"
    note = folder / "seconds"
    times = []
    while len(times) < MOST_ROUNDS and sum(whole for whole, _ in times) < ENOUGH_SECONDS:
        if output.is_dir():
            shutil.rmtree(output)
        output.unlink(missing_ok=True)
        if job.rewrites:
            shutil.copy(folder / job.rewrites, output)
        note.write_text("nan")
        started = time.perf_counter()
        run(*command, cwd=folder, statuses=job.statuses)
        times.append((time.perf_counter() - started, float(note.read_text())))
    return tuple(map(min, zip(*times)))


def in_python(folder, job, name):
    return timed(
        folder, job._replace(statuses=(0,)), sys.executable, Path(__file__).resolve().with_name("jobs.py"), name
    )


def our_times(folder, name):
    """The command's, if there is one, and the function's."""
    job = JOBS[name]
    whole = timed(folder, job, BIN / "treewright", *shlex.split(job.command))[0] if job.command else None
    return whole, in_python(folder, job, name)[1]


def shown(seconds):
    if seconds is None:
        return ""
    return f"{seconds:.3f}" if seconds < 0.1 else f"{seconds:.2f}"


def cells_of(name, small, quarter, large):
    job = JOBS[name]
    times = our_times(small, name)
    if not job.grows:
        return [*map(shown, times), "", "", "", "", ""]
    times += our_times(large, name)
    growth = times[-1] / in_python(quarter, job, name)[1]
    cells = [*map(shown, times), f"{growth:.1f}"]
    if not job.peer or (job.peer == "spacy_parse" and "TREEWRIGHT_PEERS" not in os.environ):
        return [*cells, "", ""]
    theirs = in_python(small, job, job.peer) + in_python(large, job, job.peer)
    ratios = [f"{their / our:.1f}" if our else "-" for their, our in zip(theirs, times)]
    return [*cells, job.peer.partition("_")[0], ", ".join(ratios)]


def title_of(name):
    command, _, kind = name.partition(", ")
    if kind.startswith("--"):
        return f"`{command} {kind}`"
    return f"`{command}`, {kind}" if kind else f"`{command}`"


def main(wanted):
    names = [name for name in JOBS if not wanted or name in wanted or name.partition(",")[0] in wanted]
    if not names:
        sys.exit(f"The jobs are: {'; '.join(JOBS)}")
    warnings.simplefilter("ignore")  # about what a format leaves out
    sources = read_sources()
    with tempfile.TemporaryDirectory() as scratch:
        folders = [make_inputs(Path(scratch, str(share)), sources, share) for share in (0, 0.25, 1)]
        print("| Job | Small: command | function | Large: command | function | Growth | Peer | Ours is faster by |")
        print("|---|--:|--:|--:|--:|--:|---|---|")
        for name in names:
            print_row(title_of(name), *cells_of(name, *folders))


if __name__ == "__main__":
    main(sys.argv[1:])
