"""What the workbench says is so."""

import pytest
from driving import BEES, ENGLISH, OWLS, RefusalError, arc, expect_saved, press
from helpers import arcs, conllu_text
from playwright.sync_api import expect

from treewright.converters import convert_files
from treewright.evaluation import agree


def test_a_correction_that_no_longer_fits_is_not_done_and_write_names_it(serve, visit, mine, file):
    server = serve("trees.ptb", "--rules", "mine")
    for number in 0, 1:
        server.label(number, 1, "amod")
        server.do(number, "Mark", status="done")
    page = visit(server, "correct")
    expect(page.locator("#progress")).to_have_text("2 of 2 done")
    file("mine/prepare.yaml", "- {drop: DT}")
    file("trees.ptb", OWLS + BEES.replace("dance", "sing"))
    expect(page.locator("#progress")).to_have_text("0 of 2 done")
    expect(page.locator("#list .unapplied")).to_have_count(1)
    expect(page.locator("#problem")).to_contain_text("not applied: its word 1, 'The'")
    page.click("#write")
    expect(page.locator("#banner")).to_contain_text("NOT APPLIED are the corrections of: trees-1, trees-2")
    page.click("#remove-all")
    press(page, "Show")
    expect(page.locator("#unapplied-list")).to_contain_text("1 Bees: head 3, amod; done")
    page.locator("#unapplied-list button", has_text="Remove").click()
    page.locator("#banner button", has_text="Remove").click()
    expect(page.locator("#unapplied")).to_be_hidden()


def test_kappa_is_that_of_agree_and_is_signed(serve, visit, file):
    ours = "my/X/2/nmod:poss owl/X/3/nsubj hunts/X/0/root mice/X/3/obj"
    files = [
        file("a.conllu", conllu_text(ours)),
        file("b.conllu", conllu_text(ours.replace(":poss", "").replace("obj", "obl"))),
    ]
    page = visit(serve(*files))
    kappas = [f"{kappa:.3f}" for kappa in agree(files, samples=1).pairs["kappa"]]
    expect(page.locator("#agreement td:nth-child(4)")).to_have_text(kappas)
    expect(page.locator("#agreement .signature")).to_contain_text("subtypes:cut")
    expect(page.locator("#agreement")).to_contain_text("0 of 2 disputed")


def numbered(*sentences):
    return "".join(conllu_text(text).replace("s1", f"s{number}") for number, text in sentences)


@pytest.mark.parametrize("has_ids", [True, False])
def test_adjudication_has_each_sentence_once_and_in_order(local, file, has_ids):
    bare = numbered((2, "Bats/X/0/root")).replace("\t0\troot", "\t_\t_")
    texts = [
        numbered((1, "Owls/X/2/nsubj hunt/X/0/root")) + bare + numbered((4, "Ants/X/2/nsubj dig/X/0/root")),
        numbered((1, "Owl/X/2/nsubj hunt/X/0/root"))
        + bare
        + numbered((3, "Bees/X/0/root"), (4, "Ants/X/2/obj dig/X/0/root")),
    ]
    for name, text in zip("ab", texts):
        file(f"{name}.conllu", text if has_ids else text.replace("sent_id", "number"))
    client = local("a.conllu", "b.conllu")
    assert [sentence.forms[0] for sentence in client.written()] == ["Owls", "Bats", "Bees", "Ants"]
    remarks = " ".join(client.ask("write")["remarks"])
    assert "b.conllu:2 has other words than a" in remarks
    assert "1 sentence that nobody has annotated" in remarks


def test_annotators_later_changes_arrive_and_are_no_decisions(local, file):
    first = "Owls/X/2/nsubj hunt/X/0/root mice/X/2/obj today/X/2/obl"
    file("a.conllu", conllu_text(first))
    file("b.conllu", conllu_text(first.replace("nsubj", "obj")))
    client = local("a.conllu", "b.conllu")
    client.do(0, "Decide", word=1, head=2, deprel="nsubj")
    client.do(0, "Mark", status="done")
    file("a.conllu", conllu_text(first.replace("obl", "advmod")))
    file("b.conllu", conllu_text(first.replace("obl", "advmod").replace("2/obj", "2/iobj").replace("nsubj", "obj")))
    assert arcs(client.written()[0]) == "Owls/2/nsubj hunt/0/root mice/None/_ today/2/advmod"
    state = client.ask("state")
    assert (state["done"], state["to_review"], state["agreement"]["decided"], state["agreement"]["disputed"]) == (
        0,
        1,
        1,
        2,
    )
    client.do(0, "Decide", word=3, head=2, deprel="obj")
    file("b.conllu", conllu_text(first.replace("nsubj", "vocative")))
    assert "changed word 1 since you decided it" in client.ask("open")["warning"]
    assert client.ask("write")["to_review"] == ["s1"]


def test_fixed_and_broken_count_words_and_follow_the_gold_file(serve, visit, mine, file):
    trees = file("trees.ptb", f"# sent_id = same\n{BEES}# sent_id = same\n{OWLS}")
    gold = trees.with_name("gold.conllu")
    convert_files(file("owls.ptb", OWLS), "english-ud", gold)
    page = visit(serve(trees, "--rules", "mine", "--gold", gold))
    file("mine/tags.yaml", "- {word: {form: mice}, set: {upos: X}}")
    page.fill("#text", "- {child: NP, parent: VP, label: obl}")
    summary = page.locator("#difference p")
    expect(summary).to_have_text(
        "1 word changed in 1 sentence; of those words, fixed 0, broken 1. No gold for 1 sentence of the treebank."
    )
    convert_files(trees, mine.parent, gold)
    expect(summary).to_have_text("1 word changed in 1 sentence; of those words, fixed 1, broken 0.")
    page.locator("#difference td button").first.click()
    expect(page.locator("#by-rules .word.selected")).to_contain_text("mice")


def test_the_list_and_the_notices_follow_edits(serve, visit, mine):
    page = visit(serve("trees.ptb", "--rules", "mine"), "correct")
    page.fill("#pattern", "relation=det")
    page.keyboard.press("Enter")
    expect(page.locator("#list button")).to_have_count(1)
    page.keyboard.type("hx\n")
    expect(page.locator("#banner")).to_contain_text("a head is the number of a word")
    page.keyboard.type("h2\nramod\n")
    expect(page.locator("#list")).to_have_text("No sentence fits.")
    expect(page.locator("#banner")).to_be_empty()
    mine.write_text("- {child: -SBJ, label: det}")
    expect(page.locator("#list button")).to_have_count(2)


def test_an_unknown_label_is_saved_only_on_purpose(serve, visit, file):
    server = serve(file("in.conllu", conllu_text("in/ADP/2/mark barns/NOUN/0/root")))
    page = visit(server)
    page.keyboard.type("uA\nrcsae\n")
    expect(page.locator("#banner")).to_contain_text("did you mean 'case'?")
    expect(page.locator("#banner")).to_contain_text("'A' is no UPOS")
    expect(page.locator("#saved")).to_have_text("Not saved")
    assert server.ask("open")["entry"] == ""
    press(page, "Add csae as a new label")
    expect(arc(page, 1)).to_have_text("csae")
    page.keyboard.type("uadp\n")
    expect_saved(page)


def test_only_the_root_has_the_root_s_relation(local, file):
    file("in.conllu", conllu_text(*["Owls/X/2/nsubj hunt/X/0/root"] * 9, "Bats/X/0/nsubj"))
    client = local("in.conllu")
    for number, label, problem in [(2, "nsubj", "is the root"), (1, "root", "has a head")]:
        with pytest.raises(RefusalError, match=problem):
            client.label(0, number, label)
    with pytest.raises(RefusalError, match="word 1 is the root"):
        client.do(9, "Mark", status="done")


def test_done_is_for_the_arcs_that_were_seen(local, mine):
    client = local("trees.ptb", rules="mine")
    seen = client.ask("open")["seen"]
    mine.write_text("- {child: -SBJ, label: obl}")
    with pytest.raises(RefusalError, match="has just changed"):
        client.do(0, "Mark", status="done", seen=seen)


def test_a_broken_corrections_file_is_named_and_left_alone(serve, visit, file):
    page = visit(serve(file("trees.ptb", ENGLISH), "--rules", "english-ud"), "correct")
    stored = file("trees.ptb.corrections.yaml", "format: 2\nsentences: [oops\n")
    page.keyboard.type("ramod\n")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#banner")).to_contain_text("trees.ptb.corrections.yaml:2")
    assert stored.read_text() == "format: 2\nsentences: [oops\n"
