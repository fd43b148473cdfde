"""Laying settings over a recipe: those of recipe files, of experiments and of --set. Each is honoured or refused."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import msgspec
from msgspec.structs import asdict, replace

from ...treebanks.support import yamlfile
from ...treebanks.support.errors import DataError, UsageError, require_type, suggest
from ...treebanks.support.streams import PathLike, read_chunks
from ...treebanks.support.yamlfile import Place
from ..arguments import listed_settings
from .recipe import Recipe, check, key_of

BUILT_IN = Path(__file__).parent
Values = dict[str, Any]  # by the names of Recipe's fields


class Request(NamedTuple):
    """A recipe, and which of its values are the user's own.

    `demands` has those that must take effect, with their places in files. A built-in recipe demands nothing, and a
    later layer of settings may switch off what an earlier one demanded.
    """

    recipe: Recipe
    demands: dict[str, Place]
    given: frozenset[str] = frozenset()

    def changed(self, values: Values, demands: dict[str, Place]) -> "Request":
        """With one more layer of settings."""
        recipe = replace(self.recipe, **values)
        given = self.given | set(values)
        if "epochs" in values and "min_steps" not in given:  # or a small treebank would get more epochs
            recipe = replace(recipe, min_steps=0)
        if values.get("vectors") and "word2vec" not in recipe.features:
            recipe = replace(recipe, features=[*recipe.features, "word2vec"])
        lapsed = recipe.unused().keys() - self.recipe.unused().keys() | values.keys()
        standing = {name: place for name, place in self.demands.items() if name not in lapsed}
        return Request(recipe, standing | demands, given)

    def ignored(self, used: Recipe) -> dict[str, str]:
        """Why a value is without effect in `used`, which is the recipe as it is or as the training data settle it."""
        reasons = {}
        for name in "structures", "tasks", "inputs", "vector_size":
            if getattr(used, name) != getattr(self.recipe, name):
                reasons[name] = f"{key_of(name)} cannot be as set, since the files make it {getattr(used, name)}"
        for recipe, where in (used, " on these files"), (self.recipe, ""):
            for name, need in recipe.unused().items():
                reasons[name] = f"{key_of(name)} would have no effect{where}: {need}"
        return reasons

    def require_honoured(self, used: Recipe) -> None:
        ignored = self.ignored(used)
        for name, place in self.demands.items():
            if name in ignored:
                refuse(place, f"{ignored[name]}; leave it out")

    def checked(self) -> "Request":
        check(self.recipe)
        self.require_honoured(self.recipe)
        return self


def refuse(place: Place, problem: str) -> NoReturn:
    """A fault in a file is one of data; any other is one of usage."""
    raise DataError(place.file, place.line, problem) if place.file else UsageError(problem)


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


def parse_settings(settings: list[str]) -> Values:
    values: Values = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or key.strip() == "extends":
            raise UsageError(f"write a setting as key=value, such as epochs=10, not '{setting}'")
        listed = f"[{value}]" if "," in value and not value.startswith(("[", '"')) else value
        try:
            values |= parse_value(key, listed)
        except DataError as error:
            raise UsageError(f"--set {setting}: {error.problem}") from None
    return anchored(values, Path())


def parse_value(key: str, text: str) -> Values:
    return yamlfile.parse(f"{key.strip().replace('_', '-')}: {text}", yamlfile.Partial(Recipe))  # type: ignore[no-any-return]


def anchored(values: Values, folder: Path) -> Values:
    """With paths that hold from anywhere. An encoder that is no folder is a name on the hub."""
    paths = {name: folder / values[name] for name in ("vectors", "lexicon") if values.get(name)}
    if "transformer" in values and (folder / values["transformer"]).is_dir():
        paths["transformer"] = folder / values["transformer"]
    return values | {name: str(path.resolve()) for name, path in paths.items()}


def read_recipe(name: PathLike) -> Request:
    """Not yet checked, since further settings may follow. The recipe's place is the built-in one that it extends."""
    request = Request(Recipe(), {})
    for path, values, places in reversed(_lineage(name)):
        if path.parent == BUILT_IN.resolve():
            request = Request(replace(request.recipe, **values, place=Place(str(path))), {})
        else:
            news = {field: places[field] for field in values if values[field] != getattr(request.recipe, field)}
            request = request.changed(values, news)
    return request


def _lineage(name: PathLike) -> list[tuple[Path, Values, dict[str, Place]]]:
    """The recipe's file and those that it extends, each with its values and their places."""
    lineage: list[tuple[Path, Values, dict[str, Place]]] = []
    folder = Path()
    parent: PathLike | None = name
    while parent is not None:
        path = BUILT_IN / f"{parent}.yaml" if parent in built_in_recipes() else folder / parent
        text = os.fspath(parent)
        if not path.is_file() or any(path.resolve() == earlier for earlier, *_ in lineage):
            problem = f"'{text}' is no recipe or file, or extends itself; {suggest(text, built_in_recipes())}"
            refuse(yamlfile.place_of(text), problem)
        content = "".join(read_chunks(path))
        values = yamlfile.parse(content, yamlfile.Partial(Recipe), str(path))
        keys = yamlfile.parse(content, dict[str, list[str]], str(path))
        parent = values.pop("extends", None)
        folder = path.resolve().parent
        places = {key.replace("-", "_"): yamlfile.place_of(key) for key in keys}
        lineage.append((path.resolve(), anchored(values, folder), places))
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
    own = {name: value for name, value in asdict(recipe).items() if value != getattr(base, name)}
    request = Request(base, {}, frozenset({"min_steps"})).changed(anchored(own, Path()), dict.fromkeys(own, Place()))
    return request._replace(given=frozenset(own))
