"""A recipe: a family's name, and the keys of all families side by side, as files, --set and models have them."""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from ...treebanks.support.yamlfile import Spec
from ..families.table import FAMILIES
from ..settings.base import Settings, key_of
from ..settings.neural import NeuralSettings

_SETTINGS = {name: family.settings_class() for name, family in FAMILIES.items()}
FILE_FIELDS = sorted({field for settings in _SETTINGS.values() for field in settings.file_fields})
MODEL_FIELDS = sorted({field for settings in _SETTINGS.values() for field in settings.model_fields})
# These come last in a model's record. Experiments know their models again by a hash of it, so the order stays.
_OF_TRAINING = (
    "epochs", "min_steps", "batch_words", "learning_rate", "schedule", "restart_epochs", "patience",
    "transformer_learning_rate", "weight_decay", "dropout", "word_dropout", "averaging", "seed", "precision",
)  # fmt: skip


def _all_fields() -> list[tuple[str, Any, Any]]:
    """Each with its type and its default."""
    fields: dict[str, tuple[Any, Any]] = {
        "extends": (str | None, None),
        "family": (Literal[tuple(FAMILIES)], next(iter(FAMILIES))),
    }
    for settings in _SETTINGS.values():
        for field in msgspec.structs.fields(settings):
            default = msgspec.field(default=field.default, default_factory=field.default_factory)  # type: ignore[call-overload]
            fields.setdefault(field.name, (field.type, default))
    names = [name for name in fields if name not in _OF_TRAINING]
    return [(name, *fields[name]) for name in [*names, *_OF_TRAINING]]


_AllKeys: Any = msgspec.defstruct("_AllKeys", _all_fields(), bases=(Spec,), kw_only=True)


class Recipe(_AllKeys, kw_only=True):  # type: ignore[call-arg, misc]
    """Its fields are those of the families' settings. docs/parsers.md explains each."""

    @property
    def settings(self) -> Settings:
        """The values that its family has keys for."""
        settings = _SETTINGS[self.family]
        return settings(**{field: getattr(self, field) for field in settings.__struct_fields__})

    @property
    def input_columns(self) -> list[str]:
        """The columns that the model takes as input."""
        return self.settings.input_columns

    def with_settings(self, settings: Settings) -> "Recipe":
        return replace(self, **asdict(settings))

    def unused(self) -> dict[str, str]:
        """The fields on which this recipe's model does not depend, each with the reason."""
        return _of_other_families(self.family) | self.settings.unused()

    def as_dict(self) -> dict[str, Any]:
        """The values that are used, under the keys as they are written."""
        left_out = {"place", "extends", *self.unused()}
        used = {key_of(field): value for field, value in asdict(self).items() if field not in left_out}
        plain: dict[str, Any] = msgspec.to_builtins(used, enc_hook=str)
        return plain

    def in_effect(self) -> "Recipe":
        """With the default in place of each value that is not used."""
        return msgspec.convert(self.as_dict(), Recipe)

    def check(self) -> None:
        """Refuse a value that is out of range, or that the rest of the recipe rules out."""
        self.in_effect().settings.check()


@cache
def _of_other_families(family: str) -> dict[str, str]:
    """The fields that this family lacks, each with the reason to give."""
    reasons = {}
    for field in Recipe.__struct_fields__:
        owners = [name for name, settings in _SETTINGS.items() if field in settings.__struct_fields__]
        if not owners or family in owners:
            continue
        if field in NeuralSettings.__struct_fields__:
            reasons[field] = f"the {family} family has no neural network"
        else:
            reasons[field] = f"it is a setting of the {' or the '.join(owners)} family, not of {family}"
    return reasons
