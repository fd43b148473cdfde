"""JSON Schemas of a pack's files, from the same classes that read them."""

import types
from typing import Any, Literal, Union, get_args, get_origin

from ...treebanks.support.arguments import require
from ...treebanks.support.errors import UsageError, suggest
from ...treebanks.support.yamlfile import Spec, fields_of
from ..packs.loading import SHAPES

# An editor reads NO or 12 as a Boolean or a number, where Treewright reads text.
_TEXT = {"type": ["string", "number", "boolean"]}


def json_schema(stage: str) -> dict[str, Any]:
    """`stage` is a file's name without .yaml."""
    if require(stage, str, "stage") not in SHAPES:
        raise UsageError(f"a pack has no file '{stage}'; {suggest(stage, SHAPES)}")
    return {"$schema": "http://json-schema.org/draft-07/schema#", "anyOf": [_schema(SHAPES[stage]), {"type": "null"}]}


def _schema(shape: Any) -> dict[str, Any]:
    origin = get_origin(shape)
    arguments = get_args(shape)
    if origin in (types.UnionType, Union):
        return _schema(arguments[0])
    if origin is list:
        return {"anyOf": [{"type": "array", "items": _schema(arguments[0])}, _schema(arguments[0])]}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(arguments[1])}
    if shape is bool:
        return {"enum": ["yes", "no", True, False]}
    if origin is Literal:
        return {"enum": [*arguments, False] if "no" in arguments else list(arguments)}
    if issubclass(shape, Spec):
        fields = fields_of(shape)
        return {
            "type": "object",
            "properties": {key: _schema(field.type) for key, field in fields.items()},
            "required": [key for key, field in fields.items() if field.required],
            "additionalProperties": False,
        }
    return {"type": "integer"} if shape is int else _TEXT
