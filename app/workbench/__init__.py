"""The workbench in the browser."""

from .bench import Bench
from .server import serve

__all__ = ["Bench", "serve"]
