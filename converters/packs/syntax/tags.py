"""The keys of tags.yaml, and of `set`."""

from typing import Literal

from ....treebanks.patterns.syntax import RoleTests
from ....treebanks.support.yamlfile import Spec
from .rules import Example, Rule


class Fields(Spec, kw_only=True):
    """What `set` gives one word. The keys of `copy` and `build`, and the items of `remove`, are fields."""

    form: str | None = None
    upos: str | None = None
    xpos: str | None = None
    lemma: str | None = None
    features: dict[str, str] = {}
    misc: dict[str, str] = {}
    copy: dict[str, str] = {}
    build: dict[str, str] = {}
    remove: list[str] = []


class AffixRule(Spec, kw_only=True):
    """What is left of a word without these affixes is its stem. `stem` is an expression that it must match.

    `gives` names word lists, one of which must have the lemma.
    """

    prefix: list[str] = []
    suffix: list[str] = []
    hyphen: bool = False
    stem: str | None = None
    gives: list[str] = []
    undouble: bool = False
    add: str = ""
    add_before: str = ""
    why: str = ""


class Lemmatize(Spec, kw_only=True):
    """`irregular` has the forms of each lemma, and `prefixes` may stand before those, and before a listed lemma."""

    capitals: Literal["keep", "lower", "acronyms"] = "keep"
    irregular: dict[str, list[str]] = {}
    prefixes: list[str] = []
    affixes: list[AffixRule] = []


class TagFields(Fields, kw_only=True):
    lemmatize: Lemmatize | None = None


class TagRule(Rule, kw_only=True):
    word: RoleTests
    set: TagFields
    examples: list[Example] = []
