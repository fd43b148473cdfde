"""Learning post rules by error-driven search: mine rules from the mistakes, and keep those the engine confirms."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..rewriting.draft import Draft
from ..rewriting.post import CompiledRule, PostRules
from .mining import Feature, Integers, mine
from .observations import FUNCTION, Observations
from .sketch import Entry, Pair, Sketch

_MAX_ROUNDS = 20
_TRIED_PER_ROUND = 40
_GROUPS_PER_ROUND = 160
_KINDS_OF_TRACE = 10
_LEAST_WORTH = 1.3
_LEAST_GAIN = 2
_RAREST_NODE = 3  # a node is tested only if more than one in so many of the words that a rule would help have it
# A round may fill one of so many parts of the room that is left, but at least so many places
_PARTS_OF_ROOM = 3
_LEAST_ROOM = 5
_OWN_RELATION = "(the relation that it had)"


class _Role(NamedTuple):
    """A node that a rule may name: its row for each word, and the links that find it."""

    rows: Integers
    links: dict[str, Any]
    needs: tuple[str, ...] = ()  # the roles that those links name
    linked_from: str | None = None  # the role whose head it is
    keys: tuple[str, ...] = ("tag", "relation", "form")


class _Change(NamedTuple):
    """What a rule may do. For each word: whether it can, the gain apart from its relation, and what is relabelled."""

    kind: str
    actions: list[dict[str, Any]]
    role: str | None
    possible: Any
    gain: Integers
    relabelled: Integers
    new_head: Integers


class _Group(NamedTuple):
    """The words with one relation, for which a change would give one label."""

    hope: int  # the gain if the rule fitted only those that it helps
    change: _Change
    mending: Integers  # for each word, the label that would make the relabelled one right
    relation: int
    label: int


def _roles(seen: Observations) -> dict[str, _Role]:
    words = seen.is_word
    head = seen.head
    relation = seen.relation
    before = seen.nearest(seen.sentence, words, -1)
    after = seen.nearest(seen.sentence, words, 1)
    family = np.where(head > 0, head, -1 - np.arange(seen.size))
    roles = {
        "head": _Role(head, {}, (), "word", ("tag", "relation", "form", "top", "top'", "parent")),
        "grandparent": _Role(head[head], {}, ("head",), "head", ("tag", "relation")),
        "before": _Role(before, {"just-before": "word"}),
        "after": _Role(after, {"just-after": "word"}),
        "earlier-head": _Role(head[before], {}, ("before",), "before", ("tag", "relation")),
        "later-head": _Role(head[after], {}, ("after",), "after", ("tag", "relation")),
    }
    names = seen.codes.values()
    for code, _ in Counter(relation[words & (head > 0)].tolist()).most_common():
        name = re.sub(r"\W", "-", names[code])
        has_it = words & (relation == code)
        tests = {"relation": names[code]}
        for side, step, more in [("earlier", -1, {"before": "word", "pick": "last"}), ("later", 1, {"after": "word"})]:
            rows = seen.nearest(family, has_it, step)
            roles[f"{side}-{name}"] = _Role(rows, {"head": "head", **tests, **more}, ("head",), keys=("tag",))
        rows = np.zeros(seen.size, np.int64)
        rows[head[has_it][::-1]] = np.flatnonzero(has_it)[::-1]
        rows[0] = 0
        roles[f"its-{name}"] = _Role(rows, {"head": "word", **tests}, keys=("tag", "form"))
    return roles


def _changes(seen: Observations, roles: dict[str, _Role]) -> Iterator[_Change]:
    rows = np.arange(seen.size)
    head = seen.head
    gold_head = seen.gold_head
    right = seen.right.astype(np.int64)
    attached = seen.is_word & (head > 0)
    yield _Change("relabel", [], None, attached, -right, rows, head)
    for name, role in roles.items():
        if name != "head" and not name.startswith("its-"):
            possible = (
                attached & (role.rows > 0) & (role.rows != head) & (role.rows != rows) & (head[role.rows] != rows)
            )
            yield _Change("attach", [{"attach": {"word": name}}], name, possible, -right, rows, role.rows)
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


def _columns(seen: Observations, roles: dict[str, _Role]) -> dict[Feature, Integers]:
    tests = {
        "tag": seen.tag,
        "relation": seen.relation,
        "form": seen.form,
        "top": seen.by_site(lambda site: site.label),
        "top'": seen.by_site(lambda site: site.label, FUNCTION),
        "parent": seen.by_site(lambda site: site.parent),
    }
    columns = {("word", key): column for key, column in tests.items()}
    columns["word", "side"] = seen.sides("before", "after")
    exists = seen.codes(["yes"])[0]
    for name, role in roles.items():
        columns |= {(name, key): tests[key][role.rows] for key in role.keys}
        if "relation" in role.links:
            columns[name, "exists"] = np.where(role.rows > 0, exists, 0)
    return columns


def _match(change: _Change, nodes: dict[str, dict[str, Any]], roles: dict[str, _Role]) -> dict[str, dict[str, Any]]:
    """The tested nodes, with those that the change or their links name."""
    side = nodes["word"].pop("side", None)
    named = set(nodes) - {"word"}
    if change.role:
        named.add(change.role)
    if side:
        named.add("head")
    named |= {needed for name in named for needed in roles[name].needs}
    match = {"word": dict(nodes["word"])}
    if isinstance(side, str):
        match["word"][side] = "head"
    for name, role in roles.items():
        if name in named:
            match[name] = role.links | {key: value for key, value in nodes.get(name, {}).items() if key != "exists"}
            if role.linked_from:
                match[role.linked_from]["head"] = name
    return match


def _rule(change: _Change, match: dict[str, dict[str, Any]], label: str | None) -> dict[str, Any]:
    old = match["word"]["relation"]
    name = re.sub(r"[^\w-]", "-", f"{old}-to-{label}" if change.kind == "relabel" else f"{change.kind}-{old}")
    actions = [{"relabel": {"word": old}} if _OWN_RELATION in str(action) else action for action in change.actions]
    if label != old:
        actions.append({"relabel": {"head" if change.kind in ("swap", "raise") else "word": label}})
    return {"name": name, "match": match, "do": actions}


def _groups(seen: Observations, change: _Change) -> Iterator[_Group]:
    target = change.relabelled
    mending = np.where(seen.gold_head[target] == change.new_head, seen.gold_relation[target], 0)
    best_gain = change.gain + (mending > 0)
    helped = change.possible & (best_gain > 0)
    keys = zip(seen.relation[helped].tolist(), np.where(mending > 0, mending, seen.relation)[helped].tolist())
    hopes: Counter[tuple[int, int]] = Counter()
    for key, gain in zip(keys, best_gain[helped].tolist()):
        hopes[key] += gain
    return (_Group(hope, change, mending, *key) for key, hope in hopes.items() if hope >= _LEAST_GAIN)


def _candidates(seen: Observations, root: str) -> list[dict[str, Any]]:
    roles = _roles(seen)
    columns = _columns(seen, roles)
    del columns["word", "relation"]  # each group has one
    names = seen.codes.values()
    groups = [
        group for change in _changes(seen, roles) for group in _groups(seen, change) if names[group.label] != root
    ]
    found = []
    for _, change, mending, relation, label in sorted(groups, key=lambda group: -group.hope)[:_GROUPS_PER_ROUND]:
        cases = np.flatnonzero(change.possible & (seen.relation == relation))
        gains = change.gain[cases] + (mending[cases] == label)
        helped = cases[gains > 0]
        useful = {
            feature: column
            for feature, column in columns.items()
            if _RAREST_NODE * np.count_nonzero(column[helped]) > len(helped)
        }
        best = mine(useful, cases[gains != 0], gains[gains != 0])
        if best.worth >= _LEAST_WORTH:
            nodes = best._replace(tests={("word", "relation"): [relation]} | best.tests).nodes(seen.codes)
            found.append((best.worth, _rule(change, _match(change, nodes, roles), names[label])))
    return [rule for _, rule in sorted(found, key=lambda entry: -entry[0])[:_TRIED_PER_ROUND]]


def _trace_rules(drafts: list[Draft]) -> list[dict[str, Any]]:
    """For each kind of trace, a rule that puts the moved phrase where the trace stands."""
    traces = (draft.given[place].form for draft in drafts for place in draft.indices if draft.is_empty(place))
    kinds = Counter(re.sub(r"[-=][0-9].*", "", trace) for trace in traces)
    return [
        {
            "name": "moved-phrase",
            "match": {"gap": {"empty": kind}, "word": {"coindexed": "gap"}},
            "do": [{"take-place": {"word": "gap"}}],
        }
        for kind, _ in kinds.most_common(_KINDS_OF_TRACE)
    ]


def _try(rule: CompiledRule, drafts: list[Draft], seen: Observations) -> tuple[dict[int, Draft], int, int]:
    """The drafts that it changes, by their numbers, and how many arcs it fixes and breaks."""
    changed = {}
    fixed = 0
    broken = 0
    for number, draft in enumerate(drafts):
        if rule.pattern.matches(draft):
            changed[number] = result = draft.copy()
            rule.apply(result)
            for old, new, gold in zip(draft.arcs(), result.arcs(), seen.gold[number]):
                if old != new:
                    fixed += new == gold
                    broken += old == gold
    return changed, fixed, broken


def _confirm(
    sketch: Sketch, pairs: list[Pair], seen: Observations, candidates: list[dict[str, Any]], budget: int
) -> list[Draft]:
    """Run each candidate after the rules so far, and keep it if it gains. Gives the drafts after all that were kept."""
    kept = len(sketch.post)
    sketch.post += [Entry(rule | {"name": f"candidate-{i}"}, "") for i, rule in enumerate(candidates)]
    converter = sketch.converter()
    del sketch.post[kept:]
    trials = converter.post.rules[kept:]
    converter.post = PostRules(converter.post.rules[:kept])
    drafts = [converter.draft(pair.tree, tracing=True) for pair in pairs]
    for rule, trial in zip(candidates, trials):
        changed, fixed, broken = _try(trial, drafts, seen)
        if fixed - broken >= _LEAST_GAIN and len(changed) > 1 and len(sketch.post) < budget:
            drafts = [changed.get(i, draft) for i, draft in enumerate(drafts)]
            name = f"{rule['name']}-{len(sketch.post) + 1}"
            sketch.post.append(Entry(rule | {"name": name}, f"fixed {fixed:,} arcs and broke {broken:,}"))
    return drafts


def learn_post(sketch: Sketch, pairs: list[Pair], drafts: list[Draft], seen: Observations, budget: int) -> None:
    seen.update(_confirm(sketch, pairs, seen, _trace_rules(drafts), budget))
    for _ in range(_MAX_ROUNDS):
        count = len(sketch.post)
        # Early rounds must leave room for the later ones, which mend what the early ones uncover.
        room = count + max((budget - count) // _PARTS_OF_ROOM, min(_LEAST_ROOM, budget - count))
        seen.update(_confirm(sketch, pairs, seen, _candidates(seen, sketch.settings["root-relation"]), room))
        if len(sketch.post) in (count, budget):
            break


def add_examples(sketch: Sketch, pairs: list[Pair]) -> None:
    """For each post rule, the shortest sentence in which it has the last word on an arc, and the arc is right.

    A rule that only touches wrong arcs gets an example that asks no more than that it fires.
    """
    converter = sketch.converter()
    best: dict[str, tuple[tuple[bool, bool, int], dict[str, Any]]] = {}
    for tree, gold in pairs:
        for (word, all_origins, _), wanted in zip(converter.explain(tree), gold.words):
            origins = [origin for origin in all_origins if origin.stage == "post"]
            for origin in origins:
                is_wrong = (word.head, word.deprel) != (wanted.head, wanted.deprel)
                rank = is_wrong, origin is not origins[-1], len(gold.words)
                if origin.name not in best or rank < best[origin.name][0]:
                    claim = {"fires": "yes"} if is_wrong else {"has": f"{wanted.deprel}({wanted.head}, {wanted.id})"}
                    best[origin.name] = rank, {"tree": str(tree), **claim}
    for entry in sketch.post:
        entry.rule["examples"] = [best[entry.rule["name"]][1]]
