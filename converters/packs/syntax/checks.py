"""The keys of checks.yaml."""

from ....treebanks.patterns.syntax import Node
from ....treebanks.support.yamlfile import Spec
from .rules import Rule


class CheckExample(Spec, kw_only=True):
    """`words` are all those that the check must report."""

    tree: str | None = None
    sentence: str | None = None
    fires: bool = True
    words: list[int] = []


class Check(Rule, kw_only=True):
    """A rule that changes nothing, and reports each word that fits its first node."""

    name: str
    why: str
    match: dict[str, Node]
    unless: list[dict[str, Node]] = []
    examples: list[CheckExample] = []
