"""The keys of tags.yaml, and of `set`."""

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


class TagRule(Rule, kw_only=True):
    word: RoleTests
    set: Fields
    examples: list[Example] = []
