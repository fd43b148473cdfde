"""The hook by which a notebook draws a tree or a sentence."""

from importlib import import_module


def svg_of(item: object) -> str:
    """Drawings are built on the model, so the model only looks them up when a notebook asks."""
    svg: str = import_module("..", __package__).draw_svg(item)
    return svg
