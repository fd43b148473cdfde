"""Reading each bracket notation, in words a second of CPU time, beside nltk where that can read it.

python benchmarks/notations.py
"""

import tempfile
import time
from pathlib import Path

import nltk
from common import consume, data_folder

from treewright.treebanks import read
from treewright.treebanks.formats.brackets import _PIECE_READERS
from treewright.treebanks.formats.notations.sejong import _analysed

ROUNDS = 5


def cpu_time(work):
    """The best of several rounds, each of which starts as cold as a new process."""
    times = []
    for _ in range(ROUNDS):
        for cache in [*_PIECE_READERS, _analysed]:
            cache.__self__.clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure(name, path, nltk_can_read):
    words = sum(len(tree.words) for tree in read(path))
    ours = cpu_time(lambda: consume(read(path)))
    line = f"{name:28} {words:8,} words {words / ours:10,.0f} a second"
    if nltk_can_read:
        theirs = cpu_time(lambda: nltk.Tree.fromstring(f"(ALL {path.read_text(encoding='utf-8')})"))
        line += f"   {theirs / ours:.1f} times as fast as nltk"
    print(line)


data = data_folder()
measure("Penn, a tree to a line", data / "english-gum/train.ptb", True)
measure("Penn historical", data / "faroese-farpahc/john.psd", True)
measure("Keyaki", data / "japanese-keyaki/aozora_Akutagawa-1922.psd", True)
measure("Sejong", data / "korean-sejong/sample.txt", False)
with tempfile.TemporaryDirectory() as folder:
    wrapped = Path(folder, "wrapped.fid")
    trees = (data / "english-gum/train.ptb").read_text(encoding="utf-8").splitlines()
    wrapped.write_text("".join(f"<S ID={i}>\n{tree}\n</S>\n" for i, tree in enumerate(trees)), encoding="utf-8")
    measure("Penn, in SGML wrappers", wrapped, False)
