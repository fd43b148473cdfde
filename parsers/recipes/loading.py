"""Loading a recipe: a built-in one, a file with those that it extends, or a program's own `Recipe`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec
import yaml
from msgspec.structs import asdict, replace

from ...treebanks.support import yamlfile
from ...treebanks.support.errors import UsageError, require_type, suggest
from ...treebanks.support.streams import PathLike, read_chunks
from ...treebanks.support.yamlfile import Place
from ..arguments import listed_settings
from ..settings.base import field_of
from .assignments import anchored, parse_settings
from .recipe import Recipe
from .requests import Request, Values, refuse

BUILT_IN = Path(__file__).parent


class _RecipeFile(NamedTuple):
    path: Path
    values: Values
    places: dict[str, Place]


def built_in_recipes() -> list[str]:
    return sorted(file.stem for file in BUILT_IN.glob("*.yaml"))


def load_recipe(name: Recipe | PathLike, settings: Iterable[str] = ()) -> Recipe:
    """A built-in recipe or a file, changed by settings such as "epochs=10"."""
    recipe = request_for(name, settings).recipe
    base = _base_of(recipe)
    return replace(recipe, **{field: getattr(base, field) for field in recipe.unused()})


def request_for(recipe: Recipe | PathLike, settings: Iterable[str] = ()) -> Request:
    require_type(recipe, Recipe | str | os.PathLike, "a recipe's name or file, or a Recipe")
    request = _of_object(recipe) if isinstance(recipe, Recipe) else read_recipe(recipe)
    values = parse_settings(listed_settings(settings))
    return request.changed(values, dict.fromkeys(values, Place())).checked()


def read_recipe(name: PathLike) -> Request:
    """Not yet checked, since further settings may follow. The recipe's place is the built-in one that it extends."""
    request = Request(Recipe(), {})
    for path, values, places in reversed(_lineage(name)):
        if path.parent == BUILT_IN.resolve():
            request = Request(replace(request.recipe, **values, place=Place(str(path))), {})
        else:
            demands = {field: places[field] for field in values if values[field] != getattr(request.recipe, field)}
            request = request.changed(values, demands)
    return request


def _lineage(name: PathLike) -> list[_RecipeFile]:
    """The recipe's file, and those that it extends."""
    lineage: list[_RecipeFile] = []
    folder = Path()
    parent: PathLike | None = name
    while parent is not None:
        path = BUILT_IN / f"{parent}.yaml" if parent in built_in_recipes() else folder / parent
        text = os.fspath(parent)
        if not path.is_file() or any(path.resolve() == earlier.path for earlier in lineage):
            problem = f"'{text}' is no recipe or file, or extends itself; {suggest(text, built_in_recipes())}"
            refuse(yamlfile.place_of(text), problem)
        content = "".join(read_chunks(path))
        values = yamlfile.parse(content, yamlfile.Partial(Recipe), str(path))
        keys = [key for key, _ in getattr(yaml.compose(content, yaml.BaseLoader), "value", ())]
        parent = values.pop("extends", None)
        folder = path.resolve().parent
        places = {field_of(key.value): Place(str(path), key.start_mark.line + 1) for key in keys}
        lineage.append(_RecipeFile(path.resolve(), anchored(values, folder), places))
    return lineage


def _base_of(recipe: Recipe) -> Recipe:
    return read_recipe(recipe.place.file).recipe if recipe.place.file else Recipe()


def _of_object(recipe: Recipe) -> Request:
    """Whatever differs from the built-in recipe that it came from is demanded."""
    if recipe.extends:
        raise UsageError(f"only a file can extend a recipe; call load_recipe('{recipe.extends}', settings)")
    try:
        recipe = msgspec.convert(msgspec.to_builtins(recipe, enc_hook=str), Recipe)
    except msgspec.ValidationError as error:
        raise UsageError(f"this Recipe has a wrong value: {error}") from None
    base = _base_of(recipe)
    changes = {field: value for field, value in asdict(recipe).items() if value != getattr(base, field)}
    request = Request(base, {}, given=frozenset({"min_steps"}))  # an object's min-steps does not follow its epochs
    request = request.changed(anchored(changes, Path()), dict.fromkeys(changes, Place()))
    return request._replace(given=frozenset(changes))
