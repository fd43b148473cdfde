"""The checks of arguments, which are in treebanks/support/arguments.py."""

from ..treebanks.support.arguments import each, path_list, require, require_number, require_path

__all__ = ["each", "path_list", "require", "require_number", "require_path"]
