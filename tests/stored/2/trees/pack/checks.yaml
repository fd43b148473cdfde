- name: bare-object
  why: An object should have a determiner.
  match:
    noun: {relation: obj}
  unless:
    - article: {relation: det, head: noun}
  examples:
    - {tree: (VP (VBD hunted) (NP (NNS mice))), words: 2}
    - {tree: (VP (VBD hunted) (NP (DT the) (NNS mice))), fires: no}
