name: ud-enhanced
format: 2
description: From the basic trees of any UD treebank to enhanced graphs. It knows no word of any language.
relations: [
  acl, "acl:relcl", advcl, "advcl:relcl", advmod, amod, appos, aux, "aux:pass", case, cc, "cc:preconj", ccomp, clf,
  compound, conj, cop, csubj, "csubj:pass", det, discourse, dislocated, expl, "expl:pv", fixed, flat, goeswith, iobj,
  list, mark, nmod, "nmod:poss", nsubj, "nsubj:outer", "nsubj:pass", nummod, obj, obl, "obl:agent", orphan, parataxis,
  punct, ref, reparandum, vocative, xcomp,
]
groups:
  subject: [nsubj, csubj]
  object: [obj, iobj]
  marker: [case, mark]
  nominal-modifier: [nmod, obl]
  clausal-modifier: [acl, advcl]
  relative: ["acl:relcl", "advcl:relcl"]
  # Their subtype says already what a marker would.
  self-explaining: ["nmod:poss", "obl:agent", "acl:relcl", "advcl:relcl"]
  # These only place a phrase in the sentence, and give it no role that a conjunct could share.
  roleless: [root, conj, parataxis, list, discourse, vocative, punct, ref]
