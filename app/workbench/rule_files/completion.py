"""What may be typed at a place in a rule file: the keys that belong there, or the labels."""

import re
from contextlib import suppress
from typing import Any

import yaml

from ....converters import Pack
from ....converters.tools.schema import json_schema
from ....treebanks.model.sentences import UNIVERSAL_TAGS
from ....treebanks.patterns.links import LINKS
from ..messages import Completions

_CARET = "\N{CARET}"
_TYPED = re.compile(r"""(?:[^\s,\[\]{}:"'#]++|:(?=\S))*+\Z""")
_ITEM_START = re.compile(r"^[^\s#]", re.MULTILINE)
_MOST = 12
_ITEM = "-"  # in a path, stands for an item of a list
_OF_NODES = {"child", "parent", "grandparent", "head", "sister", "previous", "next", "any", "prefer", "not", "if"}
_OF_NODES |= {"top", "phrase", "drop", "rename", "mark", "to", "with"}
_OF_ACTIONS = {"relabel", "attach", "swap", "take-place", "uncross", "set"}


def completions(stage: str, before: str, pack: Pack) -> Completions:
    """`before` is the file's text up to the caret."""
    line = before.rpartition("\n")[2]
    typed = next(filter(None, (_TYPED.match(line, start) for start in range(len(line) + 1))))[0]
    if line.count('"') % 2:
        typed = line.rpartition('"')[2]
    if re.search(r"(^|\s)#", line):
        return Completions(typed, [])
    starts = [match.start() for match in _ITEM_START.finditer(before)]
    item = before[max(starts, default=0) : len(before) - len(typed)]
    is_quoted = item.endswith('"')
    choices = _choices(stage, item[:-1] if is_quoted else item, pack)
    fitting = [choice for choice in dict.fromkeys(choices) if choice.lower().startswith(typed.lower())]
    if not is_quoted:
        fitting = [f'"{choice}"' if re.search(r":\S|^[^\w-]|,", choice) else choice for choice in fitting]
    return Completions(typed, [] if fitting == [typed] else sorted(fitting, key=str.lower)[:_MOST])


def _choices(stage: str, item: str, pack: Pack) -> list[str]:
    found = _path_to_caret(item + _CARET) or _path_to_caret(f"{item}{_CARET}: x")
    if not found:
        return []
    path, nodes = found
    schemas = _schemas_at(json_schema(stage), path)
    if keys := [f"{key}: " for schema in schemas for key in schema.get("properties", ())]:
        return keys
    if values := [value for schema in schemas for value in schema.get("enum", ()) if isinstance(value, str)]:
        return values
    keys = [key for key in path if key != _ITEM]
    if (
        stage in ("post", "checks")
        and keys
        and (keys[-1] in (*LINKS, *_OF_ACTIONS) or keys[-2:-1] in (["attach"], ["swap"]))
    ):
        return nodes if len(keys) > 1 else _labels(stage, keys, pack)
    return _labels(stage, keys, pack)


def _path_to_caret(text: str) -> tuple[list[str], list[str]] | None:
    """The keys and items that lead to the caret, and the nodes of `match` so far. What follows it does not matter."""
    levels: list[str | None] = []  # for each open list or mapping: _ITEM, the key being given a value, or None
    nodes: list[str] = []
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, yaml.BaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                levels.append(_ITEM if isinstance(event, yaml.SequenceStartEvent) else None)
                continue
            if isinstance(event, yaml.ScalarEvent) and event.value == _CARET:
                return list(filter(None, levels)), nodes
            if isinstance(event, yaml.CollectionEndEvent):
                levels.pop()
            elif isinstance(event, yaml.ScalarEvent) and levels[-1:] == [None]:
                if levels[-2:-1] == ["match"]:
                    nodes.append(event.value)
                levels[-1] = event.value
                continue
            if levels and levels[-1] != _ITEM:
                levels[-1] = None
    return None


def _schemas_at(schema: dict[str, Any], path: list[str]) -> list[dict[str, Any]]:
    if "anyOf" in schema:
        return [found for choice in schema["anyOf"] for found in _schemas_at(choice, path)]
    if not path:
        return [schema]
    inner = schema.get("items") if path[0] == _ITEM else schema.get("properties", {}).get(path[0])
    if path[0] != _ITEM:
        inner = inner or schema.get("additionalProperties")
    return _schemas_at(inner, path[1:]) if inner else []


def _labels(stage: str, keys: list[str], pack: Pack) -> list[str]:
    vocabulary = pack.vocabulary()
    key = keys[-1] if keys else ""
    groups = list(vocabulary.groups)
    if key in ("label", "relation") or "relabel" in keys:
        return vocabulary.known("relations")
    if key in ("tag", "xpos"):
        return vocabulary.known("tags") + groups
    if key in _OF_NODES or (stage == "heads" and not keys):
        functions = [vocabulary.separator + function for function in vocabulary.known("functions")]
        return vocabulary.known("phrases") + vocabulary.known("tags") + functions + groups
    if key in ("before", "after", "off"):
        rules = pack.listed_rules() if key == "off" else getattr(pack, stage, [])
        return [rule.name for rule in rules if rule.name]
    return {"upos": UNIVERSAL_TAGS, "list": list(vocabulary.lists)}.get(key, [])
