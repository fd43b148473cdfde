"""Each step on leaves sees what the steps above it have made, though it visits only the phrases that it concerns."""

import pytest
from helpers import tree

from treewright.converters import Converter
from treewright.converters.packs.loading import parse_pack

SETTINGS = "{name: small, format: 2, tags: [A, B], phrases: [S], relations: [x]}"


@pytest.mark.parametrize(
    ("steps", "forms"),
    [
        ("[{join-next: {form: un}}, {drop: B, parent: S}]", ["undone"]),
        ("[{respell: {un: re}}, {join: [{form: re}, {form: done}]}]", ["redone", "noise"]),
        ("[{join: [{form: un}, {tag: A}]}, {rename: A, word: {form: undone}, to: B}, {drop: A}]", ["undone", "noise"]),
        ("[{split: {form: noise}, into: [{form: no}, {}]}, {drop: B, word: {form: ise}}]", ["un", "done", "no"]),
    ],
)
def test_a_step_sees_the_leaves_that_earlier_steps_made(steps, forms):
    converter = Converter(parse_pack({"pack": SETTINGS, "prepare": steps}))
    assert converter.convert(tree("(S (S (A un) (A done) (B noise)))")).forms == forms
