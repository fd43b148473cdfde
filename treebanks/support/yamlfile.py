"""YAML files read into typed structures. Every scalar is text, and every value knows its file and line."""

import types
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import compress
from typing import Any, NamedTuple, NoReturn, Union, get_args, get_origin

import msgspec
import yaml

from .errors import DataError, excerpt, suggest
from .memo import memoized
from .streams import PathLike, display_name, read_chunks

MAX_VALUES = 1_000_000
MAX_NESTING = 50
_SURELY_SHALLOW = 5000  # levels; so many cannot overflow the stack
_SURELY_FEW = 50_000  # values, with aliases expanded; so many are built in a moment
_TOO_LARGE = f"the file passes the limit of {MAX_VALUES:,} values (with aliases expanded) or {MAX_NESTING} levels"
_BOOLEANS = {"yes": True, "true": True, "no": False, "false": False}
_QUOTING = "check the brackets and the indentation, and put quotes round any text that has , : # * & [ ] { } or quotes"


class _Loader(yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader):  # type: ignore[misc]
    def resolve(self, kind: type, value: str | None, implicit: object) -> str:
        """Tags are never used, and guessing them takes a quarter of the loader's time."""
        return ""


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
        values = msgspec.structs.astuple(self)
        for key, value in compress(zip(self.__struct_encode_fields__, values), values):
            if key != "place":
                yield key, value


class Partial(NamedTuple):
    """As a shape: some of a Spec's keys, read into a dictionary by field name."""

    spec: type[Spec]


def load(path: PathLike, shape: Any) -> Any:
    """Read a file as `shape`: a Spec, or a list or dict of them."""
    return parse("".join(read_chunks(path)), shape, display_name(path))


def parse(text: str, shape: Any, file: str = "<text>") -> Any:
    """Checking a file's size takes as long as reading it, so a small file is tried at once, and checked if it fails."""
    if len(text) < MAX_VALUES and _most_levels(text) < _SURELY_SHALLOW:
        with suppress(yaml.YAMLError, DataError, RecursionError):
            if node := yaml.compose(text, _Loader):
                return _Builder(file, _SURELY_FEW).build(node, shape)
    try:
        _check_size(text, file)
        node = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(error.character)), 0)) + 1
        raise DataError(file, line, f"YAML allows no control character U+{error.character:04X}; remove it") from None
    if node is None:
        kind = yaml.SequenceNode if get_origin(shape) is list else yaml.MappingNode
        node = kind("", [], yaml.Mark(file, 0, 0, 0, None, 0))
    return _Builder(file, MAX_VALUES).build(node, shape)


def _most_levels(text: str) -> int:
    """Each level needs a mark of its own. Also, every second one needs a bracket, or starts further along a line."""
    brackets = text.count("[") + text.count("{")
    longest_line = max(map(len, text.split("\n")))
    return min(brackets + sum(map(text.count, "-:?")), 2 * (brackets + longest_line + 1))


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> DataError:
    # An unclosed bracket or quote is noticed lines later; its context is where it opened.
    unclosed = any(cause in (error.context or "") for cause in ("flow", "quoted", "simple key"))
    mark = error.context_mark if unclosed else error.problem_mark
    line = min(mark.line, text.rstrip().count("\n")) + 1 if mark else 1
    if "nesting depth" in (error.problem or ""):  # libyaml reads ahead, and meets its own limit first
        return DataError(file, line, _TOO_LARGE)
    nearby = text.split("\n")[max(line - 2, 0) : line]
    advice = _QUOTING
    if "escape" in (error.problem or ""):
        advice = "put text with a backslash in single quotes, as in '\\w+'"
    elif nearby and "\t" in nearby[-1]:
        advice = "use spaces, not tabs"
    elif "\N{NO-BREAK SPACE}" in "".join(nearby):
        advice = "a no-break space stands here or just above; type an ordinary one"
    return DataError(file, line, f"this is not valid YAML ({error.problem}); {advice}")


def _check_size(text: str, file: str) -> None:
    """Refuse deep nesting, and aliases that expand without end, before anything recurses."""
    sizes: dict[str | None, int] = {}
    count = 0
    opened = []
    for event in yaml.parse(text, _Loader):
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
def _required_keys(spec: type[Spec]) -> dict[str, str]:
    """With the names of their fields."""
    return {key: field.name for key, field in fields_of(spec).items() if field.required}


_Reader = Callable[["_Builder", yaml.Node], Any]


@cache
def _reader_of(shape: Any) -> _Reader:
    """A shape is looked into once, since that takes longer than to build a value."""
    origin = get_origin(shape)
    arguments = get_args(shape)
    if origin in (types.UnionType, Union):  # with None
        return _reader_of(arguments[0])
    if shape is str:
        return _Builder.text
    if origin is list:
        read_item = _reader_of(arguments[0])
        return lambda builder, node: builder.items(node, read_item)
    if origin is dict:
        read_value = _reader_of(arguments[1])
        return lambda builder, node: builder.mapping(node, read_value)
    if isinstance(shape, Partial):
        return lambda builder, node: builder.fields(node, shape.spec)
    if origin is None and issubclass(shape, Spec):
        return lambda builder, node: builder.spec(node, shape)
    return lambda builder, node: _converted(builder.text(node), shape)


@cache
def _field_readers(spec: type[Spec]) -> dict[str, tuple[msgspec.structs.FieldInfo, _Reader]]:
    return {key: (field, _reader_of(field.type)) for key, field in fields_of(spec).items()}


class _Builder:
    """Makes values of one file's nodes. It gives up after `most_values`, since aliases can repeat without end."""

    def __init__(self, file: str, most_values: int) -> None:
        self._values_left = most_values
        self._place_of_line: Callable[[int], Place] = memoized(lambda lines_above: Place(file, lines_above + 1))

    def build(self, node: yaml.Node, shape: Any) -> Any:
        return _reader_of(shape)(self, node)

    def _place(self, node: yaml.Node) -> Place:
        return self._place_of_line(node.start_mark.line)

    def _count(self, node: yaml.Node) -> None:
        self._values_left -= len(node.value)
        if self._values_left < 0:
            self._place(node).fail(_TOO_LARGE)

    def text(self, node: yaml.Node) -> Text:
        place = self._place_of_line(node.start_mark.line)
        if not isinstance(node, yaml.ScalarNode):
            place.fail("a single value belongs here, not a list or keys; if it has , : [ or {, put it in quotes")
        if not node.value and not node.style:
            place.fail("a value is missing here; text that starts with # ! or & needs quotes")
        text = Text(node.value)
        text.place = place
        return text

    def items(self, node: yaml.Node, read_item: _Reader) -> list[Any]:
        """One value stands for a list of one."""
        if not isinstance(node, yaml.SequenceNode):
            return [read_item(self, node)]
        self._count(node)
        return [read_item(self, item) for item in node.value]

    def mapping(self, node: yaml.Node, read_value: _Reader) -> dict[Text, Any]:
        return {self.text(key): read_value(self, value) for key, value in self._pairs(node)}

    def _pairs(self, node: yaml.Node) -> list[tuple[yaml.Node, yaml.Node]]:
        """Each key is a single value, and comes once."""
        if not isinstance(node, yaml.MappingNode):
            found = excerpt(node.value) if isinstance(node, yaml.ScalarNode) else "a list"
            self._place(node).fail(f"expected keys with values, as in {{key: value}}, but found {found}")
        self._count(node)
        keys: dict[str, yaml.Node] = {}
        for key, _ in node.value:
            name = key.value if isinstance(key, yaml.ScalarNode) and key.value else self.text(key)
            if name in keys:
                line = self._place(keys[name]).line
                self._place(key).fail(f"the key '{name}' is already on line {line}; keep one, or merge their values")
            keys[name] = key
        return node.value  # type: ignore[no-any-return]

    def spec(self, node: yaml.Node, spec: type[Spec]) -> Spec:
        values = self.fields(node, spec)
        place = self._place(node)
        for key, name in _required_keys(spec).items():
            if name not in values:
                place.fail(f"the key '{key}' is missing here; add it")
        return spec(place=place, **values)

    def fields(self, node: yaml.Node, spec: type[Spec]) -> dict[str, Any]:
        fields = _field_readers(spec)
        values = {}
        for key, value in self._pairs(node):
            if key.value not in fields:
                bare = value.value == "" and ":" not in key.value
                advice = "several values go in square brackets, as in [A, B]" if bare else suggest(key.value, fields)
                self._place(key).fail(f"unknown key '{key.value}'; {advice}")
            field, read = fields[key.value]
            if value.value == [] and field.default is None:
                self._place(key).fail(f"'{key.value}' has no value; give it one, or remove it")
            values[field.name] = read(self, value)
        return values


def _converted(text: Text, shape: Any) -> Any:
    """As a number, a truth value, or one of a Literal's choices."""
    if shape in (int, float):
        try:
            return shape(text)
        except ValueError:
            wanted = "a whole number" if shape is int else "a number"
            text.place.fail(f"expected {wanted} but found {excerpt(text)}")
    choices = _BOOLEANS if shape is bool else {choice: choice for choice in get_args(shape)}
    if text not in choices:
        text.place.fail(f"{excerpt(text)} is not allowed here; {suggest(text, choices)}")
    return choices[text]
