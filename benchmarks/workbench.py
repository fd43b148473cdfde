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
    source = Conversion([trees], Converter("english-ud"))
    lines = [header([trees.name], "")]
    for number, name in islice(enumerate(source.names), count):
        sentence = source.sentence(number)
        arcs = [spelled_arc(word.head, word.deprel) for word in sentence.words]
        changes = [Change(word=1, upos="X")]
        lines.append(entry_line(Correction(id=name.id, key=name.key, words=sentence.forms, arcs=arcs, changes=changes)))
    Path(f"{trees}.corrections.yaml").write_text("".join(lines), encoding="utf-8")


class Client:
    def __init__(self, address):
        self._connection = http.client.HTTPConnection(address.hostname, address.port)
        self._query = address.query

    def ask(self, call, **message):
        self._connection.request("POST", f"/{call}?{self._query}", json.dumps(message).encode())
        response = self._connection.getresponse()
        assert response.status == 200, response.read()
        return json.load(response)

    def wait_for(self, call, **message):
        while (answer := self.ask(call, **message)) is None:
            time.sleep(0.02)
        return answer

    def await_difference(self):
        while not self.ask("state")["changes"]:
            time.sleep(0.02)

    def edit_rule(self):
        name = "mine/labels.yaml"
        self.ask("save", name=name, text="- {child: PRT, label: advmod}\n", seen=self.ask("read", name=name)["seen"])
        self.ask("state")
        self.ask("open", number=2000)

    def edit(self, number, word=1, **action):
        view = self.ask("open", number=number)
        action |= {"word": word, "form": view["words"][word - 1]["form"]}
        self.ask("operate", sentence=view["name"], action=action)

    def save(self, number):
        self.edit(number, do="Label", field="upos", value="SYM")

    def saving_during(self, call, **message):
        """How long it takes, and the slowest save meanwhile."""
        start = time.perf_counter()
        saves = [0.0]
        while self.ask(call, **message) is None:
            saves.append(timed(self.save, 1500 + len(saves) % 1000))
            time.sleep(SECONDS_BETWEEN_EDITS)
        return time.perf_counter() - start, max(saves)


def time_edits(client):
    client.await_difference()
    figures = {"redraw": timed(client.edit_rule), "difference": timed(client.await_difference)}
    figures["save"] = max(timed(client.save, number) for number in range(1000, 1000 + SAVES))
    figures["page"] = timed(lambda: client.ask("rows", start=client.ask("state")["count"] - 100))
    figures["split"] = timed(lambda: client.edit(2500, word=2, do="Recut", how="split-sentence"))
    return figures


def time_background(client):
    name = client.ask("open", number=5)["name"]
    sweep = {"pattern": "w: relation=obj", "node": "w", "field": "deprel", "value": "iobj"}
    figures = {"verdict": timed(lambda: client.wait_for("verdict", **name))}
    figures["groups"] = timed(lambda: client.wait_for("groups", pattern="relation=obj", keys="lemma"))
    figures["preview"] = timed(lambda: client.wait_for("preview", **sweep))
    start = time.perf_counter()
    swaps = client.ask("edit_all", stamp=client.ask("preview", **sweep)["stamp"], sentence=name)["swaps"]
    figures[f"edit {len(swaps):,}"] = time.perf_counter() - start
    figures["undo them"] = timed(lambda: client.ask("restore", swaps=swaps, sentence=name))
    figures["audit"], figures["save meanwhile"] = client.saving_during("findings")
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
                client = Client(urlsplit(server.stdout.readline().strip()))
                figures = time_edits(client) | (time_background(client) if copies == 1 else {})
            finally:
                server.terminate()
        difference = figures.pop("difference")
        print(f"{copies} x english-gum train, {edits:,} stored edits (save: the slowest of {SAVES})")
        for work, seconds in figures.items():
            print(f"  {work:<15}{seconds:6.3f} s   {seconds / reading:.2f} of nltk's reading of one copy")
        ratio = difference / converting / copies
        print(f"  {'difference':<15}{difference:6.3f} s   {ratio:.2f} of one convert for each copy")
