"""Training parsers, and parsing with them. This needs the `parsers` extra."""

from ..treebanks.support.extras import require

for _module in ("torch", "numba", "safetensors"):
    require(_module, "parsers")

from .commands import parse_files, segment_files, train  # noqa: E402
from .experiments.results import run_experiment  # noqa: E402
from .models.parser import Parser, describe_model  # noqa: E402
from .recipes.recipe import Recipe  # noqa: E402
from .recipes.settings import built_in_recipes, load_recipe  # noqa: E402
from .training.curves import plot_curve  # noqa: E402

__all__ = [
    "Parser",
    "Recipe",
    "built_in_recipes",
    "describe_model",
    "load_recipe",
    "parse_files",
    "plot_curve",
    "run_experiment",
    "segment_files",
    "train",
]
