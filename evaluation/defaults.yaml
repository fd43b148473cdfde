# What the error analysis takes each tag and relation to be. Copy this file, keep the keys that you change, and pass it
# with --settings. The tags are those of UD, the Penn Treebank, the CLE Urdu Treebank and Sejong (KLUE).
# A tag with + in it is a word's morphemes: it is punctuation if all of them are, and a proper noun if any is.

punctuation: [PUNCT, Punc, ".", ",", ":", "``", "''", -LRB-, -RRB-, HYPH, NFP, PU, PUC, PUE, PUP, LRB, RRB,
              SF, SP, SS, SE, SO]
proper-nouns: [PROPN, NNP, NNPS]

# Coarse parts of speech. A word of several morphemes goes by its first.
pos-groups:
  NOUN: [NOUN, PROPN, NN, NNS, NNP, NNPS, NNG, NNB, XR]
  PRON: [PRON, DET, PRP, PRP$, WP, WP$, WDT, DT, PDT, EX, PDM, PRD, PRF, PRR, PRS, APNA, NP, MMD]
  VERB: [VERB, AUX, VB, VBD, VBG, VBN, VBP, VBZ, MD, VBF, VBI, AUXA, AUXM, AUXP, AUXT, VV, VX, VCP, VCN]
  ADJ: [ADJ, JJ, JJR, JJS, OD, Q, VA, MMA]
  ADV: [ADV, RB, RBR, RBS, WRB, NEG, MAG]
  ADP: [ADP, IN, TO, PRE, PSP, PSPG, PSPI, PSPKO, PSPNE, PSPSE]
  CONJ: [CCONJ, SCONJ, CONJ, CC, SC, SCK, SCP, MAJ]
  NUM: [NUM, CD, FR, QM, NR, SN, MMN]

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
