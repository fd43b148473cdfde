# Corrections for Treewright. Words count from 1, and head 0 is the root.
# Each sentence has a line with its id, so that git can merge the corrections of different sentences.
format: 2
inputs: ["../../1/notations/spmrl.ptb"]
sentences:
# spmrl-1
- {"id": "spmrl-1", "changes": [{"word": 3, "head": 1, "deprel": "marked"}], "key": "1fde36db52fa", "words": ["Eulen", "jagen", "Mäuse"], "arcs": ["2:dep", "0:root", "1:marked"]}
