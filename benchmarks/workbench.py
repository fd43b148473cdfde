"""The workbench over HTTP, beside nltk and `convert`: on english-gum train, and on ten copies with many edits."""

import http.client
import json
import subprocess
import tempfile
import time
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

import nltk  # noqa: F401 (imported here so that its import is not timed)
from common import BIN, NAMES_AND_ADJECTIVES, best_times, data_folder, nltk_reads, respelled, run

from treewright.app.workbench.work.sources import Conversion
from treewright.converters import Converter
from treewright.converters.corrections.changes import Change
from treewright.converters.corrections.entries import Correction, spelled_arc
from treewright.converters.corrections.storage import entry_line, header

TREES = data_folder() / "english-gum/train.ptb"
SAVES = 300
SECONDS_BETWEEN_EDITS = 0.1


def timed(work, *arguments):
    return best_times(lambda: work(*arguments), rounds=1)[0]


def store_edits(trees, count):
    """One in each of the first sentences."""
    source = Conversion([trees])
    source.converter = Converter("english-ud")
    lines = [header([trees.name], "")]
    for number, name in islice(enumerate(source.names), count):
        sentence = source.sentence(number)
        arcs = [spelled_arc(word.head, word.deprel) for word in sentence.words]
        changes = [Change(word=1, upos="X")]
        lines.append(entry_line(Correction(id=name.id, key=name.key, words=sentence.forms, arcs=arcs, changes=changes)))
    Path(f"{trees}.corrections.yaml").write_text("".join(lines), encoding="utf-8")


def measure(address, with_background):
    connection = http.client.HTTPConnection(address.hostname, address.port)

    def ask(call, **message):
        connection.request("POST", f"/{call}?{address.query}", json.dumps(message).encode())
        response = connection.getresponse()
        assert response.status == 200, response.read()
        return json.load(response)

    def await_difference():
        while not ask("state")["changes"]:
            time.sleep(0.02)

    def edit_rule():
        name = "mine/labels.yaml"
        ask("save", name=name, text="- {child: PRT, label: advmod}\n", seen=ask("read", name=name)["seen"])
        ask("state")
        ask("open", number=2000)

    def save(number):
        view = ask("open", number=number)
        action = {"do": "Label", "word": 1, "form": view["words"][0]["form"], "field": "upos", "value": "SYM"}
        ask("operate", sentence=view["name"], action=action)

    def save_during(call, **message):
        """How long it takes, and the slowest save meanwhile."""
        start = time.perf_counter()
        saves = [0.0]
        while ask(call, **message) is None:
            saves.append(timed(save, 1500 + len(saves) % 1000))
            time.sleep(SECONDS_BETWEEN_EDITS)
        return time.perf_counter() - start, max(saves)

    def split_sentence():
        view = ask("open", number=2500)
        action = {"do": "Recut", "how": "split-sentence", "word": 2, "form": view["words"][1]["form"]}
        ask("operate", sentence=view["name"], action=action)

    def wait_for(call, **message):
        while (answer := ask(call, **message)) is None:
            time.sleep(0.02)
        return answer

    await_difference()
    figures = {"redraw": timed(edit_rule), "difference": timed(await_difference)}
    figures["save"] = max(timed(save, number) for number in range(1000, 1000 + SAVES))
    figures["page"] = timed(lambda: ask("rows", start=ask("state")["count"] - 100))
    figures["split"] = timed(split_sentence)
    name = ask("open", number=5)["name"]
    if not with_background:
        return figures
    figures["verdict"] = timed(lambda: wait_for("verdict", **name))
    figures["groups"] = timed(lambda: wait_for("groups", pattern="relation=obj", keys="lemma"))
    sweep = {"pattern": "w: relation=obj", "node": "w", "field": "deprel", "value": "iobj"}
    figures["preview"] = timed(lambda: wait_for("preview", **sweep))
    start = time.perf_counter()
    outcome = ask("edit_all", stamp=ask("preview", **sweep)["stamp"], sentence=name)
    figures[f"edit {len(outcome['swaps']):,}"] = time.perf_counter() - start
    figures["undo them"] = timed(lambda: ask("restore", swaps=outcome["swaps"], sentence=name))
    figures["audit"], figures["save meanwhile"] = save_during("findings")
    return figures


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "mine").mkdir()
    (folder / "mine/pack.yaml").write_text("name: mine\nformat: 2\nextends: english-ud\n")
    reading, converting = best_times(
        lambda: nltk_reads(TREES),
        lambda: run(BIN / "treewright", "convert", TREES, "--rules", folder / "mine", "-o", folder / "out.conllu"),
    )
    for copies, edits in (1, 0), (10, 10_000):
        (folder / "mine/labels.yaml").write_text("")
        trees = folder / f"{copies}.ptb"
        texts = respelled(TREES.read_text(encoding="utf-8"), NAMES_AND_ADJECTIVES["ptb"], copies)
        trees.write_text("".join(texts), encoding="utf-8")
        store_edits(trees, edits)
        command = [BIN / "treewright", "serve", trees, "--rules", folder / "mine", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                figures = measure(urlsplit(server.stdout.readline().strip()), with_background=copies == 1)
            finally:
                server.terminate()
        difference = figures.pop("difference")
        print(f"{copies} x english-gum train, {edits:,} stored edits (save: the slowest of {SAVES})")
        for work, seconds in figures.items():
            print(f"  {work:<15}{seconds:6.3f} s   {seconds / reading:.2f} of nltk's reading of one copy")
        print(f"  difference     {difference:6.3f} s   {difference / converting / copies:.2f} of one convert for each copy")
