- name: conjunction
  match:
    word: {relation: cc, just-before: verb}
    verb: {relation: conj}
  do:
    - attach: {word: verb}
- name: auxiliary
  match:
    word: {relation: aux}
  do:
    - set: {word: {upos: AUX}}
- name: punctuation
  match:
    mark: {relation: punct}
  do:
    - punctuate: {mark: mark, pairs: ['""'], closing: ["."], not-on: {upos: ADP}, stays-on: {relation: conj}}
- name: graph
  match:
    top: {relation: root}
  do:
    - new-graph: yes
- name: shared-subject
  every-match: yes
  repeat: yes
  match:
    conjunct: {relation: conj, head: verb}
    verb: {}
    subject: {enhanced: {verb: nsubj}}
  do:
    - copy-arc: {word: subject, head: verb, only: nsubj, new-head: conjunct}
- name: marker
  match:
    marker: {relation: case, head: noun}
    noun: {}
  do:
    - relabel-arc: {word: noun, except: conj, label: "{label}:{marker.expression}"}
- name: empty-nodes
  match:
    verb: {relation: parataxis, head: first}
    first: {}
  do:
    - add-node: {name: link, before: verb, copy: first}
    - add-arc: {word: link, head: first, label: conj}
    - add-arc: {word: verb, head: link, label: parataxis}
    - remove-arc: {word: verb, head: first}
    - add-node: {name: spare, after: verb}
    - remove-node: spare
