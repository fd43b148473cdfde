"""The model families, by the name that a recipe gives."""

from .base import Network
from .graph import GraphNetwork
from .labelling import LabellingNetwork

FAMILIES: dict[str, type[Network]] = {"graph": GraphNetwork, "labelling": LabellingNetwork}

__all__ = ["FAMILIES", "Network"]
