"""Edits of all columns, words and sentences, when the rules, the input or another tab change things round them."""

import pytest
from driving import BEES, OWLS, RefusalError
from helpers import arcs, conllu_text, rows

from treewright.converters import convert_files
from treewright.converters.corrections.storage import entry_line, load_corrections
from treewright.treebanks import read, to_text

CORRECTIONS = "trees.ptb.corrections.yaml"


@pytest.fixture
def client(local, mine):
    return local("trees.ptb", rules="mine")


def recut(client, number, word, how, text=""):
    return client.do(number, "Recut", word=word, how=how, text=text)


def reconverted(packs="mine", **options):
    summary = convert_files("trees.ptb", packs, "out.conllu", corrections=CORRECTIONS, **options)
    return list(read("out.conllu")), str(summary)


def test_a_cut_finds_its_word_when_the_rules_drop_another(client, file):
    recut(client, 0, 4, "split", "mi ce")
    client.label(0, 5, "flat")
    client.label(0, 5, "piece", "lemma")
    file("mine/prepare.yaml", "- {drop: DT}")
    (owls, _), said = reconverted()
    assert arcs(owls) == "owl/2/nsubj hunts/0/root mi/2/obj ce/3/flat ./2/punct"
    assert (owls.words[3].lemma, owls.metadata["text"]) == ("piece", "owl hunts mice.")
    assert "NOT APPLIED" not in said
    assert client.written()[0] == owls


def test_a_cut_that_the_rules_now_make_is_passed_over(client, file):
    recut(client, 1, 2, "join")
    client.label(1, 2, "candance", "form")
    client.label(1, 2, "whirl", "lemma")
    file("mine/prepare.yaml", "- {join: [{form: can}, {ends: dance}]}")
    (_, bees), said = reconverted()
    assert (bees.forms, bees.words[1].lemma) == (["Bees", "candance", "."], "whirl")
    assert "NOT APPLIED" not in said


def test_a_cut_whose_word_is_gone_is_named_and_kept(client, file):
    client.label(0, 1, "That", "form")
    file("mine/prepare.yaml", "- {drop: DT}")
    assert "NOT APPLIED: its word 1, 'The', is no longer" in reconverted()[1]
    assert "respell That" in client.ask("open")["warning"]
    file("mine/prepare.yaml", "")
    assert client.written()[0].forms[0] == "That"


def test_a_form_that_is_typed_back_leaves_no_edit(client):
    for form in "A", "One", "The":
        view = client.label(0, 1, form, "form")
    assert view["entry"] == ""


@pytest.mark.parametrize(
    ("trees", "is_applied"), [(BEES + OWLS + BEES, True), (OWLS + OWLS + BEES, False), (OWLS, False)]
)
def test_joined_sentences_must_still_be_neighbours(client, file, trees, is_applied):
    client.label(1, 1, "insect", "lemma")
    recut(client, 0, 1, "join-sentences")
    client.label(0, 8, "parataxis")
    file("trees.ptb", trees)
    sentences, said = reconverted()
    assert ("insect" in [word.lemma for word in sentences[-1].words]) == is_applied
    assert ("NOT APPLIED" not in said) == is_applied
    assert client.written() == sentences


def test_a_joined_sentence_takes_no_edit_from_a_tab_that_still_shows_it(client):
    stale = client.ask("open", number=1)
    note = client.ask("operate", sentence=stale["name"], action={"do": "Note", "text": "mine"})
    client.undo(note)
    recut(client, 0, 1, "join-sentences")
    with pytest.raises(RefusalError, match="has been joined"):
        client.ask("operate", sentence=stale["name"], action={"do": "Note", "text": "late"})
    with pytest.raises(RefusalError, match="have changed since then"):
        client.ask(
            "restore",
            swaps=[{**note["swaps"][0], "before": note["swaps"][0]["after"], "after": ""}],
            sentence=stale["name"],
        )
    client.do(0, "RemoveAll")
    assert len(client.written()) == 2


def test_an_unfinished_cut_never_reaches_a_conversion(client):
    recut(client, 0, 4, "insert", "often")
    (owls, _), said = reconverted()
    assert ("often" in owls.forms, "NOT APPLIED: it leaves a word without its arc" in said) == (False, True)
    assert client.ask("write")["unfinished"] == 1


def test_an_edited_graph_follows_what_the_rules_change_later(client, file):
    client.label(0, 2, "3:nsubj|4:nsubj", "deps")
    file("mine/labels.yaml", "- {child: NP, parent: VP, label: obl}")
    for packs in "mine", ["mine", "english-enhanced"]:
        owls = reconverted(packs)[0][0]
        assert [word.deps for word in owls.words[2:4]] == ["0:root", "3:obl"]
    file("mine/labels.yaml", "- {child: DT, label: nmod}")
    assert [word.deps for word in reconverted()[0][0].words[:2]] == ["2:nmod", "3:nsubj|4:nsubj"]


def test_a_feature_that_rules_learn_later_joins_the_edited_ones(client, file):
    client.label(0, 2, "Number=Dual", "feats")
    file("mine/tags.yaml", "- {word: {form: owl}, set: {features: {Animacy: Anim}}}")
    assert reconverted()[0][0].words[1].feats == "Animacy=Anim|Number=Dual"


@pytest.mark.parametrize("has_cut", [False, True])
def test_edits_win_over_a_merged_file(client, file, has_cut):
    merged = client.written()
    for word in merged[0].words:
        word.lemma = "theirs"
    merged[0].comments.append("# genre = theirs")
    file("merged.conllu", "".join(map(to_text, merged)))
    client.label(0, 2, "mine", "lemma")
    client.do(0, "Comment", old="", text="genre = mine")
    if has_cut:
        client.label(0, 4, "rats", "form")
    owls = reconverted(merge="merged.conllu")[0][0]
    assert ([word.lemma for word in owls.words[:2]], owls.metadata["genre"]) == (["theirs", "mine"], "mine")
    assert owls.metadata["text"] == f"The owl hunts {'rats' if has_cut else 'mice'}."


def test_a_cut_file_keeps_all_other_bytes_and_its_further_columns(local, file, tmp_path):
    header = "# global.columns = ID FORM HEAD DEPREL MY:SENSE\r\n"
    ends = "1\ta\t2\tdep\tx\r\n2\tb\t0\troot\ty\r\n"
    file("in.conllup", f"{header}# sent_id = s1\r\n{ends}\r\n\r\n#sent_id=s2\r\n{ends}\r\n".encode())
    recut(local("in.conllup"), 0, 2, "split-sentence")
    local("in.conllup").ask("write")
    cut = "# sent_id = s1\r\n1\ta\t0\troot\tx\r\n\r\n# sent_id = s1b\r\n1\tb\t0\troot\ty\r\n"
    assert (
        tmp_path / "in.corrected.conllup"
    ).read_bytes().decode() == f"{header}{cut}\r\n\r\n#sent_id=s2\r\n{ends}\r\n"


def test_every_new_key_reads_back_as_json_and_as_yaml(client, file, tmp_path):
    recut(client, 0, 1, "token", "Th'owl")
    client.do(0, "AddEmptyNode", word=3)
    client.do(0, "Comment", old="", text="no = ~")
    client.label(0, 4, r"Gloss=a\pb", "misc")
    client.do(0, "Dismiss", word=4, kind="arc")
    recut(client, 0, 5, "split-sentence")
    stored = (tmp_path / CORRECTIONS).read_text()
    (as_json,) = load_corrections(CORRECTIONS).sentences
    (as_yaml,) = load_corrections(file("c.yaml", stored.replace('- {"id"', "- {id"))).sentences
    assert entry_line(as_json) == entry_line(as_yaml) == stored.split("# trees-1\n")[1].split("# trees-2")[0]
    assert client.written()[0].words[3].attributes["Gloss"] == "a|b"


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("feats", " number = sing ; CASE=nom,acc ", "Case=Acc,Nom|Number=Sing"),
        ("feats", "Number=Plur, Case=Gen", "Case=Gen|Number=Plur"),
        ("feats", "", "_"),
        ("feats", "Number=Sing|Case=Nom|number=pl|Case=_", "Number=Plur"),
        ("misc", r"SpacesAfter=\n| Gloss = two words |", r"Gloss=two words|SpacesAfter=\n"),
        ("deps", "4:obj, 3 : nsubj", "3:nsubj|4:obj"),
        ("lemma", " night  owl ", "night owl"),
    ],
)
def test_a_value_is_read_as_it_was_meant(client, field, typed, value):
    assert client.label(0, 2, typed, field)["words"][1][field] == value


@pytest.mark.parametrize(
    ("field", "typed", "problem"),
    [
        ("feats", "Numbr=Sing", "'Numbr=Sing' is no feature of this treebank; did you mean"),
        ("feats", "Sing", "write each as Name=Value"),
        ("misc", "gloss", "write each as Name=value"),
        ("deps", "nsubj", "its head and its label"),
        ("deps", "9:nsubj", "no word 9"),
        ("deps", "2:nsubj", "two different nodes"),
        ("deps", "3:nsbj", "'nsbj' is no relation"),
        ("form", " ", "needs a form"),
    ],
)
def test_a_slip_is_refused(client, field, typed, problem):
    with pytest.raises(RefusalError, match=problem):
        client.label(0, 2, typed, field)
    assert client.ask("open")["entry"] == ""


def test_the_text_and_the_id_stay_sound(client):
    old = "# text = The owl hunts mice."
    with pytest.raises(RefusalError, match="'owl' is next"):
        client.do(0, "Comment", old=old, text="text = The fox hunts mice.")
    with pytest.raises(RefusalError, match="another sentence has the id"):
        client.do(0, "Comment", old="# sent_id = trees-1", text="sent_id = trees-2")
    client.do(0, "Comment", old=old, text="text = Theowl hunts mice .")
    client.do(0, "Comment", old="# sent_id = trees-1", text="sent_id = first")
    client.do(0, "Comment", old="", text="newdoc")
    client.label(0, 3, "eats", "form")
    owls = client.written()[0]
    assert owls.comments == ["# newdoc", "# sent_id = first", "# text = Theowl eats mice ."]
    assert (owls.text(), client.ask("open", id="first")["number"]) == ("Theowl eats mice .", 0)


def test_a_preview_is_carried_out_only_as_it_was_seen(local, file):
    file("in.conllu", conllu_text("a/X/3/obj b/X/3/obj c/X/0/root", "d/X/0/root e/X/1/obj"))
    client = local("in.conllu")
    name = client.ask("open")["name"]
    sweep = {"pattern": "w: relation=obj|root", "node": "w", "field": "deprel", "value": "obl"}
    preview = client.wait_for("preview", **sweep)
    assert (preview["words"], preview["sentences"], preview["refused"]) == (3, 2, 2)
    client.label(1, 2, "iobj")
    with pytest.raises(RefusalError, match="changed since the preview"):
        client.ask("edit_all", stamp=preview["stamp"], sentence=name)
    sweep = {
        "pattern": "w: relation=obj; next: just-after=w relation=obj",
        "node": "w",
        "field": "head",
        "value": "next",
    }
    client.ask("edit_all", stamp=client.wait_for("preview", **sweep)["stamp"], sentence=name)
    assert list(map(arcs, client.written())) == ["a/2/obj b/3/obj c/0/root", "d/0/root e/1/iobj"]


def test_a_column_that_one_annotator_lacks_is_no_dispute_and_a_changed_one_is_named(local, file):
    text = "1 Owls {} NOUN _ _ 2 nsubj _ _\n2 hunt {} VERB _ _ 0 root _ _"
    file("a.conllu", to_text(rows(text.format("_", "_"))))
    file("b.conllu", to_text(rows(text.format("owl", "hunt"))))
    file("c.conllu", to_text(rows(text.format("owls", "hunt"))))
    client = local("a.conllu", "b.conllu", "c.conllu")
    assert [word["disputed"] for word in client.ask("open")["words"]] == [["lemma"], []]
    client.label(0, 1, "owl", "lemma")
    assert [word.lemma for word in client.written()[0].words] == ["owl", "hunt"]
    file("c.conllu", to_text(rows(text.format("Owl", "hunt"))))
    assert "changed word 1 since you decided it" in client.ask("open")["warning"]


def test_a_sentence_that_was_worked_on_stays_when_the_text_is_cut_otherwise(local, file):
    first, second = "بچے باغ میں کھیل رہے ہیں", "بلی سو رہی ہے۔"
    file("story.txt", f"{first}\n\n{second}\n")
    client = local("story.txt", model="urdu-ud")
    client.label(0, 1, "بچہ", "lemma")
    worked_on = client.written()[0]
    file("story.txt", f"{first} {second}\n")
    one, two = local("story.txt", model="urdu-ud").written()
    assert (one, two.metadata["text"]) == (worked_on, second)
    file("story.txt", f"{second}\n\n{first}\n")
    assert local("story.txt", model="urdu-ud").written()[1] == worked_on


def test_a_head_is_refused_once_the_numbers_have_moved(client):
    seen = client.ask("open")["numbering"]
    client.label(0, 1, "An", "form")
    client.do(0, "Attach", word=1, head=4, numbering=seen)
    recut(client, 0, 3, "split", "hunt s")
    with pytest.raises(RefusalError, match="other numbers"):
        client.do(0, "Attach", word=2, head=4, numbering=seen)


def test_no_edit_leaves_a_file_that_cannot_be_opened(local, file):
    text = conllu_text("a/X/0/root", "b/X/0/root")
    file("in.conllu", text.replace("root\t_\t_", "root\t_\tcheck this|Gloss=a\u00a0b", 1))
    client = local("in.conllu")
    assert client.label(0, 1, "Gloss=a\u00a0b|Lang=en", "misc")["words"][0]["misc"] == "Gloss=a\u00a0b|Lang=en"
    recut(client, 0, 1, "join-sentences")
    file("in.conllu", text.replace("\tb\t", "\tc\t"))
    with pytest.raises(RefusalError, match="no longer fit; remove them first"):
        client.label(0, 1, "a", "lemma")
    assert local("in.conllu").ask("state")["unapplied_count"] == 1


def test_a_cut_changes_nothing_in_how_other_words_are_merged(client, file):
    merged = client.written()
    merged[0].words[1].lemma, merged[0].words[3].upos, merged[0].words[3].lemma = "OWL", "PROPN", "MICE"
    file("merged.conllu", "".join(map(to_text, merged)))
    client.label(0, 2, "ADV", "upos")
    client.label(0, 4, "PROPN", "upos")
    without = reconverted(merge="merged.conllu")[0][0]
    client.label(0, 1, "That", "form")
    assert reconverted(merge="merged.conllu")[0][0].words[1:] == without.words[1:]
    assert without.words[3].lemma == "MICE"


def test_parts_keep_their_own_names_and_marks(client):
    recut(client, 0, 4, "split-sentence")
    client.do(1, "Comment", old="# sent_id = trees-1b", text="sent_id = other")
    client.do(1, "Mark", status="done")
    recut(client, 0, 3, "split-sentence")
    listed = [(row["name"]["part"], row["id"], row["standing"]) for row in client.ask("rows")["rows"][1:3]]
    assert listed == [("trees-1c", "trees-1c", ""), ("trees-1b", "other", "done")]


def test_a_word_that_the_rules_now_cut_otherwise_is_named(local, file):
    file("in.conllu", conllu_text("we/X/2/nsubj gonna/X/0/root"))
    client = local("in.conllu")
    recut(client, 0, 2, "split", "gon na")
    file("in.conllu", conllu_text("we/X/2/nsubj gon/X/0/root n/X/2/dep a/X/2/dep"))
    assert "now cut 'gonna' otherwise" in client.ask("open")["warning"]


def test_joined_words_can_be_parted_again(client):
    recut(client, 0, 1, "join")
    view = recut(client, 0, 1, "split", "The owl")
    assert (view["extra_rows"], view["comments"][1]) == ([], "# text = The owl hunts mice.")


def test_a_gloss_makes_no_tree_gold(client):
    client.label(0, 1, "Gloss=the", "misc")
    client.label(1, 1, "PROPN", "upos")
    assert [entry.is_gold for entry in load_corrections(CORRECTIONS).sentences] == [False, True]


def test_corrected_features_teach_a_rule_and_do_not_vouch_for_their_arcs(local, mine, file):
    file("trees.ptb", "".join(OWLS.replace("owl", noun) for noun in ("owl", "cat", "fox", "bat", "dog")))
    client = local("trees.ptb", rules="mine")
    client.label(0, 4, "obl")
    for number in range(4):
        client.label(number, 4, "Animacy=Anim|Number=Plur", "feats")
    rules = client.wait_for("suggestions")["rules"]
    counts = {rule["name"]: [rule[kind]["count"] for kind in ("fixed", "broken", "elsewhere")] for rule in rules}
    assert counts == {"animacy-anim": [4, 0, 1], "obj-to-obl": [1, 0, 4]}


def leave_out(client, number, is_left_out=True):
    return client.do(number, "LeaveOut", is_left_out=is_left_out)


def test_a_sentence_that_is_left_out_keeps_its_edits_and_counts_for_nothing(client):
    client.label(0, 4, "obl")
    client.do(0, "Mark", status="done")
    assert leave_out(client, 0)["standing"] == "left-out"
    sentences, said = reconverted()
    assert [sentence.id for sentence in sentences] == ["trees-2"]
    assert "left out by corrections: 1" in said
    assert client.written() == sentences
    assert (client.ask("state")["done"], load_corrections(CORRECTIONS).sentences[0].is_gold) == (0, False)
    assert "trees-1" not in client.ask("sample", size="1", seed="1")
    assert client.wait_for("preview", pattern="w: form=mice", node="w", field="lemma", value="x")["words"] == 0
    with pytest.raises(RefusalError, match="is left out"):
        recut(client, 0, 1, "join-sentences")
    assert leave_out(client, 0, False)["standing"] == "done"
    assert client.written()[0].words[3].deprel == "obl"


@pytest.mark.parametrize("has_merge", [False, True])
def test_an_unfinished_part_of_a_sentence_can_be_left_out(client, file, has_merge):
    file("merged.conllu", "".join(map(to_text, client.written())).replace("\tbee\t", "\tBEE\t"))
    recut(client, 0, 4, "split-sentence")
    recut(client, 1, 1, "insert", "often")
    leave_out(client, 1)
    sentences, said = reconverted(merge="merged.conllu" if has_merge else None)
    assert [sentence.forms[-1] for sentence in sentences] == ["hunts", "."]
    assert ("NOT APPLIED" in said, client.ask("write")["unfinished"]) == (False, 0)


def test_a_left_out_sentence_that_comes_back_changed_is_named(client, file):
    leave_out(client, 0)
    file("trees.ptb", OWLS.replace("owl", "cat") + BEES)
    sentences, said = reconverted()
    assert (len(sentences), "trees-1: NOT APPLIED" in said) == (2, True)


@pytest.mark.parametrize(
    ("own", "wanted"),
    [
        ([], ["# global.Entity = eid", "# newdoc id = a", "# meta::title = A", "# newpar"]),
        (["# newpar id = p"], ["# global.Entity = eid", "# newdoc id = a", "# meta::title = A", "# newpar id = p"]),
        (["# newdoc id = b"], ["# global.Entity = eid", "# newdoc id = b"]),
    ],
)
def test_a_document_starts_at_its_first_sentence_that_is_kept(local, file, own, wanted):
    headings = ["# global.Entity = eid", "# newdoc id = a", "# meta::title = A", "# newpar"]
    comments = [[*headings, "# sent_id = 1", "# speaker = A"], ["# sent_id = 2"], [*own, "# sent_id = 3"]]
    row = "1\tw{}\t_\tX\t_\t_\t0\troot\t_\t_\n\n"
    file("in.conllu", "".join("\n".join([*lines, row.format(n)]) for n, lines in enumerate(comments)))
    client = local("in.conllu")
    leave_out(client, 0)
    leave_out(client, 1)
    file("idle/pack.yaml", "name: idle\nformat: 2\n")
    convert_files("in.conllu", "idle", "out.conllu", corrections="in.conllu.corrections.yaml")
    for (kept,) in client.written(), read("out.conllu"):
        assert kept.comments == [*wanted, "# sent_id = 3"]


def test_the_first_sentence_of_conllu_plus_is_left_out_without_its_header(local, file, tmp_path):
    header, last = "# global.columns = ID FORM HEAD DEPREL\n", "# sent_id = s2\n1\tb\t0\troot\n\n"
    file("in.conllup", f"{header}# sent_id = s1\n1\ta\t0\troot\n\n{last}")
    client = local("in.conllup")
    leave_out(client, 0)
    client.ask("write")
    assert (tmp_path / "in.corrected.conllup").read_text() == header + last
