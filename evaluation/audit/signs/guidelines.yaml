# What the guidelines of Universal Dependencies say of their relations, in any language. The audit consults this only for
# treebanks that use these relations and tags.

relations: [
  acl, advcl, advmod, amod, appos, aux, case, cc, ccomp, clf, compound, conj, cop, csubj, dep, det, discourse, dislocated,
  expl, fixed, flat, goeswith, iobj, list, mark, nmod, nsubj, nummod, obj, obl, orphan, parataxis, punct, reparandum, root,
  vocative, xcomp,
]

# The parts of speech that a relation's definition allows. The first word of a fixed expression may have any.
allowed-tags:
  advmod: [ADV, ADJ, CCONJ, DET, PART, SYM]
  aux: [AUX]
  case: [ADP, ADV, CCONJ, INTJ, NOUN, PART, SCONJ, SYM, VERB, X]
  cc: [ADP, ADV, CCONJ, PART, SCONJ, SYM, X]
  cop: [AUX, DET, PRON, SYM]
  det: [DET, PRON]
  expl: [DET, PART, PRON]
  mark: [ADP, ADV, CCONJ, PART, SCONJ, SYM, VERB, X]
  nummod: [NUM, NOUN, SYM]
  punct: [PUNCT]

# Those that it describes. A predicate with a copula or a subject may have any.
usual-tags:
  acl: &predicates [ADJ, AUX, VERB]
  advcl: *predicates
  advmod: [ADV, PART]
  amod: [ADJ, VERB]
  appos: &nominals [NOUN, NUM, PRON, PROPN, SYM, X]
  case: [ADP, PART]
  cc: [CCONJ]
  ccomp: *predicates
  csubj: *predicates
  det: [DET]
  iobj: *nominals
  mark: [ADP, PART, SCONJ]
  nmod: *nominals
  nsubj: *nominals
  nummod: [NUM]
  obj: *nominals
  obl: *nominals

# The heads that it describes. Again, a predicate with a copula or a subject may be any.
usual-heads:
  acl: &nouns [NOUN, NUM, PRON, PROPN, SYM, X, DET]
  advcl: &clauses [ADJ, ADV, AUX, VERB]
  amod: *nouns
  appos: *nouns
  ccomp: *clauses
  det: *nouns
  iobj: *predicates
  nmod: *nouns
  nummod: [NOUN, SYM, NUM]
  obj: *predicates
  obl: *clauses
  xcomp: *predicates

# Dependents that make a word a predicate, whatever its part of speech.
predicating: [cop, csubj, nsubj]
# Dependents that make a word part of a larger one, whose part of speech may be another.
joining: [fixed, goeswith]

head-first: [appos, conj, fixed, flat, goeswith]
# Every member hangs on the first, not on the one before it.
unchained: [fixed, flat, goeswith]
# A word has at most one dependent from each list, unless a subtype such as nsubj:outer tells them apart.
single: [[csubj, nsubj], [obj]]

# Function words, and the only dependents that they may have.
leaves:
  aux: &of-auxiliaries [cc, conj, fixed, goeswith, punct, reparandum]
  case: &of-markers [advmod, cc, conj, fixed, goeswith, obl, punct, reparandum]
  cc: [conj, fixed, goeswith, punct, reparandum]
  cop: *of-auxiliaries
  fixed: [conj, goeswith, punct, reparandum]
  goeswith: []
  mark: *of-markers
  punct: [punct]

# Negation may modify any of them.
negation: {Polarity: Neg}

# The relation of last resort.
unspecified: [dep]

# Names, numbers and dates have no head that syntax would show, so the guidelines join their words by these relations.
name-tags: [NUM, PROPN]
headless: [conj, fixed, flat, goeswith, list]
