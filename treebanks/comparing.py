"""Which labels and configurations differ most between two treebanks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log
from typing import Any

from .counting import Inventories, statistics
from .model.labels import split_label
from .model.parts_of_speech import part_of_speech
from .model.sentences import UNSET, Sentence
from .model.trees import Leaf, Phrase, Tree
from .support.errors import UsageError, several

_SIDES = ("first", "second")
_TABLES = ("relations", "upos", "xpos", "features", "tags", "phrases", "functions", "configurations")
_PER = 1000  # words


def compare_treebanks(first: Iterable[Tree | Sentence], second: Iterable[Tree | Sentence]) -> dict[str, Any]:
    """Ready for JSON: the `figures` of both, and under `differences` a table for each kind of label.

    Its rows are in the order of Dunning's log-likelihood ratio, which weighs a difference in rate by its evidence.
    """
    kinds: set[type] = set()
    both = [_counted(items, kinds) for items in (first, second)]
    for side, counts in zip(_SIDES, both):
        if not counts["words"]:
            raise UsageError(f"the {side} treebank has no words to compare")
    if len(kinds) > 1:
        raise UsageError("phrase trees cannot be compared with dependencies; name files of one kind, or convert them")
    names = dict.fromkeys(name for counts in both for name, value in counts.items() if not isinstance(value, dict))
    figures = {name: {side: counts.get(name, 0) for side, counts in zip(_SIDES, both)} for name in names}
    sizes = [counts["words"] for counts in both]
    differences = {name: _rows([counts[name] for counts in both], sizes) for name in _comparable(both)}
    in_one = [name for name in _TABLES if name not in differences and any(counts.get(name) for counts in both)]
    return {"figures": figures, "differences": differences, "only_in_one": in_one}


def _comparable(both: list[dict[str, Any]]) -> list[str]:
    """Where only one has UPOS, the other's configurations are of other tags, and every one of them would differ."""
    tables = [name for name in _TABLES if all(counts.get(name) for counts in both)]
    if "upos" not in tables and any(counts.get("upos") for counts in both):
        return [name for name in tables if name != "configurations"]
    return tables


def _counted(items: Iterable[Tree | Sentence], kinds: set[type]) -> dict[str, Any]:
    """The items are read once."""
    more: Inventories = defaultdict(Counter)

    def watched() -> Iterator[Tree | Sentence]:
        for item in several(items, Tree | Sentence, "trees or sentences, as from `read`"):
            kinds.add(type(item))
            if isinstance(item, Tree):
                more["configurations"].update(_mothers_and_children(item))
            else:
                more["configurations"].update(_arcs(item))
                more["features"].update(f"{name}={value}" for w in item.words for name, value in w.features.items())
            yield item

    return statistics(watched()) | more


def _arcs(sentence: Sentence) -> Iterator[str]:
    """In the order of the words: DET <det- NOUN, and VERB -obj> NOUN."""
    tags = list(map(part_of_speech, sentence.words))
    for word, tag in zip(sentence.words, tags):
        if word.head and word.head <= len(tags) and word.deprel != UNSET:
            head = tags[word.head - 1]
            yield f"{tag} <{word.deprel}- {head}" if word.id < word.head else f"{head} -{word.deprel}> {tag}"


def _mothers_and_children(tree: Tree) -> Iterator[str]:
    """As `search` would find them: NP < PP."""
    for node in tree.root.walk():
        if isinstance(node, Phrase) and node.label:
            mother = split_label(node.label).category
            for child in node.children:
                if not isinstance(child, Leaf) or child.is_word():
                    yield f"{mother} < {split_label(child.label).category}"


def _rows(counts: list[dict[str, int]], sizes: list[int]) -> list[dict[str, Any]]:
    rows = []
    for label in sorted({*counts[0], *counts[1]}):
        found = [own.get(label, 0) for own in counts]
        row: dict[str, Any] = {"label": label, **dict(zip(_SIDES, found))}
        row |= {f"{side}_per_1000": round(_PER * count / size, 2) for side, count, size in zip(_SIDES, found, sizes)}
        rows.append(row | {"log_likelihood": round(_log_likelihood(found, sizes), 2)})
    return sorted(rows, key=lambda row: -row["log_likelihood"])


def _log_likelihood(counts: list[int], sizes: list[int]) -> float:
    """Against one rate for both. There may be more of a label than there are words, so counts are taken as Poisson."""
    rate = sum(counts) / sum(sizes)
    return abs(2 * sum(count * log(count / (rate * size)) for count, size in zip(counts, sizes) if count))
