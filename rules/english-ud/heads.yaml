# Content words are heads, and so is the first conjunct.

S:
  - {from: left, any: [VP], not: [-TPC]}
  - {from: left, any: [-PRD]}
  - {from: left, any: [clause], not: [adverbial, -SBJ, -TPC, SBAR]}
  - {from: left, any: [verb], not: [-AUX]}
  - {from: right, any: [ADJP, NP], not: [-SBJ, adverbial, -VOC]}
  - {from: right, any: [PP, UCP], not: [-SBJ, adverbial, -VOC]}
  - {from: left, prefer: [clause, NP, ADVP, verb]}
SINV:
  - {from: left, any: [-PRD]}
  - {from: left, prefer: [VP, SINV, ADJP, verb, S, NP]}
SQ:
  - {from: left, any: [VP, -PRD]}
  - {from: left, any: [SQ]}
  - {from: right, any: [ADJP, NP, PP], not: [-SBJ, adverbial], if: [-SBJ]}
  - {from: left, prefer: [ADJP, verb, MD, S]}
SBAR:
  - {from: left, any: [SBAR], next: [coordinator, ","]}
  - {from: left, prefer: [main-clause, SBAR, SBARQ, FRAG, VP]}
SBARQ:
  - {from: left, prefer: [SQ, SBARQ, main-clause, FRAG]}
VP:
  - {from: left, any: [VP], if: [-AUX, MD, TO]}
  - {from: left, any: [-PRD], not: [clause], if: [-BE]}
  - {from: left, any: [predicate], not: [adverbial], if: [-BE]}
  - {from: left, any: [S, SBAR], not: [adverbial], if: [-BE]}
  - {from: left, any: [PP-LOC], if: [-BE]}
  - {from: left, any: [verb, VP]}
  - {from: left, prefer: [MD, noun, adjective, ADJP]}
  - {from: right, any: [NP], not: [adverbial]}  # The verb is gapped, and the most central of what remains stands for it.
  - {from: left, prefer: [NP, TO, PP]}
NP: &noun-phrase
  - {from: left, any: [nominal], next: [POS]}
  - {from: left, any: [noun, NX, NML, PRP, CD], next: [coordinator, ","], if: [coordinator, FW-ETC]}
  - {from: right, any: [noun, NX, NML], not: [FW-ETC]}
  - {from: left, any: [CD], next: [SYM]}
  - {from: left, any: [NP, WHNP]}
  - {from: left, prefer: [$, "#", pronoun]}
  - {from: right, prefer: [CD, QP, ADJP, adjective, DT, verb, adverb, SYM, UCP]}
NX: *noun-phrase
NML: *noun-phrase
NAC: *noun-phrase
WHNP: *noun-phrase
PP: &prepositional-phrase
  - {from: left, any: [PP], next: [coordinator, ",", PP]}
  - {from: left, any: [VBN], next: [PP]}
  - {from: left, any: [nominal, clause, ADJP, UCP, VP], not: [adverbial], if: [IN, TO, verb]}
  - {from: right, prefer: [nominal, clause, PP, ADJP, ADVP, QP, noun, adjective, adverb, CD, IN, TO]}
WHPP: *prepositional-phrase
ADJP:
  - {from: left, any: [ADJP, adjective, VBN], next: [coordinator, ","]}
  - {from: right, any: [adjective, VBN, VBG, NN]}
  - {from: left, any: [ADJP]}
  - {from: right, prefer: [noun, en-ud-currency, QP, CD, verb, adverb, NP]}
WHADJP:
  - {from: right, prefer: [adjective, ADJP, adverb]}
ADVP: &adverb-phrase
  - {from: left, any: [ADVP, adverb], next: [coordinator]}
  - {from: left, any: [ADVP], next: [PP, SBAR, S, ","]}
  - {from: right, prefer: [adverb, ADVP, adjective, IN, RP, noun, NP]}
WHADVP: *adverb-phrase
QP:
  - {from: left, any: [en-ud-currency]}
  - {from: left, any: [NN], next: [coordinator, TO]}
  - {from: left, any: [CD], next: [coordinator, TO, IN, SYM, HYPH, ":"]}
  - {from: right, prefer: [CD, noun, DT, adjective, adverb]}
CONJP:
  - {from: left}
UCP:
  - {from: left, not: [punctuation, coordinator, DT, adverb]}
RRC:
  - {from: left, prefer: [VP, ADJP, NP, PP], not: [-TMP]}
X:
  - {from: right, any: [JJR, RBR, ADJP], if: [DT]}
PRN:
  - {from: left, any: [VP], if: [-SBJ]}
  - {from: left, any: [clause, VP, nominal, PP, ADJP]}
FRAG:
  - {from: left, any: [VP, main-clause, nominal, ADJP, PP, SBAR], not: [-VOC]}
  - {from: right, any: [noun]}
  - {from: left, not: [punctuation, coordinator, INTJ, UH, -VOC]}

default:
  - {from: left, not: [punctuation, coordinator]}
