"""Random work on the server and on the page, each against a simple model of what the user meant."""

import random
import time

import pytest
from driving import RefusalError, arc, expect_saved, word
from helpers import conllu_text
from playwright.sync_api import expect

from treewright.converters import convert_files
from treewright.treebanks import read

RELATIONS = ["nsubj", "obj", "obl", "amod", "det"]
TAGS = ["NOUN", "VERB", "ADJ"]
PACK = f"name: toy\nformat: 2\ntags: [D, N, V]\nphrases: [S]\nrelations: [{', '.join(RELATIONS)}]\n"


class ServerSession:
    """Sentences are followed by a mark that the workbench never looks at, and words by their forms.

    `meant` has, for a mark, each (form, field) that an answer showed as edited, with its value. A head is a form too.
    """

    def __init__(self, seed, local, file):
        self.chance = random.Random(seed)
        self.local = local
        self.file = file
        self.has_ids = seed % 2
        self.marks = 0
        self.nouns = {}
        self.meant = {}
        self.history = []
        for _ in range(4):
            self.insert_tree()
        file("toy/pack.yaml", PACK)
        self.change_rules()
        self.client = None
        self.restart()
        self.tabs = [self.look(), self.look()]

    def restart(self):
        self.client = self.local("trees.ptb", rules="toy")

    def save_trees(self):
        lines = []
        for mark, noun in self.nouns.items():
            lines += [f"# sent_id = s{mark}"] if self.has_ids else []
            lines += [f"# mark = {mark}", f"(S (D the) (N {noun}) (V hunt) (N mice))"]
        self.file("trees.ptb", "\n".join(lines))

    def insert_tree(self):
        """Twins need ids to be told apart."""
        self.marks += 1
        entries = list(self.nouns.items())
        noun = self.chance.choice(["owls", "cats"]) if self.has_ids else f"owls{self.marks}"
        entries.insert(self.chance.randint(0, len(entries)), (self.marks, noun))
        self.nouns = dict(entries)
        self.save_trees()

    def change_tree(self):
        mark = self.chance.choice(list(self.nouns))
        if len(self.nouns) > 3 and mark > 1 and self.chance.random() < 0.5:
            del self.nouns[mark]
        else:
            self.nouns[mark] += "es"
        self.save_trees()

    def change_rules(self):
        choose = self.chance.choice
        self.file("toy/heads.yaml", f"S: {{from: {choose(['left', 'right'])}, any: {choose('NV')}}}")
        self.file("toy/labels.yaml", "".join(f"- {{child: {tag}, label: {choose(RELATIONS)}}}\n" for tag in "DNV"))
        self.file("toy/prepare.yaml", choose(["", "", "- {drop: D}"]))

    def look(self):
        number = self.chance.randrange(len(self.nouns))
        return list(self.nouns)[number], self.client.ask("open", number=number)

    def look_again(self):
        self.tabs[self.chance.randrange(2)] = self.look()

    def operate(self, mark, view, action):
        """Gives the outcome, if it is saved. The tab may show the sentence as it was long ago."""
        try:
            outcome = self.client.ask("operate", sentence=view["name"], action=action)
        except RefusalError:
            return None
        assert list(self.nouns)[outcome["view"]["number"]] == mark
        return outcome

    def edit(self):
        mark, view = self.chance.choice(self.tabs)
        number, other = self.chance.sample(range(1, len(view["words"]) + 1), 2)
        form = view["words"][number - 1]["form"]
        on_word = {"word": number, "form": form}
        action = self.chance.choice(
            [
                {"do": "Attach", "head": self.chance.choice([other, other, 0]), **on_word},
                {"do": "Label", "field": "deprel", "value": self.chance.choice(RELATIONS), **on_word},
                {"do": "Label", "field": "upos", "value": self.chance.choice(TAGS), **on_word},
                {"do": "Remove", **on_word},
                {"do": "Note", "text": f"note {number}"},
                {"do": "Mark", "status": self.chance.choice(["done", "doubtful", None])},
            ]
        )
        before = self.client.ask("open", name=view["name"])["words"]
        if outcome := self.operate(mark, view, action):
            earlier = self.meant.get(mark, {})
            self.history.append((mark, outcome, earlier))
            self.meant[mark] = self.after(earlier, action, before, outcome["view"]["words"])

    @staticmethod
    def after(meant, action, before, words):
        forms = ["ROOT", *(shown["form"] for shown in words)]
        if action["do"] == "Remove":
            return {key: value for key, value in meant.items() if key[0] != action["form"]}
        if action["do"] == "Label":
            return meant | {(action["form"], action["field"]): action["value"]}
        if action["do"] != "Attach":
            return meant
        # A word that was in the way has moved too.
        moved = [new for old, new in zip(before, words) if (old["head"], old["deprel"]) != (new["head"], new["deprel"])]
        moved = [new for new in moved if "head" in new["edit"]]
        meant = meant | {(new["form"], "head"): forms[new["head"]] for new in moved}
        meant |= {(new["form"], "deprel"): new["deprel"] for new in moved}
        return meant | {(action["form"], "head"): forms[action["head"]]}

    def undo(self):
        if self.history:
            mark, outcome, earlier = self.history.pop(self.chance.choice([-1, -1, 0]))
            action = {"do": "Restore", "entry": outcome["earlier_entry"], "seen": outcome["view"]["entry"]}
            if self.operate(mark, outcome["view"], action):
                self.meant[mark] = earlier

    def check(self):
        """Gives how many edits are in the output."""
        named = self.client.ask("write", replace_other=True)["unapplied"]
        written = {int(sentence.metadata["mark"]): sentence for sentence in read("trees.corrected.conllu")}
        convert_files("trees.ptb", "toy", "batch.conllu", corrections="trees.ptb.corrections.yaml")
        assert list(read("batch.conllu")) == list(written.values())
        missing = found = 0
        for mark, sentence in written.items():
            edited = self.client.ask("open", id=sentence.id)["entry"]
            assert not edited or mark in self.meant, "an edit has reached another sentence"
        for mark, meant in self.meant.items():
            words = written[mark].words if mark in written else []
            forms = ["ROOT", *(own.form for own in words)]
            values = {(own.form, "head"): forms[own.head] for own in words}
            values |= {(own.form, field): getattr(own, field) for own in words for field in ("deprel", "upos")}
            if meant.items() <= values.items():
                found += len(meant)
            else:
                missing += 1
                assert not self.has_ids or f"s{mark}" in named
        assert missing <= len(named)
        return found


@pytest.mark.parametrize("seed", range(8))
def test_every_saved_edit_is_written_or_named(local, file, monkeypatch, seed):
    monkeypatch.setattr("treewright.app.workbench.disk._SECONDS_FOR_A_RENAME", 0)
    monkeypatch.setattr("treewright.app.workbench.bench.Difference", lambda *_: None)  # a process for each restart
    session = ServerSession(seed, local, file)
    session.client.do(0, "Note", text="")
    steps = [session.edit] * 10 + [session.look_again] * 5 + [session.undo, session.change_rules] * 2
    steps += [session.insert_tree, session.change_tree, session.restart]
    found = 0
    for _ in range(25):
        for step in session.chance.choices(steps, k=6):
            step()
        found += session.check()
    assert found > 10


SIZE = 5


class PageSession:
    """Nothing waits for the page. Every head is the root or a word on it that is never moved, so no word gives way."""

    def __init__(self, seed, page):
        self.chance = random.Random(seed)
        self.page = page
        self.values = {}  # by sentence, word and field
        self.undoable = []
        self.sentence = 0
        self.word = 1
        self.typed = None

    def save_typed(self):
        if self.typed:
            key, value = self.typed
            if self.values.get(key) != value:
                self.undoable.append((key, dict(self.values)))
            self.values[key] = value
        self.typed = None

    def leave_box(self):
        if self.typed:
            key = self.chance.choice(["Enter", "Enter", "Escape"])
            self.page.keyboard.press(key)
            self.typed = self.typed if key == "Enter" else None
            self.save_typed()

    def type(self):
        self.leave_box()
        choices = [("u", "upos", TAGS), ("n", "note", [f"note {self.chance.random()}"])]
        if self.word <= SIZE - 2:
            choices += [("r", "deprel", RELATIONS), ("h", "head", [SIZE - 1, SIZE])]
        letter, field, values = self.chance.choice(choices)
        key = (self.sentence, 0 if field == "note" else self.word, field)
        value = self.chance.choice(
            [value for value in values if value != self.values.get(key, SIZE if field == "head" else "obj")] or values
        )
        if value != self.values.get(key):
            self.page.keyboard.press(letter)
            if field == "note":
                expect(self.page.locator("#correct-id")).to_have_text(f"s{self.sentence + 1}")
                expect(self.page.locator("#note")).to_have_value(self.values.get(key, ""))
                self.page.keyboard.press("Control+a")
                self.page.keyboard.press("Backspace")
            self.page.keyboard.type(str(value))
            self.typed = key, value
            if field == "note":  # Esc would not cancel it
                self.page.keyboard.press("Enter")
                self.save_typed()

    def arrow(self):
        self.leave_box()
        key, words, sentences = self.chance.choice([("Left", -1, 0), ("Right", 1, 0), ("Up", 0, -1), ("Down", 0, 1)])
        self.page.keyboard.press(f"Arrow{key}")
        self.word = min(max(self.word + words, 1), SIZE)
        if sentences and 0 <= self.sentence + sentences < 3:
            self.sentence += sentences
            self.word = 1

    def click_arc(self):
        """One clicks on what one sees."""
        expect(self.page.locator("#correct-id")).to_have_text(f"s{self.sentence + 1}")
        self.page.wait_for_function("() => document.getElementById('saved').textContent !== 'Saving…'")
        self.save_typed()
        self.word = self.chance.randint(1, SIZE)
        arc(self.page, self.word).click()

    def click_row(self):
        self.save_typed()
        self.sentence = self.chance.randrange(3)
        self.word = 1
        self.page.locator("#list button").nth(self.sentence).click()

    def undo(self):
        self.leave_box()
        if self.undoable:
            (sentence, number, _), self.values = self.undoable.pop()
            self.word = number or (self.word if sentence == self.sentence else 1)
            self.sentence = sentence
            self.page.keyboard.press("Control+z")


@pytest.mark.parametrize("seed", range(2))
def test_the_page_saves_what_was_meant(serve, visit, file, seed):
    text = "a/X/5/obj b/X/5/obj c/X/5/obj d/X/5/obj e/X/0/root"
    server = serve(file("in.conllu", conllu_text(text, text, text)))
    page = visit(server)
    session = PageSession(seed, page)
    if seed % 2:  # a slow server
        page.route("**/operate?*", lambda route: (time.sleep(0.03), route.continue_()))
    steps = [session.type] * 5 + [session.arrow] * 3 + [session.click_arc] * 2 + [session.click_row, session.undo]
    for step in session.chance.choices(steps, k=70):
        step()
    session.leave_box()
    expect_saved(page)
    expect(word(page, session.word)).to_contain_class("selected")
    assert len(session.values) > 5
    for number, sentence in enumerate(server.written()):
        assert server.ask("open", number=number)["note"] == session.values.get((number, 0, "note"), "")
        for before, after in zip(next(read(file("one.conllu", conllu_text(text)))).words, sentence.words):
            for field in "head", "deprel", "upos":
                assert getattr(after, field) == session.values.get((number, after.id, field), getattr(before, field))
