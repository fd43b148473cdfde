# Corrections for Treewright. Words count from 1, and head 0 is the root.
format: 1
sentences:
- key: "1f966631d7de"
  id: "sejong-1"
  words: ["숲/NNG", "속/NNG", "새/NNG", "노래/NNG"]
  arcs: ["0:root", "1:dep", "4:marked", "1:dep"]
  status: "done"
  changes:
  - {word: 3, head: 4, deprel: "marked"}
  - {word: 4, head: 1, deprel: "dep"}
