# What post.yaml has left, because only a person can say which part of the annotation is wrong.

- name: right-headed
  why: This relation goes from left to right, but the tags speak against turning it round. Is the arc right?
  match:
    word: {relation: left-headed, head: head, before: head}
    head: {}
  examples:
    - sentence: and/CCONJ/2/cc Sunday/PROPN/3/conj won/VERB/0/root
      words: [2]
    - sentence: Played/VERB/2/conj won/VERB/0/root
      fires: no

- name: function-word-with-dependent
  why: >
    This word hangs on a function word or a mark, and moving it up would be a guess. Are the tag and the relation of
    its head right?
  match:
    word: {head: function}
    function: {relation: function}
  unless:
    - {function: {not: {relation: [punct, goeswith]}}, word: {relation: of-any-word}}
    - {function: {not: {relation: [cc, fixed, punct, goeswith]}}, word: {relation: cc}}
    - {function: {not: {relation: punct}}, word: {relation: advmod, upos: [PART, ADV], feature: Polarity=Neg}}
    - {function: {relation: [case, mark, clf]}, word: {relation: [advmod, obl]}}
    - {function: {relation: det}, word: {relation: [light, flat]}}
    - {function: {relation: det, feature: Poss=Yes}, word: {relation: [appos, acl, nmod]}}
    - {function: {relation: punct}, word: {relation: punct}}
  examples:
    - sentence: ten/NUM/2/nummod %/SYM/3/punct more/ADJ/0/root
      words: [1]
    - sentence: right/ADV/2/advmod behind/ADP/3/case us/PRON/0/root
      fires: no
