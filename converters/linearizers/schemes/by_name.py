"""The schemes by name."""

from functools import cache

from ....treebanks.support.errors import UsageError, require_type, suggest
from .chains import defaults
from .dependencies import Bracket, DependencyScheme, Hexa, RelativeOffset, RelativePos
from .phrases import Absolute, Cle, PhraseScheme, Relative, Tetra

_PHRASES = {"absolute": Absolute, "relative": Relative, "tetra": Tetra}
_DEPENDENCIES = {"rel-pos": RelativePos, "rel-offset": RelativeOffset, "bracket": Bracket, "hexa": Hexa}
PHRASE_SCHEMES = ("cle", *_PHRASES)
DEPENDENCY_SCHEMES = tuple(_DEPENDENCIES)


@cache
def phrase_scheme(name: str) -> PhraseScheme:
    """`cle:A+B/C` is `cle` where A and B take their depth from the next label, and C from the previous one."""
    if name.startswith("cle:"):
        from_next, _, from_previous = name.removeprefix("cle:").partition("/")
        return Cle(_categories(from_next), _categories(from_previous))
    if name == "cle":
        return Cle(defaults()["from-next"], defaults()["from-previous"])
    if name not in _PHRASES:
        raise UsageError(f"'{name}' is no scheme for phrase trees; {suggest(name, PHRASE_SCHEMES)}")
    return _PHRASES[name]()


def _categories(joined: str) -> list[str]:
    return [category for category in joined.split("+") if category]


def dependency_scheme(name: str) -> DependencyScheme:
    if name not in _DEPENDENCIES:
        raise UsageError(f"'{name}' is no scheme for dependencies; {suggest(name, DEPENDENCY_SCHEMES)}")
    return _DEPENDENCIES[name]()


def is_for_phrases(name: str) -> bool:
    require_type(name, str, "the name of a scheme")
    if name.partition(":")[0] not in PHRASE_SCHEMES and name not in DEPENDENCY_SCHEMES:
        raise UsageError(f"unknown scheme '{name}'; {suggest(name, PHRASE_SCHEMES + DEPENDENCY_SCHEMES)}")
    return name not in DEPENDENCY_SCHEMES
