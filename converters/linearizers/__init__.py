"""Both kinds of tree as labels on words, and back."""

from .coding import Encoder, decode, decode_files, encode_files
from .comparison import compare_schemes
from .files import Labelled, read_labels
from .schemes import DEPENDENCY_SCHEMES, PHRASE_SCHEMES, dependency_scheme, phrase_scheme
from .structures import Arcs, Chains, from_chains, split_chain, to_chains, without_functions

__all__ = [
    "DEPENDENCY_SCHEMES", "PHRASE_SCHEMES", "Arcs", "Chains", "Encoder", "Labelled", "compare_schemes", "decode",
    "decode_files", "dependency_scheme", "encode_files", "from_chains", "phrase_scheme", "read_labels", "split_chain",
    "to_chains", "without_functions",
]  # fmt: skip
