"""A sentence as models see it, and reading training files into that form."""

import warnings
from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import repeat

from msgspec import Struct

from ...converters import Converter
from ...converters.linearizers import Arcs, Chains, from_chains, to_chains, without_functions
from ...treebanks.model.checks import no_words, require_tree
from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import UNSET, ExtraRow, Sentence, Word, comparable
from ...treebanks.model.spans import from_spans, to_spans
from ...treebanks.model.trees import Leaf, Tree, escape
from ...treebanks.support.errors import DataError
from ..recipes.recipe import Recipe
from .segments import segments_of, write_segments

MAX_WORDS = 2000
TAG_COLUMNS = ("upos", "xpos", "feats")
_INPUT_NAMES = {"lemma": "lemmas or morphemes (LEMMA)", "segments": "segments (MSeg in MISC)", "feats": "FEATS"}


class Example(Struct):
    """Words with any of their annotation: gold in training, predicted in a model's output."""

    forms: list[str]
    tags: dict[str, list[str]] = {}  # by column; "segments" counts as one
    arcs: Arcs | None = None
    chains: Chains | None = None
    confidences: list[float] | None = None
    tree_number: int = 0  # its place among the trees that were read
    multiword_tokens: list[ExtraRow] = []
    labels: dict[str, list[str]] | None = None  # a family's own encoding of the gold annotation

    def __len__(self) -> int:
        return len(self.forms)

    def column(self, name: str) -> list[str]:
        """The values of a column, all unset if the example lacks it."""
        return self.tags.get(name) or [UNSET] * len(self)

    @property
    def tree_column(self) -> str:
        """The column that gives a phrase tree its tags."""
        return "xpos" if "xpos" in self.tags else "upos"


def words_of(item: Tree | Sentence, columns: Iterable[str] = TAG_COLUMNS) -> Example:
    """The words and these columns, without any structure."""
    if isinstance(item, Tree):
        leaves = item.words
        if not leaves:
            raise no_words(item)
        forms, tags = [leaf.form for leaf in leaves], {"xpos": [leaf.label for leaf in leaves]}
    else:
        forms, tags = item.forms, {name: _column(item, name) for name in columns}
    if len(forms) > MAX_WORDS:
        problem = f"this sentence has {len(forms):,} words, past the parsers' limit of {MAX_WORDS:,}; split it"
        raise DataError(item.file, item.line, problem)
    return Example(list(map(comparable, forms)), tags)


def _column(sentence: Sentence, name: str) -> list[str]:
    if name == "segments":
        return segments_of(sentence)
    values = [getattr(word, name) for word in sentence.words]
    return list(map(comparable, values)) if name == "lemma" else values


def require_inputs(item: Tree | Sentence, recipe: Recipe) -> None:
    """Every word needs its POS. Any word may lack the other columns, but a whole sentence may lack only FEATS."""
    for column in recipe.input_columns:
        if isinstance(item, Tree):
            if column != "xpos":
                raise DataError(item.file, item.line, lacking(column, "a phrase tree has only XPOS"))
        elif column != "feats":
            missing = [word for word, value in zip(item.words, _column(item, column)) if value == UNSET != word.form]
            if missing and (column == recipe.pos or len(missing) == len(item.words)):
                raise item.error(missing[0], lacking(column, f"'{missing[0].form}' has none"))


def lacking(column: str, fact: str) -> str:
    name = _INPUT_NAMES.get(column, f"{column.upper()} tags")
    return f"this model takes {name} as input, and {fact}; tag the text first, or use a model that predicts its tags"


def gather(items: Iterable[Tree | Sentence], recipe: Recipe, converter: Converter | None = None) -> list[Example]:
    """Examples with their gold annotation. A tree and a dependency sentence with the same words become one.

    With a converter, every tree's dependencies are the pack's, also where such a sentence has others.
    """
    examples: list[Example] = []
    trees: list[tuple[Tree, Example]] = []
    unpaired: defaultdict[tuple[str, ...], deque[Example]] = defaultdict(deque)
    for item in items:
        if isinstance(item, Sentence):
            examples.append(example := _with_arcs(item, recipe))
            unpaired[tuple(example.forms)].append(example)
        elif not item.is_metadata:
            trees.append((item, words_of(item)))
    overruled = 0
    for number, (tree, example) in enumerate(trees):
        converted = _with_arcs(converter.convert(tree), recipe) if converter else None
        if converted and converted.forms == example.forms:
            example = converted
        elif converted:  # the pack split or joined words
            examples.append(converted)
        if waiting := unpaired.get(tuple(example.forms)):
            partner = waiting.popleft()
            partner.tags |= {name: values for name, values in example.tags.items() if set(values) != {UNSET}}
            if converter and partner.arcs != example.arcs:
                partner.arcs = example.arcs
                overruled += 1
            example = partner
        else:
            examples.append(example)
        if "phrases" in recipe.structures:
            example.chains, example.tree_number = _chains(tree, recipe.functions), number
    if overruled:
        note = f"sentences that are also given as trees, and take the pack's dependencies for their own: {overruled:,}"
        warnings.warn(note, stacklevel=2)
    _drop_unannotated_columns(examples)
    return examples


def _with_arcs(sentence: Sentence, recipe: Recipe) -> Example:
    segments = ["segments"] * (recipe.family == "joint" and "segments" in recipe.tasks)
    example = words_of(sentence, [*TAG_COLUMNS, *segments, *recipe.input_columns])
    example.multiword_tokens = sentence.multiword_tokens
    if "dependencies" in recipe.structures:
        words = require_tree(sentence).words
        example.arcs = Arcs([word.head or 0 for word in words], [word.deprel for word in words])
    return example


def _chains(tree: Tree, functions: bool) -> Chains:
    """Indices are left out: they point to traces, which parsers do not predict."""
    spans = [(split_label(label)._replace(index=None, gap=None).join(), i, j) for label, i, j in to_spans(tree)[1]]
    return to_chains(spans if functions else without_functions(spans))


def _drop_unannotated_columns(examples: list[Example]) -> None:
    """A sentence without any tag has no tags to learn; but no features is a value, if other words have some."""
    has_features = any(value != UNSET for example in examples for value in example.tags.get("feats", ()))
    for example in examples:
        example.tags = {
            name: values
            for name, values in example.tags.items()
            if (has_features if name == "feats" else set(values) != {UNSET})
        }


def to_sentence(example: Example) -> Sentence:
    count = len(example)
    heads, relations = example.arcs or (repeat(None), repeat(UNSET))
    upos, xpos, feats = map(example.column, TAG_COLUMNS)
    words = list(map(Word, range(1, count + 1), example.forms, [UNSET] * count, upos, xpos, feats, heads, relations))
    write_segments(words, example.tags.get("segments", ()))
    return Sentence(words)


def to_tree(example: Example, outer: str | None = "") -> Tree:
    tags = example.column(example.tree_column)
    leaves = [Leaf(tag, escape(form)) for tag, form in zip(tags, example.forms)]
    return from_spans(leaves, from_chains(example.chains or {}), outer)
