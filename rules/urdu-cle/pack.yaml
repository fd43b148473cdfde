name: urdu-cle
tags: [APNA, AUXA, AUXM, AUXP, AUXT, CC, CD, FF, FR, INJ, JJ, LRB, NEG, NN, NNP, OD, PDM, PRD, PRE, PRF, PRP, PRR,
       PRS, PRT, PSP, PSPG, PSPI, PSPKO, PSPNE, PSPSE, PU, PUC, PUE, PUP, Q, QM, RB, RRB, SC, SCK, SCP, SYM, VALA,
       VBF, VBI]
phrases: [ADJP, ADVP, DMP, FFP, NP, PP, PREP, QP, S, SBAR, VC]
functions: [ADJ, G, INJ, OBJ, OBL, PDL, POF, SUBJ, VALA, VOC]
relations: [acl, advcl, advmod, amod, aux, case, cc, compound, conj, cop, csubj, dep, det, discourse, fixed, flat,
            iobj, mark, nmod, nsubj, nummod, obj, obl, punct, root, vocative, xcomp]
groups:
  punctuation: [PU, PUC, PUE, PUP, LRB, RRB, SYM]
