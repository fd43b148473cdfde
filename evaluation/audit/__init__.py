"""Finding a treebank's likely errors, with no gold file. Start reading at `ranking.py`."""
