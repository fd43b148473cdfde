"""Inherited examples that learnt rules overrule. Their rules are written again without them, so that checks pass."""

from typing import Any

from msgspec.structs import fields, replace

from ....treebanks.support.yamlfile import Place, Spec
from ...engine import Converter
from ...examples import run_examples
from ...packs.loading import Pack
from ...packs.syntax.post import PostRule
from ...packs.syntax.tags import TagRule
from ..evidence.sketch import Entry


def _failing(pack: Pack) -> set[Place]:
    return {outcome.place for outcome in run_examples(Converter(pack)) if outcome.problems}


def _plain(value: Any) -> Any:
    """A rule, or a part of one, as it would be written."""
    if isinstance(value, Spec):
        given = [(field, getattr(value, field.name)) for field in fields(value) if field.name != "place"]
        return {
            field.encode_name: _plain(part)
            for field, part in given
            if part != field.default and not (callable(field.default_factory) and part == field.default_factory())
        }
    if isinstance(value, dict):
        return {str(key): _plain(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def restated(parent: Pack, extended: Pack) -> dict[str, list[Entry]]:
    """By their stage, the parent's rules with an example that passes there, and fails with the further rules."""
    overruled = _failing(extended)
    if overruled:
        overruled -= _failing(parent)
    found: dict[str, list[Entry]] = {"post": [], "tags": []}
    rules: list[PostRule | TagRule] = [*parent.post, *parent.tags]
    for rule in rules:
        if rule.name and (gone := [example for example in rule.examples if example.place in overruled]):
            kept = [example for example in rule.examples if example not in gone]
            written = {"name": str(rule.name)} | _plain(replace(rule, examples=kept, before=None, after=None))
            lines = " and ".join(str(example.place.line) for example in gone)
            note = f"As inherited, but without the example of line {lines} there, which the learnt rules overrule"
            found["post" if isinstance(rule, PostRule) else "tags"].append(Entry(written, note))
    return found
