"""What matters is in view, in a wide window and in a narrow one."""

import pytest
from driving import OWLS
from helpers import conllu_text
from playwright.sync_api import expect

LENGTH = 60


def long_sentence(form, last_relation):
    words = [f"{form}/X/0/root", *[f"{form}/X/{head}/conj" for head in range(1, LENGTH - 1)]]
    return " ".join([*words, f"{form}/X/1/{last_relation}"])


def expect_in_view(page, selector, count=1):
    expect(page.locator(selector)).to_have_count(count)
    for part in page.locator(selector).all():
        expect(part).to_be_in_viewport(ratio=0.85)


@pytest.mark.parametrize("width", [1280, 700])
def test_a_mistake_moves_no_text(serve, visit, mine, width):
    mine.write_text("# a line\n" * 60)
    page = visit(serve("trees.ptb", "--rules", "mine"))
    page.set_viewport_size({"width": width, "height": 800})
    page.press("#text", "Control+End")
    before = page.locator("#text").bounding_box()
    page.keyboard.type("- {child: NP, label: [")
    expect(page.locator("#mistake")).to_contain_text("line 61")
    assert page.locator("#text").bounding_box() == before
    assert before["height"] > 150
    expect_in_view(page, "#lines .wrong")


@pytest.mark.parametrize(("width", "form"), [(1280, "owls"), (700, "بلیاں")])
def test_the_disputed_word_is_in_view_in_every_drawing(serve, visit, file, width, form):
    for name in "obj", "obl":
        file(f"{name}.conllu", conllu_text(long_sentence(form, name)))
    page = visit(serve("obj.conllu", "obl.conllu"))
    page.set_viewport_size({"width": width, "height": 800})
    expect_in_view(page, f"#correct .word.selected[data-word='{LENGTH}']", 3)
    expect_in_view(page, "#annotators .arc.selected text", 2)
    assert page.locator("#drawing .selected .number").bounding_box()["height"] >= 12


def test_a_link_and_a_pattern_lead_to_their_word(serve, visit, file):
    file("mend/pack.yaml", "name: mend\nformat: 2\nrelations: [obj, obl]\n")
    file("mend/post.yaml", "- {name: r, match: {w: {relation: obj}}, do: [relabel: {w: obl}]}")
    page = visit(serve(file("in.conllu", conllu_text("a/X/0/root", long_sentence("owls", "obj"))), "--rules", "mend"))
    page.locator("#difference td button").click()
    expect_in_view(page, f"#by-rules .word.selected[data-word='{LENGTH}']")
    page.click("#tab-correct")
    page.keyboard.press("ArrowUp")
    page.keyboard.type("/relation=obl\n")
    page.keyboard.press("ArrowDown")
    expect_in_view(page, f"#drawing .word.match[data-word='{LENGTH}']")


def test_the_place_outlives_a_reload_and_arrows_go_on_from_it(serve, visit, file):
    page = visit(serve(file("trees.ptb", OWLS * 200), "--rules", "english-ud"), "correct")
    page.select_option("#show", "open")
    page.fill("#goto", "trees-150")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#form")).to_have_text("owl")
    page.reload()
    expect(page.locator("#correct-id")).to_have_text("trees-149")
    expect(page.locator("#form")).to_have_text("owl")
    expect(page.locator("#show")).to_have_value("open")
    expect_in_view(page, "#list .current")
    page.click("#sampling")
    for size in "", "2.5", "999":
        page.fill("#size", size)
        page.click("#sample")
        expect(page.locator("#banner")).to_contain_text("The size of a sample is a whole number from 1 to 200.")
        page.locator("#banner button").click()
