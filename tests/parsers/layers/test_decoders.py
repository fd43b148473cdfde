"""Each decoder against the obvious way: trying everything, or networkx."""

from collections import Counter
from itertools import combinations, product

import networkx
import numpy as np
import pytest

from treewright.converters.linearizers.schemes.binary import from_sides
from treewright.parsers.decoding.heads import best_heads
from treewright.parsers.families.graph.span_decoders import span_marginals
from treewright.parsers.families.urdu_labelling.side_decoder import best_sides
from treewright.treebanks.model.arcs import nonprojective, top_down


def total(scores, heads):
    return sum(scores[word, head] for word, head in enumerate(heads) if word)


def decoded(scores, projective=False):
    return best_heads(scores[None], np.array([len(scores) - 1]), projective)[0].tolist()


def random_scores(seed, size):
    return np.random.default_rng(seed).normal(size=(size + 1, size + 1)).astype(np.float32) * 3


@pytest.mark.parametrize("size", range(1, 6))
@pytest.mark.parametrize("projective", [False, True])
def test_the_best_of_all_trees(size, projective):
    candidates = ([0, *heads] for heads in product(range(size + 1), repeat=size) if heads.count(0) == 1)
    trees = [
        heads for heads in candidates if len(top_down(heads)) == size and not (projective and nonprojective(heads))
    ]
    for seed in range(25):
        scores = random_scores(seed, size)
        assert decoded(scores, projective) == max(trees, key=lambda heads: total(scores, heads))


@pytest.mark.parametrize("seed", range(10))
def test_longer_sentences_agree_with_networkx(seed):
    scores, graph = random_scores(seed, 25), networkx.DiGraph()
    scores += scores.T  # so that words prefer each other, and cycles abound
    graph.add_weighted_edges_from(
        (h, d, float(scores[d, h]) + 1000 * (h > 0) + 100) for d in range(1, 26) for h in range(26) if h != d
    )
    best = networkx.maximum_spanning_arborescence(graph)
    assert total(scores, decoded(scores)) == pytest.approx(sum(scores[d, h] for h, d in best.edges))


@pytest.mark.parametrize("size", range(1, 5))
def test_spans_against_all_sets_of_spans(size):
    spans = list(combinations(range(size + 1), 2))
    subsets = (subset for count in range(len(spans) + 1) for subset in combinations(spans, count))
    allowed = [own for own in subsets if not any(a < i < b < j for a, b in own for i, j in own)]
    for seed in range(10):
        scores, lengths = random_scores(seed, size), np.array([size])
        totals = np.array([sum(scores[span] for span in own) for own in allowed], float)
        partitions, marginals = span_marginals(scores[None], lengths)
        assert partitions[0] == pytest.approx(np.logaddexp.reduce(totals), abs=1e-4)
        for span in spans:
            assert marginals[0][span] == pytest.approx(
                np.exp(totals - partitions[0]) @ [span in own for own in allowed], abs=1e-4
            )


def test_a_sentence_is_decoded_alike_in_any_batch():
    sizes = np.array([3, 9, 1, 12, 7])
    scores = np.stack([random_scores(seed, 13) for seed in range(5)])
    partitions, marginals = span_marginals(scores, sizes)
    arcs = np.where(np.arange(14) > sizes[:, None, None], -np.inf, scores)
    for i, size in enumerate(sizes):
        alone = scores[i, : size + 1, : size + 1]
        partition, marginal = span_marginals(alone[None], sizes[i : i + 1])
        assert partitions[i] == pytest.approx(partition[0])
        assert marginals[i, : size + 1, : size + 1] == pytest.approx(marginal[0], abs=1e-6)
        for projective in False, True:
            assert best_heads(arcs, sizes, projective)[i, : size + 1].tolist() == decoded(alone, projective)


@pytest.mark.parametrize("gaps", range(7))
def test_best_sides_are_those_of_the_best_binary_tree(gaps):
    names, scores = ["lL", "lR", "rL", "rR"], np.random.default_rng(gaps).normal(size=(gaps, 4))

    def is_a_tree(sides):
        from_sides([*(names[side] for side in sides), "r" if gaps else "l"], repairs := Counter())
        return not repairs.total()

    best = max(filter(is_a_tree, product(range(4), repeat=gaps)), key=lambda own: scores[range(gaps), own].sum())
    assert best_sides(scores).tolist() == list(best)
