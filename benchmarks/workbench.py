"""The workbench's answers over HTTP, on english-gum train and on ten copies of it, beside nltk and `convert`."""

import http.client
import json
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import nltk  # noqa: F401 (imported here so that its import is not timed)
from common import BIN, best_times, data_folder, nltk_reads, respelled, run

TREES = data_folder() / "english-gum/train.ptb"
SAVES = 300


def timed(work, *arguments):
    return best_times(lambda: work(*arguments), rounds=1)[0]


def measure(address):
    connection = http.client.HTTPConnection(address.hostname, address.port)

    def ask(path, body=None, **parameters):
        target, headers = f"{path}?{address.query}&{urlencode(parameters)}", {"Content-Type": "application/json"}
        connection.request("POST" if body else "GET", target, body and json.dumps(body), headers)
        response = connection.getresponse()
        assert response.status == 200, response.read()
        return json.load(response)

    def await_difference():
        while not ask("/state")["difference"]:
            time.sleep(0.02)

    def edit_rule():
        rule, name = "- {child: PRT, label: advmod}\n", "mine/labels.yaml"
        ask("/file", {"text": rule, "seen": ask("/file", name=name)["seen"]}, name=name)
        ask("/state")
        ask("/sentence", number=2000)

    def save(number):
        ask("/sentence", {"seen": ask("/sentence", number=number)["seen"], "deprel": "dep"}, number=number)

    await_difference()
    figures = {"redraw": timed(edit_rule), "difference": timed(await_difference)}
    figures["save"] = max(timed(save, number) for number in range(1000, 1000 + SAVES))
    figures["page"] = timed(lambda: ask("/sentences", start=ask("/state")["count"] - 100))
    return figures


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "mine").mkdir()
    (folder / "mine/pack.yaml").write_text("name: mine\nextends: english-ud\n")
    reading, converting = best_times(
        lambda: nltk_reads(TREES),
        lambda: run(BIN / "treewright", "convert", TREES, "--rules", folder / "mine", "-o", folder / "out.conllu"),
    )
    for copies in 1, 10:
        (folder / "mine/labels.yaml").write_text("")
        texts = respelled(TREES.read_text(encoding="utf-8"), r"(\((?:NNP|JJ) )([^()]+)(\))", copies)
        (trees := folder / f"{copies}.ptb").write_text("".join(texts), encoding="utf-8")
        command = [BIN / "treewright", "serve", trees, "--rules", folder / "mine"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                figures = measure(urlsplit(server.stdout.readline().strip()))
            finally:
                server.terminate()
        difference = figures.pop("difference")
        print(f"{copies} x english-gum train (save: the slowest of {SAVES})")
        for work, seconds in figures.items():
            print(f"  {work:<11}{seconds:6.3f} s   {seconds / reading:.2f} of nltk's reading of one copy")
        print(f"  difference {difference:6.3f} s   {difference / converting / copies:.2f} of one convert for each copy")
