"""Packs of format 1, brought to format 2 as they load, so that they give what they gave."""

import re
import warnings

from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET
from ...treebanks.patterns.syntax import WordTests
from ...treebanks.support.yamlfile import place_of
from .syntax.post import PostRule
from .syntax.settings import Settings
from .syntax.tags import Fields, TagRule

_TESTS_ON_TAGS = ("upos", "lemma", "feature")
_NEVER = {"upos": UNSET}  # an expression is not tried on a field without a value
_TO_MOVE_ON = "this pack is of format 1, unless its pack.yaml says `format: 2`"


def from_format_1(settings: Settings, post: list[PostRule], tags: list[TagRule]) -> None:
    """There, post rules did not see tags.yaml and could test any UPOS, and _ was a value like any other in MISC."""
    for rule in post:
        nodes = [node for nodes in [rule.match, *rule.unless] for node in nodes.values()]
        tests = [part for node in nodes for part in (node, node.not_) if part]
        if any(getattr(part, key) for part in tests for key in _TESTS_ON_TAGS):
            rule.sees_tags = False
        for part in tests:
            _never_match_unset(part)
        for tag in (tag for part in tests for tag in part.upos or ()):
            if tag not in (*UNIVERSAL_TAGS, UNSET, *settings.tags):
                settings.tags.append(tag)
                warnings.warn(f"{place_of(tag)}: '{tag}' is no universal tag; {_TO_MOVE_ON}", stacklevel=2)
    given = [fields for rule in post for action in rule.do for fields in (action.set or {}).values()]
    for fields in [*given, *(rule.set for rule in tags)]:
        _keep_values(fields)


def _never_match_unset(tests: WordTests) -> None:
    """A UPOS or a feature that nothing had set was not _."""
    if tests.upos and UNSET in tests.upos and len(tests.upos) > 1:
        tests.upos.remove(UNSET)
    elif tests.upos == [UNSET]:
        tests.upos = None
        tests.matches = _NEVER
    if tests.feature:
        tests.feature = ["_=_" if item == UNSET else item for item in tests.feature]


def _keep_values(fields: Fields) -> None:
    """An empty lemma set nothing. MISC keeps its order, so where it has an underscore, all of it is built."""
    fields.lemma = fields.lemma or None
    if any(value == UNSET and name != "SpaceAfter" for name, value in fields.misc.items()):
        warnings.warn(f"{fields.place}: _ is written to MISC, and removes nothing; {_TO_MOVE_ON}", stacklevel=2)
        fields.build |= {f"misc.{name}": re.sub("[{}]", r"\g<0>\g<0>", value) for name, value in fields.misc.items()}
        fields.misc = {}


def note_unseen_tags(post: list[PostRule], folder: str) -> None:
    """Someone who has only left `format` out may expect format 2."""
    if names := [rule.name for rule in post if not rule.sees_tags]:
        warnings.warn(
            f"{folder} is of format 1, where post rules such as '{names[0]}' do not see what tags.yaml gives; "
            "for them to see it, write `format: 2` in its pack.yaml",
            stacklevel=2,
        )
