# The tagsets that a gold file is recognized by. `others` has the tags that are in none of the other lists.
# A tag with + in it is a word's morphemes: it is punctuation if all of them are, a proper noun if any is, and in the
# group of the first. The tags of `ud` are understood beside those of any other tagset.

ud:
  punctuation: [PUNCT]
  proper-nouns: [PROPN]
  pos-groups:
    NOUN: [NOUN, PROPN]
    PRON: [PRON, DET]
    VERB: [VERB, AUX]
    ADJ: [ADJ]
    ADV: [ADV]
    ADP: [ADP]
    CONJ: [CCONJ, SCONJ, CONJ]
    NUM: [NUM]
  others: [INTJ, PART, SYM, X]

penn:
  punctuation: [".", ",", ":", "``", "''", -LRB-, -RRB-, HYPH, NFP]
  proper-nouns: [NNP, NNPS]
  pos-groups:
    NOUN: [NN, NNS, NNP, NNPS]
    PRON: [PRP, PRP$, WP, WP$, WDT, DT, PDT, EX]
    VERB: [VB, VBD, VBG, VBN, VBP, VBZ, MD]
    ADJ: [JJ, JJR, JJS]
    ADV: [RB, RBR, RBS, WRB]
    ADP: [IN, TO]
    CONJ: [CC]
    NUM: [CD]
  others: ["#", $, ADD, AFX, FW, GW, LS, POS, RP, SYM, UH, XX]

penn-chinese:
  punctuation: [PU]
  proper-nouns: [NR]
  pos-groups:
    NOUN: [NN, NR, NT]
    PRON: [PN, DT]
    VERB: [VV, VC, VE]
    ADJ: [JJ, VA, OD]
    ADV: [AD]
    ADP: [P, LC]
    CONJ: [CC, CS]
    NUM: [CD]
  others: [AS, BA, DEC, DEG, DER, DEV, EM, ETC, FW, IC, IJ, LB, M, MSP, NOI, ON, SB, SP, URL, X]

cle:
  punctuation: [PU, PUC, PUE, PUP, LRB, RRB]
  proper-nouns: [NNP]
  pos-groups:
    NOUN: [NN, NNP]
    PRON: [PRP, PDM, PRD, PRF, PRR, PRS, APNA]
    VERB: [VBF, VBI, AUXA, AUXM, AUXP, AUXT]
    ADJ: [JJ, OD, Q]
    ADV: [RB, NEG]
    ADP: [PRE, PSP, PSPG, PSPI, PSPKO, PSPNE, PSPSE]
    CONJ: [CC, SC, SCK, SCP]
    NUM: [CD, FR, QM]
  others: [FF, INJ, PRT, SYM, VALA]

sejong:
  punctuation: [SF, SP, SS, SE, SO]
  proper-nouns: [NNP]
  pos-groups:
    NOUN: [NNG, NNP, NNB, XR]
    PRON: [NP, MMD]
    VERB: [VV, VX, VCP, VCN]
    ADJ: [VA, MMA]
    ADV: [MAG]
    CONJ: [MAJ]
    NUM: [NR, SN, MMN]
  others: [EC, EF, EP, ETM, ETN, IC, JC, JKB, JKC, JKG, JKO, JKQ, JKS, JKV, JX, MM, NA, NF, NV, SH, SL, SW, XPN, XSA,
           XSN, XSV]
