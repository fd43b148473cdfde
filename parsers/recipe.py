"""Recipes: YAML files that choose a model family and set it. docs/parsers.md explains each key."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import msgspec

from ..converters.linearizers import dependency_scheme, phrase_scheme
from ..treebanks import yamlfile
from ..treebanks.errors import DataError, UsageError, suggest
from ..treebanks.files import PathLike
from ..treebanks.yamlfile import Spec

BUILT_IN = Path(__file__).with_name("recipes")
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
_INPUTS = {"joint": ["segments", "feats"], "malt": ["lemma", "upos", "xpos", "feats"]}
_MAY_BE_ZERO = ("seed", "tuned-layers", "min-steps", "weight-decay", "tag-size", "morpheme-epochs", "patience")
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
        lemma = ["lemma"] * ("morphemes" in self.features)
        return list(dict.fromkeys([*[self.pos] * (self.tags == "input"), *self.inputs, *lemma]))

    def as_dict(self) -> dict[str, Any]:
        """Plain values, under the keys as they are written."""
        values = zip(self.__struct_encode_fields__, msgspec.structs.astuple(self))
        plain = {key: value for key, value in values if key not in ("place", "extends")}
        return msgspec.to_builtins(plain, enc_hook=str)  # type: ignore[no-any-return]


def built_in_recipes() -> list[str]:
    return sorted(file.stem for file in BUILT_IN.glob("*.yaml"))


def load_recipe(name: PathLike, settings: Iterable[str] = ()) -> Recipe:
    """A built-in recipe or a file, changed by settings such as "epochs=10"."""
    values: dict[str, Any] = {}
    seen: list[Path] = []
    parent: PathLike | None = name
    while parent:
        path = (
            BUILT_IN / f"{parent}.yaml"
            if parent in built_in_recipes()
            else (seen[-1].parent if seen else Path()) / parent
        )
        if not path.is_file() or path.resolve() in seen:
            problem = (
                f"'{parent}' is no recipe or file, or extends itself; {suggest(os.fspath(parent), built_in_recipes())}"
            )
            raise DataError(*yamlfile.place_of(parent), problem) if seen else UsageError(problem)  # type: ignore[arg-type]
        seen.append(path.resolve())
        own = yamlfile.load(path, yamlfile.Partial(Recipe))
        parent = own.pop("extends", None)
        values = own | values
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or key.strip() == "extends":
            raise UsageError(f"write a setting as key=value, such as epochs=10, not '{setting}'")
        listed = f"[{value}]" if "," in value and not value.startswith(("[", '"')) else value
        try:
            values |= yamlfile.parse(f"{key.strip().replace('_', '-')}: {listed}", yamlfile.Partial(Recipe))
        except DataError as error:
            raise UsageError(f"--set {setting}: {error.problem}") from None
    return check(Recipe(**values))


def check(recipe: Recipe) -> Recipe:
    for key, value in recipe.as_dict().items():
        if key in _SHARES and not 0 <= value < 1:
            raise UsageError(f"{key} must be at least 0 and under 1")
        may_be_zero = key in _SHARES + _MAY_BE_ZERO
        if type(value) in (int, float) and not (value > 0 or (value == 0 and may_be_zero)):
            raise UsageError(f"{key} must be {'0 or more' if may_be_zero else 'more than 0'}")
    if not recipe.features or ("contextual" in recipe.features and min(recipe.transformer_layers, default=-1) < 0):
        raise UsageError("name at least one of the features, and for `contextual` its transformer-layers")
    phrase_scheme(recipe.phrase_scheme)
    dependency_scheme(recipe.dependency_scheme)
    _check_family(recipe)
    return recipe


def _check_family(recipe: Recipe) -> None:
    """Another family's setting, or one that the rest of the recipe rules out, is refused."""
    plain, readable = Recipe(), _INPUTS.get(recipe.family, ["lemma"] * (recipe.family == "transition"))
    for family, keys in _OWN_KEYS.items():
        for key in keys if family != recipe.family else ():
            if getattr(recipe, key) != getattr(plain, key):
                raise UsageError(f"{key.replace('_', '-')} is a setting of the {family} family, not of {recipe.family}")
    if unread := [column for column in recipe.inputs if column not in readable]:
        raise UsageError(f"the {recipe.family} family cannot take {unread[0]} among its inputs")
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
    for window in recipe.window, recipe.long_window or recipe.window:
        if len(window) != 2 or not all(0 <= side <= 50 for side in window) or not any(window):
            raise UsageError("a window is the words to the left and to the right, up to 50 each, such as [2, 0]")
