"""Reports and drawings in a real browser."""

import random
from itertools import combinations
from xml.etree import ElementTree

import pytest
from helpers import INPUTS, SAMPLE, conllu_text, sentence, tree
from playwright.sync_api import expect

from treewright.converters import convert_files
from treewright.evaluation import analyze, write_report
from treewright.treebanks import Sentence, Word, draw_svg, read


@pytest.fixture
def page(browser):
    """A page that must log no error and ask for nothing but its own file."""
    page, problems = browser.new_page(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("dialog", problems.append)
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))
    yield page
    page.close()
    assert problems == []


@pytest.fixture
def open_report(page, tmp_path):
    def show(gold, *systems):
        write_report(analyze(gold, systems), tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())

    return show


@pytest.fixture
def urdu(open_report, tmp_path):
    convert_files(SAMPLE, "urdu-cle", gold := tmp_path / "gold.conllu")
    convert_files(SAMPLE, SAMPLE.with_name("fewer-rules"), fewer := tmp_path / "fewer.conllu")
    open_report(gold, fewer, gold)


def cell(page, table, row, column, system=0):
    return page.locator(f"""#{table} tr[data-key='["{row}"]'] td[data-column={column}][data-system="{system}"]""")


def test_from_a_cell_to_its_trees(page, urdu):
    cell(page, "by-relation", "iobj", "las").click()
    expect(page.locator("#count")).to_contain_text("1 word, marked in yellow, in 1 sentence.")
    expect(page.locator("dialog h3")).to_contain_text("urdu-2")
    expect(page.locator("dialog .chosen .form")).to_have_text("سارہ")
    expect(page.locator("dialog .arc.differs")).to_have_text(["iobj", "obl"])
    page.uncheck("#only-wrong")
    expect(page.locator("dialog article")).to_have_count(2)


def test_every_count_opens_as_many_rows(page, urdu):
    columns = (
        "[data-column=words], [data-column=errors], [data-column=fixed], [data-column=predicted], [data-column=correct]"
    )
    mismatches = page.evaluate(
        """async (selector) => {
          const cells = [...document.querySelectorAll(`td:is(${selector}), .heat td[data-column]`)], wrong = [];
          for (const cell of cells)
            if ((await find(query(cell))).rows !== +cell.textContent) wrong.push(query(cell).title);
          return [cells.length > 500, wrong];
        }""",
        columns,
    )
    assert mismatches == [True, []]


def test_bars_heat_map_headline_paging_and_sorting(page, urdu):
    for selector in ["#by-length .plot [data-column]", ".heat td[style]", "td[data-column=exact_match][data-title]"]:
        page.locator(selector).first.click()
        expect(page.locator("dialog .differs").first).to_be_visible()
        page.keyboard.press("Escape")
    cell(page, "by-projectivity", "projective", "words").press("Enter")
    page.click("#next")
    expect(page.locator("dialog h3").first).to_contain_text("urdu-9")
    page.click("#close")
    page.locator("#by-relation th", has_text="errors").first.click()
    expect(page.locator("#by-relation tbody th").first).to_have_text("conj")


def test_phrase_trees_and_a_failed_parse(page, open_report, file):
    open_report(file("gold.ptb", "(S (NP (NNS Owls)) (NP (VBP hunt)) (. .))\n" * 3), INPUTS / "empty-parse.ptb")
    cell(page, "by-label", "NP", "recall").click()
    expect(page.locator("dialog article").first.locator(".phrase.differs")).to_have_text(["NP", "VP"])
    expect(page.locator("dialog article").nth(1)).to_contain_text("the parse failed")


def test_words_that_are_cut_differently(page, open_report, file):
    gold = file("gold.conllu", conllu_text("ice/N/2/compound cream/N/3/nsubj melts/V/0/root"))
    open_report(gold, file("system.conllu", conllu_text("icecream/N/2/nsubj melts/V/0/root")))
    page.locator(".card button").first.click()
    expect(page.locator("dialog svg").last.locator(".arc.differs")).to_have_text(["nsubj"])


def test_words_stay_text(page, open_report, file):
    word = "<script>alert(1)</script>{0}$&"
    gold = file("<img src=x>.conllu", conllu_text(f"{word}/<i>'/0/root x/\"&amp;/1/<b>").replace("s1", "</script>"))
    open_report(gold, gold)
    page.locator("#by-pos td[data-column=words]").first.click()
    expect(page.locator("dialog .form").first).to_have_text(word)
    expect(page.locator("#by-pos tbody th")).to_have_text(["<i>'", '"&amp;'])
    assert page.locator("img, i").count() == 0
    assert word in ElementTree.fromstring(draw_svg(next(read(gold)))).itertext()


def boxes(page, item, selector="text"):
    page.set_content(draw_svg(item))
    return page.locator(selector).evaluate_all(
        "texts => texts.map(text => text.getBoundingClientRect().toJSON()).filter(box => box.width)"
    )


@pytest.mark.parametrize(
    "words", ["کتابیں و سیکھنے میں ﷺ", "고양이가 조용히 잤다 .", "Çağlayanlarımızdan ve İĞÜ", "WWW i mmm ,"]
)
def test_labels_do_not_overlap_in_sixty_words(page, words):
    chance, forms = random.Random(1), (words.split() * 20)[:60]
    relations = ["cc", "compound:prt", "NP_SBJ", "acl:relcl", "discourse"]
    arcs = Sentence(
        [
            Word(
                i,
                form,
                upos="PROPN",
                head=chance.randrange(max(i - 5, 1), i) if i > 1 else 0,
                deprel=chance.choice(relations),
            )
            for i, form in enumerate(forms, 1)
        ]
    )
    phrases = tree(
        "(S " + "".join(f"(ADVP-TMP-CLR-LOC (NP-SUBJ (N {a})) (N {b}))" for a, b in zip(forms[::2], forms[1::2])) + ")"
    )
    for item in arcs, phrases:
        found = boxes(page, item)
        assert len(found) >= 180
        assert not [
            (a, b)
            for a, b in combinations(found, 2)
            if min(a["right"], b["right"]) > max(a["left"], b["left"])
            and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"]) + 1
        ]


def test_urdu_runs_right_to_left_with_joined_letters(page):
    for item, leftwards in [
        (next(read(INPUTS / "form-with-space.conllu")), True),
        (next(read(SAMPLE)), True),
        (sentence("a/X/0/root b/X/1/x"), False),
    ]:
        lefts = [box["left"] for box in boxes(page, item, ".form")]
        assert lefts == sorted(lefts, reverse=leftwards)
    joined, apart = boxes(page, sentence("ببببب/X/0/root " + "\u200c".join("ببببب") + "/X/1/x"), ".form")
    assert joined["width"] < 0.7 * apart["width"]


@pytest.mark.parametrize(
    ("name", "wanted", "word"),
    [
        ("cycle.conllu", "en-2", "boats"),
        ("unparsed-heads.conllu", "1", "기차가"),
        ("long-right-branching.ptb", "1", "went"),
        ("traces-and-coindex.ptb", "traces-and-coindex-2", "What"),
    ],
)
def test_show(cli, tmp_path, name, wanted, word):
    assert word in cli("show", INPUTS / name, "--sentence", wanted).stdout
    cli("show", INPUTS / name, "--sentence", wanted, "-o", "a.svg")
    assert word in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


def test_notebooks_get_a_drawing():
    assert tree("(S (N a))")._repr_svg_().startswith("<svg")
    assert sentence("a/X/0/root")._repr_svg_().startswith("<svg")
