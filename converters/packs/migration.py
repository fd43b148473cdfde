"""Packs of format 1, brought to format 2 as they load, so that they give what they gave."""

import warnings

from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET
from .syntax import Fields, PostRule, Settings, TagRule

_TESTS_ON_TAGS = ("upos", "lemma", "feature")


def from_format_1(settings: Settings, post: list[PostRule], tags: list[TagRule]) -> None:
    """There, post rules did not see tags.yaml and could test any UPOS, and _ was a value like any other in MISC."""
    for rule in post:
        nodes = [node for nodes in [rule.match, *rule.unless] for node in nodes.values()]
        tests = [part for node in nodes for part in (node, node.not_) if part]
        if any(getattr(part, key) for part in tests for key in _TESTS_ON_TAGS):
            rule.sees_tags = False
        settings.tags += [tag for part in tests for tag in part.upos or () if tag not in UNIVERSAL_TAGS]
    given = [fields for rule in post for action in rule.do for fields in (action.set or {}).values()]
    for fields in [*given, *(rule.set for rule in tags)]:
        _keep_underscores(fields)


def _keep_underscores(fields: Fields) -> None:
    for name in [name for name, value in fields.misc.items() if value == UNSET]:
        fields.build[f"misc.{name}"] = fields.misc.pop(name)


def note_unseen_tags(post: list[PostRule], folder: str) -> None:
    """Someone who has only left `format` out may expect format 2."""
    if names := [rule.name for rule in post if not rule.sees_tags]:
        warnings.warn(
            f"{folder} is of format 1, where post rules such as '{names[0]}' do not see what tags.yaml gives; "
            "for them to see it, write `format: 2` in its pack.yaml",
            stacklevel=2,
        )
