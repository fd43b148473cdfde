"""What the user has typed for a column, as the value that is meant. An unknown label must be added on purpose."""

import re
from collections.abc import Collection
from typing import NoReturn

from ....treebanks import UsageError
from ....treebanks.model.sentences import comment_key
from ....treebanks.model.values import FEATURE_PART, UNSET, Attributes, EnhancedArc, Features, parse_enhanced, universal
from ....treebanks.support.errors import suggest
from ..messages import Refusal, RefusedError
from ..work.labels import NOUNS, Labels

_BLANKS = re.compile(r"[ \t\r\n]+")
_AROUND_SIGNS = re.compile(r"\s*([=,:])\s*")
_BETWEEN_ITEMS = re.compile(r"[|;\s]+|,(?=[^,=|]+=)")
_KEY_AND_VALUE = re.compile(r"([\w:.-]+|newdoc id|newpar id)\s*=\s*(.*)")


def _unknown(label: str, noun: str, choices: Collection[str]) -> NoReturn:
    problem = f"'{label}' is no {noun} of this treebank; {suggest(label, choices)}"
    raise RefusedError(Refusal(problem, "unknown label", label))


def plain(text: str) -> str:
    """A form or a lemma."""
    return _tidied(text) or UNSET


def _tidied(text: str) -> str:
    """A no-break space is meant, and stays."""
    return _BLANKS.sub(" ", text).strip(" ")


def label(text: str, field: str, labels: Labels, is_new: bool) -> str:
    """A relation or a tag."""
    typed = text.strip() or UNSET
    if len(typed.split()) > 1 or not typed.isprintable():
        raise UsageError("a relation or a tag cannot have a space")
    choices = labels.choices(field)
    if choices and typed not in {UNSET, *choices} and not is_new:
        _unknown(typed, NOUNS[field], choices)
    return typed


def _items(text: str) -> list[str]:
    return [item for item in _BETWEEN_ITEMS.split(_AROUND_SIGNS.sub(r"\1", text)) if item not in ("", UNSET)]


def features(text: str, old: Features, labels: Labels, is_new: bool) -> dict[str, str]:
    """Capitals do not matter, and the start of a value is enough if only one has it. The value _ stays as it is.

    Here and in MISC, a later item replaces an earlier one of its name.
    """
    choices = labels.choices("feats")
    found: dict[str, str] = {}
    for item in _items(text):
        name, _, values = item.partition("=")
        if not (FEATURE_PART.fullmatch(name) and all(map(FEATURE_PART.fullmatch, values.split(",")))):
            raise UsageError(f"'{item}' is no feature; write each as Name=Value, with | between them")
        if old.get(name) != values:
            meant = [_feature(name, value, choices, is_new) for value in values.split(",")]
            name = meant[0][0]
            values = ",".join(sorted({value for _, value in meant}, key=str.lower))
        found[name] = values
    return found


def _feature(name: str, value: str, choices: set[str], is_new: bool) -> tuple[str, str]:
    typed = f"{name}={value}"
    if typed in choices:
        return name, value
    if value == UNSET:
        names = {choice.partition("=")[0] for choice in choices}
        return next((known for known in sorted(names) if known.lower() == name.lower()), name), value
    fitting = [choice for choice in choices if choice.lower().startswith(typed.lower())]
    whole = [choice for choice in fitting if len(choice) == len(typed)]
    if len(whole or fitting) == 1:
        name, _, value = (whole or fitting)[0].partition("=")
    elif not is_new:
        _unknown(typed, "feature", choices)
    return name, value


def attributes(text: str, old: Attributes) -> dict[str, str]:
    """With the escapes that were typed. A value may have spaces."""
    found: dict[str, str] = {}
    for item in text.split("|"):
        name, equals, value = item.partition("=")
        if old.spelled(name) != value:
            name, equals, value = map(_tidied, (name, equals, value))
        if name + equals in ("", UNSET):
            continue
        if not (FEATURE_PART.fullmatch(name) and equals and value) and old.spelled(name) != value:
            raise UsageError(f"'{item}' is no attribute; write each as Name=value, with | between them")
        if item.strip().lower() == "spaceafter=no":
            name, value = "SpaceAfter", "No"
        found[name] = value
    return found


def enhanced_arcs(text: str, old: Collection[EnhancedArc], labels: Labels, is_new: bool) -> tuple[EnhancedArc, ...]:
    arcs = parse_enhanced("|".join(re.split(r"[|,;\s]+", _AROUND_SIGNS.sub(r"\1", text).strip("|,; "))) or UNSET)
    if arcs is None:
        raise UsageError("write each enhanced arc as its head and its label, with | between them, as in 2:nsubj|4:obj")
    choices = labels.choices("deps")
    for arc in arcs:
        if arc not in old and universal(arc.label) not in choices and not is_new:
            _unknown(universal(arc.label), "relation", choices)
    return arcs


def comment(text: str) -> str:
    """A whole line, or nothing."""
    typed = " ".join(text.strip().removeprefix("#").strip().splitlines())
    if match := _KEY_AND_VALUE.fullmatch(typed):
        typed = f"{match[1]} = {match[2]}".rstrip()
    if comment_key(f"#{typed}") == "global.columns":
        raise UsageError("`# global.columns` belongs to the file, and not to a sentence")
    return typed and f"# {typed}"
