"""An edit reaches the word that it was made on, and stays until the user removes it."""

import pytest
from driving import BEES, ENGLISH, OWLS, RefusalError, arc, expect_saved, press, save_by_renaming, word
from helpers import arcs, conllu_text
from playwright.sync_api import expect

from treewright.treebanks import UsageError

RULE = "- {child: -SBJ, label: obl}\n"
ANALYSES = {
    "a": "Owls/X/2/nsubj hunt/X/0/root mice/X/2/obj today/X/2/obl",
    "b": "Owls/X/2/obj hunt/X/0/root mice/X/4/nmod today/X/2/obl",
    "c": "Owls/X/2/vocative hunt/X/0/root mice/X/2/obj today/X/2/obl",
    "d": "Owls/X/2/vocative hunt/X/0/root mice/X/2/obj today/X/2/advmod",
}


@pytest.fixture
def annotators(file):
    for name, analysis in ANALYSES.items():
        file(f"{name}.conllu", conllu_text(analysis))


@pytest.mark.parametrize(
    ("box", "typed", "expected"),
    [
        ("#deprel", ["obl", "mark"], "The/2/obl owl/3/nsubj hunts/0/root mice/3/mark ./3/punct"),
        ("#head", ["3", "2"], "The/3/det owl/3/nsubj hunts/0/root mice/2/obj ./3/punct"),
    ],
)
def test_what_is_typed_goes_to_its_own_word_when_another_is_clicked(serve, visit, mine, box, typed, expected):
    server = serve("trees.ptb", "--rules", "mine")
    page = visit(server, "correct")
    for number, text in zip([1, 4], typed):
        arc(page, number).click()
        page.fill(box, text)
    arc(page, 2).click()
    expect_saved(page)
    assert arcs(server.written()[0]) == expected


def test_an_edit_outlives_a_rule_that_agrees_with_it(local, mine):
    client = local("trees.ptb", rules="mine")
    client.label(0, 2, "obl")
    mine.write_text(RULE)
    client.do(0, "Note", text="the rules agree now")
    mine.write_text("")
    assert client.written()[0].words[1].deprel == "obl"
    client.do(0, "Remove", word=2)
    assert client.written()[0].words[1].deprel == "nsubj"


def test_an_edit_stays_with_its_id_among_equal_sentences(local, file):
    text = conllu_text(*["2/X/2/nummod artikla/X/0/root"] * 3)
    file("in.conllu", text)
    client = local("in.conllu")
    client.label(1, 1, "amod")
    file("in.conllu", text.partition("\n\n")[2])
    for reader in client, local("in.conllu"):
        assert [(s.id, s.words[0].deprel) for s in reader.written()] == [("s2", "amod"), ("s3", "nummod")]


def test_a_label_typed_in_full_is_not_completed(serve, visit, file):
    server = serve(file("in.conllu", conllu_text("my/X/2/nmod:poss owl/X/0/root")))
    page = visit(server)
    page.keyboard.type("rnmod\n")
    expect_saved(page)
    assert server.written()[0].words[0].deprel == "nmod"


def test_a_note_outlives_a_reload_and_undo_outlives_new_trees(serve, visit, mine, file):
    server = serve("trees.ptb", "--rules", "mine")
    page = visit(server, "correct")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#correct-id")).to_have_text("trees-2")
    page.keyboard.type("nWhich bees?")
    expect_saved(page)
    page.reload()
    expect(page.locator("#note")).to_have_value("Which bees?")
    page.keyboard.type("robj\n")
    expect_saved(page)
    file("trees.ptb", OWLS.replace("mice", "voles") + ENGLISH)
    expect(page.locator("#correct-id")).to_have_text("trees-3")
    expect(word(page, 1)).to_contain_text("Bees")
    page.keyboard.press("Control+z")
    expect(arc(page, 1)).to_have_text("nsubj")
    file("trees.ptb", OWLS + BEES.replace("dance", "sing"))
    expect(page.locator("#banner")).to_contain_text("trees-3 has changed, has been joined, or is gone")


def test_a_rule_that_another_editor_saves_over_can_be_brought_back(serve, visit, mine):
    page = visit(serve("trees.ptb", "--rules", "mine"))
    page.fill("#text", RULE)
    expect_saved(page)
    save_by_renaming(mine, "# an older copy\n")
    expect(page.locator("#banner")).to_contain_text("without 1 line")
    press(page, "Show both")
    expect(page.locator("#compared .differs td")).to_have_text(["# an older copy", RULE.strip()])
    page.reload()
    page.click("#history")
    expect(page.locator("#compared")).to_contain_text(RULE.strip())
    press(page, "Bring it back")
    expect(page.locator("#by-rules")).to_contain_text("obl")
    assert mine.read_text() == RULE


def type_into_a_conflict(page, path, mine, theirs):
    """The page hears nothing of the other text until it has some of its own."""
    page.route("**/state?*", lambda route: route.abort())
    expect(page.locator("#banner")).to_contain_text("stopped")
    path.write_text(theirs)
    page.fill("#text", mine)
    page.unroute("**/state?*")
    expect(page.locator("#compared .differs td")).to_have_text([mine.strip(), theirs.strip()])


def test_a_conflict_shows_both_sides_until_it_is_settled(serve, visit, mine):
    server = serve("trees.ptb", "--rules", "mine")
    page = visit(server)
    other = visit(server)
    type_into_a_conflict(page, mine, "# mine!", "# theirs\n")
    page.keyboard.press("Backspace")
    page.click("#write")
    expect(page.locator("#banner")).to_contain_text("Nothing is written")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(other.locator("#text")).to_have_value("# theirs\n")
    press(page, "Keep my text")
    expect_saved(page)
    expect(other.locator("#banner")).to_contain_text("without 1 line")
    page.fill("#text", "# mine, and more\n")
    expect(other.locator("#text")).to_have_value("# mine, and more\n")

    type_into_a_conflict(page, mine, "# given up", "# theirs again\n")
    press(page, "Take the other")
    expect(page.locator("#text")).to_have_value("# theirs again\n")
    name = "mine/labels.yaml"
    kept = {server.ask("version", name=name, id=version["id"]) for version in server.ask("versions", name=name)}
    assert kept >= {"# theirs\n", "# mine\n", "# mine, and more\n", "# given up", "# theirs again\n"}


def test_the_editor_keeps_the_caret_its_undo_and_the_file_s_line_ends(serve, visit, mine):
    mine.write_bytes("\ufeff# one\r\n# two\r\n".encode())
    page = visit(serve("trees.ptb", "--rules", "mine"))
    page.focus("#text")
    for key in "Control+Home", "ArrowDown", "End":
        page.keyboard.press(key)
    save_by_renaming(mine, "\ufeff# zero\r\n# one\r\n# two\r\n# three\r\n")
    expect(page.locator("#text")).to_have_value("# zero\n# one\n# two\n# three\n")
    page.keyboard.type("!")
    expect_saved(page)
    assert mine.read_bytes() == "\ufeff# zero\r\n# one\r\n# two!\r\n# three\r\n".encode()
    page.select_option("#file", "mine/pack.yaml")
    expect(page.locator("#text")).not_to_have_value("# zero\n# one\n# two!\n# three\n")
    page.select_option("#file", "mine/labels.yaml")
    expect(page.locator("#text")).to_have_value("# zero\n# one\n# two!\n# three\n")
    page.press("#text", "Control+z")
    expect(page.locator("#text")).to_have_value("# zero\n# one\n# two\n# three\n")


def test_each_adjudication_has_its_own_decisions(local, annotators):
    first = local("a.conllu", "b.conllu")
    first.do(0, "Decide", word=1, head=2, deprel="obj")
    second = local("c.conllu", "d.conllu")
    second.do(0, "Decide", word=4, head=2, deprel="obl")
    assert arcs(second.written()[0]) == "Owls/2/vocative hunt/0/root mice/2/obj today/2/obl"
    assert arcs(local("b.conllu", "a.conllu").written()[0]) == "Owls/2/obj hunt/0/root mice/None/_ today/2/obl"
    assert local("d.conllu", "c.conllu").ask("state")["agreement"]["decided"] == 1
    assert local("agreed.conllu").ask("open")["entry"] == ""
    with pytest.raises(UsageError, match=r"has corrections for a\.conllu and b\.conllu"):
        local("c.conllu", "d.conllu", corrections="agreed.conllu.corrections.yaml")


@pytest.mark.parametrize(
    "options",
    [
        [{"output": "one.conllu"}, {"output": "two.conllu"}],
        [{"output": "one/out.conllu"}, {"output": "two/out.conllu"}],
        [{"annotator": "one"}, {"annotator": "two"}],
    ],
)
def test_two_annotators_of_one_sample_never_see_each_other_s_trees(local, file, options):
    file("words.txt", "Owls hunt\n")
    file("one/notes", "")
    file("two/notes", "")
    clients = [local("words.txt", **own) for own in options]
    for number, client in enumerate(clients, 1):
        assert client.ask("open")["entry"] == ""
        client.do(0, "Attach", word=number, head=0)
    heads = [[word.head for word in local("words.txt", **own).written()[0].words] for own in options]
    assert heads == [[0, None], [None, 0]]


def test_in_adjudication_no_arc_is_decided_unseen(serve, visit, annotators):
    server = serve("a.conllu", "b.conllu")
    page = visit(server)
    word(page, 3).click()
    word(page, 1).click()
    expect(page.locator("#form")).to_have_text("Owls")
    page.keyboard.type("h2\n")
    expect_saved(page)
    expect(page.locator("#drawing .undecided.word")).to_have_count(2)
    assert server.ask("state")["agreement"]["decided"] == 0
    page.locator("#options button").first.dblclick(delay=150)
    expect(page.locator("#form")).to_have_text("mice")
    expect_saved(page)
    assert arcs(server.written()[0]) == "Owls/2/nsubj hunt/0/root mice/None/_ today/2/obl"


def test_an_edit_is_refused_when_its_word_has_become_another(local, mine):
    client = local("trees.ptb", rules="mine")
    mine.with_name("prepare.yaml").write_text("- {drop: DT}")
    with pytest.raises(RefusalError, match="word 1 is no longer 'The'"):
        client.label(0, 1, "amod", form="The")


def test_an_edit_that_cannot_reach_the_server_is_named(serve, visit, mine):
    server = serve("trees.ptb", "--rules", "mine")
    page = visit(server, "correct")
    server.process.terminate()
    server.process.wait()
    page.keyboard.type("ramod\n")
    expect(page.locator("#banner")).to_contain_text("In trees-1, 'amod' for word 1 is not saved")
    expect(page.locator("#saved")).to_have_text("Not saved")


def test_a_correction_whose_sentence_is_removed_does_not_go_to_a_twin_without_an_id(local, file):
    file("trees.ptb", OWLS + BEES + OWLS)
    client = local("trees.ptb", rules="english-ud")
    client.label(0, 1, "amod")
    file("trees.ptb", BEES + OWLS)
    assert client.ask("write")["unapplied"] == ["trees-1"]


def test_another_output_goes_on_with_the_edits_or_says_where_they_are(local, file):
    for name in "first", "second":
        file(f"{name}.txt", "Owls hunt\n")
    local("first.txt").do(0, "Attach", word=1, head=2)
    local("first.txt", output="v1.conllu").do(0, "Attach", word=2, head=0)
    assert [word.head for word in local("first.txt", output="v2.conllu").written()[0].words] == [2, 0]
    local("second.txt", output="v3.conllu").do(0, "Attach", word=1, head=2)
    assert (
        "--corrections second.txt.corrections.yaml"
        in local("second.txt", output="v4.conllu").ask("write")["remarks"][0]
    )


def test_a_stale_tab_replaces_no_decision(local, annotators):
    client = local("a.conllu", "b.conllu")
    client.do(0, "Decide", word=1, head=2, deprel="obj", seen="")
    for action, values in [
        ("Decide", {"head": 2, "deprel": "nsubj", "seen": ""}),
        ("Remove", {"seen": "head 2, nsubj"}),
    ]:
        with pytest.raises(RefusalError, match="another tab"):
            client.do(0, action, word=1, **values)


def test_a_file_that_is_emptied_has_its_text_as_the_version_before(local, mine):
    mine.write_text(RULE)
    client = local("trees.ptb", rules="mine")
    name = "mine/labels.yaml"
    client.ask("save", name=name, text="", seen=client.ask("read", name=name)["seen"])
    assert [client.ask("version", name=name, id=version["id"]) for version in client.ask("versions", name=name)] == [
        "",
        RULE,
    ]


def test_a_tag_that_starts_another_is_not_completed(serve, visit, file):
    page = visit(serve(file("words.txt", "Owls hunt\n")))
    page.keyboard.type("xNNP\n")
    expect(word(page, 1)).to_contain_text("NNP")
    page.keyboard.type("xNN\n")
    press(page, "Add NN as a new label")
    expect(page.locator("#xpos")).to_have_value("NN")


def test_clicks_make_no_arc_that_was_not_meant_and_none_is_dropped(serve, visit, mine):
    server = serve("trees.ptb", "--rules", "mine")
    page = visit(server, "correct")
    for number, relation in (1, "amod"), (4, "obl"):
        word(page, number).click()
        page.keyboard.type(f"r{relation}\n")
    word(page, 5).click()
    word(page, 2).dblclick()
    word(page, 1).click()
    page.keyboard.type("rcsae")
    page.click("#done", delay=120)
    expect(page.locator("#banner")).to_contain_text("is not marked done")
    page.keyboard.type("nKept")
    page.keyboard.press("Escape")
    page.keyboard.type("unoun")
    page.locator("#list button").last.click(delay=150)
    expect(page.locator("#correct-id")).to_have_text("trees-2")
    expect(page.locator("#saved")).to_have_text("Not saved")
    assert arcs(server.written()[0]) == "The/2/amod owl/3/nsubj hunts/0/root mice/3/obl ./2/punct"
    assert server.ask("open")["note"] == "Kept"


def test_edits_that_an_older_copy_takes_away_are_named_and_kept(local, file, tmp_path):
    file("words.txt", "Owls hunt\n")
    client = local("words.txt")
    client.do(0, "Attach", word=1, head=2)
    file("words.txt.corrections.yaml", "format: 2\n")
    assert "without edits that words-1 had" in client.ask("state")["remarks"][0]
    (backup,) = tmp_path.glob("*.bak")
    assert local("words.txt", corrections=backup).written()[0].words[0].head == 2
