"""Learning a rule pack from sentences that have both kinds of tree."""

from .learner import Induction, induce_pack

__all__ = ["Induction", "induce_pack"]
