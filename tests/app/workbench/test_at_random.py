"""Random work on the server and on the page, each against a simple model of what the user meant."""

import random
import time
from contextlib import suppress

import pytest
from driving import RefusalError, arc, expect_saved, word
from helpers import conllu_text, rows
from playwright.sync_api import expect

from treewright.converters import convert_files
from treewright.treebanks import Editor, parse_sentences, read, to_text
from treewright.treebanks.model.checks import attachment_problem, row_problems
from treewright.treebanks.model.values import EnhancedArc, NodeId

RELATIONS = ["nsubj", "obj", "obl", "amod", "det"]
TAGS = ["NOUN", "VERB", "ADJ"]
COLUMNS = ["deprel", "upos", "lemma", "feats", "misc"]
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
                {"do": "Label", "field": "lemma", "value": f"lemma{other}", **on_word},
                {"do": "Label", "field": "feats", "value": f"Person={other}", **on_word},
                {"do": "Label", "field": "misc", "value": f"Gloss=g{other}", **on_word},
                {"do": "Remove", **on_word},
                {"do": "Note", "text": f"note {number}"},
                {"do": "Mark", "status": self.chance.choice(["done", "doubtful", None])},
            ]
        )
        before = self.client.ask("open", name=view["name"])["words"]
        if outcome := self.operate(mark, view, action):
            earlier = self.meant.get(mark, {})
            self.history += [(mark, outcome, earlier)] if outcome["swaps"] else []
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
            with suppress(RefusalError):
                self.client.undo(outcome)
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
            values |= {(own.form, field): getattr(own, field) for own in words for field in COLUMNS}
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


RICH = """
    # sent_id = s{0}
    # text = Owls{0} can't hunt, bats mice.
    # text_de = Satz {0}
    1 Owls{0} owl NOUN _ Number=Plur 4 nsubj 4:nsubj _
    2-3 can't _ _ _ _ _ _ _ _
    2 ca can AUX _ _ 4 aux 4:aux _
    3 n't not PART _ _ 4 advmod 4:advmod _
    4 hunt hunt VERB _ _ 0 root 0:root SpaceAfter=No
    5 , , PUNCT _ _ 6 punct 6.1:punct _
    6 bats bat NOUN _ _ 4 conj 6.1:nsubj _
    6.1 hunt hunt VERB _ _ _ _ 4:conj _
    7 mice mouse NOUN _ _ 6 orphan 6.1:obj SpaceAfter=No
    8 . . PUNCT _ _ 4 punct 4:punct _
"""


class AnnotatingSession:
    """Every kind of edit. What it gives must be what the core's editor makes of the sentences as they were shown."""

    def __init__(self, seed, local, file):
        self.chance = random.Random(seed)
        self.local = local
        self.file = file
        sentences = [rows(RICH.format(number)) for number in range(3)]
        for editor in map(Editor, sentences if seed % 2 else []):
            editor.drop_enhanced_graph()
            sentences = [*sentences[1:], editor.finish()]
        file("in.conllu", "".join(map(to_text, sentences)))
        self.client = local("in.conllu")
        self.history = []
        self.kinds = set()

    def shown(self):
        names = [row["name"] for row in self.client.ask("rows")["rows"]]
        return [parse_sentences(self.client.ask("export", sentence=name, format="conllu"))[0] for name in names]

    def edits_of(self, sentence):
        """Each action, with the same for an editor."""
        choose = self.chance.choice
        own = choose(sentence.words)
        n, other = own.id, choose(sentence.words).id
        on = {"word": n, "form": own.form}
        relation = choose(RELATIONS)
        arc = EnhancedArc(choose([NodeId(other), *(row.node for row in sentence.empty_nodes)]), relation)
        last = next(token.last for token in sentence.tokens if token.last >= n)
        first = next(token.first for token in sentence.tokens if token.last >= n)
        end = next((token.last for token in sentence.tokens if token.first > last), 0)
        parts = choose([[own.form[:1], own.form[1:].strip() or "x"], ["p", "q", "r"]])
        node = max([NodeId(n), *(row.node for row in sentence.empty_nodes if row.after == n)])

        def label(field, value):
            return {"do": "Label", "field": field, "value": value, **on}

        def recut(how, text=""):
            return {"do": "Recut", "how": how, "text": text, **on}

        edits = [
            ({"do": "Attach", "head": other, **on}, lambda e: own.head == other or e.attach(n, other)),
            (label("deprel", relation), lambda e: e.relabel(n, relation)),
            (label("upos", "ADJ"), lambda e: e.set(n, upos="ADJ")),
            (label("lemma", f"l{other}"), lambda e: e.set(n, lemma=f"l{other}")),
            (label("feats", "Case=Nom"), lambda e: e.set(n, feats="Case=Nom")),
            (label("form", f"f{other}"), lambda e: e.set(n, form=f"f{other}")),
            (label("misc", f"{own.misc}|G{other}=x"), lambda e: e.set_attributes(n, {f"G{other}": "x"})),
            (label("deps", f"{arc.head}:{relation}"), lambda e: e.set_enhanced_arcs(n, [arc])),
            ({"do": "AddEmptyNode", **on}, lambda e: e.add_empty_node(node, n, "dep")),
            ({"do": "Comment", "old": "", "text": f"k{self.chance.random()}=v"}, None),
            (recut("split", " ".join(parts)), lambda e: e.split(n, " ".join(parts).split(), "_")),
            (recut("join"), lambda e: e.join(n, n + 1)),
            (recut("insert", "new"), lambda e: e.insert(n, "new")),
            (recut("delete"), lambda e: e.delete(n)),
            (recut("token", "tok"), lambda e: e.set_token(first, end, form="tok")),
            (recut("split-sentence"), lambda e: e.split_sentence(n)),
            (recut("join-sentences"), None),
        ]
        for row in sentence.extra_rows[:1]:
            on_row = {"row": row["id"], "form": row["form"]}
            renaming = {"do": "LabelRow", "field": "form", "value": "row", **on_row}
            if row.span:
                edits += [(renaming, lambda e, row=row: e.set_token(*row.span, form="row"))]
                edits += [({"do": "RemoveRow", **on_row}, lambda e, row=row: e.remove_token(row.span[0]))]
            else:
                edits += [(renaming, lambda e, row=row: e.set_empty_node(row.node, form="row"))]
                edits += [({"do": "RemoveRow", **on_row}, lambda e, row=row: e.remove_empty_node(row.node))]
        return edits

    def edit(self):
        before = self.shown()
        number = self.chance.randrange(len(before))
        action, same = self.chance.choice(self.edits_of(before[number]))
        try:
            outcome = self.client.ask("operate", sentence=self.client.ask("open", number=number)["name"], action=action)
        except RefusalError:
            assert self.shown() == before
            return
        after = self.shown()
        self.kinds.add(action.get("how") or action.get("field") or action["do"])
        self.history += [(outcome, before)] if outcome["swaps"] else []
        editor = Editor(before[number])
        taken = 2 if action.get("how") == "join-sentences" else 1
        if taken == 2:
            editor.join_sentence(before[number + 1], "_")
        elif not same:
            editor.set_comment(*action["text"].split("="))
        split_off = same and same(editor)
        wanted = [editor.finish()]
        if action.get("how") == "split-sentence":
            split_off.comments.insert(0, f"# sent_id = {after[number + 1].id}")
            wanted.append(split_off)
        assert list(map(in_any_order, after)) == list(
            map(in_any_order, [*before[:number], *wanted, *before[number + taken :]])
        ), action

    def leave_out(self):
        shown = self.shown()
        number = self.chance.randrange(len(shown))
        name = self.client.ask("open", number=number)["name"]
        outcome = self.client.ask("operate", sentence=name, action={"do": "LeaveOut", "is_left_out": True})
        assert self.client.written() == [*shown[:number], *shown[number + 1 :]]
        self.client.undo(outcome)

    def undo_and_redo(self):
        if self.history:
            now = self.shown()
            outcome, before = self.history[-1]
            undone = self.client.undo(outcome)
            assert self.shown() == before
            self.client.undo(undone)
            assert self.shown() == now

    def restart(self):
        shown = self.shown()
        self.client = self.local("in.conllu")
        assert self.client.written() == self.shown() == shown
        assert len({sentence.id for sentence in shown}) == len(shown)
        for sentence in read("in.corrected.conllu"):
            assert not attachment_problem(sentence, several_roots=False)
            assert not list(row_problems(sentence))
            assert sentence.metadata["text"] == sentence.text()


def in_any_order(sentence):
    """Attributes come in the order in which they are set."""
    lines = [line.split("\t") for line in to_text(sentence).splitlines()]
    if not sentence.empty_nodes and all(word.deps in ("_", f"{word.head}:{word.deprel}") for word in sentence.words):
        lines = [line[:8] + line[9:] for line in lines]  # a graph that only copies the tree need not be kept
    return [[*line[:-1], sorted(line[-1].split("|"))] for line in lines]


@pytest.mark.parametrize("seed", range(2, 8))
def test_every_kind_of_edit_is_the_editor_s_and_lasts(local, file, seed):
    session = AnnotatingSession(seed, local, file)
    for step in session.chance.choices([session.edit] * 8 + [session.undo_and_redo, session.restart], k=70):
        step()
    session.leave_out()
    session.restart()
    assert len(session.kinds) > 10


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
        choices += [("l", "lemma", ["qa", "qb", "qc"]), ("f", "feats", ["Person=1", "Person=2"])]
        choices += [("m", "misc", ["Note=a", "Note=b"])]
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
            for field in "head", *COLUMNS:
                assert getattr(after, field) == session.values.get((number, after.id, field), getattr(before, field))
