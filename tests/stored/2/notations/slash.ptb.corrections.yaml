# Corrections for Treewright. Words count from 1, and head 0 is the root.
# Each sentence has a line with its id, so that git can merge the corrections of different sentences.
format: 2
inputs: ["../../1/notations/slash.ptb"]
sentences:
# slash-1
- {"id": "slash-1", "changes": [{"word": 2, "head": 3, "deprel": "marked"}], "key": "44b702407a0e", "words": ["1\\/2", "\\*", "and\\/or", "counts"], "arcs": ["4:dep", "3:marked", "4:dep", "0:root"]}
