# Corrections for Treewright. Words count from 1, and head 0 is the root.
format: 1
sentences:
- key: "44b702407a0e"
  id: "slash-1"
  words: ["1\\/2", "\\*", "and\\/or", "counts"]
  arcs: ["4:dep", "3:marked", "4:dep", "0:root"]
  changes:
  - {word: 2, head: 3, deprel: "marked"}
