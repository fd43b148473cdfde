# What the error analysis takes each relation to be, in UD and in Sejong (KLUE). A file passed with --settings may
# replace these keys, and `punctuation`, `proper-nouns` and `pos-groups` of tagsets.yaml.

# Constructions, by the dependent's relation. A relation with a subtype is looked up whole, then without the subtype.
constructions:
  core arguments: [nsubj, obj, iobj, NP_SBJ, NP_OBJ, NP_CMP]
  obliques and adverbs: [obl, advmod, NP_AJT, AP]
  control: [xcomp]
  subordination: [ccomp, csubj, advcl, mark, VP, VP_SBJ, VP_OBJ, VP_CMP, VP_AJT, VNP, VNP_CMP]
  relativization: [acl, VP_MOD, VNP_MOD]
  coordination: [conj, cc, NP_CNJ, VP_CNJ, VNP_CNJ]
  noun modifiers: [nmod, amod, nummod, det, appos, NP, NP_MOD, DP]
  function words: [aux, cop, case, clf]
  multiword expressions: [compound, fixed, flat]
  punctuation: [punct]
  root: [root]

# An arc is long-range if it passes over the head of another clause, which is the root or a word with one of these.
clauses: [root, ccomp, csubj, xcomp, advcl, acl, parataxis, VP, VP_MOD, VP_SBJ, VP_OBJ, VP_CMP, VP_AJT, VNP, VNP_MOD]
