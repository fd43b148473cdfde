"""What a pack.yaml must declare for a learnt rule."""

from collections.abc import Iterator
from typing import Any

from ....treebanks.model.labels import split_pattern
from ....treebanks.model.sentences import UNIVERSAL_TAGS, UNSET
from ....treebanks.patterns.vocabulary import Vocabulary
from ..evidence.sketch import Rule, Sketch

_KINDS = {"tag": "tags", "parent": "phrases", "phrase": "phrases"}


def _values(part: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text of a rule, with the key that tells its meaning. Rules are shallow."""
    if isinstance(part, str):
        yield key, part
    elif isinstance(part, dict):
        for name, value in part.items():
            yield from _values(value, "relation" if key == "relabel" else name)
    else:
        for item in part:
            yield from _values(item, key)


def _labels(rule: Rule, sketch: Sketch, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    for key, value in _values(rule):
        if key == "relation":
            yield "relations", value
        elif key == "has" and value.endswith(")") and "=" not in value:
            yield "relations", value.partition("(")[0]
        elif key == "xpos" or (key == "upos" and value not in UNIVERSAL_TAGS):
            yield "tags", value
        elif key in (*_KINDS, "top") and value not in vocabulary.groups:
            category, functions, *_ = split_pattern(value, sketch.separator)
            yield _KINDS.get(key, "phrases" if category in sketch.settings["phrases"] else "tags"), category
            yield from (("functions", function) for function in functions)


def undeclared(rule: Rule, sketch: Sketch, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """By the keys of pack.yaml, the rule's labels that the vocabulary lacks."""
    known = {kind: set(vocabulary.known(kind)) for kind in ("tags", "phrases", "functions", "relations")}
    known["functions"] = {function.removeprefix(sketch.separator) for function in known["functions"]}
    missing: dict[str, list[str]] = {}
    for kind, label in dict.fromkeys(_labels(rule, sketch, vocabulary)):
        if label not in known[kind] and label in sketch.settings[kind] and label != UNSET:
            missing.setdefault(kind, []).append(label)
    return missing
