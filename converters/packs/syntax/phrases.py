"""The keys of the stages that work on phrase trees: prepare, heads and labels."""

from typing import Literal

from ....treebanks.patterns.syntax import FormTests, RoleTests, Values
from ....treebanks.support.yamlfile import Spec
from .rules import Rule


class Part(Spec, kw_only=True):
    """One of the words that `split` makes. The part without a form takes the letters that are left."""

    form: str | None = None
    tag: str | None = None


class Seam(Spec, kw_only=True):
    """What must hold where `join-trees` joins a tree to the next."""

    last_word: FormTests | None = None
    next_word: FormTests | None = None
    phrase: Values = None
    next_phrase: Values = None


class DocumentStart(Spec, kw_only=True):
    file: bool | None = None
    id: str | None = None
    node: Values = None
    text: str | None = None


class PrepareStep(Rule, kw_only=True):
    drop: Values = None
    rename: Values = None
    mark: Values = None
    split_lemma: str | None = None
    take_apart: str | None = None
    respell: dict[str, str] | None = None
    split: FormTests | None = None
    join: list[FormTests] | None = None
    join_next: FormTests | None = None
    empty: FormTests | None = None
    to_comment: Values = None
    to_misc: Values = None
    join_trees: Seam | None = None
    start_document: DocumentStart | None = None
    parent: Values = None
    child: Values = None
    word: FormTests | None = None
    to: str | None = None
    with_: str | None = None
    into: list[Part] | None = None
    remove: str | None = None
    tag: str | None = None
    like: Literal["first", "last"] | None = None
    marked: str | None = None
    of: str | None = None
    set: dict[str, str] | None = None
    as_: str | None = None
    sees_tags: bool = True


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
    """It has each key of `Context`. A struct cannot inherit fields from two classes."""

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
    sees_tags: bool = True
