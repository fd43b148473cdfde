"""Patterns over dependency trees: named nodes, tests on each, and links between them."""

from .facts import EMPTY, WORD, Facts
from .graph import Graph
from .matching import MAX_EFFORT, Pattern, TooCostlyError
from .syntax import FormTests, Node, RoleTests
from .vocabulary import Vocabulary

__all__ = [
    "EMPTY", "MAX_EFFORT", "WORD", "Facts", "FormTests", "Graph", "Node", "Pattern", "RoleTests", "TooCostlyError",
    "Vocabulary",
]  # fmt: skip
