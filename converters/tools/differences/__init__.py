"""What changes in a treebank from one pack to another, or by one pack."""
