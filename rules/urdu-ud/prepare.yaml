- name: mark-parenthesis
  why: A noun phrase in brackets explains the one before it, and is no head.
  mark: NP
  parent: NP
  child: LRB
  with: -PRN
