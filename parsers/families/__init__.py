"""The model families, by the name that a recipe gives."""

from importlib import import_module

from .base import Network

__all__ = ["Network", "family_named"]


def family_named(name: str) -> type[Network]:
    """Each is imported on first use."""
    return getattr(import_module(f".{name}", __name__), f"{name.title()}Network")  # type: ignore[no-any-return]
