"""Settings as they are written: "epochs=10"."""

from pathlib import Path

from ...treebanks.support import yamlfile
from ...treebanks.support.errors import DataError, UsageError
from ..settings.base import key_of
from .recipe import FILE_FIELDS, MODEL_FIELDS, Recipe
from .requests import Values


def parse_settings(settings: list[str]) -> Values:
    values: Values = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or key.strip() == "extends":
            raise UsageError(f"write a setting as key=value, such as epochs=10, not '{setting}'")
        if "," in value and not value.startswith(("[", "{", '"')):
            value = f"[{value}]"
        try:
            values |= parse_value(key, value)
        except DataError as error:
            raise UsageError(f"--set {setting}: {error.problem}") from None
    return anchored(values, Path())


def parse_value(key: str, text: str) -> Values:
    values: Values = yamlfile.parse(f"{key_of(key.strip())}: {text}", yamlfile.Partial(Recipe))
    return values


def anchored(values: Values, folder: Path) -> Values:
    """With paths that hold from anywhere. An encoder that is no folder is a name on the hub."""
    paths = {field: folder / values[field] for field in FILE_FIELDS if values.get(field)}
    if "transformer" in values and (folder / values["transformer"]).is_dir():
        paths["transformer"] = folder / values["transformer"]
    for field in MODEL_FIELDS:  # a model that is no file is a shipped one
        if values.get(field) and (folder / values[field]).is_file():
            paths[field] = folder / values[field]
    return values | {field: str(path.resolve()) for field, path in paths.items()}
