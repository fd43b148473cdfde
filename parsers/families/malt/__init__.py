"""The Malt baselines: transition parsers over linear SVMs."""

from .network import MaltNetwork as MaltNetwork
