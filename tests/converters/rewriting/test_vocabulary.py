"""A word test means the same in every stage, and `set` copies, builds and removes."""

import pytest
from helpers import rows, tree

from treewright.converters import Converter, run_examples
from treewright.converters.packs.loading import load_pack, parse_pack
from treewright.converters.tools import search
from treewright.treebanks import DataError, UsageError

PACK = "name: toy\ntags: [N, V, X]\nphrases: [S]\nrelations: [a, b, nsubj]\n"
TAGS = """
- {word: {form: mice}, set: {lemma: mouse, features: {Case: "Acc,Nom"}, misc: {Gloss: pest}}}
- {word: {tag: N}, set: {upos: NOUN}}
- {word: {tag: V}, set: {upos: VERB}}
"""
HUNT = tree("# genre = news\n(S (V hunt) (N mice) (V fly))")
BIRDS = rows(
    """
    # text = Birds flies
    # genre = news
    1 Birds bird NOUN N Case=Nom|Number=Plur 2 nsubj _ Gloss=avis|Note=x
    2 flies _ VERB V Number=Sing|Person=3 0 root _ _
    """
)


def converter(format=2, **stages):
    return Converter(parse_pack({"pack": f"{PACK}format: {format}\n", **stages}))


def post(match, do, more=""):
    return f"- name: r\n  match: {match}\n  do: {do}\n  {more}\n"


@pytest.mark.parametrize(
    "test",
    [
        "upos: NOUN", "lemma: mouse", "feature: Case=Nom", "misc: Gloss=pest", "xpos: N", "matches: {lemma: m.*se}",
        "comment: genre=news, not: {upos: VERB}", "not: {upos: VERB, comment: genre=blog}",
    ],
)  # fmt: skip
def test_a_test_finds_the_same_word_in_every_stage_and_in_search(file, test):
    def marked(converted):
        return [word.form for word in converted.words if word.xpos == "X" or word.deprel == "a" or "Hit" in word.misc]

    mark = "{misc: {Hit: x}}"
    stages = [
        {"prepare": f"- {{mark: '*', word: {{{test}}}, with: -F}}", "labels": "- {child: -F, label: a}"},
        {"labels": f"- {{word: {{{test}}}, label: a}}"},
        {"post": post(f"{{w: {{{test}}}}}", f"{{set: {{w: {mark}}}}}")},
        {"post": post("{v: {form: hunt}, f: {form: fly}}", f"{{move: {{from: v, to: f, only: {{{test}}}}}}}")
         + post("{w: {head: f}, f: {form: fly}}", "{relabel: {w: a}}").replace("name: r", "name: s")},
        {"tags": TAGS + f"- {{word: {{{test}}}, set: {mark}}}"},
    ]  # fmt: skip
    for own in stages:
        pack = parse_pack({"pack": f"{PACK}format: 2\nfunctions: [F]", "tags": TAGS} | own)
        assert marked(Converter(pack).convert(HUNT)) == ["mice"], own
    plain = converter(tags=TAGS).convert(HUNT)
    assert marked(converter(**stages[2]).convert(plain)) == ["mice"]
    assert marked(converter(tags=f"- {{word: {{{test}}}, set: {mark}}}").convert(plain)) == ["mice"]
    file("toy/tags.yaml", TAGS)
    folder = file("toy/pack.yaml", PACK).parent
    for hits in search(f"{{w: {{{test}}}}}", HUNT, folder), search(f"{{w: {{{test}}}}}", plain):
        assert [hit.marked() for hit in hits] == ["hunt [w mice] fly"]


def test_what_a_test_sees_follows_each_change():
    tags = "- {word: {relation: a}, set: {upos: AUX}}" + TAGS
    rules = post("{w: {form: fly}}", "{relabel: {w: a}}") + post("{w: {upos: AUX}}", "{set: {w: {lemma: be}}}").replace(
        ": r", ": s"
    )
    assert [word.lemma for word in converter(tags=tags, post=rules).convert(HUNT).words] == ["_", "mouse", "be"]


def test_a_pack_of_format_1_gives_what_it_gave(file):
    file("old/tags.yaml", TAGS)
    file("old/post.yaml", post("{w: {not: {upos: [NOUN, CONJ]}}}", "{set: {w: {misc: {Seen: _}}}}"))
    with pytest.warns(UserWarning, match="write `format: 2`"):
        pack = load_pack(file("old/pack.yaml", PACK).parent)
    assert [word.misc for word in Converter(pack).convert(HUNT).words] == ["Seen=_", "Gloss=pest|Seen=_", "Seen=_"]
    with pytest.raises(DataError, match="'CONJ' is no universal tag"):
        Converter(file("old/pack.yaml", PACK + "format: 2").parent)


AGREEING = "{verb: {differs: {Number: noun}, matches: {form: '(?P<stem>.+)(ies)'}}, noun: {head: verb}}"


@pytest.mark.parametrize(
    ("fields", "column", "value"),
    [
        ("copy: {Number: noun}", "feats", "Number=Plur|Person=3"),
        ("copy: {Person: noun, misc.Of: noun.lemma}", "feats", "Number=Sing|Person=3"),
        ("copy: {misc.Of: noun.misc.Gloss, misc.Genre: comment.genre}", "misc", "Of=avis|Genre=news"),
        ("build: {lemma: '{verb.stem}y'}", "lemma", "fly"),
        ("build: {misc.MSeg: '{verb.1}-{verb.2} {{{noun.Case}}}'}", "misc", r"MSeg=fl-ies\s{Nom}"),
        ("build: {lemma: '{noun.Tense}y'}", "lemma", "_"),
        ("features: {Person: _, Mood: Ind}", "feats", "Mood=Ind|Number=Sing"),
        ("remove: [Number, Person]", "feats", "_"),
        ("remove: xpos", "xpos", "_"),
    ],
)
def test_set(fields, column, value):
    result = converter(post=post(AGREEING, f"{{set: {{verb: {{{fields}}}}}}}")).convert(BIRDS)
    assert getattr(result.words[1], column) == value
    assert result.words[0] == BIRDS.words[0]


def test_a_new_form_or_spacing_reaches_the_text():
    rule = post(
        "{noun: {head: verb}, verb: {}}", "{set: {verb: {form: fly}, noun: {misc: {Note: _, SpaceAfter: 'No'}}}}"
    )
    result = converter(post=rule).convert(BIRDS)
    assert (result.metadata["text"], result.words[0].misc) == ("Birdsfly", "Gloss=avis|SpaceAfter=No")
    assert converter(post=rule).convert(tree("(S (V a) (N b) (N c))")).metadata["text"] == "fly bc"


def test_tag_rules_build_lemmas_and_leave_the_rest_of_a_file():
    tags = """
- {word: {lemma: _, matches: {form: (.+)ies}}, set: {build: {lemma: "{word.1}y"}}}
- {word: {lemma: fly}, set: {features: {Number: Plur}}}
- {word: {upos: VERB}, set: {features: {Number: Dual, Tense: Pres}}}
"""
    noun, verb = converter(tags=tags).convert(BIRDS).words
    assert (noun, verb.lemma, verb.feats) == (BIRDS.words[0], "fly", "Number=Plur|Person=3|Tense=Pres")


def test_expressions_treat_letters_as_other_word_tests_do():
    pack = {"pack": PACK + "ignore-case: yes\nsame-letters: {ي: ی}"}
    pack["tags"] = '- {word: {matches: {form: "(.+)ی|(cafÉ)s"}}, set: {build: {lemma: "{word.1}{word.2}"}}}'
    converted = Converter(parse_pack(pack)).convert(tree("(S (N بيٹي) (N Cafe\u0301s))"))
    assert [word.lemma for word in converted.words] == ["بيٹ", "Café"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("copy: {Number: nuon}", "did you mean 'noun'"),
        ("copy: {relation: noun}", "use `relabel`"),
        ("copy: {number: noun}", "no field"),
        ("build: {lemma: '{verb.3}'}", "has 0 groups called 3"),
        ("build: {lemma: '{verb.stem'}", "unpaired brace"),
        ("lemma: a, remove: lemma", "set twice"),
        ("remove: form", "without a form"),
    ],
)
def test_mistakes_in_set(fields, words):
    with pytest.raises(DataError, match=words) as caught:
        converter(post=post(AGREEING, f"{{set: {{verb: {{{fields}}}}}}}"))
    assert caught.value.line in (2, 3)


def test_a_value_that_its_field_cannot_hold_names_the_rule_and_the_sentence():
    with pytest.raises(
        DataError, match=r"<text>:3: the rule 'r' \(post.yaml:1\) gives a bad value: 'Birds' is no univ"
    ):
        converter(post=post(AGREEING, "{set: {verb: {copy: {upos: noun.form}}}}")).convert(BIRDS)


def test_a_rule_that_tests_phrases_is_refused_on_dependencies():
    with pytest.raises(UsageError, match=r"post\.yaml:2: `parent` tests a phrase tree"):
        converter(post=post("{w: {not: {parent: S}}}", "{relabel: {w: a}}")).convert(BIRDS)


def test_examples_may_be_dependencies():
    examples = """examples:
    - sentence: Birds/NOUN/2/nsubj/Number=Plur flies/VERB/0/root/Number=Sing|misc.A=b/c
      has: [nsubj(2, 1), 2.Number=Plur, 2.misc.A=b/c]
      lacks: 2.Number=Sing
    - {sentence: "1/2/NUM/2/nsubj flies/VERB/0/root", fires: no}
    - {sentence: Birds/NOUN/2/nsubj/Number=Plur flies/VERB/0/root/Number=Sing, has: [2.lemma=fly]}"""
    tags = "- {word: {comment: genre=news}, set: {upos: X}, "
    tags += 'examples: [{sentence: "# genre = news\\na/_/0/root", has: 1.upos=X}]}'
    outcomes = run_examples(
        converter(post=post(AGREEING, "{set: {verb: {copy: {Number: noun}}}}", examples), tags=tags)
    )
    assert [own.problems for own in outcomes] == [[], [], ["expected 2.lemma=fly but found 2.lemma=_"], []]


@pytest.mark.parametrize(
    ("test", "count"),
    [
        ('{w: {feature: "Number=Plur|Case=Nom"}}', 1),
        ('{w: {feature: "Number=Plur|Case=Acc"}}', 0),
        ('{w: {misc: "Note=x|Gloss"}}', 1),
        ("feature=Number=Dual|Sing", 1),
    ],
)
def test_bars_mean_both_as_in_the_columns_and_either_in_the_short_form(test, count):
    assert len(list(search(test, [BIRDS]))) == count


def test_values_are_written_as_ud_wants_them():
    values = '{features: {Case: "Nom,Acc"}, misc: {SpaceAfter: no}}'
    result = converter(post=post("{w: {lemma: bird}}", f"{{set: {{w: {values}}}}}")).convert(BIRDS)
    assert (result.words[0].features["Case"], result.metadata["text"]) == ("Acc,Nom", "Birdsflies")


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        ('lemma: "{w.form}"', "under `build`"),
        ("copy: {Lemma: w.form}", "'lemma'"),
        ("remove: SpaceAfter", "misc.Space"),
    ],
)
def test_slips_in_set_are_named(values, advice):
    with pytest.raises(DataError, match=advice):
        converter(post=post("{w: {}}", f"{{set: {{w: {{{values}}}}}}}"))


def test_a_second_root_that_is_attached_loses_the_root_s_relation():
    two_roots = rows("1 a _ X _ _ 0 root _ _\n2 b _ X _ _ 0 root _ _")
    rule = post("{w: {form: b}, v: {form: a}}", "{attach: {w: v}}")
    assert [word.deprel for word in converter(post=rule).convert(two_roots).words] == ["root", "dep"]


@pytest.mark.parametrize("test", ["upos: _", "feature: _"])
def test_in_format_1_no_value_is_no_underscore(test):
    rule = post(f"{{w: {{{test}}}}}", "{relabel: {w: a}}")
    assert [converter(format, post=rule).convert(HUNT).words[1].deprel for format in (1, 2)] == ["dep", "a"]
