"""Comparing schemes on a treebank."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ...evaluation import Settings, score_sentences, score_trees
from ...treebanks.files.reading import Paths, read
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import UsageError, several
from .coding import Encoder, decode
from .files import Labelled
from .schemes import DEPENDENCY_SCHEMES, PHRASE_SCHEMES, is_for_phrases

_HELD_OUT_EVERY = 10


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
    items, others = (
        [
            item
            for item in read(own, format=format, encoding=encoding)
            if not (isinstance(item, Tree) and item.is_metadata)
        ]
        for own in (paths, unseen)
    )
    fitting = PHRASE_SCHEMES * any(isinstance(item, Tree) for item in items)
    fitting += DEPENDENCY_SCHEMES * any(isinstance(item, Sentence) for item in items)
    names = list(several(schemes, str, "the names of schemes")) or fitting
    kinds = {is_for_phrases(name) for name in names}
    if len(kinds) == 1:  # the encoder refuses a setting that does not apply
        return [_row(name, items, others, functions, pos) for name in names]
    return [
        _row(name, items, others, functions, "auto") if is_for_phrases(name) else _row(name, items, others, True, pos)
        for name in names
    ]


def _row(scheme: str, items: list[Any], others: list[Any], functions: bool, pos: str) -> dict[str, Any]:
    kind: Any = Tree if is_for_phrases(scheme) else Sentence
    encoder = Encoder([scheme], functions, pos)
    items, others = ([item for item in own if isinstance(item, kind)] for own in (items, others))
    if not items:
        raise UsageError(f"the files have no trees of the kind that `{scheme}` encodes")

    def encode(item: Any) -> Labelled:
        return encoder.encode(item) if kind is Tree else encoder.encode(None, item)

    def labels(own: Labelled) -> list[str]:
        return own.phrases if kind is Tree else own.dependencies

    encoded = list(map(encode, items))
    changed, counts = encoder.changed, Counter(chain.from_iterable(map(labels, encoded)))
    held_out = list(map(encode, others)) or encoded[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY]
    tested = Counter(chain.from_iterable(map(labels, held_out)))
    known = counts if others else counts - tested
    decoded: list[Any] = [decode(own, scheme, Counter()) for own in encoded]
    if kind is Tree:
        score = score_trees(items, decoded)["f1"]
    else:
        score = score_sentences(
            (Sentence(item.words, format=item.format) for item in items), decoded, Settings(subtypes=True)
        )["las"]
    return {
        "scheme": scheme,
        "labels": len(counts),
        "unary_labels": len({label for own in encoded for label in own.unary}) if kind is Tree else 0,
        "entropy": round(sum(n / counts.total() * math.log2(counts.total() / n) for n in counts.values()), 3),
        "unseen_labels": len(tested.keys() - known.keys()),
        "unseen_percent": round(
            100 * sum(n for label, n in tested.items() if label not in known) / (tested.total() or 1), 3
        ),
        "round_trip": round(score, 3),
        "changed_trees": changed,
    }
