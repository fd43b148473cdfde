"""Finding a model, and reading what it says of itself."""

import os
from pathlib import Path
from typing import Any

import msgspec

from ...treebanks.support.errors import DataError, UsageError, require_type, suggest
from ...treebanks.support.guard import note_input
from ...treebanks.support.streams import PathLike
from ..recipes.loading import built_in_recipes
from ..recipes.recipe import Recipe
from . import modelfile

SHIPPED = Path(__file__).parent
_LEARNT = ("vocabularies", "tokenizer", "lemmatizer", "closing_words", "hosts")


def find_model(name: PathLike) -> Path:
    """A file wins over a shipped model of the same name."""
    require_type(name, str | os.PathLike, "a model's name or file")
    shipped = {file.stem: file for file in SHIPPED.glob("*.model")}
    path = Path(name) if Path(name).is_file() else shipped.get(os.fspath(name))
    if path is None and name in built_in_recipes():
        raise UsageError(f"'{name}' is a recipe; make a model of it with `treewright train`, and name that file")
    if path is None:
        raise UsageError(f"'{name}' is neither a model file nor a shipped model; {suggest(os.fspath(name), shipped)}")
    note_input(path)
    return path


def describe_model(name: PathLike) -> dict[str, Any]:
    """A model's recipe, data hashes and learning curve."""
    path = find_model(name)
    record = modelfile.load(path, weights=False)[1]
    record["recipe"] = recipe_in(record, path).as_dict()
    return {key: value for key, value in record.items() if key not in _LEARNT}


def recipe_in(record: dict[str, Any], path: Path) -> Recipe:
    try:
        return msgspec.convert(record["recipe"], Recipe)
    except (KeyError, msgspec.ValidationError) as error:
        raise unusable(path, error) from None


def unusable(path: Path, error: Exception) -> DataError:
    problem = f"this is a checkpoint, a damaged model, or one from a later release ({error!s:.80})"
    return DataError(str(path), 0, f"{problem}; give a file that `train` finished")


def with_encoder_found(recipe: Recipe, model: Path) -> Recipe:
    """An encoder's folder that is not where it was in training may have moved with the model."""
    encoder = recipe.settings.encoder
    if not encoder or Path(encoder).is_dir():
        return recipe
    folder = Path(encoder)
    beside = model.parent / (folder.name if folder.is_absolute() else folder)
    return msgspec.structs.replace(recipe, transformer=str(beside.resolve())) if beside.is_dir() else recipe
