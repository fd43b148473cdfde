"""Each job of annotation from start to end in the browser, in English and in Urdu."""

import re
from typing import NamedTuple

import pytest
from driving import arc, expect_saved, picture, press, word
from helpers import ROOT, SAMPLE
from playwright.sync_api import expect

from treewright.converters import convert_files
from treewright.treebanks import read, write

NOUNS = ["owl", "fox", "cat", "hawk", "heron", "stoat"]
ENGLISH = "".join(
    f"(S (NP-SBJ (DT The) (NN {noun})) (VP (VBZ hunts) (PP (IN {marker}) (NP (NNS barns)))) (. .))\n"
    for noun in NOUNS
    for marker in ("in", "near")
)


class Language(NamedTuple):
    """`marker` is a case marker that occurs in several sentences, and `onward` the key for the next word."""

    code: str
    pack: str
    marker: str
    onward: str
    model: list
    text: str
    parts: str


LANGUAGES = {
    "english": Language(
        "en", "english-ud", "in", "ArrowRight", [ROOT / "tests/stored/2/graph.model", "--tokenizer", "simple"],
        "The owl hunts in barns.\nBees dance all day.\n", "an other",
    ),
    "urdu": Language(
        "ur", "urdu-ud", "میں", "ArrowLeft", ["urdu-ud"],
        "بچے باغ میں کھیل رہے ہیں۔\nبلی میز کے نیچے سو رہی ہے۔\n", "ان کو",
    ),
}  # fmt: skip


@pytest.fixture(params=LANGUAGES)
def language(request, file):
    """Its trees are in trees.ptb, and their conversion in converted.conllu."""
    trees = file("trees.ptb", ENGLISH if request.param == "english" else SAMPLE.read_bytes())
    convert_files(trees, LANGUAGES[request.param].pack, trees.with_name("converted.conllu"))
    return LANGUAGES[request.param]


def cell(page, row, column):
    return page.locator(f"#table tr[data-id='{row}'] [data-column={column}]")


def choose_row(page, row):
    page.click(f"#table tr[data-id='{row}'] td:first-child")


def enter(page, text):
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


def test_a_sentence_is_left_out_and_taken_back(serve, visit, language, tmp_path):
    sentences = list(read(tmp_path / "converted.conllu"))
    server = serve("trees.ptb", "--rules", language.pack)
    page = visit(server, "correct")
    page.keyboard.press("t")
    press(page, "Leave out")
    expect(page.locator("#progress")).to_have_text(f"0 of {len(sentences) - 1} done, 1 left out")
    expect(page.locator("#list .left-out")).to_contain_text(sentences[0].id)
    picture(page, f"left-out-{language.code}")
    assert server.written() == sentences[1:]
    press(page, "Take back")
    expect(page.locator("#list .left-out")).to_have_count(0)
    assert server.written() == sentences


def test_every_column_and_cut_outlives_reconversion(serve, visit, language, cli, file, tmp_path):
    first, second, third, *_ = read(tmp_path / "converted.conllu")
    page = visit(serve("trees.ptb", "--rules", language.pack), "correct")
    expect(page.locator("#table")).to_be_hidden()
    page.keyboard.press("l")
    enter(page, "<b>lemma")
    expect(cell(page, 1, "lemma")).to_have_text("<b>lemma")
    page.keyboard.type("fdefinite=_ prontype=_ number=pl|Gen")
    expect(page.locator("#completions")).to_have_text("Gender=")
    page.keyboard.press("Tab")
    expect(page.locator("#completions")).to_contain_text("Gender=Masc")
    page.keyboard.type("fem\n")
    expect(cell(page, 1, "feats")).to_have_text("Gender=Fem|Number=Plur")
    cell(page, 1, "feats").click()
    page.keyboard.type("Colour=Re\n")
    press(page, "Edit it again")
    page.keyboard.type("d\n")
    press(page, "Add Colour=Red as a new label")
    cell(page, 1, "misc").click()
    page.keyboard.type("Gloss=big bird")
    page.get_by_text("Add a comment").click()  # the click before Enter
    page.keyboard.type("source=field notes\n")
    expect(page.locator("#table")).to_contain_text("source = field notes")

    choose_row(page, 2)
    page.keyboard.press("s")
    page.keyboard.press("Control+a")
    enter(page, language.parts)
    expect(page.locator("#problem")).to_have_text("Word 3 needs a relation")
    page.keyboard.type("rfixed\n")
    expect(cell(page, "2-3", "form")).to_have_text(first.forms[1])
    page.click("#empty-node")
    expect(cell(page, "3.1", "deps")).to_have_text("3:dep")
    page.keyboard.type("wgap\nuverb\n")
    expect(cell(page, "3.1", "upos")).to_have_text("VERB")
    choose_row(page, 1)
    page.click("#enhanced-arc")
    page.click("#drawing .empty-node .form")
    page.keyboard.type("obj\n")
    expect(cell(page, 1, "deps")).to_contain_text("|3.1:obj" if language.code == "en" else "3.1:obj|")
    picture(page, f"table-{language.code}")

    page.keyboard.press("ArrowDown")
    expect(page.locator("#correct-id")).to_have_text(second.id)
    page.click("#join-sentences")
    expect(page.locator("#problem")).to_contain_text("needs a relation")
    page.keyboard.type("rparat\n")
    choose_row(page, 3)
    page.click("#split-sentence")
    expect(page.locator("#list small").nth(2)).to_have_text(f"{second.id}b")
    page.keyboard.press("Control+z")
    expect(page.locator("#list small").nth(2)).not_to_have_text(f"{second.id}b")
    page.keyboard.press("Control+y")
    expect(page.locator("#list small").nth(2)).to_have_text(f"{second.id}b")
    choose_row(page, 1)
    page.keyboard.press("j")
    expect(page.locator("#drawing .word")).to_have_count(1)
    page.click("#write")
    expect(page.locator("#banner")).to_contain_text("Wrote")

    file("mine/pack.yaml", f"name: mine\nformat: 2\nextends: {language.pack}\n")
    file("mine/post.yaml", "- {name: gloss, match: {w: {relation: root}}, do: [set: {w: {misc: {Top: 'yes'}}}]}")
    for pack, output in (language.pack, "same.conllu"), ("mine", "later.conllu"):
        cli("convert", "trees.ptb", "--rules", pack, "--corrections", "trees.ptb.corrections.yaml", "-o", output)
    assert (tmp_path / "same.conllu").read_bytes() == (tmp_path / "trees.corrected.conllu").read_bytes()
    one, two, three, *_ = read(tmp_path / "later.conllu")
    own = one.words[0]
    assert (own.lemma, own.feats, own.misc) == ("<b>lemma", "Colour=Red|Gender=Fem|Number=Plur", "Gloss=big bird")
    assert (one.forms[1:3], one.words[2].deprel) == (language.parts.split(), "fixed")
    assert (one.metadata["source"], one.metadata["text"]) == ("field notes", first.metadata["text"])
    assert [(row["id"], row["form"]) for row in one.extra_rows] == [("2-3", first.forms[1]), ("3.1", "gap")]
    assert "3.1:obj" in own.deps
    assert any("Top" in other.attributes for other in one.words)
    assert (two.forms, three.forms) == ([" ".join(second.forms[:2])], second.forms[2:] + third.forms)


def test_errors_appear_on_their_words(serve, visit, language, file):
    file("mine/pack.yaml", f"name: mine\nformat: 2\nextends: {language.pack}\n")
    file("mine/checks.yaml", "- {name: no-x, why: Every word has a class., match: {w: {upos: X}}}")
    page = visit(serve("trees.ptb", "--rules", "mine", "--language", language.code), "correct")
    page.keyboard.type("ux\n")
    expect(page.locator("#fault-list")).to_contain_text("Word 1 Every word has a class. (no-x)")
    page.keyboard.press("Delete")
    page.keyboard.press(language.onward)
    page.keyboard.type("rpunct\n")
    expect(page.locator("#fault-list")).to_contain_text("rel-upos-punct")
    expect(word(page, 2)).to_contain_class("faulty")
    expect(page.locator("#fault-list")).not_to_contain_text("no-x")
    picture(page, f"errors-{language.code}")
    page.keyboard.press("Control+z")
    expect(page.locator("#drawing .faulty")).to_have_count(0)


def test_the_audit_is_a_queue(serve, visit, language, tmp_path):
    sentences = list(read(tmp_path / "converted.conllu"))
    markers = [(s, own) for s in sentences for own in s.words if own.form == language.marker]
    planted = [(sentence.id, own.id) for sentence, own in markers[:3]]
    for (_, own), lemma in zip(markers, ["aaa", "bbb", "ccc"]):
        own.lemma = lemma
    right = [s for s, _ in markers[3:]] or list(read(tmp_path / "converted.conllu"))
    write(sentences + right * 3, tmp_path / "in.conllu")
    server = serve("in.conllu")
    page = visit(server)

    def go_to_a_wrong_lemma():
        for _ in range(200):
            expect(page.locator("#finding-title")).to_have_text(re.compile("Finding"))
            if re.search("aaa|bbb|ccc", page.inner_text("#reasons")):
                return page.inner_text("#correct-id")
            title = page.inner_text("#finding-title")
            page.keyboard.press(" ")
            expect(page.locator("#finding-title")).not_to_have_text(title)
        pytest.fail("the audit has not found the planted lemmas")

    def settle(keys):
        id = go_to_a_wrong_lemma()
        reasons = page.inner_text("#reasons")
        page.keyboard.type(keys)
        if keys.startswith("c"):
            expect(page.locator("#finding-title")).to_contain_text(re.compile("Corrected|are settled"))
            page.keyboard.press(" ")
        expect(page.locator("#reasons")).not_to_have_text(reasons)
        return id

    page.click("#open-audit")
    go_to_a_wrong_lemma()
    picture(page, f"audit-{language.code}")
    accepted, ignored, corrected = settle("a"), settle("i"), settle("cown\n")
    expect_saved(page)
    written = {sentence.id: sentence for sentence in server.written()[: len(sentences)]}
    lemmas = {id: written[id].words[number - 1].lemma for id, number in planted}
    assert (lemmas[accepted], lemmas[corrected]) == (language.marker, "own")
    assert lemmas[ignored] in ("aaa", "bbb", "ccc")
    again = serve("in.conllu").wait_for("findings")["findings"]
    assert [found["id"] for found in again if found["kind"] == "lemma" and found["id"] in lemmas] == [corrected]


def test_matches_are_grouped_and_edited_together(serve, visit, language, tmp_path):
    before = list(read(tmp_path / "converted.conllu"))
    marked = [
        (s.id, own.head) for s in before for own in s.words if (own.form, own.deprel) == (language.marker, "case")
    ]
    server = serve("converted.conllu")
    page = visit(server)
    page.fill("#pattern", "noun: ; marker: relation=case head=noun")
    page.keyboard.press("Enter")
    expect(page.locator("#list mark").first).to_be_visible()
    page.click("#open-matches")
    page.fill("#keys", "marker.form")
    page.keyboard.press("Enter")
    page.locator("#groups").get_by_role("button", name=language.marker, exact=True).click()
    expect(page.locator("#list button")).to_have_count(len(dict(marked)))
    page.select_option("#sweep-field", "feats")
    page.fill("#sweep-value", "case=loc")
    page.keyboard.press("Enter")
    expect(page.locator("#preview input")).to_have_count(len(marked))
    assert server.written() == before
    page.locator("#preview input").first.uncheck()
    picture(page, f"matches-{language.code}")
    page.get_by_role("button", name=f"Change {len(marked) - 1} word").click()
    expect(page.locator("#banner")).to_contain_text("One undo")
    changed = [(s.id, own.id) for s in server.written() for own in s.words if own.features.get("Case") == "Loc"]
    assert changed == marked[1:]
    page.reload()
    page.click("#undo")
    expect(page.locator("#redo")).to_be_enabled()
    assert server.written() == before


def test_raw_text_is_parsed_and_completed(serve, visit, language, file):
    file("story.txt", language.text)
    server = serve("story.txt", "--model", *language.model)
    page = visit(server)
    expect(page.locator("#list button")).to_have_count(2)
    page.keyboard.press("t")
    page.click("#insert")
    enter(page, language.text.split()[1])
    expect(page.locator("#problem")).to_contain_text("no head")
    page.keyboard.press("p")
    expect(cell(page, 2, "misc")).to_contain_text("HEAD,DEPREL")
    picture(page, f"model-{language.code}")
    page.keyboard.type("d")
    expect(page.locator("#list .done")).to_have_count(1)
    done, _ = server.written()
    assert {name for own in done.words for name in own.attributes} <= {"SpaceAfter"}

    file("story.txt", language.text.split("\n")[1] + "\n" + language.text)
    longer = serve("story.txt", "--model", *language.model)
    assert (longer.written()[1], longer.ask("state")["done"]) == (done, 1)
    assert len({sentence.id for sentence in longer.written()}) == 3


def test_a_correction_becomes_a_rule(serve, visit, language, cli, tmp_path):
    sentences = list(read(tmp_path / "converted.conllu"))
    places = [
        (number, own.head)
        for number, s in enumerate(sentences)
        for own in s.words
        if own.form == language.marker and s.words[own.head - 1].deprel == "obl"
    ]
    server = serve("trees.ptb", "--rules", language.pack)
    page = visit(server, "correct")
    expect(page.locator("#open-suggestions")).to_be_hidden()
    arc(page, places[0][1]).click()
    page.keyboard.type("robl:loc\n")
    press(page, "Add obl:loc as a new label")
    for number, head in places[1:3]:
        server.label(number, head, "obl:loc")
    server.do(1, "Mark", status="done")
    page.click("#open-suggestions")
    expect(page.locator(".suggestion").first).to_contain_text("makes 3 of your corrections, breaks 0")
    expect(page.locator(".places").first).to_contain_text(sentences[places[-1][0]].id)
    picture(page, f"suggestions-{language.code}")
    press(page, f"Add to my-{language.pack}")
    press(page, "Show it")
    expect(page.locator("#text")).to_have_value(re.compile(r"obl:loc.*examples:", re.DOTALL))

    cli("rules", "check", f"my-{language.pack}")
    cli("convert", "trees.ptb", "--rules", f"my-{language.pack}", "-o", "new.conllu")
    new = list(read(tmp_path / "new.conllu"))
    assert [new[number].words[head - 1].deprel for number, head in (places[0], places[-1])] == ["obl:loc"] * 2


def test_tags_lemmas_and_features_are_adjudicated(serve, visit, language, tmp_path):
    first, second = (list(read(tmp_path / "converted.conllu")) for _ in range(2))
    first[0].words[1].upos = "X"
    second[0].words[1].lemma = "other"
    first[1].words[0].feats, second[1].words[0].feats = "Case=Nom|Number=Sing", "Number=Sing"
    write(first, tmp_path / "a.conllu")
    write(second, tmp_path / "b.conllu")
    server = serve("a.conllu", "b.conllu")
    page = visit(server)
    expect(page.locator("#agreement")).to_contain_text("0 of 3 disputed")
    expect(page.locator("#aspects button")).to_have_text(["UPOS", "Lemma"])
    picture(page, f"disputes-{language.code}")
    one, two, *_ = server.written()
    assert (one.words[1].upos, one.words[1].lemma, two.words[0].feats) == ("_", "_", "Number=Sing")
    page.keyboard.press("d")
    expect(page.locator("#banner")).to_contain_text("differ on the UPOS of word 2")
    page.keyboard.type("212")
    expect(page.locator("#agreement")).to_contain_text("3 of 3 disputed values decided, 1 as a had it, 2 as b had it")
    one, two, *_ = server.written()
    assert (one.words[1].upos, one.words[1].lemma) == (second[0].words[1].upos, first[0].words[1].lemma)
    assert (two.words[0].feats, server.ask("write")["unfinished"]) == ("Number=Sing", 0)
