"""Recipes, which choose a model family and set it. docs/parsers.md explains each key."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from ...converters.linearizers import dependency_scheme, phrase_scheme
from ...treebanks.support.errors import UsageError
from ...treebanks.support.yamlfile import Spec

Feature = Literal["word", "ngrams", "characters", "syllables", "morphemes", "word2vec", "contextual"]
Column = Literal["lemma", "upos", "xpos", "feats", "segments"]
FlowMethod = Literal["none", "sum", "product", "mlp", "additive", "dot", "cnn"]
# The keys that belong to one family, and the inputs that each family can read.
_OWN_KEYS = {
    "labelling": ["sharing", "phrase_scheme", "dependency_scheme"],
    "joint": ["tasks", "lexicon", "morpheme_epochs", "threshold", "flow", "window", "long_window", "long_sentence"],
    "transition": ["stacking", "masking", "proper_nouns", "ensemble", "horizon", "max_underivable"],
    "malt": ["system", "cost"],
}
_INPUTS = {"joint": ["segments", "feats"], "transition": ["lemma"], "malt": ["lemma", "upos", "xpos", "feats"]}
_NOT_ABOUT_NETWORKS = ("place", "extends", "family", "tags", "pos", "inputs", "structures", "seed", "system", "cost")
_MAY_BE_ZERO = ("seed", "tuned-layers", "min-steps", "weight-decay", "tag-size", "morpheme-epochs", "patience")
_TOO_LARGE = 1 << 32
_SHARES = ("dropout", "word-dropout", "threshold", "max-underivable")


class Recipe(Spec, kw_only=True):
    extends: str | None = None
    family: Literal["graph", "labelling", "joint", "transition", "malt"] = "graph"

    # What is read, and what is learnt
    tags: Literal["predicted", "input"] = "predicted"
    pos: Literal["auto", "upos", "xpos"] = "auto"
    inputs: list[Column] = []
    structures: list[Literal["phrases", "dependencies"]] = msgspec.field(
        default_factory=lambda: ["phrases", "dependencies"]
    )
    functions: bool = True

    # Word features
    features: list[Feature] = msgspec.field(default_factory=lambda: ["word", "ngrams"])
    word_size: int = 64
    ngram_size: int = 96
    character_size: int = 64
    unit_size: int = 96
    tag_size: int = 48
    max_words: int = 6000
    max_ngrams: int = 10000
    vectors: str | None = None
    vector_size: int = 100
    transformer: str = "FacebookAI/xlm-roberta-base"
    transformer_layers: list[int] = msgspec.field(default_factory=lambda: [4, 6, 8, 10])
    pooling: Literal["mean", "mean-and-last"] = "mean"
    tuned_layers: int = 0

    # The sentence encoder and the outputs
    layers: int = 2
    hidden: int = 256
    output_size: int = 192
    decoder: Literal["mst", "eisner"] = "mst"

    # The labelling family
    sharing: Literal["none", "cross-fed"] = "cross-fed"
    phrase_scheme: str = "cle"
    dependency_scheme: str = "rel-pos"

    # The joint family
    tasks: list[Literal["segments", "feats"]] = msgspec.field(default_factory=lambda: ["segments", "feats"])
    lexicon: str | None = None
    morpheme_epochs: int = 3
    threshold: float = 0.6
    flow: FlowMethod = "none"
    window: list[int] = msgspec.field(default_factory=lambda: [2, 0])
    long_window: list[int] = []
    long_sentence: int = 10

    # The transition family
    stacking: Literal["joined", "separate"] = "joined"
    masking: bool = False
    proper_nouns: list[str] = []
    ensemble: bool = False
    horizon: int = 6
    max_underivable: float = 0.2

    # The malt family
    system: Literal["arc-eager", "arc-standard"] = "arc-eager"
    cost: float = 0.02

    # Training
    epochs: int = 36
    min_steps: int = 1500
    batch_words: int = 800
    learning_rate: float = 0.003
    schedule: Literal["linear", "restarts"] = "linear"
    restart_epochs: int = 10
    patience: int = 0
    transformer_learning_rate: float = 0.00005
    weight_decay: float = 0.15
    dropout: float = 0.38
    word_dropout: float = 0.18
    averaging: float = 0.05  # the weights kept are a running average over about this share of the steps
    seed: int = 1
    precision: Literal["auto", "float32", "bfloat16"] = "auto"

    @property
    def input_columns(self) -> list[str]:
        """The columns that the model takes as input."""
        columns: list[str] = [self.pos] if self.tags == "input" else []
        columns += self.inputs
        if "morphemes" in self.features:
            columns.append("lemma")
        return list(dict.fromkeys(columns))

    def unused(self) -> dict[str, str]:
        """The fields on which this recipe's model does not depend, each with the reason."""
        reasons: dict[str, str] = {}
        for fields, used, reason in _conditions(self):
            if not used:
                reasons = dict.fromkeys(fields.split(), reason) | reasons
        return reasons

    def as_dict(self) -> dict[str, Any]:
        """The values that are used, under the keys as they are written."""
        left_out = {"place", "extends", *self.unused()}
        plain = {key_of(name): value for name, value in msgspec.structs.asdict(self).items() if name not in left_out}
        return msgspec.to_builtins(plain, enc_hook=str)  # type: ignore[no-any-return]

    def in_effect(self) -> "Recipe":
        """With the default in place of each value that is not used."""
        return msgspec.convert(self.as_dict(), Recipe)


def key_of(field: str) -> str:
    return field.replace("_", "-")


def _conditions(recipe: Recipe) -> Iterator[tuple[str, bool, str]]:
    """Some fields, whether they are used, and the reason to give if they are not. The first reason counts."""
    family = recipe.family
    for owner, fields in _OWN_KEYS.items():
        yield " ".join(fields), family == owner, f"it is a setting of the {owner} family, not of {family}"
    of_networks = (name for name in Recipe.__struct_fields__ if name not in _NOT_ABOUT_NETWORKS)
    yield " ".join(of_networks), family != "malt", "the malt family has no neural network"

    joint = family == "joint"
    any_structure = family in ("graph", "labelling")
    phrases = any_structure and "phrases" in recipe.structures
    arcs = "dependencies" in recipe.structures
    yield "structures", any_structure or "phrases" not in recipe.structures, f"the {family} family learns no phrases"
    yield "functions phrase_scheme", phrases, "no phrases are learnt"
    yield "decoder", joint or family == "graph", f"the {family} family has no choice of decoders"
    yield "decoder dependency_scheme", arcs, "no dependencies are learnt"
    yield "sharing", phrases and arcs, "it needs both phrases and dependencies"
    yield "output_size", family != "labelling" and (phrases or arcs), "this model has no such layers"
    tags_read = joint or recipe.tags == "input"
    heads_by_tag = family == "labelling" and arcs and recipe.dependency_scheme == "rel-pos"
    yield "pos", tags_read or heads_by_tag, "unless tags is input, every column of tags is predicted"
    yield "tag_size", tags_read, "it needs tags to be input"

    features = set(recipe.features)
    segments = joint and "segments" in recipe.tasks
    yield "word_size max_words", "word" in features, "it needs word among the features"
    yield "ngram_size max_ngrams", "ngrams" in features, "it needs ngrams among the features"
    yield "character_size", joint or "characters" in features, "it needs characters among the features"
    yield "unit_size", segments or bool(features & {"syllables", "morphemes"}), "no syllables or morphemes are read"
    pretrained = segments and recipe.morpheme_epochs > 0
    yield "vectors", "word2vec" in features, "it needs word2vec among the features"
    yield "vector_size", "word2vec" in features or pretrained, "it needs word2vec among the features"
    encoder = "transformer transformer_layers pooling tuned_layers transformer_learning_rate"
    yield encoder, "contextual" in features, "it needs contextual among the features"
    yield "transformer_learning_rate", recipe.tuned_layers > 0, "it needs tuned-layers"
    yield "restart_epochs", recipe.schedule == "restarts", "it needs the schedule restarts"

    yield "lexicon morpheme_epochs threshold", segments, "it needs segments among the tasks"
    yield "threshold", "segments" not in recipe.inputs, "the segments are input"
    yield "window long_window long_sentence", recipe.flow != "none", "it needs a flow"
    yield "long_sentence", bool(recipe.long_window), "it needs a long-window"

    masks = recipe.masking or recipe.ensemble
    yield "stacking", recipe.layers > 1, "it needs two layers or more"
    yield "masking", not recipe.ensemble, "an ensemble masks in one of its parsers, and not in the other"
    yield "proper_nouns", masks, "it needs masking or ensemble"
    if family == "transition" and recipe.inputs == ["lemma"]:
        yield "inputs", masks or "morphemes" in features, "only masking and the morphemes feature read LEMMA"


def check(recipe: Recipe) -> None:
    """Refuse a value that is out of range, or that the rest of the recipe rules out."""
    phrase_scheme(recipe.phrase_scheme)
    dependency_scheme(recipe.dependency_scheme)
    for window in recipe.window, recipe.long_window or recipe.window:
        if len(window) != 2 or not all(0 <= side <= 50 for side in window) or not any(window):
            raise UsageError("a window is the words to the left and to the right, up to 50 each, such as [2, 0]")
    recipe = recipe.in_effect()
    for key, value in recipe.as_dict().items():
        if key in _SHARES and not 0 <= value < 1:
            raise UsageError(f"{key} must be at least 0 and under 1")
        may_be_zero = key in _SHARES + _MAY_BE_ZERO
        if type(value) in (int, float) and not (0 < value < _TOO_LARGE or (value == 0 and may_be_zero)):
            raise UsageError(f"{key} must be {'0 or more' if may_be_zero else 'more than 0'}, and under {_TOO_LARGE:,}")
    if not recipe.features or ("contextual" in recipe.features and min(recipe.transformer_layers, default=-1) < 0):
        raise UsageError("name at least one of the features, and for `contextual` its transformer-layers")
    if recipe.family == "joint" and min(recipe.hidden, recipe.unit_size) < 2:
        raise UsageError("the joint family halves hidden and unit-size; set each to 2 or more")
    if recipe.family == "transition" and recipe.output_size < 4:
        raise UsageError("the transition family takes a quarter of output-size; set it to 4 or more")
    if recipe.tuned_layers > max(recipe.transformer_layers):
        raise UsageError("tuned-layers is more than the layers that are read; lower it, or set transformer-layers")
    _check_family(recipe)


def _check_family(recipe: Recipe) -> None:
    if unread := [column for column in recipe.inputs if column not in _INPUTS.get(recipe.family, ())]:
        raise UsageError(f"the {recipe.family} family cannot take {unread[0]} among its inputs")
    if "upos" in recipe.inputs and recipe.pos == "xpos":
        raise UsageError("upos is read only as the part of speech; set pos to upos, or take it out of the inputs")
    if recipe.family == "joint" and (unread := [column for column in recipe.inputs if column not in recipe.tasks]):
        raise UsageError(f"{unread[0]} is among the inputs, so it must be among the tasks too")
    if recipe.family in ("transition", "malt") and recipe.tags != "input":
        raise UsageError(f"the {recipe.family} family has no tagger; set tags to input")
    if "morphemes" in recipe.features and (recipe.tags != "input" or recipe.family == "joint"):
        raise UsageError("the morphemes feature reads LEMMA with its tags; set tags to input, in a family but joint")
    if (recipe.masking or recipe.ensemble) and not (recipe.proper_nouns and "lemma" in recipe.input_columns):
        raise UsageError("masking needs the tags of the proper-nouns, and lemma among the inputs")
    if recipe.ensemble and not {"syllables", "morphemes"} <= set(recipe.features):
        raise UsageError("the ensemble needs both syllables and morphemes among its features")
