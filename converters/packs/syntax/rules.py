"""The keys that the rules of several stages share."""

from ....treebanks.support.yamlfile import Spec


class Rule(Spec, kw_only=True):
    """What all rules share. `before` and `after` place a rule among those of the pack that is extended."""

    name: str = ""
    why: str = ""
    before: str | None = None
    after: str | None = None


class Example(Spec, kw_only=True):
    tree: str | None = None
    sentence: str | None = None
    has: list[str] = []
    lacks: list[str] = []
    fires: bool | None = None
