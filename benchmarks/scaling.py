"""Start-up beside `python -c pass`; one process beside two and a Dask cluster; and memory at ten million words."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from common import BIN, NAMES_AND_ADJECTIVES, best_times, data_folder, respelled, run

from treewright.treebanks import read

OURS = BIN / "treewright"
CONVERT = ["convert", "--rules", "urdu-cle", "-o", "out"]


def start_up(folder):
    (folder / "one.ptb").write_text("(S (NP (NN tea)) (VP (VBZ cools)))\n")
    commands = {"python -c pass": [sys.executable, "-c", "pass"], "--help": [OURS, "--help"]}
    commands |= {
        f"convert, {pack}": [OURS, "convert", folder / "one.ptb", "--rules", pack]
        for pack in ("urdu-cle", "urdu-ud", "english-ud")
    }
    works = (lambda own=own: subprocess.run(own, capture_output=True, check=True) for own in commands.values())
    times = best_times(*works, rounds=20)
    for name, seconds in zip(commands, times):
        print(f"{name:<22}{1000 * seconds:4.0f} ms  {seconds / times[0]:4.1f} times Python's start")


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
    path, words = make_input(folder, 9)
    print(f"{words:,} words")
    search, encode = ["search", "tag=NN", "--count"], ["encode", "--scheme", "cle", "-o", "out"]
    for command in CONVERT, search, encode, ["parse", "--model", "urdu", "-o", "out"]:
        one, two = best_times(
            lambda command=command: run(OURS, *command, path, "--jobs", 1, cwd=folder),
            lambda command=command: run(OURS, *command, path, cores=2, cwd=folder),
            rounds=1 if command[0] == "parse" else 3,
        )
        print(f"  {command[0]:<8}{words / one:8,.0f} words a second; on two cores {one / two:.2f} times as fast")
    with ExitStack() as stack:
        command = [OURS, *CONVERT, path, "--scheduler", start_cluster(folder, stack)]
        (seconds,) = best_times(lambda: run(*command, cores=2, cwd=folder), rounds=2)
    print(f"  convert on a scheduler and two workers, all on two cores: {words / seconds:,.0f} words a second")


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
