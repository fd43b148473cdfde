# Corrections for Treewright. Words count from 1, and head 0 is the root.
# Each sentence has a line with its id, so that git can merge the corrections of different sentences.
format: 3
inputs: ["../1/trees.ptb"]
annotator: "first"
sentences:
# trees-1
- {"id": "trees-1", "left-out": true, "key": "6e3061213848", "words": ["The", "owl", "hunts", "mice", "."], "arcs": ["2:det", "3:nsubj", "0:root", "3:obj", "3:punct"]}
# trees-2
