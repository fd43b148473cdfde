# Corrections for Treewright. Words count from 1, and head 0 is the root.
format: 1
sentences:
- key: "adf7fe523d4e"
  id: "A,1"
  words: ["v1:decl", "The", "/", "/", "owl", "hunts", "<lb>", "mice", "mice", "1390"]
  arcs: ["6:dep", "5:marked", "5:marked", "5:marked", "6:dep", "0:root", "6:dep", "5:marked", "6:dep", "9:dep"]
  status: "done"
  changes:
  - {word: 2, head: 5, deprel: "marked"}
  - {word: 3, head: 5, deprel: "marked"}
  - {word: 4, head: 5, deprel: "marked"}
  - {word: 8, head: 5, deprel: "marked"}
  - {word: 5, head: 6, deprel: "dep"}
- key: "65e9e326ca78"
  id: "A,2"
  words: ["x", "Grey", "owls"]
  arcs: ["0:root", "3:marked", "1:dep"]
  changes:
  - {word: 2, head: 3, deprel: "marked"}
