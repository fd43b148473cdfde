"""Treebanks and word lists as the networks see them."""
