"""Spacing, affix rules and lexicons, in packs of the user's own."""

import pytest
from helpers import tree
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.converters import Converter, convert_files
from treewright.converters.chain import Chain
from treewright.converters.rewriting.spacing import spaced
from treewright.converters.tools import coverage
from treewright.treebanks import DataError, Editor, Sentence, Word
from treewright.treebanks.model.sentences import ExtraRow
from treewright.treebanks.support.errors import UsageError

SETTINGS = "name: small\nformat: 2\ntags: [N, V, P]\nphrases: [S]\nignore-case: yes\n"
SPACING = """spacing:
  - {name: kept-apart, left: {form: x}, gap: space}
  - {name: clitic, right: {form: [s, t]}, gap: token}
  - {name: stop, right: {form: "."}}
  - {name: quotes, paired: {form: ['"', "'"]}}
"""


def pack(folder, settings="", **files):
    folder.mkdir(exist_ok=True)
    for name, text in {"pack": SETTINGS + settings, **files}.items():
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    return folder


def flat(words, tag="N"):
    return tree(f"(S {' '.join(f'({tag} {word})' for word in words.split())})")


def chain(words):
    return Sentence([Word(n, form, xpos="N", head=n - 1, deprel="dep") for n, form in enumerate(words.split(), 1)])


@pytest.mark.parametrize("make", [flat, chain])
@pytest.mark.parametrize(
    ("words", "text", "tokens"),
    [
        ("a s t . b", "ast. b", ["ast"]),
        ("x s .", "x s.", []),
        ("a \" b ' c ' \" d", "a \"b 'c'\" d", []),
        ('" a b', '"a b', []),
        ('a b "', 'a b"', []),
        ('a " b', 'a " b', []),
        ('"', '"', []),
    ],
)
def test_spacing_on_trees_and_on_dependencies(tmp_path, make, words, text, tokens):
    sentence = Converter(pack(tmp_path, SPACING)).convert(make(words))
    assert sentence.metadata["text"] == sentence.text() == text
    assert [row["form"] for row in sentence.multiword_tokens] == tokens


def test_a_sentence_with_spacing_of_its_own_stays(tmp_path):
    sentence = chain("a b .")
    sentence.words[0].misc = "SpaceAfter=No"
    assert Converter(pack(tmp_path, SPACING)).convert(sentence) is sentence


def test_a_text_with_spaces_everywhere_stays(tmp_path):
    sentence = chain("a b .")
    sentence.comments = ["# text = a b ."]
    assert Converter(pack(tmp_path, SPACING)).convert(sentence) is sentence
    assert Chain([pack(tmp_path / "first"), tmp_path]).convert(sentence) is sentence


@pytest.mark.parametrize("make", [flat, chain])
def test_a_later_pack_spaces_what_had_no_text_of_its_own(tmp_path, make):
    packs = [pack(tmp_path / "first", "spacing: {left: {form: a}}"), pack(tmp_path / "second", SPACING)]
    assert [Chain(packs).convert(make(words)).metadata["text"] for words in ("a b .", "c b .")] == ["ab.", "c b."]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["space", "none", "token"]), st.sampled_from(["_", "A=b", "A=Space"]))))
def test_spacing_gives_what_the_editor_would(after_each_word):
    sentence = chain(" ".join(f"w{number}" for number in range(len(after_each_word) + 1)))
    sentence.comments = [f"# text = {sentence.text()}"]
    gaps = {}
    for word, (gap, misc) in zip(sentence.words, after_each_word):
        word.misc = misc
        if gap != "space":
            gaps[word.id] = gap
    ends = [word.id for word in sentence.words if gaps.get(word.id) != "token"]
    spans = [(before + 1, last) for before, last in zip([0, *ends], ends) if before + 1 < last]
    editor = Editor(sentence)
    editor.set_multiword_tokens([ExtraRow.multiword(a, b, "".join(sentence.forms[a - 1 : b])) for a, b in spans])
    for number in ends:
        if number in gaps:
            editor.set_attributes(number, {"SpaceAfter": "No"})
    expected = editor.finish()
    result, text = spaced(sentence, gaps)
    assert (result.words, result.extra_rows, text) == (expected.words, expected.extra_rows, expected.metadata["text"])


def test_spacing_that_a_rule_sets_wins_and_a_split_word_joins_its_clitic(tmp_path):
    tags = "- {word: {form: b}, set: {misc: {SpaceAfter: 'Yes'}}}"
    prepare = "- {split: {form: du}, into: [{form: de}, {form: le}]}"
    sentence = Converter(pack(tmp_path, SPACING, tags=tags, prepare=prepare)).convert(flat("b . du s ."))
    assert sentence.metadata["text"] == "b . dus."
    assert [row.span for row in sentence.multiword_tokens] == [(3, 5)]


def test_an_extending_pack_overrides_spacing_and_turns_it_off(tmp_path):
    pack(tmp_path / "base", SPACING)
    child = pack(tmp_path / "child", "extends: ../base\noff: stop\nspacing: {left: {form: b}, gap: space}")
    assert Converter(child).convert(flat("a s b s .")).metadata["text"] == "as b s ."


def test_affixes_irregular_forms_and_what_fits_neither(tmp_path):
    tags = """
- word: {tag: V}
  set:
    lemmatize:
      capitals: lower
      irregular: {gaan: [ging, gegaan]}
      prefixes: [uit]
      affixes:
        - {prefix: ge, suffix: [t, d], add: en}
        - {suffix: er, stem: '.*(kk|ß)', undouble: yes}
"""
    words = (
        Converter(pack(tmp_path, tags=tags)).convert(flat("Ging uitging gewerkt dikker größer get tafel", "V")).words
    )
    assert [word.lemma for word in words] == ["gaan", "uitgaan", "werken", "dik", "größ", "_", "_"]


@pytest.mark.parametrize(
    ("settings", "lemmatize", "problem"),
    [
        ("", "{irregular: {a: x, b: x}}", "both 'a' and 'b'"),
        ("", "{affixes: {suffix: -ed}}", "without its hyphen"),
        ("", "{prefixes: re}", "irregular forms"),
        ("spacing: {gap: none}", "{capitals: lower}", "give `left`"),
        ("lexicon: missing.csv", "{capitals: lower}", "no file 'missing.csv'"),
        ("lexicon: ../words.csv", "{capitals: lower}", "outside the pack"),
        ("lexicon: words.xlsx", "{capitals: lower}", "CSV UTF-8"),
    ],
)
def test_slips_are_named(tmp_path, settings, lemmatize, problem):
    with pytest.raises(DataError, match=problem):
        Converter(pack(tmp_path, settings, tags=f"- {{word: {{}}, set: {{lemmatize: {lemmatize}}}}}"))


def with_lexicon(folder, table, settings=""):
    tags = "- {word: {tag: N}, set: {upos: NOUN, features: {Case: Nom}, lemmatize: {capitals: lower}}}"
    pack(folder, f"lexicon: words.csv\n{settings}", tags=tags)
    (folder / "words.csv").write_bytes(table.encode())
    return folder


@pytest.mark.parametrize(
    "table",
    [
        'form,tag,lemma,features\nmice,N,mouse,"Gender=Fem,Masc|Number=Plur"\nmice,V,mouser,\n',
        "\ufeffsep=;\r\nMy words;;\r\n;;\r\nForm;UPOS;Lemma;Gender;Number;# note;\r\n"
        " mice ;NOUN;mouse;Fem,Masc;Plur;ok;\r\n",
        "lemma\tform\tfeats\nrat\tmice\tCase=Nom\n\nmouse\tMice\tNumber=Plur|Gender=Masc,Fem",
    ],
)
@pytest.mark.parametrize("make", [flat, chain])
def test_a_lexicon_as_spreadsheets_save_it_wins_over_the_rules(tmp_path, table, make):
    mice, cats = Converter(with_lexicon(tmp_path, table)).convert(make("Mice Cats")).words
    assert (mice.lemma, mice.feats, cats.lemma) == ("mouse", "Case=Nom|Gender=Fem,Masc|Number=Plur", "cats")


def test_a_column_of_another_kind_is_named(tmp_path):
    with pytest.warns(UserWarning, match="'Remarks' is not used"):
        Converter(with_lexicon(tmp_path, "form,lemma,Remarks\na,b,c\n"))


def test_rows_that_disagree_give_only_what_they_share(tmp_path):
    converter = Converter(with_lexicon(tmp_path, "form,lemma,Number\naxes,axe,Plur\naxes,axis,Plur\n"))
    (word,) = converter.convert(flat("axes", "V")).words
    assert (word.lemma, word.feats) == ("_", "Number=Plur")
    assert coverage(converter, [flat("axes", "V")])


def test_the_lexicon_of_an_extending_pack_comes_first(tmp_path):
    with_lexicon(tmp_path / "base", "form,lemma\na,base\nb,base\n")
    child = with_lexicon(tmp_path / "child", "form,lemma\na,child\n", "extends: ../base")
    assert [word.lemma for word in Converter(child).convert(flat("a b")).words] == ["child", "base"]


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ("mice,mouse\n", r"csv:1: .* row of headings"),
        ("form,Lema\n", r"csv:1: .* headed 'Lema'"),
        ("form,Number\na,plur\n", r"csv:2: 'Number=plur' is not written"),
        ("form,lemma\n\na,b,c\n", r"csv:3: .* under no heading"),
        ('form\tlemma\n"\tquote\nb\tc\n', r"csv:2: a quotation mark"),
        ("form,lemma\n#NAME?,a\n", r"csv:2: .* formula"),
        ("form,tag,lemma\na,NN,b\n", r"csv:2: 'NN' is not among the tags"),
        ("form,features\na,Plur\n", r"csv:2: 'Plur' needs one value"),
    ],
)
def test_a_faulty_lexicon_is_refused_at_its_line(tmp_path, table, problem):
    with pytest.raises(DataError, match=problem):
        Converter(with_lexicon(tmp_path, table))


def test_a_lexicon_is_never_overwritten(tmp_path):
    folder = with_lexicon(tmp_path, "form,lemma\na,b\n")
    (tmp_path / "a.ptb").write_text("(S (N a))", encoding="utf-8")
    with pytest.raises(UsageError):
        convert_files(tmp_path / "a.ptb", folder, folder / "words.csv")
