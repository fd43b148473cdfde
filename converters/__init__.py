"""Rule packs, and the engine that converts phrase trees to dependencies by them."""

from typing import TYPE_CHECKING

from ..treebanks.support.extras import on_first_use

if TYPE_CHECKING:
    from .batch import convert_files
    from .engine import Converter
    from .examples import run_examples
    from .packs.loading import Pack, built_in_packs, load_pack
    from .provenance import Origin, Summary
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "batch": "convert_files",
            "engine": "Converter",
            "examples": "run_examples",
            "packs.loading": "Pack built_in_packs load_pack",
            "provenance": "Origin Summary",
        },
    )

__all__ = ["Converter", "Origin", "Pack", "Summary", "built_in_packs", "convert_files", "load_pack", "run_examples"]
