"""Learning post rules by error-driven search: mine rules from the mistakes, and keep those the engine confirms."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..rewriting.draft import Draft
from ..rewriting.post import PostRules
from .mining import Feature, Integers, mine
from .observations import Observations
from .sketch import Entry, Pair, Sketch

_MAX_ROUNDS, _TRIED_PER_ROUND, _GROUPS_PER_ROUND = 20, 40, 160
_OWN_RELATION = "(the relation that it had)"
_LEAST_WORTH, _LEAST_GAIN = 1.3, 2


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


def _roles(seen: Observations) -> dict[str, _Role]:
    words, head, relation = seen.is_word, seen.head, seen.relation
    before, after = (seen.nearest(seen.sentence, words, step) for step in (-1, 1))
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
        name, has_it = re.sub(r"\W", "-", names[code]), words & (relation == code)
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
    rows, head, right, gold_head = np.arange(seen.size), seen.head, seen.right * 1, seen.gold_head
    attached = seen.is_word & (head > 0)
    yield _Change("relabel", [], None, attached, -right, rows, head)
    for name, role in roles.items():
        if name != "head" and not name.startswith("its-"):
            possible = (
                attached & (role.rows > 0) & (role.rows != head) & (role.rows != rows) & (head[role.rows] != rows)
            )
            yield _Change("attach", [{"attach": {"word": name}}], name, possible, -right, rows, role.rows)
    risen = 1 * ((gold_head == head[head]) & (seen.gold_relation == seen.relation[head]))
    swapping = risen - right - right[head]
    yield _Change("swap", [{"swap": {"head": "word"}}], "head", attached, swapping, head, rows)
    keeping = (gold_head == head[head]) & (seen.gold_relation == seen.relation) & (head[head] > 0)
    keep = [{"swap": {"head": "word"}}, {"relabel": {"word": _OWN_RELATION}}]
    yield _Change("swap", keep, "head", attached, 1 * keeping - right - right[head], head, rows)
    # With `move`, the head's other dependents follow the word that rises.
    would_follow = attached & (gold_head > 0) & (head[gold_head] == head) & (seen.relation == seen.gold_relation)
    following = (
        np.bincount(gold_head[would_follow], minlength=seen.size) - np.bincount(head, right, seen.size)[head] + right
    )
    actions = [{"swap": {"head": "word"}}, {"move": {"from": "head", "to": "word"}}]
    yield _Change("raise", actions, "head", attached, (swapping + following).astype(np.int64), head, rows)


def _columns(seen: Observations, roles: dict[str, _Role]) -> dict[Feature, Integers]:
    own = {"tag": seen.tag, "relation": seen.relation, "form": seen.form, "top": seen.by_site(lambda site: site.label)}
    own |= {"top'": seen.by_site(lambda site: site.label, 1), "parent": seen.by_site(lambda site: site.parent)}
    columns = {("word", key): column for key, column in own.items()}
    columns["word", "side"] = seen.coded(np.where(np.arange(1, seen.size) < seen.head[1:], "before", "after").tolist())
    exists = seen.codes(["yes"])[0]
    for name, role in roles.items():
        columns |= {(name, key): own[key][role.rows] for key in role.keys}
        if "relation" in role.links:
            columns[name, "exists"] = (role.rows > 0) * exists
    return columns


def _rule(
    change: _Change, nodes: dict[str, dict[str, Any]], roles: dict[str, _Role], label: str | None
) -> dict[str, Any]:
    side = nodes["word"].pop("side", None)
    named = {*nodes, *filter(None, [change.role]), *["head"] * bool(side)} - {"word"}
    named |= {needed for name in named for needed in roles[name].needs}
    match = {"word": nodes["word"] | ({side: "head"} if isinstance(side, str) else {})}
    for name, role in roles.items():
        if name in named:
            match[name] = role.links | {key: value for key, value in nodes.get(name, {}).items() if key != "exists"}
            if role.linked_from:
                match[role.linked_from]["head"] = name
    relabelled = "head" if change.kind in ("swap", "raise") else "word"
    old = match["word"]["relation"]
    name = re.sub(r"[^\w-]", "-", f"{old}-to-{label}" if change.kind == "relabel" else f"{change.kind}-{old}")
    actions = [{"relabel": {"word": old}} if _OWN_RELATION in str(action) else action for action in change.actions]
    return {"name": name, "match": match, "do": [*actions, *[{"relabel": {relabelled: label}}] * (label != old)]}


def _candidates(seen: Observations, root: str) -> list[dict[str, Any]]:
    roles = _roles(seen)
    columns, names, groups = _columns(seen, roles), seen.codes.values(), []
    for change in _changes(seen, roles):
        target = change.relabelled
        # The relation that would make the relabelled word right, where its new head is.
        mending = np.where(seen.gold_head[target] == change.new_head, seen.gold_relation[target], 0)
        helped = change.possible & (change.gain + (mending > 0) > 0)
        keys = zip(seen.relation[helped].tolist(), np.where(mending > 0, mending, seen.relation)[helped].tolist())
        hopes: Counter[tuple[int, int]] = Counter()
        for key, gain in zip(keys, (change.gain + (mending > 0))[helped].tolist()):
            hopes[key] += gain
        groups += [
            (hope, change, mending, *key)
            for key, hope in hopes.items()
            if hope >= _LEAST_GAIN and names[key[1]] != root
        ]
    found = []
    for _, change, mending, relation, label in sorted(groups, key=lambda group: -group[0])[:_GROUPS_PER_ROUND]:
        cases = np.flatnonzero(change.possible & (seen.relation == relation))
        gains = change.gain[cases] + (mending[cases] == label)
        cases, gains = cases[gains != 0], gains[gains != 0]
        helped_cases = cases[gains > 0]
        useful = {
            f: c
            for f, c in columns.items()
            if f != ("word", "relation") and 3 * np.count_nonzero(c[helped_cases]) > len(helped_cases)
        }
        best = mine(useful, cases, gains)
        if best.worth >= _LEAST_WORTH:
            best = best._replace(tests={("word", "relation"): [relation]} | best.tests)
            found.append((best.worth, _rule(change, best.nodes(seen.codes), roles, names[label])))
    return [rule for _, rule in sorted(found, key=lambda entry: -entry[0])[:_TRIED_PER_ROUND]]


def _trace_rules(drafts: list[Draft]) -> list[dict[str, Any]]:
    """For each kind of trace, a rule that puts the moved phrase where the trace stands."""
    kinds = Counter(re.sub(r"[-=][0-9].*", "", d.given[i].form) for d in drafts for i in d.indices if d.is_empty(i))
    return [
        {
            "name": "moved-phrase",
            "match": {"gap": {"empty": kind}, "word": {"coindexed": "gap"}},
            "do": [{"take-place": {"word": "gap"}}],
        }
        for kind, _ in kinds.most_common(10)
    ]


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
        changed, fixed, broken = dict[int, Draft](), 0, 0
        for i, draft in enumerate(drafts):
            if trial.pattern.matches(draft):
                trial.apply(changed.setdefault(i, draft.copy()))
                gains = [
                    (b == arc) - (a == arc)
                    for a, b, arc in zip(draft.arcs(), changed[i].arcs(), seen.gold[i])
                    if a != b
                ]
                fixed, broken = fixed + gains.count(1), broken + gains.count(-1)
        if fixed - broken >= _LEAST_GAIN and len(changed) > 1 and len(sketch.post) < budget:
            drafts = [changed.get(i, draft) for i, draft in enumerate(drafts)]
            sketch.post.append(
                Entry(
                    rule | {"name": f"{rule['name']}-{len(sketch.post) + 1}"},
                    f"fixed {fixed:,} arcs and broke {broken:,}",
                )
            )
    return drafts


def learn_post(sketch: Sketch, pairs: list[Pair], drafts: list[Draft], seen: Observations, budget: int) -> None:
    seen.update(_confirm(sketch, pairs, seen, _trace_rules(drafts), budget))
    for _ in range(_MAX_ROUNDS):
        count = len(sketch.post)
        # Early rounds must leave room for the later ones, which mend what the early ones uncover.
        room = count + max((budget - count) // 3, min(5, budget - count))
        seen.update(_confirm(sketch, pairs, seen, _candidates(seen, sketch.settings["root-relation"]), room))
        if len(sketch.post) in (count, budget):
            break


def add_examples(sketch: Sketch, pairs: list[Pair]) -> None:
    """For each post rule, the shortest sentence in which it has the last word on an arc, and the arc is right.

    A rule that only touches wrong arcs gets an example that asks no more than that it fires.
    """
    converter, best = sketch.converter(), dict[str, tuple[tuple[bool, bool, int], dict[str, Any]]]()
    for tree, gold in pairs:
        for own, wanted in zip(converter.explain(tree), gold.words):
            word, origins = own.word, [origin for origin in own.origins if origin.stage == "post"]
            for origin in origins:
                is_wrong = (word.head, word.deprel) != (wanted.head, wanted.deprel)
                rank = is_wrong, origin is not origins[-1], len(gold.words)
                if origin.name not in best or rank < best[origin.name][0]:
                    claim = {"fires": "yes"} if is_wrong else {"has": f"{wanted.deprel}({wanted.head}, {wanted.id})"}
                    best[origin.name] = rank, {"tree": str(tree), **claim}
    for entry in sketch.post:
        entry.rule["examples"] = [best[entry.rule["name"]][1]]
