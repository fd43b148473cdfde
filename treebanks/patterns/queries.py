"""A pattern as `search` takes it: in a YAML file, as YAML on one line, or in the short form."""

import json
import re
from pathlib import Path
from typing import Any

from ..support import yamlfile
from ..support.errors import DataError, UsageError
from ..support.yamlfile import Spec
from .phrases.notation import TreeNode, parse_tregex
from .syntax import FormTests, Node

_PIECE = re.compile(
    r"""\s*(?:
        ; | (?P<unless>unless)\s | (?P<node>[\w-]+):(?=\s|;|$)
        | (?P<key>[\w\[\]-]+(?:\.[\w.:\[\]-]+)?) (?P<negated>!?) (?P<sign>[=~]) (?P<values>(?:"[^"]*"|[^\s;"])+)
    )""",
    re.VERBOSE,
)
_NOT_TREGEX = re.compile(r"\s*(?:[{;]|unless\s|[\w-]+:|[\w.:\[\]-]+!?(?:~|=(?!=)))")  # a brace, a node's name or a test
_NAMED_LABEL = re.compile(r"\s*(?:[\w-]+=\w+\s+[<>$%.,\[!?:=]|[A-Z][\w-]*=\w+[<>$])")  # as in NP=subject < PP
_EXAMPLE = "noun: relation=obj head=verb; verb: form=sees|saw"


class Query(Spec, kw_only=True):
    match: dict[str, Node]
    unless: list[dict[str, Node]] = []


AnyQuery = Query | TreeNode


def parse_query(text: str) -> AnyQuery:
    """The short form is `noun: tag=A|B head=verb; verb: relation!=root; unless article: head=noun`.

    What starts in no such way is in Tregex's notation, as `NP < PP` is.
    """
    try:
        if text.endswith((".yaml", ".yml")):
            query: Query = yamlfile.load(Path(text), Query)
            return query
        if _NAMED_LABEL.match(text) or (text.strip() and not _NOT_TREGEX.match(text)):
            return _tregex(text)
        written = (
            text if re.match(r"\s*(\{|match:\s*[{\n])", text) else json.dumps(_short_form(text), ensure_ascii=False)
        )
        is_whole = re.match(r"""\s*\{?\s*"?match"?:""", written)
        return yamlfile.parse(written if is_whole else f"match: {written}", Query, "")  # type: ignore[no-any-return]
    except DataError as error:
        raise error if error.file else UsageError(f"in the pattern: {error.problem}") from None


def _tregex(text: str) -> TreeNode:
    try:
        return parse_tregex(text, _tests_in_braces)
    except UsageError as error:
        if re.search("[<>$]", text):
            raise
        raise UsageError(f"{error}. A pattern on words is written like '{_EXAMPLE}'") from None


def _tests_in_braces(text: str) -> FormTests:
    query = _short_form(text)
    if list(query["match"]) != ["word"] or query["unless"]:
        raise UsageError(f"braces hold tests on one word, as in {{lemma=go}}; not {{{text}}}")
    tests: FormTests = yamlfile.parse(json.dumps(query["match"]["word"], ensure_ascii=False), FormTests, "")
    return tests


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
        choices = [quoted or plain for quoted, plain in re.findall(r'"([^"]*)"|([^|"]+)', piece["values"])]
        kind, dot, field = key.partition(".")
        if kind in ("feature", "misc", "comment"):
            key = kind
            choices = [f"{field}={choice}" for choice in choices] if dot else _each_with_its_name(choices)
        elif dot:
            key = field
            tests = tests.setdefault(kind, {})
        value = choices[0] if len(choices) == 1 else choices
    if key in tests and key in ("feature", "misc") and not piece["negated"] and piece["sign"] == "=":
        value = [f"{first}|{second}" for first in _listed(tests[key]) for second in _listed(value)]  # both must hold
    elif key in tests:
        raise UsageError(f"the pattern tests '{key}' twice on '{name}'; write {key}=A|B, or start a node with NAME:")
    tests[key] = value


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
