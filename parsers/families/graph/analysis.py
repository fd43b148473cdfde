"""From words' vectors to tags, arcs and phrases. It calls the network's parts by name, whatever runs them."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial

import numpy as np

from ....converters.linearizers import Chains, split_chain
from ....treebanks.model.labels import split_label
from ...data.examples import Example
from ...data.vocabulary import Vocabularies
from ...decoding.arcs import ArcChooser
from ...decoding.arrays import Floats, Ints, softmax, word_mask
from ...decoding.tags import TagChooser
from ...exported.running import DamagedGraph, Run
from ...settings.base import TAG_COLUMNS
from .settings import GraphSettings
from .span_decoders import span_marginals

# Of two spans that cross, only one can be likelier than not. The margin is for rounding.
_LIKELY = 0.501
_WORTH_A_BRACKET = 0.45  # a bracket raises the expected F1 if its chance to be right is over half of that F1


class Analysis:
    """The parts are those of `GraphNetwork.parts`."""

    def __init__(self, settings: GraphSettings, vocabularies: Vocabularies, run: Run) -> None:
        self._run = run
        self._vocabularies = vocabularies
        self._tags = TagChooser(vocabularies)
        if "relations" in vocabularies:
            self._arcs = ArcChooser(vocabularies, settings.decoder == "eisner")

    def __call__(self, words: Floats, examples: Sequence[Example], structures: Collection[str]) -> list[Example]:
        """New examples, with the input's tags under the predicted ones. `words` is [sentences, width, size]."""
        results = [Example(example.forms, dict(example.tags), given=example.given) for example in examples]
        sizes = np.array([len(example) for example in examples])
        states, *tag_scores = self._run("encoder", words, sizes)
        for column, scores in zip(filter(self._vocabularies.__contains__, TAG_COLUMNS), tag_scores):
            self._require_labels(column, scores)
        is_word = word_mask(sizes, words.shape[1])
        self._tags.choose([scores[is_word] for scores in tag_scores], results)
        if "dependencies" in structures:
            scores, views = self._run("dependencies", states, sizes)
            self._arcs.choose(scores, partial(self._label_scores, "relations", views), results)
        if "phrases" in structures:
            self._choose_phrases(states, sizes, results)
        return results

    def _label_scores(self, part: str, views: Floats, sentences: Ints, firsts: Ints, seconds: Ints) -> Floats:
        (scores,) = self._run(part, views, sentences, firsts, seconds)
        self._require_labels(part, scores)
        return scores

    def _require_labels(self, name: str, scores: Floats) -> None:
        if scores.shape[-1] != len(self._vocabularies[name]):
            raise DamagedGraph(f"its network has other {name} than its list")

    @cached_property
    def _same_categories(self) -> Floats:
        """For each two chains, 1 if they differ only in their functions."""
        chains = self._vocabularies["chains"].items
        categories = [[split_label(label).category for label in split_chain(chain)] for chain in chains]
        return np.array([[a == b for a in categories] for b in categories], np.float32)

    def _choose_phrases(self, states: Floats, sizes: Ints, results: list[Example]) -> None:
        """The tree with the most right spans to be expected. Some phrase always covers the sentence."""
        scores, views = self._run("phrases", states)
        marginals = span_marginals(scores, sizes)[1]
        marginals[np.arange(len(results)), 0, sizes] = np.inf
        spans = np.nonzero(marginals > _LIKELY)
        chances = softmax(self._label_scores("chains", views, *spans))
        # The likeliest categories first, whatever their functions; then the likeliest functions for them.
        category_chances = chances @ self._same_categories
        best = (chances * self._same_categories[category_chances.argmax(-1)]).argmax(-1)
        is_worth = marginals[spans] * category_chances.max(-1) > _WORTH_A_BRACKET
        labels = self._vocabularies["chains"].names(best[is_worth].tolist())
        chains: list[Chains] = [{} for _ in results]
        for sentence, start, end, label in zip(*(axis[is_worth].tolist() for axis in spans), labels):
            chains[sentence][start, end] = label
        for result, found in zip(results, chains):
            result.chains = found
