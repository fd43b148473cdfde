name: ud-repair
format: 2
description: Mends in any UD treebank what the guidelines settle, and reports what they leave open.
relations: [
  acl, advcl, advmod, amod, appos, aux, case, cc, ccomp, clf, compound, conj, cop, csubj, det, discourse, dislocated,
  expl, fixed, flat, goeswith, iobj, list, mark, nmod, nsubj, nummod, obj, obl, orphan, parataxis, punct, reparandum,
  vocative, xcomp,
]
groups:
  left-headed: [conj, appos, flat, fixed, goeswith]
  headless: [flat, fixed, goeswith]
  function: [aux, cop, case, mark, cc, det, clf, fixed, goeswith, punct]
  subject: [nsubj, csubj]
  # These ask for certain parts of speech
  bound-to-a-tag: [advmod, nummod, det, expl, aux, cop, case, mark, cc, punct]
  # What shows that a word heads a clause
  of-a-clause: [nsubj, csubj, obj, iobj, ccomp, xcomp, expl, aux, cop]
  # What any function word may have under it
  of-any-word: [goeswith, fixed, reparandum, conj, punct]
  # What a determiner may have under it besides
  light: [det, case, advmod, obl, clf, compound, discourse, parataxis, cc]
  # The relations of a nominal that is no predicate
  nominal: [nsubj, obj, iobj, obl, vocative, dislocated, expl, nmod]
lists:
  commas: [",", "،", "、", "，"]
