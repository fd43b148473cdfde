"""The keys of pack.yaml."""

from typing import Literal

from ....treebanks.patterns.syntax import RoleTests
from ....treebanks.support.yamlfile import Spec
from .rules import Rule

FORMAT_VERSION = 2
Gap = Literal["none", "token", "space"]


class SpacingRule(Rule, kw_only=True):
    """What stands between two neighbours that pass these tests, or just inside a pair of like marks."""

    left: RoleTests | None = None
    right: RoleTests | None = None
    paired: RoleTests | None = None
    gap: Gap = "none"


class Settings(Spec, kw_only=True):
    """pack.yaml. What is left out comes from the pack that this one extends."""

    name: str
    format: int = 1
    description: str = ""
    extends: str | None = None
    off: list[str] = []
    tags: list[str] = []
    phrases: list[str] = []
    functions: list[str] = []
    relations: list[str] = []
    groups: dict[str, list[str]] = {}
    lists: dict[str, list[str]] = {}
    root_relation: str | None = None
    label_root: bool | None = None
    default_relation: str | None = None
    function_separator: str | None = None
    normalize: Literal["NFC", "NFD", "NFKC", "NFKD", "no"] | None = None
    ignore_case: bool | None = None
    same_letters: dict[str, str] = {}
    empty_elements: Literal["drop", "keep"] | None = None
    spacing: list[SpacingRule] = []
    lexicon: list[str] = []
