"""Counts, lengths and label inventories of a treebank."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from .model.checks import tree_problem
from .model.labels import split_label
from .model.sentences import UNSET, Sentence
from .model.spans import has_gap, to_brackets
from .model.trees import EMPTY, WORD, Leaf, Tree
from .support.errors import several

Inventories = defaultdict[str, Counter[str]]


def statistics(items: Iterable[Tree | Sentence]) -> dict[str, Any]:
    """Figures by name, ready for JSON. Empty elements, ranges and empty nodes are not words."""
    counts: Counter[str] = Counter()
    lengths: Counter[int] = Counter()
    inventories: Inventories = defaultdict(Counter)
    for item in several(items, Tree | Sentence, "trees or sentences, as from `read`"):
        if isinstance(item, Tree):
            length = _count_tree(item, counts, inventories)
        else:
            length = _count_sentence(item, counts, inventories)
        if length or not item.is_metadata:
            lengths[length] += 1
        else:
            counts["metadata_trees"] += 1
    ordered = sorted(lengths.items())
    words = sum(length * count for length, count in ordered)
    result: dict[str, Any] = {"sentences": lengths.total(), "words": words}
    trees = counts.pop("trees", 0)
    arcs = counts.pop("arcs", 0)
    result |= counts
    if trees:
        result["nonprojective_sentences_percent"] = round(100 * counts["nonprojective_sentences"] / trees, 2)
        result["nonprojective_arcs_percent"] = round(100 * counts["nonprojective_arcs"] / arcs, 2)
    if ordered:
        result |= {"shortest": min(lengths), "longest": max(lengths), "mean_length": round(words / lengths.total(), 2)}
    result["lengths"] = {str(length): count for length, count in ordered}
    for name, inventory in inventories.items():
        del inventory[UNSET]
        result[name] = dict(inventory.most_common())
    return result


def _count_tree(tree: Tree, counts: Counter[str], inventories: Inventories) -> int:
    tags = []
    phrases = []
    functions: list[str] = []
    empty = 0
    for node in tree.root.walk():
        if isinstance(node, Leaf):
            if node.role == WORD:
                tags.append(node.label if node.xpos is None else _without_edge(node, functions))
            elif node.role == EMPTY:
                empty += 1
        elif node is not None and node.label:
            phrases.append(split_label(node.label))
    counts["empty_elements"] += empty
    if not tree.is_continuous:
        counts["discontinuous_sentences"] += 1
        counts["discontinuous_phrases"] += sum(map(has_gap, to_brackets(tree)[1]))
    inventories["tags"].update(tags)
    inventories["phrases"].update([label.category for label in phrases])
    inventories["functions"].update(functions + [function for label in phrases for function in label.functions])
    return len(tags)


def _without_edge(leaf: Leaf, functions: list[str]) -> str:
    """The tag of a leaf that has a full tag apart from its label. Its edge label is added to the functions."""
    if leaf.label == leaf.xpos:
        return leaf.label
    label = split_label(leaf.label)
    functions += label.functions
    return label.category


def _count_sentence(sentence: Sentence, counts: Counter[str], inventories: Inventories) -> int:
    words = sentence.words
    ranges = len(sentence.multiword_tokens)
    counts["multiword_tokens"] += ranges
    counts["empty_nodes"] += len(sentence.extra_rows) - ranges
    if tree_problem(sentence):
        counts["sentences_without_tree"] += 1
    else:
        crossing = len(sentence.nonprojective())
        counts["trees"] += 1
        counts["arcs"] += len(words)
        counts["nonprojective_sentences"] += 1 if crossing else 0
        counts["nonprojective_arcs"] += crossing
    inventories["upos"].update([word.upos for word in words])
    inventories["xpos"].update([word.xpos for word in words])
    inventories["relations"].update([word.deprel for word in words])
    return len(words)
