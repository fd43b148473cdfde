"""Drawings of both kinds of tree."""

from ..model.sentences import Sentence
from ..model.trees import Tree
from ..support.errors import require_type
from .arcs import draw_sentence
from .latex import draw_latex
from .phrases import draw_tree
from .shapes import Drawing
from .text import draw_text

__all__ = ["Drawing", "draw_latex", "draw_sentence", "draw_svg", "draw_text", "draw_tree"]


def draw_svg(item: Tree | Sentence) -> str:
    require_type(item, Tree | Sentence, "a tree or a sentence")
    return (draw_tree(item) if isinstance(item, Tree) else draw_sentence(item)).svg()
