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


class Punctuate(Spec, kw_only=True):
    mark: str
    pairs: list[str] = []
    closing: list[str] = []
    not_on: RoleTests | None = None
    stays_on: RoleTests | None = None


class AddArc(Spec, kw_only=True):
    word: str
    head: str
    label: str


class Arcs(Spec, kw_only=True):
    """The enhanced arcs into a word: all, or those from one head, or those with some labels."""

    word: str
    head: str | None = None
    only: Values = None
    except_: Values = None


class RelabelArc(Arcs, kw_only=True):
    label: str


class CopyArc(Arcs, kw_only=True):
    new_word: str | None = None
    new_head: str | None = None
    label: str | None = None


class AddNode(Spec, kw_only=True):
    name: str
    before: str | None = None
    after: str | None = None
    copy: str | None = None


class Action(Spec, kw_only=True):
    relabel: dict[str, str] | None = None
    attach: dict[str, str] | None = None
    swap: dict[str, str] | None = None
    take_place: dict[str, str] | None = None
    move: Move | None = None
    uncross: Values = None
    punctuate: Punctuate | None = None
    set: dict[str, Fields] | None = None
    new_graph: bool = False
    add_arc: AddArc | None = None
    copy_arc: CopyArc | None = None
    relabel_arc: RelabelArc | None = None
    remove_arc: Arcs | None = None
    add_node: AddNode | None = None
    remove_node: str | None = None

    @property
    def is_on_arcs(self) -> bool:
        """Whether it changes enhanced arcs, and nothing else."""
        return bool(self.add_arc or self.copy_arc or self.relabel_arc or self.remove_arc)


class PostRule(Rule, kw_only=True):
    name: str
    match: dict[str, Node]
    do: list[Action]
    unless: list[dict[str, Node]] = []
    sees_tags: bool = True
    every_match: bool = False
    repeat: bool = False
    examples: list[Example] = []

    def nodes(self) -> dict[str, Node]:
        """Those of `match`, and then the empty nodes that its actions add."""
        added = (action.add_node.name for action in self.do if action.add_node)
        return self.match | {name: Node(empty_node=True) for name in added}
