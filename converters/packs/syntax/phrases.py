"""The keys of the stages that work on phrase trees: prepare, heads and labels."""

from typing import Literal

from ....treebanks.patterns.syntax import FormTests, RoleTests, Values
from ....treebanks.support.yamlfile import Spec
from .rules import Rule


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
