"""YAML files read into typed structures. Every scalar is text, and every value knows its file and line."""

import types
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, NoReturn, Union, get_args, get_origin

import msgspec
import yaml

from .errors import DataError, excerpt, suggest
from .streams import PathLike, display_name, read_chunks

MAX_VALUES = 1_000_000
MAX_NESTING = 50
_SURELY_SHALLOW = 5000  # marks that can open a level; so many cannot overflow the stack
_TOO_LARGE = f"the file passes the limit of {MAX_VALUES:,} values (with aliases expanded) or {MAX_NESTING} levels"
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_BOOLEANS = {"yes": True, "true": True, "no": False, "false": False}
_QUOTING = "check the brackets and the indentation, and put quotes round any text that has , : # * & [ ] { } or quotes"


class Place(NamedTuple):
    file: str = ""
    line: int = 0

    def fail(self, problem: str) -> NoReturn:
        raise DataError(self.file, self.line, problem)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Text(str):
    """A string from a file."""

    place = Place()


def place_of(text: str) -> Place:
    return text.place if isinstance(text, Text) else Place()


def _key_of(field: str) -> str:
    return field.rstrip("_").replace("_", "-")


class Spec(msgspec.Struct, kw_only=True, rename=_key_of, forbid_unknown_fields=True):
    """A mapping with fixed keys: the field `just_before` is written `just-before`, and `not_` is `not`."""

    place: Place = Place()

    def given(self) -> Iterator[tuple[str, Any]]:
        """The keys that have a value, as they are written, with their values."""
        for field, key in zip(self.__struct_fields__, self.__struct_encode_fields__):
            if field != "place" and (value := getattr(self, field)):
                yield key, value


class Partial(NamedTuple):
    """As a shape: some of a Spec's keys, read into a dictionary by field name."""

    spec: type[Spec]


def load(path: PathLike, shape: Any) -> Any:
    """Read a file as `shape`: a Spec, or a list or dict of them."""
    return parse("".join(read_chunks(path)), shape, display_name(path))


def parse(text: str, shape: Any, file: str = "<text>") -> Any:
    """A small file without aliases is safe to try at once; its size is checked only if it fails."""
    if "&" not in text and len(text) < MAX_VALUES and sum(map(text.count, "[{-:?")) < _SURELY_SHALLOW:
        with suppress(yaml.YAMLError, DataError, RecursionError):
            if node := yaml.compose(text, _LOADER):
                return _build(node, shape, file)
    try:
        _check_size(text, file)
        node = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket or quote is noticed lines later; its context is where it opened.
        unclosed = any(cause in (error.context or "") for cause in ("flow", "quoted", "simple key"))
        mark = error.context_mark if unclosed else error.problem_mark
        line = mark.line + 1 if mark else 1
        if "nesting depth" in (error.problem or ""):  # libyaml reads ahead, and meets its own limit first
            raise DataError(file, line, _TOO_LARGE) from None
        tabbed = "\t" in "".join(text.split("\n")[line - 1 : line])
        advice = "use spaces, not tabs" if tabbed else _QUOTING
        raise DataError(file, line, f"this is not valid YAML ({error.problem}); {advice}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(error.character)), 0)) + 1
        raise DataError(file, line, f"YAML allows no control character U+{error.character:04X}; remove it") from None
    if node is None:
        kind = yaml.SequenceNode if get_origin(shape) is list else yaml.MappingNode
        node = kind("", [], yaml.Mark(file, 0, 0, 0, None, 0))
    return _build(node, shape, file)


def _check_size(text: str, file: str) -> None:
    """Refuse deep nesting, and aliases that expand without end, before anything recurses."""
    sizes: dict[str | None, int] = {}
    count, opened = 0, []
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.AliasEvent):
            count += sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
            sizes[event.anchor] = MAX_VALUES  # an alias inside its own anchor is endless
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
        count += 1
        if count > MAX_VALUES or len(opened) > MAX_NESTING:
            raise DataError(file, event.start_mark.line + 1 if event.start_mark else 1, _TOO_LARGE)


@cache
def fields_of(spec: type[Spec]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(spec) if field.name != "place"}


@cache
def _parts(shape: Any) -> tuple[Any, Any, tuple[Any, ...]]:
    origin, arguments = get_origin(shape), get_args(shape)
    return _parts(arguments[0]) if origin in (types.UnionType, Union) else (shape, origin, arguments)  # X | None


def _build(node: yaml.Node, shape: Any, file: str) -> Any:
    place = Place(file, node.start_mark.line + 1)
    if shape is str and isinstance(node, yaml.ScalarNode):  # most values
        return _build_scalar(node, shape, place)
    shape, origin, arguments = _parts(shape)
    if origin is list:  # one value stands for a list of one
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return [_build(item, arguments[0], file) for item in items]
    if origin is dict:
        return {key: _build(value, arguments[1], file) for key, value in _pairs(node, place).items()}
    if isinstance(shape, Partial):
        return _build_fields(node, shape.spec, place)
    if origin is None and issubclass(shape, Spec):
        values = _build_fields(node, shape, place)
        if missing := [key for key, field in fields_of(shape).items() if field.required and field.name not in values]:
            place.fail(f"the key '{missing[0]}' is missing here; add it")
        return shape(place=place, **values)
    if not isinstance(node, yaml.ScalarNode):
        place.fail("a single value belongs here, not a list or keys; if it has , : [ or {, put it in quotes")
    return _build_scalar(node, shape, place)


def _pairs(node: yaml.Node, place: Place) -> dict[Text, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        found = excerpt(node.value) if isinstance(node, yaml.ScalarNode) else "a list"
        place.fail(f"expected keys with values, as in {{key: value}}, but found {found}")
    pairs: dict[Text, yaml.Node] = {}
    for key_node, value in node.value:
        key = _build(key_node, str, place.file)
        if key in pairs:
            first = next(earlier for earlier in pairs if earlier == key)
            key.place.fail(f"the key '{key}' is already on line {first.place.line}; keep one, or merge their values")
        pairs[key] = value
    return pairs


def _build_fields(node: yaml.Node, spec: type[Spec], place: Place) -> dict[str, Any]:
    fields, values = fields_of(spec), {}
    for key, value in _pairs(node, place).items():
        if key not in fields:
            bare = value.value == "" and ":" not in key
            advice = "several values go in square brackets, as in [A, B]" if bare else suggest(key, fields)
            key.place.fail(f"unknown key '{key}'; {advice}")
        if value.value == [] and fields[key].default is None:
            key.place.fail(f"'{key}' has no value; give it one, or remove it")
        values[fields[key].name] = _build(value, fields[key].type, place.file)
    return values


def _build_scalar(node: yaml.ScalarNode, shape: Any, place: Place) -> Any:
    text = Text(node.value)
    text.place = place
    if not text and not node.style:
        place.fail("a value is missing here; text that starts with # ! or & needs quotes")
    if shape is str:
        return text
    if shape in (int, float):
        try:
            return shape(text)
        except ValueError:
            place.fail(f"expected a {'whole ' * (shape is int)}number but found {excerpt(text)}")
    choices = _BOOLEANS if shape is bool else {choice: choice for choice in get_args(shape)}
    if text not in choices:
        place.fail(f"{excerpt(text)} is not allowed here; {suggest(text, choices)}")
    return choices[text]
