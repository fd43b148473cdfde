"""The kinds of prepare step, and the keys that go with each."""

from ..packs.syntax.phrases import PrepareStep
from ..provenance import Origin

# The keys that a kind needs, and those that it may have
_KINDS = {
    "drop": ([], ["parent", "word", "child"]),
    "rename": (["to"], ["parent", "word", "child"]),
    "mark": (["with"], ["parent", "word", "child"]),
    "take-apart": ([], ["parent", "word", "of", "set"]),
    "respell": ([], ["parent", "word", "of"]),
    "split-lemma": ([], ["parent", "word"]),
    "split": (["into"], ["parent"]),
    "join": ([], ["parent", "with", "remove", "tag", "like", "marked", "into"]),
    "join-next": ([], ["with", "word"]),
    "empty": ([], ["parent"]),
    "to-comment": ([], ["as"]),
    "to-misc": ([], ["as"]),
    "join-trees": ([], ["as"]),
    "start-document": ([], []),
}


def kind_of(step: PrepareStep) -> str:
    keys = {key for key, _ in step.given()} - {"name", "why", "before", "after", "sees-tags"}
    kinds = [kind for kind in _KINDS if kind in keys]
    if len(kinds) != 1:
        step.place.fail(f"a step needs exactly one of: {', '.join(_KINDS)}")
    needed, optional = _KINDS[kinds[0]]
    if missing := set(needed) - keys:
        step.place.fail(f"`{kinds[0]}` needs the key `{missing.pop()}`; add it")
    if surplus := keys - {*kinds, *needed, *optional}:
        step.place.fail(f"`{min(surplus)}` does not go with `{kinds[0]}`; remove it")
    return kinds[0]


def origin_of(step: PrepareStep) -> Origin:
    return Origin.at("prepare", step.name, step.place)
