# As in urdu-cle, but the first conjunct is the head, and punctuation never is.

S:
  - {from: right, any: [-PDL]}
  - {from: left, prefer: [VC-VALA, VC, S, verb]}
  - {from: left, any: [NP, ADJP], not: [-SUBJ, -OBJ, -OBL, -ADJ, -POF, -VOC]}  # from here on: clauses without a verb
  - {from: left, prefer: [-POF, NP-SUBJ, NP-OBJ, NP, SBAR]}
  - {from: left, not: [punctuation, CC, SC, SCP]}
NP:
  - {from: left, any: [NP], not: [-PRN], next: [coordinator, NP-PRN]}
  - {from: left, any: [noun, PRP], next: [coordinator], if: [CC]}
  - {from: right, any: [NN, NNP]}
  - {from: right, prefer: [PRP, PRR, NP, PRS, PRF, FF, Q, JJ, PDM, CD, ADJP, QP, FFP, S], not: [-PRN]}
ADJP:
  - {from: left, any: [JJ, ADJP], next: [coordinator]}
  - {from: right, prefer: [JJ, ADJP]}
ADVP:
  - {from: left, any: [RB, ADVP], next: [CC]}
  - {from: right, prefer: [RB, ADVP, JJ, INJ, NEG, PRT]}
QP:
  - {from: left, any: [CD, Q, OD, QP], next: [CC, PSPI]}
  - {from: right, prefer: [Q, CD, QP, OD]}
