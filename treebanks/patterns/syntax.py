"""The keys of a pattern. A test with several values holds if any of them does."""

from typing import Literal

from ..support.yamlfile import Spec

Values = list[str] | None
ByField = dict[str, str] | None


class WordTests(Spec, kw_only=True):
    """These mean the same in every stage, and in search."""

    form: Values = None
    list_: Values = None
    starts: Values = None
    ends: Values = None
    tag: Values = None
    upos: Values = None
    xpos: Values = None
    lemma: Values = None
    feature: Values = None
    misc: Values = None
    comment: Values = None
    matches: ByField = None


class FormTests(WordTests, kw_only=True):
    """Tests on a word alone. Under `not`, none of the tests may hold."""

    not_: WordTests | None = None


class PlaceTests(WordTests, kw_only=True):
    relation: Values = None
    phrase: Values = None
    top: Values = None
    parent: Values = None


class RoleTests(PlaceTests, kw_only=True):
    """Tests on a word and its role in the sentence."""

    not_: PlaceTests | None = None


class Conditions(PlaceTests, kw_only=True):
    head: Values = None
    under: Values = None
    before: Values = None
    after: Values = None
    just_before: Values = None
    just_after: Values = None
    sister: Values = None
    next_sister: Values = None
    previous_sister: Values = None
    coindexed: Values = None
    parallel_to: Values = None
    same: ByField = None
    differs: ByField = None
    enhanced: dict[str, list[str]] | None = None  # by the node of its head, the labels that an enhanced arc may have


class Node(Conditions, kw_only=True):
    """One named word of a pattern. Its links name other nodes, and all of them must hold."""

    not_: Conditions | None = None
    empty: Values = None
    empty_node: bool = False
    pick: Literal["first", "last"] | None = None
