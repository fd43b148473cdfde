"""Laying settings over a recipe: those of recipe files, of experiments and of --set. Each is honoured or refused."""

from typing import Any, NamedTuple, NoReturn

from msgspec.structs import asdict, replace

from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.yamlfile import Place
from ..settings.base import key_of
from .recipe import Recipe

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
        lapsed = switched_off(self.recipe, recipe) | values.keys()
        standing = {field: place for field, place in self.demands.items() if field not in lapsed}
        return Request(recipe, standing | demands, given)

    def ignored(self, used: Recipe) -> dict[str, str]:
        """Why a value is without effect in `used`, which is the recipe as it is or as the training data settle it."""
        reasons = {}
        for field, value in asdict(used.settings).items():
            if getattr(self.recipe, field) not in (value, "auto"):
                reasons[field] = f"{key_of(field)} cannot be as set, since the files make it {value}"
        for field, reason in used.unused().items():
            reasons[field] = f"{key_of(field)} would have no effect on these files: {reason}"
        for field, reason in self.recipe.unused().items():
            reasons[field] = f"{key_of(field)} would have no effect: {reason}"
        return reasons

    def require_honoured(self, used: Recipe) -> None:
        ignored = self.ignored(used)
        for field, place in self.demands.items():
            if field in ignored:
                refuse(place, f"{ignored[field]}; leave it out")

    def checked(self) -> "Request":
        self.recipe.check()
        self.require_honoured(self.recipe)
        return self


def switched_off(before: Recipe, after: Recipe) -> set[str]:
    """The fields that were used, and no longer are."""
    return after.unused().keys() - before.unused().keys()


def refuse(place: Place, problem: str) -> NoReturn:
    """A fault in a file is one of data; any other is one of usage."""
    if place.file:
        raise DataError(place.file, place.line, problem)
    raise UsageError(problem)
