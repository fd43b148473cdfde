"""A pattern as `search` takes it: in a YAML file, as YAML on one line, or in the short form."""

import json
import re
from pathlib import Path
from typing import Any

from ..support import yamlfile
from ..support.errors import DataError, UsageError
from ..support.yamlfile import Spec
from .syntax import Node

_PIECE = re.compile(
    r"""\s*(?:
        ; | (?P<unless>unless)\s | (?P<node>[\w-]+):(?=\s|;|$)
        | (?P<key>[\w.\[\]-]+) (?P<negated>!?) (?P<sign>[=~]) (?P<values>(?:"[^"]*"|[^\s;"])+)
    )""",
    re.VERBOSE,
)
_EXAMPLE = "noun: relation=obj head=verb; verb: form=sees|saw"


class Query(Spec, kw_only=True):
    match: dict[str, Node]
    unless: list[dict[str, Node]] = []


def parse_query(text: str) -> Query:
    """The short form is `noun: tag=A|B head=verb; verb: relation!=root; unless article: head=noun`."""
    try:
        if text.endswith((".yaml", ".yml")):
            query: Query = yamlfile.load(Path(text), Query)
            return query
        written = (
            text if re.match(r"\s*(\{|match:\s*[{\n])", text) else json.dumps(_short_form(text), ensure_ascii=False)
        )
        is_whole = re.match(r"""\s*\{?\s*"?match"?:""", written)
        return yamlfile.parse(written if is_whole else f"match: {written}", Query, "")  # type: ignore[no-any-return]
    except DataError as error:
        raise error if error.file else UsageError(f"in the pattern: {error.problem}") from None


def _short_form(text: str) -> dict[str, Any]:
    query: dict[str, Any] = {"match": {}, "unless": []}
    nodes = query["match"]
    name = "word"
    at = 0
    while text[at:].strip():
        piece = _PIECE.match(text, at)
        if not piece:
            raise UsageError(f"cannot read the pattern from '{text[at:].strip()}' on; write it like '{_EXAMPLE}'")
        at = piece.end()
        if piece["unless"]:
            nodes = {}
            query["unless"].append(nodes)
        elif piece["node"]:
            name = piece["node"]
            nodes.setdefault(name, {})
        elif piece["key"]:
            _add_test(nodes.setdefault(name, {}), name, piece)
    return query


def _each_with_its_name(choices: list[str]) -> list[str]:
    """Case=Nom|Acc is Case=Nom or Case=Acc."""
    named = []
    name = ""
    for choice in choices:
        if "=" in choice:
            name = choice[: choice.index("=") + 1]
        named.append(choice if "=" in choice else name + choice)
    return named


def _add_test(node: dict[str, Any], name: str, piece: re.Match[str]) -> None:
    """`form~.*ed` is `matches: {form: .*ed}`, and `same.Number=verb` is `same: {Number: verb}`."""
    tests = node.setdefault("not", {}) if piece["negated"] else node
    key = piece["key"]
    value: str | list[str]
    if piece["sign"] == "~":
        tests = tests.setdefault("matches", {})
        value = piece["values"].replace('"', "")
    else:
        if "." in key:
            comparison, _, key = key.partition(".")
            tests = tests.setdefault(comparison, {})
        choices = [quoted or plain for quoted, plain in re.findall(r'"([^"]*)"|([^|"]+)', piece["values"])]
        if key in ("feature", "misc", "comment"):
            choices = _each_with_its_name(choices)
        value = choices[0] if len(choices) == 1 else choices
    if key in tests:
        raise UsageError(f"the pattern tests '{key}' twice on '{name}'; write {key}=A|B, or start a node with NAME:")
    tests[key] = value
