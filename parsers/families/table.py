"""The model families, by the name that a recipe gives."""

from collections.abc import Callable, Collection, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from ..settings.base import Settings

if TYPE_CHECKING:
    from ..data.examples import Example
    from .base import Network

    Light = Callable[[Sequence[Example], Collection[str]], list[Example]]


class Family(NamedTuple):
    """A folder, and the classes in its `settings` and `network`. A network is imported only to be built.

    A family that exports its network has a third module, `light`, whose class parses without torch.
    """

    folder: str
    settings: str
    network: str
    light: str = ""

    def settings_class(self) -> type[Settings]:
        found: type[Settings] = getattr(import_module(f".{self.folder}.settings", __package__), self.settings)
        return found

    def network_class(self) -> "type[Network[Any]]":
        found: type[Network[Any]] = getattr(import_module(f".{self.folder}.network", __package__), self.network)
        return found

    def light_class(self) -> "Callable[..., Light]":
        if not self.light:
            raise ValueError("its family has no exported network")
        found: Callable[..., Light] = getattr(import_module(f".{self.folder}.light", __package__), self.light)
        return found


# The first is the default.
FAMILIES = {
    "graph": Family("graph", "GraphSettings", "GraphNetwork", "LightGraph"),
    "labelling": Family("urdu_labelling", "LabellingSettings", "LabellingNetwork"),
    "joint": Family("turkish_joint", "JointSettings", "JointNetwork"),
    "transition": Family("korean_transition", "TransitionSettings", "TransitionNetwork"),
    "malt": Family("malt", "MaltSettings", "MaltNetwork"),
}
