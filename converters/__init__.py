"""Rule packs, and the engine that converts phrase trees to dependencies by them."""

from .batch import convert_files
from .engine import Converter
from .examples import run_examples
from .packs import Pack, built_in_packs, load_pack
from .provenance import Origin, Summary

__all__ = ["Converter", "Origin", "Pack", "Summary", "built_in_packs", "convert_files", "load_pack", "run_examples"]
