"""A phrase tree as the schemes take it: one label for each run of words."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from ....treebanks.model.labels import split_label
from ....treebanks.model.spans import Span
from ....treebanks.model.values import UNSET
from ....treebanks.support import yamlfile
from .labels import escape, unescape

NO_UNARY = "-EMPTY-"
NO_PHRASE = "NONE"
UNLABELLED = "%"  # a bracket with the empty label
# The labels over each run of words, counted from 0. A unary chain is one label, top first: SBAR+S.
Chains = dict[tuple[int, int], str]


@lru_cache(maxsize=1 << 14)
def _link(label: str) -> str:
    """A phrase label as part of a chain. One that is spelled like a reserved label has its first letter escaped."""
    if label in (NO_UNARY, NO_PHRASE, UNSET):
        return escape(label, label[0])
    return escape(label, "+") or UNLABELLED


@cache
def defaults() -> dict[str, list[str]]:
    return yamlfile.load(Path(__file__).with_name("defaults.yaml"), dict[str, list[str]])  # type: ignore[no-any-return]


def without_functions(spans: Iterable[Span]) -> list[Span]:
    kept = defaults()["kept-functions"]
    plain = []
    for label, start, end in spans:
        parts = split_label(label)
        functions = [function for function in parts.functions if function in kept]
        plain.append(("-".join([parts.category, *functions]), start, end))
    return plain


def to_chains(spans: Iterable[Span]) -> Chains:
    """Of two spans with the same words, the later is the higher."""
    chains: Chains = {}
    for label, start, end in spans:
        chains[start, end] = f"{_link(label)}+{chains[start, end]}" if (start, end) in chains else _link(label)
    return chains


@lru_cache(maxsize=1 << 14)
def split_chain(chain: str) -> list[str]:
    return ["" if link == UNLABELLED else unescape(link) for link in chain.split("+")]


def from_chains(chains: Chains) -> list[Span]:
    return [(label, *span) for span, chain in chains.items() for label in reversed(split_chain(chain))]
