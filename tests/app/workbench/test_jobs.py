"""The workbench's three jobs from start to end, in English with Firefox and Chromium, and in Urdu."""

import pytest
from driving import ENGLISH, RefusalError, arc, expect_saved, picture, press, word
from helpers import SAMPLE, arcs, conllu_text
from playwright.sync_api import expect

from treewright.converters import convert_files
from treewright.treebanks import read, write

in_both_browsers = pytest.mark.parametrize(
    ("browser", "treebank"), [("chromium", "english"), ("chromium", "urdu"), ("firefox", "english")], indirect=True
)


@pytest.fixture
def treebank(request, file):
    """Trees, their pack, their conversion, and the subject's label. The first sentence starts with its subject."""
    english = request.param == "english"
    trees, pack = (
        file("trees.ptb", ENGLISH if english else SAMPLE.read_bytes()),
        "english-ud" if english else "urdu-cle",
    )
    convert_files(trees, pack, trees.with_name("gold.conllu"))
    return trees, pack, trees.with_name("gold.conllu"), "-SBJ" if english else "-SUBJ"


@in_both_browsers
def test_editing_rules(serve, visit, treebank, tmp_path):
    trees, pack, gold, subject = treebank
    page = visit(serve(trees, "--rules", pack, "--gold", gold))
    page.locator("#by-rules .arc text", has_text="nsubj").click()
    expect(page.locator("#file")).to_have_value(f"{pack}/labels.yaml")
    line = int(page.locator("#lines .shown").inner_text())
    assert "label: nsubj" in page.locator("#text").input_value().split("\n")[line - 1]
    expect(page.locator("#text")).not_to_be_editable()
    picture(page, f"built-in-{pack}")

    page.click("#extend")
    expect(page.locator("#file")).to_have_value(f"my-{pack}/labels.yaml")
    rule, saved = f"# Subjects, on trial\n- {{child: {subject}, label: obl}}\n", tmp_path / f"my-{pack}/labels.yaml"
    page.fill("#text", rule)
    expect(page.locator("#by-rules")).not_to_contain_text("nsubj")
    expect(page.locator("#difference")).to_contain_text("nsubj -> obl")
    expect(page.locator("#difference")).to_contain_text("fixed 0, broken")
    assert saved.read_text() == rule

    page.fill("#text", rule + "- {child: NP, label: oops}\n")
    expect(page.locator("#lines .wrong")).to_have_text("3")
    expect(page.locator("#by-rules")).to_contain_text("obl")
    picture(page, f"rules-{pack}")

    saved.write_text("# from another editor\n")
    expect(page.locator("#text")).to_have_value("# from another editor\n")
    expect(page.locator("#by-rules")).to_contain_text("nsubj")
    expect(page.locator("#mistake")).to_be_hidden()


DEPENDENCIES = (
    "\ufeff# sent_id = owls\r\n# text = Owls hunt today\r\n"
    "1\tOwls\towl\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t2:nsubj\t_\r\n"
    "2\thunt\thunt\tVERB\tVBP\t_\t0\troot\t0:root\t_\r\n"
    "3\ttoday\ttoday\tNOUN\tNN\tNumber=Sing\t2\tobj\t2:obj\t_\r\n\r\n\r\n"
    "#sent_id=bats\r\n1\tBats\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\r\n2\tfly\t_\tVERB\t_\t_\t0\troot\t_\t_\r\n"
)
POST_RULES = """- {name: time, match: {w: {form: today, relation: obj}}, do: [relabel: {w: obl}]}
- {name: gloss, match: {w: {form: today}}, do: [set: {w: {misc: {Gloss: now}}}]}
"""


def test_editing_rules_on_dependencies(serve, visit, cli, file, tmp_path):
    source = file("in.conllu", DEPENDENCIES.encode())
    gold = file("gold.conllu", DEPENDENCIES.replace("obj", "obl").encode())
    file("mend/pack.yaml", "name: mend\nformat: 2\nrelations: [nsubj, obj, obl, iobj]\n")
    file("mend/post.yaml", POST_RULES)
    server = serve(source, "--rules", "mend", "--gold", gold)
    page = visit(server)
    expect(page.locator("#tree")).to_contain_text("obj")
    expect(page.locator("#file option")).to_have_text(
        ["mend/pack.yaml", "mend/post.yaml", "mend/tags.yaml", "mend/checks.yaml"]
    )
    expect(page.locator("#difference")).to_contain_text("obj -> obl")
    expect(page.locator("#difference")).to_contain_text("fixed 1, broken 0")
    page.locator("#by-rules .arc text", has_text="nsubj").click()
    expect(page.locator("#origins")).to_contain_text("No rule")
    arc(page, 3, "#by-rules").click()
    expect(page.locator("#lines .shown")).to_have_text("1")
    picture(page, "rules-on-dependencies")

    page.click("#baseline")
    expect(page.locator("#difference")).to_contain_text("No change so far")
    changed = POST_RULES.replace("obl", "iobj")
    page.fill("#text", changed)
    expect(page.locator("#difference")).to_contain_text("obl -> iobj")
    page.fill("#text", changed + "- {name: far, match: {w: {parent: '*'}}, do: [relabel: {w: obl}]}\n")
    expect(page.locator("#lines .wrong")).to_have_text("3")
    expect(page.locator("#by-rules")).to_contain_text("iobj")
    page.fill("#text", changed)
    expect(page.locator("#mistake")).to_be_hidden()

    server.do(0, "Attach", word=3, head=1)
    server.label(0, 3, "ADV", "upos")
    page.click("#write")
    expect(page.locator("#banner")).to_contain_text("Wrote")
    cli("convert", source, "--rules", "mend", "--corrections", "in.conllu.corrections.yaml", "-o", "batch.conllu")
    written = (tmp_path / "in.corrected.conllu").read_bytes()
    assert written == (tmp_path / "batch.conllu").read_bytes()
    old_row = "NOUN\tNN\tNumber=Sing\t2\tobj\t2:obj\t_"
    new_row = written.decode().split("\r\n")[4].split("\t", 3)[3]
    assert new_row.startswith("ADV")
    assert new_row.endswith("\t1\tiobj\t1:iobj\tGloss=now")
    assert written.decode() == DEPENDENCIES.replace(old_row, new_row)


def test_without_rules_write_gives_what_convert_does(serve, cli, file, tmp_path):
    server = serve(file("in.conllu", DEPENDENCIES.encode()))
    server.label(0, 3, "obl")
    server.label(1, 1, "NNS", "xpos")
    assert server.ask("write")["unfinished"] == 0
    file("idle/pack.yaml", "name: idle\n")
    cli("convert", "in.conllu", "--rules", "idle", "--corrections", "in.conllu.corrections.yaml", "-o", "batch.conllu")
    assert (tmp_path / "in.corrected.conllu").read_bytes() == (tmp_path / "batch.conllu").read_bytes()
    assert b"\t2\tobl\t2:obl\t_\r\n" in (tmp_path / "batch.conllu").read_bytes()


@in_both_browsers
def test_correcting(serve, visit, treebank, cli, tmp_path):
    trees, pack, gold, _ = treebank
    server = serve(trees, "--rules", pack)
    page = visit(server)
    page.click("#tab-correct")
    word(page, 1).click()
    word(page, 3).click()
    expect(page.locator("#head")).to_have_value("3")
    word(page, 1).drag_to(word(page, 4))
    word(page, 2).drag_to(word(page, 1))
    expect(page.locator("#head")).to_have_value("1")
    page.keyboard.press("Control+z")
    expect(page.locator("#head")).not_to_have_value("1")
    page.keyboard.press("Control+y")
    expect(page.locator("#head")).to_have_value("1")
    page.keyboard.type("rvoc\nn<b>check</b>\nd")
    expect(page.locator("#list .done")).to_have_count(1)
    picture(page, f"correct-{pack}")
    page.keyboard.press("ArrowRight" if pack == "urdu-cle" else "ArrowLeft")
    page.keyboard.type("uint\n")
    expect(page.locator("#drawing")).to_contain_text("INTJ")
    page.select_option("#show", "done")
    expect(page.locator("#list button")).to_have_count(1)
    expect_saved(page)
    page.close()
    server.process.kill()

    cli("convert", trees, "--rules", pack, "--corrections", "trees.ptb.corrections.yaml", "-o", "out.conllu")
    first, *others = read(tmp_path / "out.conllu")
    assert (first.words[0].head, first.words[0].upos) == (4, "INTJ")
    assert (first.words[1].head, first.words[1].deprel) == (1, "vocative")
    assert others == list(read(gold))[1:]
    assert "<b>check</b>" in (tmp_path / "trees.ptb.corrections.yaml").read_text(encoding="utf-8")


@in_both_browsers
def test_adjudicating(serve, visit, treebank, tmp_path):
    _, pack, gold, _ = treebank
    first, second = list(read(gold)), list(read(gold))
    first[0].words[0].deprel, second[1].words[0].deprel = "vocative", "discourse"
    write(first, tmp_path / "a.conllu")
    write(second, tmp_path / "b.conllu")
    page = visit(serve("a.conllu", "b.conllu"))
    expect(page.locator("#list button")).to_have_count(2)
    expect(page.locator("#agreement")).to_contain_text("0 of 2 disputed")
    picture(page, f"adjudicate-{pack}")
    page.click("#write")
    expect(page.locator("#banner")).to_contain_text("not settled yet: 2")
    assert next(read(tmp_path / "agreed.conllu")).words[0].head is None
    page.keyboard.type("21")
    expect(page.locator("#agreement")).to_contain_text("2 of 2 disputed")
    page.click("#write")
    expect(page.locator("#banner span")).to_have_text("Wrote agreed.conllu.")
    assert (tmp_path / "agreed.conllu").read_bytes() == gold.read_bytes()


def test_bare_words_stay_text_and_a_second_tab_gets_a_conflict(serve, visit, file):
    server = serve(file("words.txt", "<img/src=x> &amp; sings\n"))
    page = visit(server)
    expect(page.locator("#drawing .form")).to_have_text(["<img/src=x>", "&amp;", "sings"])
    expect(page.locator("#list bdi")).to_have_text("<img/src=x> &amp; sings")
    page.keyboard.type("h3")
    other = visit(server)
    other.keyboard.type("h2\n")
    expect_saved(other)
    page.keyboard.press("Enter")
    expect(page.locator("#banner")).to_contain_text("another tab")
    expect(page.locator("#banner")).to_contain_text("the head 3 for word 1 is not saved")
    expect(page.locator("#head")).to_have_value("2")
    press(page, "Keep mine")
    expect(other.locator("#head")).to_have_value("3")
    page.click("#sampling")
    with page.expect_download() as download:
        page.click("#sample")
    assert [word.head for word in next(read(download.value.path(), format="conllu")).words] == [None] * 3


def test_untouched_sentences_stay_byte_for_byte(local, file):
    text = conllu_text("a/X/2/dep b/X/0/root", "a/X/2/dep b/X/0/root").replace("\n\n", "\n\n\n")
    source = file("in.conllu", "\ufeff" + text.replace("\n", "\r\n").rstrip())
    before = source.read_bytes()
    client = local("in.conllu")
    client.label(1, 1, "obj")
    output = file("in.corrected.conllu", "someone else's")
    assert client.send("write", {})[0] == 409
    client.ask("write", replace_other=True)
    assert output.read_bytes() == b"obj".join(before.rsplit(b"dep", 1))
    assert source.read_bytes() == before


def test_no_edit_makes_a_cycle_or_a_second_root(local, file):
    file("in.conllu", conllu_text("a/X/2/x b/X/3/y c/X/0/root"))
    client = local("in.conllu")
    for number, head, expected in [(3, 1, "a/0/root b/3/y c/1/x"), (2, 0, "a/2/y b/0/root c/1/x")]:
        client.do(0, "Attach", word=number, head=head)
        assert arcs(client.written()[0]) == expected
    for head in 9, 1:
        with pytest.raises(RefusalError, match="a head is another word"):
            client.do(0, "Attach", word=1, head=head)


@pytest.mark.parametrize(
    ("filter", "numbers"), [({"pattern": "form=c"}, [1]), ({"show": "invalid"}, [2]), ({"show": "unsure"}, [0])]
)
def test_filters(local, file, filter, numbers):
    text = conllu_text("a/X/0/root", "c/X/0/root", "a/X/2/x b/X/1/y")
    file("in.conllu", text.replace("root\t_\t_", "root\t_\tConfidence=0.3", 1))
    assert [row["number"] for row in local("in.conllu").ask("rows", **filter)["rows"]] == numbers
