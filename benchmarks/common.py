"""What the benchmarks share: the data folder, inputs that caches have not seen, and fair timing."""

import os
import random
import re
import resource
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

BIN = Path(sys.executable).parent
NAMES_AND_ADJECTIVES = {"ptb": r"(\((?:NNP|JJ) )([^()]+)(\))", "conllu": r"(?m)^(\d+\t)([^\t]+)(\t_\t_\t(?:NNP|JJ)\t)"}


def data_folder():
    if "TREEWRIGHT_DATA" not in os.environ:
        sys.exit("Set TREEWRIGHT_DATA to the folder of treebanks; docs/development.md says what it holds.")
    return Path(os.environ["TREEWRIGHT_DATA"]).resolve()


def respelled(text, pattern, copies):
    """Copies of a text. In each but the first, the pattern's second group gets new letters, so that words are new."""
    for copy in range(copies):
        ending = "".join(random.Random(copy).choices("بتجدرسفکلمنو", k=3)) if copy else ""
        yield re.sub(pattern, rf"\g<1>\g<2>{ending}\g<3>", text)


def with_mistakes(items, chance):
    """About one arc or bracket in five goes wrong, as in a parser's output."""
    from treewright.treebanks import Phrase

    for item in items:
        if hasattr(item, "root"):
            for phrase in (node for node in item.root.walk() if isinstance(node, Phrase) and node is not item.root):
                if chance.random() < 0.2:
                    phrase.children[:2] = [Phrase("XP", phrase.children[:2])]
        else:
            root = next(word.id for word in item.words if word.head == 0)
            for word in item.words:
                word.head = root if word.head and chance.random() < 0.15 else word.head
                word.deprel = chance.choice(["obl", "nmod", "dep"]) if chance.random() < 0.1 else word.deprel
                word.upos = "X" if chance.random() < 0.03 else word.upos
        yield item


def run(*command, cores=1, cwd=None, statuses=(0,)):
    """Run a whole process on this many cores, and give its peak memory in MB. It must end with one of the statuses."""
    allowed = set(sorted(os.sched_getaffinity(0))[:cores])
    process = subprocess.Popen(
        [str(part) for part in command],
        cwd=cwd,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    peak, ending = 0, os.pidfd_open(process.pid)
    # The child's own high-water mark: rusage would count the memory of this process at the fork.
    while process.poll() is None:
        with suppress(OSError, TypeError):  # it has just ended
            peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
        select.select([ending], [], [], 0.05)  # looking more often would take time from a run on all cores
    os.close(ending)
    if process.returncode not in statuses:
        sys.exit(f"failed: {command}")
    return peak / 1024


def cpu_seconds():
    """Those of this process, and of the processes that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_times(*works, rounds=3, clock=time.perf_counter):
    """The best time of each piece of work. They take turns, so that a slow spell of the machine hits all alike."""
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times):
            start = clock()
            work()
            taken.append(clock() - start)
    return [min(taken) for taken in times]


def print_row(*cells):
    """Of a Markdown table."""
    print("|", " | ".join(cells), "|", flush=True)


def consume(items):
    for _ in items:
        pass


def nltk_reads(*paths):
    """nltk parses each line, and keeps no tree."""
    import nltk

    for path in paths:
        with path.open(encoding="utf-8") as lines:
            consume(map(nltk.Tree.fromstring, lines))
