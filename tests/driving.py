"""Driving the workbench: in this process as its page would, or as a command with a browser."""

import http.client
import json
import os
import subprocess
import time
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import msgspec
from helpers import COMMAND
from playwright.sync_api import expect

from treewright.app.workbench import Bench
from treewright.app.workbench.server import answer
from treewright.treebanks import read

OWLS = "(S (NP-SBJ (DT The) (NN owl)) (VP (VBZ hunts) (NP (NNS mice))) (. .))\n"
BEES = "(S (NP-SBJ (NNS Bees)) (VP (MD can) (VP (VB dance))) (. .))\n"
ENGLISH = OWLS + BEES
MINE = "name: mine\nformat: 2\nextends: english-ud\n"


class RefusalError(Exception):
    pass


class Client:
    def ask(self, call, /, **message):
        status, result = self.send(call, message)
        if status != 200:
            raise RefusalError(result["problem"])
        return result

    def do(self, number, action, /, **values):
        view = self.ask("open", number=number)
        if "word" in values:
            values.setdefault("form", view["words"][values["word"] - 1]["form"])
        return self.ask("operate", sentence=view["name"], action={"do": action, **values})["view"]

    def label(self, number, word, value, field="deprel", **more):
        return self.do(number, "Label", word=word, field=field, value=value, **more)

    def undo(self, outcome):
        return self.ask("restore", swaps=outcome["swaps"], sentence=outcome["view"]["name"])

    def wait_for(self, call, /, **message):
        """For what is worked out in the background."""
        deadline = time.monotonic() + 60
        while (result := self.ask(call, **message)) is None:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return result

    def written(self):
        self.ask("write", replace_other=True)
        return list(read(self.folder / self.ask("state")["output"]))


class Local(Client):
    """In the current folder."""

    folder = Path()

    def __init__(self, *files, rules=None, annotator=None, model=None, language=None, **paths):
        paths = {option: Path(path) for option, path in paths.items()}
        self.bench = Bench(list(map(Path, files)), rules, annotator=annotator, model=model, language=language, **paths)

    def send(self, call, message):
        status, result = answer(self.bench, call, json.dumps(message).encode())
        return status, json.loads(msgspec.json.encode(result, enc_hook=str))


class Server(Client):
    def __init__(self, arguments, folder, environment=None):
        self.folder = folder
        command = [COMMAND, "serve", *map(str, arguments), *([] if environment else ["--no-browser"])]
        environment = os.environ | (environment or {})
        self.process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port
        (self.token,) = parse_qs(urlsplit(self.address).query)["token"]

    def request(self, path, body=None, headers=(), **parameters):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        target = f"{path}?{urlencode({'token': self.token} | parameters)}"
        connection.request("GET" if body is None else "POST", target, body, dict(headers))
        response = connection.getresponse()
        return response.status, response.read().decode()

    def send(self, call, message):
        status, text = self.request(f"/{call}", json.dumps(message).encode())
        return status, json.loads(text)


def picture(page, name):
    if folder := os.environ.get("TREEWRIGHT_PICTURES"):
        page.screenshot(path=f"{folder}/{name}.png")


def word(page, number):
    return page.locator(f"#drawing .word[data-word='{number}']")


def arc(page, number, drawing="#drawing"):
    return page.locator(f"{drawing} .arc[data-word='{number}'] text")


def press(page, title):
    page.get_by_role("button", name=title, exact=True).click()


def expect_saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def save_by_renaming(path, content):
    """As Vim does: the file is gone for a moment, and comes back as another."""
    path.rename(path.with_suffix(".bak"))
    path.with_suffix(".swp").write_bytes(content if isinstance(content, bytes) else content.encode())
    path.with_suffix(".swp").rename(path)
