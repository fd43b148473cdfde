S:
  - {from: left, prefer: [-PDL, VC-VALA, VC, S, SBAR, NP]}
SBAR:
  - {from: left, prefer: [S, SBAR]}
VC:
  - {from: left, prefer: [VBF, VBI]}
PP:
  - {from: left, prefer: [NP, S, QP, ADJP]}
NP:
  - {from: right, any: [NN, NNP, PRP, NP, PRR]}
ADJP:
  - {from: right, any: [JJ, ADJP]}
ADVP:
  - {from: right, any: [RB, ADVP]}
QP:
  - {from: right, any: [CD, Q, QP]}
DMP:
  - {from: right, any: [PDM]}
PREP:
  - {from: right, any: [NP]}
