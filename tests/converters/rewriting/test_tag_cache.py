"""The tags stage caches by profile. It must give what running every rule on every word gives."""

import json
import random

import pytest
from helpers import tree

from treewright.converters import Converter
from treewright.converters.packs.loading import parse_pack
from treewright.converters.rewriting.annotation import NOTHING, Setter
from treewright.treebanks import Sentence, Word

SETTINGS = "{name: small, format: 2, tags: [A, B], phrases: [S], relations: [x, y]}"
TESTS = [
    *({"tag": tag} for tag in "AB"),
    *({"feature": feature} for feature in ["n=1", "Case=Nom", "Case", "_", "Case=Nom|n=1"]),
    {"upos": "NOUN"},
    {"lemma": "a"},
    {"misc": "Old"},
    {"relation": "x"},
    {"matches": {"form": "a.*", "lemma": "a|b"}},
    {"not": {"upos": "_"}},
    {"not": {"feature": "Case=Acc", "form": "b"}},
]
SETS = [
    *({"upos": upos} for upos in ["NOUN", "VERB"]),
    *({"features": {"Case": case}} for case in ["Nom", "Acc"]),
    {"lemma": "a"},
    {"remove": ["feature.n", "misc.Old"]},
    {"copy": {"lemma": "word.form"}},
    {"copy": {"misc.Old": "word.Case"}},
    {"build": {"misc.New": "{word.relation}{word.upos}"}},
]
POST = "- {name: p, sees-tags: no, match: {w: {form: b}}, do: {set: {w: {upos: VERB, features: {Case: Acc}}}}}"


def slowly(converter, tests, draft, place):
    settled = draft.fields.get(place, NOTHING)
    for rule, test in zip(converter.pack.tags, tests):
        word = settled.on(draft.given[place], place, draft.heads[place], draft.relations[place])
        if test.holds(converter.profiler.of_words([word], [])[0]):
            setter = Setter(rule.set, {"word": rule.word}, converter.profiler.vocabulary)
            settled = settled.over(setter.annotation(lambda _, field: field.of(word, [])))  # noqa: B023
    return settled.on(draft.given[place], place, draft.heads[place], draft.relations[place])


@pytest.mark.parametrize("seed", range(25))
def test_cached_results_are_those_of_all_rules_in_turn(seed):
    choose = random.Random(seed).choice
    rules = [{"word": choose(TESTS) | choose(TESTS[:11]), "set": choose(SETS)} for _ in range(12)]
    rules = [rule for rule in rules if not ("not" in rule["word"] and "feature" in rule["word"])]
    converter = Converter(parse_pack({"pack": SETTINGS, "post": POST, "tags": json.dumps(rules)}))
    tests = [converter.profiler.compile(rule.word, before_tags=True) for rule in converter.pack.tags]
    columns = [["a", "ab", "b"], "ab_", ["_", "NOUN"], "AB", ["_", "n=1", "Case=Acc"]]
    words = [Word(n, *map(choose, columns), n - 1, choose("xy"), "_", choose(["_", "Old=1"])) for n in range(1, 20)]
    phrases = tree(f"(S {' '.join(f'({word.xpos} {word.form})' for word in words)})")
    for item in (Sentence(words), phrases):
        draft = converter.draft(item)
        assert converter.convert(item).words == [slowly(converter, tests, draft, place) for place in range(1, 20)]


def test_rules_on_the_source_s_own_fields_do_not_read_each_word():
    tags = """
- {word: {feature: n=1, xpos: A}, set: {upos: NOUN, features: {Number: Sing}}}
- {word: {lemma: a, misc: Old}, set: {upos: DET}}
- {word: {}, set: {remove: [feature.n, misc.Old]}}
"""
    assert not Converter(parse_pack({"pack": SETTINGS, "tags": tags})).tags.reads_words
