# Corrections for Treewright. Words count from 1, and head 0 is the root.
format: 1
sentences:
- key: "faf651bbec10"
  id: "1_birds;JP"
  words: ["鳥", "が", "三羽", "飛ぶ"]
  arcs: ["4:dep", "1:dep", "1:marked", "0:root"]
  changes:
  - {word: 3, head: 1, deprel: "marked"}
