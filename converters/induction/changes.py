"""What a learnt post rule can say: the nodes that it may name, and the changes that it may make."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...treebanks.model.values import universal
from .evidence.mining import RELATION, Column, Feature, Integers
from .evidence.observations import Observations, of_node, tests_the_source
from .evidence.sketch import Rule

Nodes = dict[str, dict[str, Any]]  # the tests of each
_OWN_RELATION = "(the relation that it had)"
_SELDOM = 0.1
_COMMONEST_RELATIONS = 32
_TAGS = ("tag", "upos", "xpos")
_LIGHT = (*_TAGS, "relation")
_LEXICAL = (*_LIGHT, "list", "form", "lemma")
_ALL = (*_LEXICAL, "feature", "misc", "top", "parent", "phrase")
_THERE = "there"
_ABSENT = "absent"


class Role(NamedTuple):
    """A node that a rule may name: its row for each word, and the links that find it."""

    rows: Integers
    links: dict[str, Any]
    needs: tuple[str, ...] = ()  # the roles that those links name
    linked_from: str | None = None  # the role that names it
    keys: tuple[str, ...] = _LEXICAL
    link: str = "head"  # by which that role finds it


class Aim(NamedTuple):
    """One change to words of one kind. The miner finds the tests that tell where it helps."""

    name: tuple[object, ...]
    hope: int  # the gain if the rule fitted only those that it helps
    cases: Callable[[], tuple[Integers, Integers]]  # the rows where it is possible, and its gain on each
    settled: Feature | None  # what the rule tests anyway
    rule: Callable[[Nodes], Rule]


class _Change(NamedTuple):
    """What a rule may do. For each word: whether it can, the gain apart from its relation, and what is relabelled."""

    kind: str
    actions: list[dict[str, Any]]
    role: str | None
    possible: Any
    gain: Integers
    relabelled: Integers
    new_head: Integers


def roles_in(seen: Observations) -> dict[str, Role]:
    words = seen.is_word
    head = seen.head
    before = seen.nearest(seen.sentence, words, -1)
    after = seen.nearest(seen.sentence, words, 1)
    roles = {
        "head": Role(head, {}, (), "word", _ALL),
        "grandparent": Role(head[head], {}, ("head",), "head", (*_LIGHT, "top")),
        "before": Role(before, {"just-before": "word"}),
        "after": Role(after, {"just-after": "word"}),
        "earlier-head": Role(head[before], {}, ("before",), "before", _LIGHT),
        "later-head": Role(head[after], {}, ("after",), "after", _LIGHT),
    }
    for name, rows in seen.sisters.items():
        roles[name] = Role(rows, {}, (), "word", (*_TAGS, "list", "top"), link=name)
    if seen.gap.any():
        roles["gap"] = Role(seen.gap, {"empty": "any", "coindexed": "word"}, keys=("relation", "top", "parent"))
        roles["gap-head"] = Role(head[seen.gap] * words[head[seen.gap]], {}, ("gap",), "gap", _LIGHT)
    names = seen.codes.values()
    family = np.where(head > 0, head, -1 - np.arange(seen.size))
    for code, _ in Counter(seen.relation[words & (head > 0)].tolist()).most_common(_COMMONEST_RELATIONS):
        name = re.sub(r"\W", "-", names[code])
        if f"its-{name}" in roles or name == "head":  # another role has that name
            name += f"-{code}"
        has_it = words & np.isin(seen.relation, seen.with_subtypes(code))
        tests = {"relation": names[code]}
        for side, step, more in [("earlier", -1, {"before": "word", "pick": "last"}), ("later", 1, {"after": "word"})]:
            rows = seen.nearest(family, has_it, step)
            roles[f"{side}-{name}"] = Role(rows, {"head": "head", **tests, **more}, ("head",), keys=(*_TAGS, "lemma"))
        rows = np.zeros(seen.size, np.int64)
        rows[head[has_it][::-1]] = np.flatnonzero(has_it)[::-1]
        rows[0] = 0
        roles[f"its-{name}"] = Role(rows, {"head": "word", **tests}, keys=(*_TAGS, "form", "lemma", "top"))
    return roles


def _changes(seen: Observations, roles: dict[str, Role]) -> Iterator[_Change]:
    rows = np.arange(seen.size)
    head = seen.head
    gold_head = seen.gold_head
    right = seen.right.astype(np.int64)
    attached = seen.is_word & (head > 0)
    yield _Change("relabel", [], None, attached, -right, rows, head)
    for name, role in roles.items():
        if name not in ("head", "gap") and not name.startswith("its-"):
            target = role.rows
            possible = attached & (target > 0) & (target != head) & (target != rows) & (head[target] != rows)
            yield _Change("attach", [{"attach": {"word": name}}], name, possible, -right, rows, target)
    risen = (gold_head == head[head]) & (seen.gold_relation == seen.relation[head])
    swapping = risen - right - right[head]
    yield _Change("swap", [{"swap": {"head": "word"}}], "head", attached, swapping, head, rows)
    keeping = (gold_head == head[head]) & (seen.gold_relation == seen.relation) & (head[head] > 0)
    keep = [{"swap": {"head": "word"}}, {"relabel": {"word": _OWN_RELATION}}]
    yield _Change("swap", keep, "head", attached, keeping - right - right[head], head, rows)
    # With `move`, the head's other dependents follow the word that rises.
    would_follow = attached & (gold_head > 0) & (head[gold_head] == head) & (seen.relation == seen.gold_relation)
    following = (
        np.bincount(gold_head[would_follow], minlength=seen.size) - np.bincount(head, right, seen.size)[head] + right
    )
    actions = [{"swap": {"head": "word"}}, {"move": {"from": "head", "to": "word"}}]
    yield _Change("raise", actions, "head", attached, (swapping + following).astype(np.int64), head, rows)


def arc_aims(seen: Observations, roles: dict[str, Role], root: str, left_out: str | None, pools: bool) -> Iterator[Aim]:
    """For each change, the words with one relation to which it would give one label. `left_out` is a relation.

    With `pools`, words with several relations may share a rule too.
    """
    names = seen.codes.values()
    for change in _changes(seen, roles):
        target = change.relabelled
        # For each word, the label that would make the relabelled one right
        mending = np.where(seen.gold_head[target] == change.new_head, seen.gold_relation[target], 0)
        best_gain = change.gain + (mending > 0)
        helped = change.possible & (best_gain > 0)
        keys = zip(seen.relation[helped].tolist(), np.where(mending > 0, mending, seen.relation)[helped].tolist())
        hopes: Counter[tuple[int, int]] = Counter()
        for key, gain in zip(keys, best_gain[helped].tolist()):
            hopes[key] += gain
        usable = {key: hope for key, hope in hopes.items() if root not in map(names.__getitem__, key)}
        for relations, label, hope in _kinds(usable, pools and change.kind == "relabel"):
            if left_out not in map(names.__getitem__, relations):
                cases = partial(_cases, seen, change, mending, relations, label)
                rule = partial(_arc_rule, seen, roles, change, relations, names[label])
                settled = None if relations[1:] else RELATION
                yield Aim((str(change.actions), *relations, label), hope, cases, settled, rule)


def _kinds(hopes: dict[tuple[int, int], int], pools: bool) -> Iterator[tuple[list[int], int, int]]:
    """Old relations with a label and its hope: each by itself, and perhaps all that would take one label."""
    by_label: defaultdict[int, list[int]] = defaultdict(list)
    for (relation, label), hope in hopes.items():
        by_label[label].append(relation)
        yield [relation], label, hope
    for label, relations in by_label.items():
        if pools and relations[1:]:
            yield relations, label, sum(hopes[relation, label] for relation in relations)


def _cases(
    seen: Observations, change: _Change, mending: Integers, relations: list[int], label: int
) -> tuple[Integers, Integers]:
    cases = np.flatnonzero(change.possible & np.isin(seen.relation, relations))
    return cases, change.gain[cases] + (mending[cases] == label)


def columns_of(seen: Observations, roles: dict[str, Role]) -> dict[Feature, Column]:
    tests = seen.of_word | seen.place_columns()
    columns = of_node("word", tests) | seen.side_column("word", "before", "after")
    there, absent = seen.codes([_THERE, _ABSENT])
    for name, role in roles.items():
        if "relation" in role.links or name == "gap":
            columns[Feature(name, _THERE)] = np.where(role.rows > 0, there, absent)
        keys = set(role.keys)
        if Feature("", "lemma") in tests and role.keys != _ALL:
            keys.discard("form")
        columns |= of_node(name, {f: column for f, column in tests.items() if f.key in keys}, role.rows)
    return columns


def listed(values: str | list[str]) -> list[str]:
    """Those of a test, where one alone is written without brackets."""
    return [values] if isinstance(values, str) else values


def _arc_rule(
    seen: Observations, roles: dict[str, Role], change: _Change, relations: list[int], label: str, nodes: Nodes
) -> Rule:
    names = seen.codes.values()
    tests = nodes.get("word", {})
    left_out = listed(tests.pop("not", {}).get("relation", []))
    remaining = [names[code] for code in relations if universal(names[code]) not in left_out]
    tested = listed(tests.pop("relation", remaining))
    old = tested[0]
    nodes["word"] = {"relation": tested if tested[1:] else old, **tests}
    matched = {code for relation in seen.codes(tested).tolist() for code in seen.with_subtypes(relation)}
    if subtypes := [names[code] for code in sorted(matched - set(relations)) if names[code] not in tested]:
        nodes["word"]["not"] = {"relation": subtypes}
    actions = [{"relabel": {"word": old}} if _OWN_RELATION in str(action) else action for action in change.actions]
    if label != old or not actions:
        actions.append({"relabel": {"head" if change.kind in ("swap", "raise") else "word": label}})
    name = f"{old}-to-{label}" if change.kind == "relabel" else f"{change.kind}-{old}"
    return {"name": name, **pattern_of(seen, roles, nodes, change.role or "word"), "do": actions}


def pattern_of(seen: Observations, roles: dict[str, Role], nodes: Nodes, acted_on: str = "word") -> Rule:
    """The keys of a rule that say where it applies."""
    absent = [name for name, tests in nodes.items() if tests.pop(_THERE, _THERE) == _ABSENT]
    named = {*nodes, *(needed for name in absent for needed in roles[name].needs)} - {"word", *absent}
    rule: Rule = {"match": _match(named | {acted_on}, nodes, roles)}
    if absent:
        rule["unless"] = [{name: roles[name].links} for name in absent]
    if not seen.sees_tags and tests_the_source(nodes.values()):
        rule["sees-tags"] = "no"
    return rule


def doubled_role(rule: Rule, roles: dict[str, Role], rows: Integers) -> str | None:
    """A rule's nodes are different words. This is one that it could do without, and that often is another of them."""
    names: list[str] = [name for name in rule["match"] if name != "word"]
    needed = {value for action in rule["do"] for value in action.get("attach", {}).values()}
    needed |= {"head", *(other for name in needed for other in roles[name].needs)}
    for name in reversed(names):
        same = [roles[name].rows[rows] == roles[other].rows[rows] for other in names if other != name]
        if name not in needed and np.any(same, axis=0).sum() > _SELDOM * len(rows):
            return name
    return None


def _match(named: set[str], nodes: Nodes, roles: dict[str, Role]) -> Nodes:
    """The named nodes, with those that their links name."""
    match = {"word": dict(nodes["word"])}
    side = match["word"].pop("side", None)
    if isinstance(side, str):
        named.add("head")
        match["word"][side] = "head"
    named |= {needed for name in named - {"word"} for needed in roles[name].needs}
    for name, role in roles.items():
        if name in named:
            match[name] = role.links | nodes.get(name, {})
            if role.linked_from:
                match[role.linked_from][role.link] = name
    return match
