"""The built-in packs state grammar: each rule has its evidence, and none guesses from spelling."""

import random
from itertools import product

import pytest
from helpers import arcs, tree
from msgspec.structs import replace

from treewright.converters import Converter, built_in_packs, load_pack, run_examples
from treewright.converters.packs.example_syntax import item_of
from treewright.converters.packs.loading import parse_pack
from treewright.treebanks import Leaf, Phrase, Tree
from treewright.treebanks.patterns.matching import Pattern
from treewright.treebanks.support.yamlfile import Spec


@pytest.fixture(scope="module")
def english():
    return Converter("english-ud")


# ---- Examples that must not match


def without_key(spec, key):
    return replace(spec, **{spec.__struct_fields__[spec.__struct_encode_fields__.index(key)]: None})


def looser_nodes(node):
    """The node with each of its conditions left out in turn."""
    for key, _ in node.given():
        if key == "empty":
            yield replace(node, empty=["any"])
        elif key == "not":
            yield from (replace(node, not_=without_key(node.not_, inner)) for inner, _ in node.not_.given())
        elif key != "pick":
            yield without_key(node, key)


def looser_patterns(rule):
    """The rule's `match` and `unless`, without one exception, one condition, or one node that only has to be there."""
    for dropped in rule.unless:
        yield rule.match, [exception for exception in rule.unless if exception is not dropped]
    for name, node in rule.match.items():
        for looser in looser_nodes(node):
            yield rule.match | {name: looser}, rule.unless
        others = {other: kept for other, kept in rule.match.items() if other != name}
        if others and name not in names_in([list(others.values()), rule.unless, rule.do]):
            yield others, rule.unless


def names_in(value):
    """The nodes that links, exceptions or actions name."""
    if isinstance(value, Spec):
        tests = {"form", "list", "tag", "relation", "only", "side"}
        return names_in([inner for key, inner in value.given() if key not in tests])
    if isinstance(value, dict):
        return {*value, *names_in(list(value.values()))}
    return {name for inner in value for name in names_in(inner)} if isinstance(value, list) else {value}


def rules_without_a_near_miss(converter):
    """Those that have no `fires: no`, or one that no looser pattern matches. The converter must be unused."""
    looser = [
        [Pattern(match, unless, converter.profiler, rule.place) for match, unless in looser_patterns(rule)]
        for rule in converter.pack.post
    ]
    for turn, rule in enumerate(converter.pack.post):
        drafts = [converter.first_draft(item_of(example)) for example in rule.examples if example.fires is False]
        for earlier, draft in product(converter.post.rules[:turn], drafts):
            earlier.apply(draft)
        if not drafts or not all(any(pattern.matches(draft) for pattern in looser[turn]) for draft in drafts):
            yield rule.name


@pytest.mark.parametrize("name", built_in_packs())
def test_each_post_rule_has_a_match_and_a_near_miss(name):
    converter = Converter(name)
    assert list(rules_without_a_near_miss(converter)) == []
    for rule in converter.pack.post:
        assert any(example.has and not example.lacks and example.fires is None for example in rule.examples), rule.name


def small_pack(example):
    post = f"""
- name: again
  match: {{word: {{tag: A, relation: dep}}, next: {{tag: B, just-after: word}}}}
  do: [uncross: word]
  examples: [{{tree: {example}, fires: no}}]
"""
    return Converter(parse_pack({"pack": "{name: small, tags: [A, B, C], phrases: [S]}", "post": post}))


@pytest.mark.parametrize(
    ("example", "problems"),
    [("(S (C c) (A a) (B b))", ["the rule fires, but must not"]), ("(S (C c) (A a) (C c))", [])],
)
def test_a_match_that_changes_nothing_still_fires(example, problems):
    (outcome,) = run_examples(small_pack(example))
    assert outcome.problems == problems


@pytest.mark.parametrize(("example", "lacking"), [("(S (C c) (A a) (C c))", []), ("(S (C c) (C c))", ["again"])])
def test_a_far_miss_is_told_from_a_near_one(example, lacking):
    assert list(rules_without_a_near_miss(small_pack(example))) == lacking


# ---- Spelling


def affixes_in(value):
    if isinstance(value, Spec):
        for key, inner in value.given():
            yield from inner if key in ("starts", "ends") else affixes_in(inner)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from affixes_in(inner)


def unexplained_affixes(pack):
    """`why` must write each as an affix: -ing or un-. A digit is no guess."""
    return [
        affix
        for rule in [*pack.prepare, *pack.labels, *pack.post, *pack.tags]
        for affix in affixes_in(rule)
        if not affix.isdecimal() and not {f"-{affix}", f"{affix}-"} & {word.strip(".,") for word in rule.why.split()}
    ]


@pytest.mark.parametrize("name", built_in_packs())
def test_a_test_on_part_of_a_word_is_for_an_affix_that_its_reason_names(name):
    assert unexplained_affixes(load_pack(name)) == []


def test_an_unexplained_affix_is_found():
    post = "- {name: a, why: Ends in -ing., match: {w: {ends: ing}}, unless: {w: {not: {ends: old}}}, do: {uncross: w}}"
    assert unexplained_affixes(parse_pack({"pack": "name: small", "post": post})) == ["old"]


# They start or end like adjectives, abstract nouns, agent nouns, weekdays and years, or are common nouns as well.
STAND_INS = {
    "NNP": [
        *["Harold", "Henry", "James", "Smith", "Fern", "Manish", "Danish", "Lawrence", "Gregory", "Rogers", "Simmons"],
        *["Davies", "Gates", "Clement", "Trinity", "Holliday", "Day", "Hall", "Park", "Church", "House", "Newton"],
        *["Bridge", "Tower", "Prize", "Bay"],
    ],
    "CD": ["2", "18", "19", "20", "30", "200", "1750", "1901", "2020", "twenty"],
}
OWN_TREES = [
    "(S (NP (NNP Ada) (NNP Lee)) (ADVP (RB often)) (VP (VBZ sings)))",
    "(S (NP (NNP Ada) (NNP Lee)) (, ,) (NP (PRP we)) (VP (VBP know)))",
    "(S (NP (DT The) (NNP Ada) (NNP Lee) (NN prize)) (VP (VBD went) (PP (IN to) (NP (NNP Dr.) (NNP Bo) (NNP Li)))))",
    "(S (NP (PRP She)) (VP (VBZ 's) (VP (VBN met) (NP (NNP Ada) (NNP Lee)))))",
    "(S (NP (PRP We)) (VP (VBD took) (NP (DT a) (CD 5) (NN minute) (NN walk))))",
    "(S (NP (PRP We)) (VP (VBD rented) (NP (DT a) (CD 5) (NN room) (NN flat))))",
]
CLOSED_CLASSES = ["titles", "months", "days-of-the-week", "adjectives-of-position", "name-heads"]
CLOSED_CLASSES += ["en-ud-adjectives-in-names", "en-ud-offices", "en-ud-legal-forms"]


def renamed(node, kept, choose):
    if isinstance(node, Phrase):
        return Phrase(node.label, [renamed(child, kept, choose) for child in node.children])
    if node.label in STAND_INS and node.word.lower() not in kept:
        return Leaf(node.label, choose(STAND_INS[node.label]))
    return node


def analysis(converter, root):
    """A name or number is its own lemma, and NumForm says how a number is spelled."""
    return [
        (
            w.head,
            w.deprel,
            w.upos,
            str(w.features.changed({"NumForm": None})),
            w.lemma.lower() == w.form.lower() or w.lemma,
        )
        for w in converter.convert(Tree(root)).words
    ]


def test_other_names_and_numbers_change_no_arc_and_no_tag(english):
    kept = {"one", "million", *english.pack.vocabulary().words(CLOSED_CLASSES)}
    choose = random.Random(1).choice
    for text in [*OWN_TREES, *(example.tree for rule in english.pack.post for example in rule.examples)]:
        root = tree(text).root
        expected = analysis(english, root)
        for _ in range(30 if "(NNP " in text or "(CD " in text else 0):
            other = renamed(root, kept, choose)
            assert analysis(english, other) == expected, str(Tree(other))


@pytest.mark.parametrize("noun", ["poet", "chef", "nurse", "friend", "actress"])
def test_any_common_noun_can_stand_before_a_name(english, noun):
    converted = english.convert(tree(f"(NP (NN {noun}) (NNP Ada) (NNP Lee))"))
    assert arcs(converted) == f"{noun}/0/root Ada/1/flat Lee/1/flat"


@pytest.mark.parametrize(
    ("phrase", "relation"),
    [
        ("(VBD showed) (NP (PRP them))", "iobj"),
        ("(VBD showered) (NP (PRP them))", "obj"),
        ("(VBD showcased) (NP (PRP them))", "obj"),
        ("(VBD showed) (NP (PRP them)) (PP (IN to) (NP (NNP Ada)))", "obj"),
        ("(VBZ warns) (NP (PRP them)) (S (VP (TO to) (VP (VB go))))", "iobj"),
    ],
)
def test_verbs_are_known_as_whole_words(english, phrase, relation):
    assert english.convert(tree(f"(S (NP (PRP He)) (VP {phrase}))")).words[2].deprel == relation


@pytest.mark.parametrize(
    ("phrase", "relation", "lemma"),
    [
        ("(VBZ 's) (VP (VBN eaten) (NP (PRP it)))", "aux", "have"),
        ("(VBZ ’s) (VP (VBN given) (NP (PRP her)) (NP (NN tea)))", "aux", "have"),
        ("(VBZ 's) (VP (VBN called) (NP (PRP her)))", "aux", "have"),
        ("(VBZ 's) (VP (VBN called) (S (NP-SBJ (NNP Ada)) (NP-PRD (DT a) (NN poet))))", "aux", "have"),
        ("(VBZ 's) (VP (VBN made) (S (NP (PRP her)) (VP (VB laugh))))", "aux", "have"),
        ("(VBZ 's) (VP (VBN been) (VP (VBN seen)))", "aux", "have"),
        ("(VBZ 's) (VP (VBN been) (VP (VBG eating)))", "aux", "have"),
        ("(VBZ 's) (VP (VBN been) (ADVP (RB there)))", "aux", "have"),
        ("(VBZ 's) (VP (VBN got) (S (VP (TO to) (VP (VB go)))))", "aux", "have"),
        ("(VBZ 's) (VP (VBN become) (NP (DT a) (NN poet)))", "aux", "have"),
        ("(VBZ 's) (VP (VBN said) (SBAR (S (NP (PRP we)) (VP (VBD won)))))", "aux", "have"),
        ("(VBZ 's) (VP (VBN told) (SBAR (S (NP (PRP we)) (VP (VBD won)))))", "aux:pass", "be"),
        ("(VBZ 's) (VP (VBN called) (NP (NNP Bob)))", "aux:pass", "be"),
        ("(VBZ 's) (VP (VBN seen) (NP (DT every) (NN day)))", "aux:pass", "be"),
        ("(VBZ 's) (VP (VBN given) (NP (-NONE- *)) (NP (NN tea)))", "aux:pass", "be"),
        ("(VBZ 's) (VP (VBN given) (NP (NN tea)) (PP-LGS (IN by) (NP (NNP Ada))))", "aux:pass", "be"),
        ("(VBD was) (VP (VBN given) (NP (DT a) (NN book)))", "aux:pass", "be"),
        ("(VBZ 's) (VP (VBG eating) (NP (PRP it)))", "aux", "be"),
        ("(VBZ 's) (ADJP (JJ ill))", "cop", "be"),
        ("(VBD 'd) (VP (VBN eaten))", "aux", "have"),
        ("(MD 'd) (VP (VB eat))", "aux", "would"),
    ],
)
def test_a_short_auxiliary_is_settled_by_structure(english, phrase, relation, lemma):
    subject, auxiliary, *_ = english.convert(tree(f"(S (NP-SBJ (PRP He)) (VP {phrase}))")).words
    assert (auxiliary.deprel, auxiliary.lemma) == (relation, lemma)
    assert (subject.deprel == "nsubj:pass") == (relation == "aux:pass" or "been) (VP (VBN" in phrase)


@pytest.mark.parametrize(
    ("short", "verb", "lemma"), [("VBD 'd", "VB go", "do"), ("VBZ 's", "VB go", "do"), ("VBD 'd", "VBN gone", "have")]
)
def test_a_short_auxiliary_in_a_question(english, short, verb, lemma):
    converted = english.convert(tree(f"(SBARQ (WHADVP (WRB Where)) (SQ ({short}) (NP (PRP he)) (VP ({verb}))))"))
    assert converted.words[1].lemma == lemma


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(NP (DT The) (NN day)) (ADVP (RB finally)) (VP (VBD came))", "nsubj"),
        ("(NP (DT That) (NN day)) (, ,) (NP (PRP we)) (VP (VBD came))", "obl:unmarked"),
        ("(NP (JJ Next) (NNP Monday)) (, ,) (NP (PRP we)) (VP (VBP come))", "obl:unmarked"),
        ("(NP (JJ Next) (NN time)) (, ,) (VP (VB come))", "obl:unmarked"),
    ],
)
def test_a_noun_of_time_can_be_the_subject(english, text, expected):
    assert english.convert(tree(f"(S {text})")).words[1].deprel == expected
