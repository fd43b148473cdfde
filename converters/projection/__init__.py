"""From a phrase tree to its first dependencies: the prepare, heads and labels stages."""
