# Corrections for Treewright. Words count from 1, and head 0 is the root.
format: 1
sentences:
- key: "1fde36db52fa"
  id: "spmrl-1"
  words: ["Eulen", "jagen", "Mäuse"]
  arcs: ["2:dep", "0:root", "1:marked"]
  changes:
  - {word: 3, head: 1, deprel: "marked"}
