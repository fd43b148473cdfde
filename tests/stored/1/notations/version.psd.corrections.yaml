# Corrections for Treewright. Words count from 1, and head 0 is the root.
format: 1
sentences:
- key: "f1731708bcca-2"
  id: "version-3"
  words: ["Owls", "hunt", "mice"]
  arcs: ["2:dep", "0:root", "1:marked"]
  changes:
  - {word: 3, head: 1, deprel: "marked"}
- key: "c3e94f0e3aa5"
  id: "version-5"
  words: ["Owls", "hunt", "voles"]
  arcs: ["3:marked", "0:root", "2:dep"]
  status: "done"
  changes:
  - {word: 1, head: 3, deprel: "marked"}
