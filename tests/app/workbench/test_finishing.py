"""Each job can be finished, from whatever state the files are in."""

import re
import time

import pytest
from driving import ENGLISH, MINE, RefusalError, arc, expect_saved, press, word
from helpers import SAMPLE, arcs, conllu_text
from playwright.sync_api import expect

from treewright.app.workbench.rule_files.completion import completions
from treewright.converters import Converter, built_in_packs, load_pack
from treewright.converters.tools import new_pack
from treewright.treebanks import read


@pytest.mark.parametrize("rules", [None, "idle"])
@pytest.mark.parametrize(
    "broken",
    ["a/X/0/root b/X/0/root c/X/0/root d/X/3/dep e/X/3/dep", "a/X/4/dep b/X/5/dep c/X/0/root d/X/1/dep e/X/2/dep"],
)
def test_three_roots_or_two_cycles_are_mended_step_by_step(local, file, broken, rules):
    file("idle/pack.yaml", "name: idle\nformat: 2\n")
    file("in.conllu", conllu_text(broken))
    client = local("in.conllu", rules=rules)
    assert client.do(0, "Mark", status="doubtful")["standing"] == "doubtful"
    for number in 1, 2:
        client.do(0, "Attach", word=number, head=3)
        client.label(0, number, "dep")
    assert client.do(0, "Mark", status="done")["standing"] == "done"
    assert arcs(client.written()[0]).startswith("a/3/dep b/3/dep c/0/root")


def test_bare_words_become_valid_by_mouse_and_urdu_digits(serve, visit, file, cli):
    server = serve(file("words.txt", "بلی سوئی\n"))
    page = visit(server)
    page.keyboard.type("h۲\nrnsubj\nuNOUN\n")
    word(page, 2).click()
    page.click("#make-root")
    page.keyboard.type("uVERB\n")
    expect(word(page, 2)).to_contain_text("VERB")
    (written,) = server.written()
    assert (written.id, arcs(written)) == ("words-1", "بلی/2/nsubj سوئی/0/root")
    cli("validate", "words.corrected.conllu", "--ud", "ur")


@pytest.mark.parametrize(
    ("name", "mistake"), [("labels", "- {child: NP, label: oops}\n"), ("pack", MINE + "tags: [\n")]
)
def test_a_pack_with_a_mistake_opens_at_it(serve, visit, mine, file, name, mistake):
    file(f"mine/{name}.yaml", mistake)
    server = serve("trees.ptb", "--rules", "mine")
    page = visit(server)
    expect(page.locator("#file")).to_have_value(f"mine/{name}.yaml")
    expect(page.locator("#mistake")).to_contain_text("no rule runs")
    with pytest.raises(RefusalError, match="mend their mistake"):
        server.label(0, 1, "dep")
    page.fill("#text", MINE if name == "pack" else "")
    expect(page.locator("#by-rules")).to_contain_text("nsubj")
    expect(page.locator("#difference")).to_have_text("No change so far.")


def test_a_half_annotated_sentence_is_adjudicated_too(local, file):
    text = conllu_text("Owls/X/2/nsubj hunt/X/0/root", "Bats/X/2/nsubj fly/X/0/root")
    file("a.conllu", text)
    file("b.conllu", text.replace("2\tnsubj", "_\t_", 1))
    client = local("a.conllu", "b.conllu")
    assert [word["disputed"] for word in client.ask("open")["words"]] == [["arc"], []]
    assert "without a whole tree" in client.ask("state")["remarks"][0]


def test_a_decision_can_be_cleared_and_the_root_changed(serve, visit, file):
    file("a.conllu", conllu_text("Owls/X/2/nsubj hunt/X/0/root"))
    file("b.conllu", conllu_text("Owls/X/0/root hunt/X/1/acl"))
    server = serve("a.conllu", "b.conllu")
    page = visit(server)
    page.keyboard.type("21")
    expect(page.locator("#banner")).to_contain_text("Word 1 is open again")
    expect(page.locator("#form")).to_have_text("Owls")
    page.keyboard.type("1")
    expect(page.locator("#agreement")).to_contain_text("2 of 2 disputed")
    page.click("#remove")
    expect(page.locator("#agreement")).to_contain_text("1 of 2 disputed")
    assert arcs(server.written()[0]) == "Owls/None/_ hunt/0/root"


def test_corrections_serve_as_gold(local, mine):
    local("trees.ptb", rules="mine").label(0, 2, "obl")
    client = local("trees.ptb", rules="mine", gold="trees.ptb.corrections.yaml")
    mine.write_text("- {child: -SBJ, label: obl}")
    while not (changes := client.ask("state")["changes"]):
        time.sleep(0.05)
    assert (changes["words"], changes["fixed"], changes["without_gold"]) == (2, 1, 1)


def test_a_pack_in_a_folder_with_its_parent_s_name_is_editable(local, file):
    file("trees.ptb", ENGLISH)
    file("v1/rules/pack.yaml", MINE)
    file("v1/rules/labels.yaml", "# old\n")
    file("v2/rules/pack.yaml", "name: v2\nextends: ../../v1/rules\n")
    client = local("trees.ptb", rules="v2/rules")
    assert client.ask("state")["pack"]["first"] == "v2/rules/labels.yaml"
    assert [client.ask("read", name=f"v{n}/rules/labels.yaml")["is_editable"] for n in (1, 2)] == [False, True]


def test_a_built_in_rule_is_changed_in_the_user_s_pack_also_after_a_restart(serve, visit):
    page = visit(serve(SAMPLE, "--rules", "urdu-cle", "--corrections", "c.yaml"))
    arc(page, 1, "#by-rules").click()
    page.click("#change-rule")
    expect(page.locator("#file")).to_have_value("my-urdu-cle/labels.yaml")
    expect(page.locator("#text")).to_be_focused()
    for key in ["End", "ArrowLeft", *["Backspace"] * len("nsubj"), "v", "o"]:
        page.keyboard.press(key)
    expect(page.locator("#completions")).to_be_visible()
    expect(page.locator("#completions")).to_have_text("vocative")
    page.keyboard.press("Tab")
    expect(arc(page, 1, "#by-rules")).to_have_text("vocative")
    expect_saved(page)

    page = visit(serve(SAMPLE, "--rules", "urdu-cle", "--corrections", "c.yaml"))
    press(page, "Go on with my-urdu-cle")
    expect(arc(page, 1, "#by-rules")).to_have_text("vocative")
    page.select_option("#file", "urdu-cle/heads.yaml")
    arc(page, 1, "#by-rules").click()
    expect(page.locator("#file")).to_have_value("my-urdu-cle/labels.yaml")


def test_copying_rules_changes_no_result(local, file):
    trees = file(
        "trees.ptb", ENGLISH + "(S (NP-SBJ (NML (NN barn) (NN owl)) (NNS eggs)) (VP (VBD were) (VP (VBN found))))\n"
    )
    client = local("trees.ptb", rules="english-ud")
    links = {(link["file"], link["line"]) for row in client.ask("open", number=2)["rules"]["links"] for link in row}
    assert {name for name, _ in links} == {f"english-ud/{stage}.yaml" for stage in ("heads", "labels", "post")}
    for name, line in [*sorted(links), min(links)]:
        assert client.ask("copy_rule", name=name, line=line)["name"] == f"my-{name}"
    assert list(Converter("my-english-ud").convert_all(read(trees))) == list(
        Converter("english-ud").convert_all(read(trees))
    )
    assert load_pack("my-english-ud").size == load_pack("english-ud").size


@pytest.mark.parametrize("parent", built_in_packs())
def test_a_new_pack_s_samples_work_when_they_are_uncommented(tmp_path, parent):
    new_pack(tmp_path / "mine", parent)
    samples = 0
    for path in set((tmp_path / "mine").glob("*.yaml")) - {tmp_path / "mine/pack.yaml"}:
        if path.name == "checks.yaml" and "nsubj" not in load_pack(parent).settings.relations:
            continue  # its sample has the relations of UD
        sample = path.read_text(encoding="utf-8").partition("For example:\n")[2].partition("\n\n")[0]
        path.write_text(re.sub("(?m)^# ", "", sample), encoding="utf-8")
        samples += bool(sample)
    assert samples >= (3 if load_pack(parent).is_for_trees else 1)
    Converter(tmp_path / "mine")


@pytest.mark.parametrize(
    ("stage", "before", "choices"),
    [
        ("labels", "- {child: NP, lab", ["label: "]),
        ("labels", "- {label: nsubj}\n- name: x\n  grandp", ["grandparent: "]),
        ("labels", "- {child: [NP, WHA", ["WHADJP", "WHADVP"]),
        ("labels", "- {child: -SB", ["-SBJ"]),
        ("labels", "- {side: ", ["left", "right"]),
        ("labels", "- {label: aux", ['"aux:pass"', "aux"]),
        ("labels", '- {label: "aux:', ["aux:pass"]),
        ("labels", "- {label: obj", []),
        ("labels", "# - {lab", []),
        ("heads", "NP:\n  - {from: left, pre", ["prefer: "]),
        ("post", "- name: r\n  match:\n    noun: {upos: PR", ["PRON", "PROPN"]),
        ("post", "- name: r\n  match:\n    verb: {}\n    noun: {head: v", ["verb"]),
        ("post", "- match: {noun: {}}\n  do:\n    - relabel: {noun: voc", ["vocative"]),
        ("post", "- match: {noun: {}}\n  do:\n    - unc", ["uncross: "]),
        ("pack", "name: mine\nignore-", ["ignore-case: "]),
    ],
)
def test_completion(stage, before, choices):
    assert completions(stage, before, load_pack("english-ud")).choices == choices


def test_a_folder_that_is_not_there_is_named_at_the_start(cli, file):
    file("words.txt", "Owls hunt\n")
    assert "no folder nowhere" in cli("serve", "words.txt", "-o", "nowhere/a.conllu", status=2).stderr
