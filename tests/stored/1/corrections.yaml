format: 1
sentences:
- key: "6e3061213848"
  id: "trees-1"
  words: ["The", "owl", "hunts", "mice", "."]
  arcs: ["2:det", "3:nsubj", "0:root", "3:obl", "3:punct"]
  status: "done"
  note: "A change that the rules do not make."
  changes:
  - {word: 4, head: 3, deprel: "obl"}
