"""Comparing schemes on a treebank."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ...evaluation import Settings, score_sentences, score_trees
from ...treebanks.files.reading import Paths, read
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import UsageError, several
from .decoding import decode
from .encoding import Encoder
from .label_files import Labelled
from .schemes.by_name import DEPENDENCY_SCHEMES, PHRASE_SCHEMES, is_for_phrases

_HELD_OUT_EVERY = 10
_DECIMALS = 3


def compare_schemes(
    paths: Paths,
    schemes: Sequence[str] = (),
    unseen: Paths = (),
    *,
    functions: bool = True,
    pos: str = "auto",
    format: str | None = None,
    encoding: str = "utf-8",
) -> list[dict[str, Any]]:
    """A row for each scheme; by default, for all that fit the files.

    Unseen labels are those of the `unseen` files that `paths` lack; without any, those of every tenth sentence that
    the other sentences lack.
    """
    items = [item for item in read(paths, format=format, encoding=encoding) if not item.is_metadata]
    others = [item for item in read(unseen, format=format, encoding=encoding) if not item.is_metadata]
    names = list(several(schemes, str, "the names of schemes")) or _fitting_schemes(items)
    kinds = {is_for_phrases(name) for name in names}
    if len(kinds) == 1:  # the encoder refuses a setting that does not apply
        return [_row(name, items, others, functions, pos) for name in names]
    return [
        _row(name, items, others, functions, "auto") if is_for_phrases(name) else _row(name, items, others, True, pos)
        for name in names
    ]


def _fitting_schemes(items: list[Tree | Sentence]) -> list[str]:
    names: list[str] = []
    if any(isinstance(item, Tree) for item in items):
        names += PHRASE_SCHEMES
    if any(isinstance(item, Sentence) for item in items):
        names += DEPENDENCY_SCHEMES
    return names


def _row(scheme: str, items: list[Any], others: list[Any], functions: bool, pos: str) -> dict[str, Any]:
    kind = Tree if is_for_phrases(scheme) else Sentence
    encoder = Encoder([scheme], functions, pos)
    items = [item for item in items if isinstance(item, kind)]
    others = [item for item in others if isinstance(item, kind)]
    if not items:
        raise UsageError(f"the files have no trees of the kind that `{scheme}` encodes")
    encoded = _encoded(items, encoder)
    changed = encoder.changed
    counts = _label_counts(encoded, scheme)
    if others:
        tested = _label_counts(_encoded(others, encoder), scheme)
        known = counts
    else:
        tested = _label_counts(encoded[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY], scheme)
        known = counts - tested
    unseen = [count for label, count in tested.items() if label not in known]
    return {
        "scheme": scheme,
        "labels": len(counts),
        "unary_labels": len({label for labelled in encoded for label in labelled.unary}) if kind is Tree else 0,
        "entropy": round(_entropy(counts), _DECIMALS),
        "unseen_labels": len(unseen),
        "unseen_percent": round(100 * sum(unseen) / (tested.total() or 1), _DECIMALS),
        "round_trip": round(_round_trip_score(items, encoded, scheme), _DECIMALS),
        "changed_trees": changed,
    }


def _encoded(items: list[Tree | Sentence], encoder: Encoder) -> list[Labelled]:
    return [encoder.encode(item) if isinstance(item, Tree) else encoder.encode(None, item) for item in items]


def _label_counts(sentences: list[Labelled], scheme: str) -> Counter[str]:
    if is_for_phrases(scheme):
        return Counter(label for labelled in sentences for label in labelled.phrases)
    return Counter(label for labelled in sentences for label in labelled.dependencies)


def _entropy(counts: Counter[str]) -> float:
    total = counts.total()
    return sum(count / total * math.log2(total / count) for count in counts.values())


def _round_trip_score(items: list[Any], encoded: list[Labelled], scheme: str) -> float:
    decoded: list[Any] = [decode(labelled, scheme, Counter()) for labelled in encoded]
    if is_for_phrases(scheme):
        return score_trees(items, decoded)["f1"]
    without_tokens = (Sentence(item.words, format=item.format) for item in items)
    return score_sentences(without_tokens, decoded, Settings(subtypes=True))["las"]
