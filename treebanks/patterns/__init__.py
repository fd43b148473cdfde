"""The matcher: patterns of named nodes, with tests on each and links between them, on either kind of treebank."""
