"""What treebanks add to plain brackets. docs/notations.md shows each notation."""
