"""`score` and `report` as whole processes on english-gum train, beside udeval and nltk."""

import random
import tempfile
from pathlib import Path

import nltk  # noqa: F401 (imported here so that its import is not timed)
from common import BIN, best_times, data_folder, nltk_reads, run, with_mistakes

from treewright.treebanks import read, write


def pair(folder, extension, copies=1):
    gold, system = folder / f"gold{copies}.{extension}", folder / f"system{copies}.{extension}"
    gold.write_bytes((data_folder() / f"english-gum/train.{extension}").read_bytes() * copies)
    write(with_mistakes(read(gold), random.Random(1)), system)
    return gold, system


with tempfile.TemporaryDirectory() as name:
    folder, ours = Path(name), BIN / "treewright"
    sentences, trees, page = pair(folder, "conllu"), pair(folder, "ptb"), folder / "report.html"
    udeval, score, report, reading, brackets = best_times(
        lambda: run(BIN / "udeval", "-v", *sentences),
        lambda: run(ours, "score", *sentences),
        lambda: run(ours, "report", *sentences, "-o", page),
        lambda: nltk_reads(*trees),
        lambda: run(ours, "score", *trees),
    )
    print(f"score, dependencies  {score:5.2f} s   udeval {udeval:5.2f} s   {udeval / score:.1f} times as fast")
    print(f"score, brackets      {brackets:5.2f} s   nltk   {reading:5.2f} s   {brackets / reading:.2f} times as long")
    print(
        f"report               {report:5.2f} s   {report / udeval:.2f} of udeval's; {page.stat().st_size / 1e6:.1f} MB"
    )
    larger, memory = pair(folder, "conllu", 10), []
    (tenfold,) = best_times(lambda: memory.append(run(ours, "report", *larger, "-o", page)), rounds=1)
    print(f"report, ten copies   {tenfold:5.2f} s   {tenfold / report:.1f} times as long; {memory[0]:.0f} MB of memory")
