"""Reading and writing the formats of discontinuous trees, beside treetools and xml.etree, in CPU seconds.

    python benchmarks/formats.py [PACK]

The pack, such as one that `rules induce` has learnt from dutch-alpino, is for timing the conversion too.
"""

import gc
import io
import subprocess
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from common import BIN, best_times, consume, cpu_seconds, data_folder, print_row
from treetools import treeinput, treeoutput

from treewright.treebanks import read_trees, write

THEIR_NAMES = {"export": "export", "tiger": "tigerxml", "discbracket": "discobrackets"}
PARSE_ONLY = "import sys, pathlib, xml.etree.ElementTree as E\nfor f in pathlib.Path(sys.argv[1]).iterdir(): E.parse(f)"


def compare(what, ours, peer, theirs):
    our_time, their_time = best_times(ours, theirs, clock=cpu_seconds)
    print_row(what, f"{our_time:.2f}", peer, f"{their_time:.2f}", f"{our_time / their_time:.2f}")


def their_trees(name, path):
    return getattr(treeinput, name)(str(path), "utf-8", quiet=True)


def write_their_way(name, trees, stream):
    getattr(treeoutput, f"{name}_begin")(stream)
    for tree in trees:
        getattr(treeoutput, name)(tree, stream)
    getattr(treeoutput, f"{name}_end")(stream)


def plain_export(source, target):
    """treetools knows neither secondary edges nor the comments after rows."""
    write(read_trees(source), target)
    sentences = []
    for text in target.read_text(encoding="utf-8").split("#BOS ")[1:]:
        rows = [line.split("\t")[:6] for line in text.splitlines() if not line.startswith("%%")]
        parents = {f"#{row[-1]}" for row in rows if len(row) > 1}
        if all(row[0] in parents for row in rows if row[0].startswith("#5")):  # else a phrase had only such edges
            sentences.append(
                "#BOS " + "".join("\t".join(row).replace("(", "[").replace(")", "]") + "\n" for row in rows)
            )
    target.write_text("".join(sentences), encoding="utf-8")


def beside_treetools(format, export):
    name = THEIR_NAMES[format]
    path = export.with_name(format)
    with path.open("w", encoding="utf-8") as stream:
        write_their_way(name, their_trees("export", export), stream)
    compare(f"Read {format}", lambda: consume(read_trees(path)), "treetools", lambda: consume(their_trees(name, path)))
    if format != "tiger":
        compare(
            f"Export to {format}",
            lambda: write(read_trees(export), export.with_name("out"), format),
            "treetools",
            lambda: write_their_way(name, their_trees("export", export), io.StringIO()),
        )


def main():
    warnings.simplefilter("ignore")
    gc.freeze()
    dutch = data_folder() / "dutch-alpino/train"
    files = sorted(dutch.iterdir())
    print("| Work | Treewright | Peer | Its time | Ours over its |\n|---|--:|---|--:|--:|")
    compare(
        "Read Alpino XML",
        lambda: consume(read_trees(dutch)),
        "xml.etree",
        lambda: consume(map(ElementTree.parse, files)),
    )
    for pack in sys.argv[1:]:
        ours = [BIN / "treewright", "convert", dutch, "--rules", pack, "--jobs", "1"]
        compare(
            "Convert Alpino XML, as whole processes",
            lambda command=ours: subprocess.run(command, check=True, capture_output=True),
            "xml.etree",
            lambda: subprocess.run([sys.executable, "-c", PARSE_ONLY, dutch], check=True),
        )
    with TemporaryDirectory() as folder:
        export = Path(folder, "dutch.export")
        plain_export(dutch, export)
        for format in THEIR_NAMES:
            beside_treetools(format, export)


if __name__ == "__main__":
    main()
