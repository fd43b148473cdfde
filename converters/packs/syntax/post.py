"""The keys of post.yaml."""

from typing import Literal

from ....treebanks.patterns.syntax import Node, RoleTests, Values
from ....treebanks.support.yamlfile import Spec
from .rules import Example, Rule
from .tags import Fields


class Move(Spec, kw_only=True):
    from_: str
    to: str
    only: RoleTests | None = None
    side: Literal["left", "right"] | None = None


class Action(Spec, kw_only=True):
    relabel: dict[str, str] | None = None
    attach: dict[str, str] | None = None
    swap: dict[str, str] | None = None
    take_place: dict[str, str] | None = None
    move: Move | None = None
    uncross: Values = None
    set: dict[str, Fields] | None = None


class PostRule(Rule, kw_only=True):
    name: str
    match: dict[str, Node]
    do: list[Action]
    unless: list[dict[str, Node]] = []
    sees_tags: bool = True
    examples: list[Example] = []
