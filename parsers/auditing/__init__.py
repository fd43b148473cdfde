"""A parser's second opinion on a treebank, for the audit."""
