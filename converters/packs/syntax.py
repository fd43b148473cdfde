"""The keys of each file in a rule pack. docs/rules.md says what they mean."""

from typing import Literal

from ...treebanks.patterns.syntax import FormTests, Node, RoleTests, Values
from ...treebanks.support.yamlfile import Spec

FORMAT_VERSION = 2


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
    default_relation: str | None = None
    function_separator: str | None = None
    normalize: Literal["NFC", "NFD", "NFKC", "NFKD", "no"] | None = None
    ignore_case: bool | None = None
    same_letters: dict[str, str] = {}
    empty_elements: Literal["drop", "keep"] | None = None


class Rule(Spec, kw_only=True):
    """What all rules share. `before` and `after` place a rule among those of the pack that is extended."""

    name: str = ""
    why: str = ""
    before: str | None = None
    after: str | None = None


class Part(Spec, kw_only=True):
    """One of the words that `split` makes. The part without a form takes the letters that are left."""

    form: str | None = None
    tag: str | None = None


class PrepareStep(Rule, kw_only=True):
    drop: Values = None
    rename: Values = None
    mark: Values = None
    split_lemma: str | None = None
    split: FormTests | None = None
    join: list[FormTests] | None = None
    empty: FormTests | None = None
    parent: Values = None
    child: Values = None
    word: FormTests | None = None
    to: str | None = None
    with_: str | None = None
    into: list[Part] | None = None
    remove: str | None = None
    tag: str | None = None


class HeadLine(Spec, kw_only=True):
    from_: Literal["left", "right"]
    any: Values = None
    prefer: Values = None
    not_: Values = None
    if_: Values = None
    next: Values = None


class Context(Spec, kw_only=True):
    child: Values = None
    parent: Values = None
    grandparent: Values = None
    head: Values = None
    sister: Values = None
    previous: Values = None
    next: Values = None


class LabelRule(Rule, kw_only=True):
    label: str
    child: Values = None
    parent: Values = None
    grandparent: Values = None
    head: Values = None
    sister: Values = None
    previous: Values = None
    next: Values = None
    not_: Context | None = None
    side: Literal["left", "right"] | None = None
    level: list[int] | None = None
    word: RoleTests | None = None
    head_word: RoleTests | None = None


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


class Example(Spec, kw_only=True):
    tree: str | None = None
    sentence: str | None = None
    has: list[str] = []
    lacks: list[str] = []
    fires: bool | None = None


class PostRule(Rule, kw_only=True):
    name: str
    match: dict[str, Node]
    do: list[Action]
    unless: list[dict[str, Node]] = []
    sees_tags: bool = True
    examples: list[Example] = []


class TagRule(Rule, kw_only=True):
    word: RoleTests
    set: Fields
    examples: list[Example] = []
