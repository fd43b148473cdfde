"""Trees and sentences as examples with their gold annotation."""

import warnings

from ...converters import Converter
from ...converters.linearizers import Arcs, Chains, to_chains, without_functions
from ...treebanks.model.checks import require_tree
from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.spans import to_spans
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.by_words import Partners
from ...treebanks.support.errors import DataError
from ..data.columns import require_inputs
from ..data.examples import Example, words_of
from ..settings.base import Settings


def gold_examples(
    items: list[Tree | Sentence], settings: Settings, converter: Converter | None, training: bool = False
) -> list[Example]:
    """A tree and a dependency sentence with the same words become one example.

    With a converter, every tree's dependencies are the pack's, also where such a sentence has others.
    """
    items = settings.completed(items, training)
    for item in items:
        require_inputs(item, settings)
    sentences = [item for item in items if isinstance(item, Sentence)]
    trees = [item for item in items if isinstance(item, Tree) and not item.is_metadata]
    examples = [_with_arcs(sentence, settings) for sentence in sentences]
    if converter:
        trees = [tree for tree in converter.group(trees) if isinstance(tree, Tree)]
    if trees:
        _add_trees(examples, trees, Partners(sentences, trees), settings, converter)
    _drop_unannotated_columns(examples)
    return examples


def _add_trees(
    examples: list[Example],
    trees: list[Tree],
    partners: Partners[Sentence],
    settings: Settings,
    converter: Converter | None,
) -> None:
    """The examples so far are those of the partners, in their order."""
    overruled = 0
    for number, tree in enumerate(trees):
        example = words_of(tree)
        if converter:
            converted = _with_arcs(converter.convert(tree), settings)
            if converted.forms == example.forms:
                example = converted
            else:  # the pack split or joined words
                examples.append(converted)
        place = partners.take_number(tree)
        if place is None:
            examples.append(example)
        else:
            partner = examples[place]
            partner.tags |= {name: values for name, values in example.tags.items() if set(values) != {UNSET}}
            if converter and partner.arcs != example.arcs:
                partner.arcs = example.arcs
                overruled += 1
            example = partner
        if "phrases" in settings.structures:
            example.chains = _chains(tree, settings.functions)
            example.tree_number = number
    if overruled:
        note = f"sentences that are also given as trees, and take the pack's dependencies for their own: {overruled:,}"
        warnings.warn(note, stacklevel=2)


def _with_arcs(sentence: Sentence, settings: Settings) -> Example:
    example = words_of(sentence, settings.gold_columns)
    example.multiword_tokens = sentence.multiword_tokens
    if "dependencies" in settings.structures:
        words = require_tree(sentence).words
        example.arcs = Arcs([word.head or 0 for word in words], [word.deprel for word in words])
    return example


def _chains(tree: Tree, functions: bool) -> Chains:
    """Indices are left out: they point to traces, which parsers do not predict."""
    if not tree.is_continuous:
        problem = "this tree has discontinuous phrases, which no phrase parser can learn"
        advice = "to learn its dependencies alone, give --rules and --set structures=dependencies"
        raise DataError(tree.file, tree.line, f"{problem}; {advice}")
    spans = [(split_label(label)._replace(index=None, gap=None).join(), i, j) for label, i, j in to_spans(tree)[1]]
    return to_chains(spans if functions else without_functions(spans))


def _drop_unannotated_columns(examples: list[Example]) -> None:
    """A sentence without any tag has no tags to learn; but no features is a value, if other words have some."""
    has_features = any(value != UNSET for example in examples for value in example.tags.get("feats", ()))
    for example in examples:
        example.tags = {
            name: values
            for name, values in example.tags.items()
            if set(values) != {UNSET} or (name == "feats" and has_features)
        }
