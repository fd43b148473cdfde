"""The report in a real browser."""

from xml.etree import ElementTree

import pytest
from helpers import INPUTS, SAMPLE, conllu_text
from playwright.sync_api import expect

from treewright.converters import convert_files
from treewright.evaluation import analyze, write_report
from treewright.treebanks import draw_svg, read

# Click each cell, and give its text, the dialog's title and the dialog's summary.
OPEN_EACH = """async cells => {
  const dialog = document.querySelector('dialog');
  const opened = [];
  for (const cell of cells) {
    const shown = new Promise(resolve => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(dialog.querySelector('#count'), {childList: true});
    });
    cell.click();
    await shown;
    opened.push([cell, dialog.querySelector('h2'), dialog.querySelector('#count')].map(part => part.textContent));
  }
  return opened;
}"""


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
    expect(page.locator("dialog .chosen .form")).to_have_text(["سارہ", "سارہ"])
    expect(page.locator("dialog .arc.differs")).to_have_text(["iobj", "obl"])
    page.uncheck("#only-wrong")
    expect(page.locator("dialog article")).to_have_count(2)


def test_every_count_opens_as_many_rows(page, urdu):
    columns = ", ".join(f"[data-column={name}]" for name in ["words", "errors", "predicted", "correct"])
    cells = page.locator(
        f'td[data-system="0"]:is({columns}), td[data-column=fixed], [data-system="0"] .heat [tabindex]'
    )
    opened = cells.evaluate_all(OPEN_EACH)
    assert len(opened) > 250
    assert [title for count, title, summary in opened if summary.split()[0] != count] == []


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


def score_cell(page, metric, system=0):
    page.locator("#scores details").evaluate("details => { details.open = true; }")
    return page.locator(f'#scores td[data-column={metric}][data-system="{system}"]')


def drawing(page, number):
    return page.locator("dialog article").first.locator("svg").nth(number)


@pytest.fixture
def compare(open_report, file):
    """Open the report on sentences that are written as form/UPOS/head/relation."""

    def show(gold, *systems):
        files = [file(f"system{i}.conllu", conllu_text(text)) for i, text in enumerate(systems, 1)]
        open_report(file("gold.conllu", conllu_text(gold)), *files)

    return show


@pytest.mark.parametrize("measure", ["precision", "recall", "f1"])
def test_a_relation_opens_its_missed_and_its_wrongly_given_arcs(page, compare, measure):
    compare("cats/N/2/nsubj eat/V/0/root fish/N/2/obj", "cats/N/2/obj eat/V/0/root fish/N/2/obl")
    cell(page, "f1-by-relation", "obj", measure).click()
    expect(page.locator("#count")).to_contain_text("1 word missed and 1 word wrongly given")
    expect(drawing(page, 0).locator(".chosen .form")).to_have_text(["cats", "fish"])
    page.select_option("#side", "gold")
    expect(drawing(page, 0).locator(".chosen .form")).to_have_text(["fish"])
    page.select_option("#side", "system")
    expect(drawing(page, 1).locator(".chosen .form")).to_have_text(["cats"])


def test_a_relation_that_gold_lacks_opens_its_arcs(page, compare):
    compare("eat/V/0/root fish/N/1/obj", "eat/V/0/root fish/N/1/obl")
    expect(cell(page, "f1-by-relation", "obl", "f1")).to_have_text("0.00")
    cell(page, "f1-by-relation", "obl", "f1").click()
    expect(drawing(page, 1).locator(".chosen .form")).to_have_text(["fish"])


def test_a_relation_of_a_word_that_gold_lacks_opens_that_word(page, compare):
    compare("icecream/N/2/nsubj melts/V/0/root", "ice/N/2/compound cream/N/3/nsubj melts/V/0/root")
    cell(page, "f1-by-relation", "compound", "f1").click()
    expect(page.locator("dialog .chosen .form")).to_have_text(["ice"])
    page.click("#close")
    cell(page, "f1-by-relation", "root", "f1").click()
    expect(page.locator("#sentences")).to_have_text("There are no mistakes here.")


@pytest.mark.parametrize("measure", ["precision", "recall", "f1"])
def test_a_label_opens_its_missed_and_its_wrongly_given_brackets(page, open_report, file, measure):
    gold = file("gold.ptb", "(S (-NONE- *) (NP (N Owls)) (V hunt) (VP (N mice)))")
    open_report(gold, file("system.ptb", "(S (N Owls) (V hunt) (NP (N mice)))"))
    cell(page, "by-label", "NP", measure).click()
    expect(page.locator("#count")).to_contain_text("1 bracket missed and 1 bracket wrongly given")
    expect(page.locator("dialog .chosen .form")).to_have_text(["Owls", "mice", "Owls", "mice"])


@pytest.mark.parametrize(
    ("kind", "gold", "system"),
    [
        (
            "conllu",
            conllu_text("icecream/N/2/nsubj melts/V/0/root", "a/X/0/root b/X/1/obj c/X/1/obl"),
            conllu_text("ice/N/2/compound cream/N/3/nsubj melts/V/0/root", "a/X/0/root b/N/3/obj c/X/1/iobj"),
        ),
        (
            "ptb",
            "(S (NP-SBJ (N a)) (VP (V b) (N c)))\n(S (N a) (V b))",
            "(S (NP-OBJ (N a)) (X (N b)) (N c))\n(S (NP (N a)) (V b))",
        ),
    ],
    ids=["arcs", "brackets"],
)
def test_no_score_under_100_is_without_mistakes(page, open_report, file, kind, gold, system):
    open_report(file(f"gold.{kind}", gold), file(f"system.{kind}", system))
    scores = page.locator("td[data-column]:not([data-column=average_crossing])").filter(has_text=".")
    opened = scores.filter(has_not_text="100.00").evaluate_all(OPEN_EACH)
    assert len(opened) > 20
    assert [title for _, title, summary in opened if "0 sentences" in summary] == []


def test_gold_is_marked_against_the_opened_system(page, compare):
    gold = "cats/N/2/nsubj eat/V/0/root fish/N/2/obj"
    compare(gold, gold.replace("nsubj", "obl"), gold.replace("obj", "obl"), gold)
    for system, marked in enumerate([["nsubj"], ["obj"], []]):
        score_cell(page, "las", system).click()
        expect(page.locator("#title")).to_contain_text(f"system{system + 1}")
        page.uncheck("#only-wrong")
        expect(page.locator("#count")).to_contain_text("3 words")
        expect(page.locator("dialog h4").first).to_have_text(f"Gold, marked against system{system + 1}")
        expect(drawing(page, 0).locator(".differs")).to_have_text(marked)
        page.click("#close")


@pytest.mark.parametrize(
    ("metric", "word", "in_gold", "in_system"),
    [
        ("lemmas", "saw", ["lemma see"], ["lemma <i>saw"]),
        ("blex", "saw", ["lemma see"], ["lemma <i>saw"]),
        ("feats", "We", ["Case=Nom", "Number=Plur"], ["Number=Sing", "no Case"]),
        ("mlas", "We", ["Case=Nom", "Number=Plur"], ["Number=Sing", "no Case"]),
        ("xpos", "saw", ["XPOS VBD"], ["XPOS NN"]),
    ],
)
def test_drawings_show_the_values_that_differ(page, open_report, file, metric, word, in_gold, in_system):
    gold = "1 We we PRON PRP Case=Nom|Number=Plur|Person=1 2 nsubj _ _\n2 saw see VERB VBD _ 0 root _ _\n\n"
    system = "1 We we PRON PRP Number=Sing|Person=1|Typo=Yes 2 nsubj _ _\n2 saw <i>saw VERB NN _ 0 root _ _\n\n"
    open_report(file("gold.conllu", gold.replace(" ", "\t")), file("system.conllu", system.replace(" ", "\t")))
    score_cell(page, metric).click()
    expect(page.locator("dialog .chosen .form")).to_have_text([word, word])
    expect(drawing(page, 0).locator(".chosen .value text")).to_have_text(in_gold)
    expect(drawing(page, 1).locator(".chosen .value text")).to_have_text(in_system)
    expect(page.locator("dialog .value").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [1280, 700])
@pytest.mark.parametrize("form", ["word", "کتاب"])
def test_the_marked_word_of_a_long_sentence_is_in_view(page, compare, form, width):
    page.set_viewport_size({"width": width, "height": 800})
    gold = [f"{form}/N/0/root", *[f"{form}/N/1/obj"] * 59]  # nested arcs make the drawing taller than the window
    system = [word.replace("obj", "compound") if i in (30, 58) else word for i, word in enumerate(gold, 1)]
    compare(" ".join(gold), " ".join(system))
    page.locator(".card button").first.click()
    expect(drawing(page, 0).locator(".word[data-word='30']")).to_be_in_viewport(ratio=1)
    label = drawing(page, 0).locator(".arc[data-word='30'] text").bounding_box()
    assert 0 < label["x"] < width - label["width"]
    page.locator("dialog .text button").last.click()
    ours, theirs = page.locator("dialog .chosen[data-word='58']").all()
    expect(ours).to_be_in_viewport(ratio=1)
    assert ours.bounding_box()["x"] == pytest.approx(theirs.bounding_box()["x"], abs=1)


def test_discontinuous_brackets_mark_only_their_own_words(page, open_report, file):
    gold = file("gold.discbracket", "(S (VP (ADV 0=Daar) (V 3=gewoond)) (V 1=heb) (N 2=ik))\n")
    open_report(gold, file("flat.discbracket", "(S (ADV 0=Daar) (V 1=heb) (N 2=ik) (V 3=gewoond))\n"))
    expect(cell(page, "by-continuity", "discontinuous", "gold")).to_have_text("1")
    page.click("summary")
    page.locator("[data-column=discontinuous_f1]").click()
    expect(page.locator("dialog .chosen .form")).to_have_text(["Daar", "gewoond"] * 2)
    expect(page.locator("dialog .phrase.differs")).to_have_text(["VP"])


def test_elas_opens_the_enhanced_arcs_that_differ(page, open_report, file):
    text = "1\tat\t_\tADP\t_\t_\t2\tcase\t2:case\t_\n2\tsea\t_\tNOUN\t_\t_\t3\tobl\t3:obl:at\t_\n"
    text += "3\trest\t_\tVERB\t_\t_\t0\troot\t0:root\t_\n\n"
    open_report(file("gold.conllu", text), file("plain.conllu", text.replace("obl:at", "obl")))
    page.locator("[data-column=elas]").first.click()
    expect(page.locator("dialog .enhanced.differs")).to_have_text(["obl:at", "obl"])
    expect(page.locator("dialog .chosen .form")).to_have_text(["sea", "sea"])
