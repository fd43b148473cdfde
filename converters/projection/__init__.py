"""From a phrase tree to its first dependencies: the heads and labels stages."""
