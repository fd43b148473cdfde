"""Start-up beside `python -c pass`; one process beside two and a Dask cluster; and memory at ten million words.

Name some parts to run only those: start_up, processes, memory.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from common import BIN, NAMES_AND_ADJECTIVES, best_times, data_folder, print_row, respelled, run

from treewright.treebanks import read

OURS = BIN / "treewright"
CONVERT = ["convert", "--rules", "urdu-cle", "-o", "out"]


def start_up(folder):
    (folder / "one.ptb").write_text("(S (NP (NN tea)) (VP (VBZ cools)))\n")
    run(OURS, "convert", "one.ptb", "--rules", "english-ud", "-o", "one.conllu", cwd=folder)
    lines = ["--help", "cat one.conllu", "score one.conllu one.conllu"]
    lines += [f"convert one.ptb --rules {pack}" for pack in ("urdu-cle", "urdu-ud", "english-ud")]
    commands = {"python -c pass": [sys.executable, "-c", "pass"]} | {line: [OURS, *line.split()] for line in lines}
    works = (partial(subprocess.run, own, capture_output=True, check=True, cwd=folder) for own in commands.values())
    times = best_times(*works, rounds=10)
    print("| On one sentence | Milliseconds | Times Python's start |\n|---|--:|--:|")
    for name, seconds in zip(commands, times):
        print_row(f"`{name}`", f"{1000 * seconds:.0f}", f"{seconds / times[0]:.1f}")


def make_input(folder, copies):
    text = (data_folder() / "urdu-cle/train.ptb").read_text(encoding="utf-8")
    with (path := folder / f"{copies}.ptb").open("w", encoding="utf-8") as stream:
        stream.writelines(respelled(text, NAMES_AND_ADJECTIVES["ptb"], copies))
    return path, copies * sum(len(tree.words) for tree in read(data_folder() / "urdu-cle/train.ptb"))


def start_cluster(folder, stack):
    def start(*arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [BIN / "dask", *arguments, "--scheduler-file", folder / "address.json", *local]
        stack.callback(stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)).terminate)

    start("scheduler", "--port", "0")
    start("worker", "--nworkers", "2", "--nthreads", "1")
    time.sleep(8)
    return json.loads((folder / "address.json").read_text())["address"]


def processes(folder):
    """The parser gets a ninth of the words, since it is ten times as slow as the rest."""
    million = make_input(folder, 9)
    inputs = [
        (CONVERT, million),
        (["search", "tag=NN", "--count"], million),
        (["encode", "--scheme", "cle", "-o", "out"], million),
        (["parse", "--model", "urdu", "-o", "out"], make_input(folder, 1)),
    ]
    print("\n| Command | Urdu words | Words a second, one core | Times as fast on two |\n|---|--:|--:|--:|")
    for command, (path, words) in inputs:
        one, two = best_times(
            partial(run, OURS, *command, path, "--jobs", 1, cwd=folder),
            partial(run, OURS, *command, path, cores=2, cwd=folder),
            rounds=1,
        )
        print_row(f"`{command[0]}`", f"{words:,}", f"{round(words / one, -3):,.0f}", f"{one / two:.2f}")
    path, words = million
    with ExitStack() as stack:
        command = [OURS, *CONVERT, path, "--scheduler", start_cluster(folder, stack)]
        (seconds,) = best_times(lambda: run(*command, cores=2, cwd=folder), rounds=2)
    print(f"\nconvert on a scheduler and two workers, all on two cores: {words / seconds:,.0f} words a second")


def memory(folder):
    """With two processes the figures are the main one's, which reads and writes for all."""
    code = "import sys, time; from treewright.app import main; main(); open('cpu', 'w').write(str(time.process_time()))"
    for copies in 9, 88:
        path, words = make_input(folder, copies)
        one = run(OURS, *CONVERT, path, "--jobs", 1, cwd=folder)
        two = run(sys.executable, "-c", code, *CONVERT, path, "--jobs", 2, cores=2, cwd=folder)
        own, sizes = float((folder / "cpu").read_text()), [own.stat().st_size / words for own in (path, folder / "out")]
        print(f"{words:,} words, of {sizes[0]:.0f} bytes in and {sizes[1]:.0f} out: {one:.0f} MB in one process")
        print(f"  with two, the main process has {two:.0f} MB, and handles {words / own:,.0f} words a second")


with tempfile.TemporaryDirectory() as name:
    for part in start_up, processes, memory:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(Path(name))
