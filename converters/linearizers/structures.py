"""The two kinds of tree as linearizers take them, and the spelling of labels inside labels."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ...treebanks.model.arcs import top_down
from ...treebanks.model.labels import split_label
from ...treebanks.model.spans import Span
from ...treebanks.support import yamlfile

NO_UNARY, NO_PHRASE = "-EMPTY-", "NONE"
DEFAULT_RELATION = "dep"
Repairs = Counter[str]
# The labels over each run of words, counted from 0. A unary chain is one label, top first: SBAR+S.
Chains = dict[tuple[int, int], str]


class Arcs(NamedTuple):
    """Each word's head, counted from 1, and relation."""

    heads: list[int]
    relations: list[str]


@lru_cache(maxsize=1 << 14)
def escape(label: str, special: str) -> str:
    """Percent escapes, as in addresses, for the characters that a scheme gives a meaning."""
    return re.sub(f"[%{special}]", lambda match: f"%{ord(match[0]):02X}", label)


def unescape(label: str) -> str:
    return re.sub("%([0-7][0-9A-F])", lambda match: chr(int(match[1], 16)), label) if "%" in label else label


@lru_cache(maxsize=1 << 14)
def _link(label: str) -> str:
    """A phrase label as part of a chain. A lone % is the empty label."""
    return escape(label, label[0] if label in (NO_UNARY, NO_PHRASE, "_") else "+") or "%"


@cache
def defaults() -> dict[str, list[str]]:
    return yamlfile.load(Path(__file__).with_name("defaults.yaml"), dict[str, list[str]])  # type: ignore[no-any-return]


def without_functions(spans: Iterable[Span]) -> list[Span]:
    kept, labels = defaults()["kept-functions"], ((split_label(label), start, end) for label, start, end in spans)
    return [("-".join([x.category, *(f for f in x.functions if f in kept)]), start, end) for x, start, end in labels]


def to_chains(spans: Iterable[Span]) -> Chains:
    """Of two spans with the same words, the later is the higher."""
    chains: Chains = {}
    for label, start, end in spans:
        chains[start, end] = f"{_link(label)}+{chains[start, end]}" if (start, end) in chains else _link(label)
    return chains


@lru_cache(maxsize=1 << 14)
def split_chain(chain: str) -> list[str]:
    return ["" if link == "%" else unescape(link) for link in chain.split("+")]


def from_chains(chains: Chains) -> list[Span]:
    return [(label, *span) for span, chain in chains.items() for label in reversed(split_chain(chain))]


def repaired(heads: list[int | None], relations: list[str], repairs: Repairs, root_relation: str) -> Arcs:
    """One tree, however wrong the heads. Words whose head cannot stand hang on the root."""
    count = len(heads)
    usable = [
        head if head is not None and 0 <= head <= count and head != i else None for i, head in enumerate(heads, 1)
    ]
    roots = [i for i, head in enumerate(usable, 1) if head == 0]
    if roots:
        root = next((i for i in roots if relations[i - 1] == root_relation), roots[0])
    else:
        repairs["no root"] += 1
        # The word called the root, else the one that most words hang on among those without a head.
        fans = Counter(usable)
        root = max(
            range(1, count + 1), key=lambda i: (relations[i - 1] == root_relation, usable[i - 1] is None, fans[i])
        )
    result, names = [0, *(head or root for head in usable)], list(relations)
    result[root] = 0
    repairs["a second root"] += max(len(roots) - 1, 0)
    repairs["no such head"] += usable.count(None) - (usable[root - 1] is None)
    if len(reached := set(top_down(result))) < count:
        for word in range(1, count + 1):
            path = set()
            while word not in reached and word not in path:
                path.add(word)
                word = result[word]
            if word in path:
                repairs["a cycle"] += 1
                result[word] = root
            reached |= path
    for i, name in enumerate(names, 1):
        if i == root and i not in roots:
            names[i - 1] = root_relation
        elif i != root and name == root_relation and (usable[i - 1] != result[i] or not roots):
            names[i - 1] = DEFAULT_RELATION
    return Arcs(result[1:], names)
