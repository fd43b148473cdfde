# Which child heads each phrase. Left and right mean the order of storage: left is the start of the sentence.
# `prefer` looks for each label in turn, across all the children.

S:
  - {from: right, any: [-PDL]}  # the predicate of a copula
  - {from: left, prefer: [VC-VALA, VC, S, SBAR, ADJP]}
  - {from: left, any: [NP], not: [-SUBJ, -OBJ, -OBL, -ADJ, -POF, -VOC]}  # from here on: clauses without a verb
  - {from: left, prefer: [NP-SUBJ, NP-OBJ, NP, VBF, VBI]}
  - {from: left, not: [punctuation, CC, SC, SCP]}
SBAR:
  - {from: left, prefer: [S, SBAR, VC]}
VC:
  - {from: left, prefer: [VBF, VBI, VC, AUXA, AUXT]}
NP:
  - {from: right, prefer: [NNP, NN, PRP, PRR, PRS, NP, PRF, Q, JJ, PDM, CD, S, ADJP, QP, FFP]}
PP:
  - {from: left, prefer: [NP, S, QP, ADJP, ADVP, PP, PREP, FFP]}
PREP:
  - {from: right, prefer: [NP, S]}
ADJP:
  - {from: right, prefer: [JJ, ADJP]}
ADVP:
  - {from: right, prefer: [RB, ADVP, JJ, PRT, INJ, NEG]}
QP:
  - {from: right, prefer: [Q, CD, QP, OD]}
DMP:
  - {from: right, prefer: [PDM]}
FFP:
  - {from: left, prefer: [FF, FFP]}

default:
  - {from: right, not: [punctuation]}
