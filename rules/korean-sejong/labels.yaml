# A label is the category of the word itself, and the function of the largest phrase that it heads.
# So a clause is named for its predicate: S_MOD becomes VP_MOD or VNP_MOD. KLUE has no PRN or INT.

# Nouns
- {name: noun-subject, child: _SBJ, word: {tag: NP}, label: NP_SBJ}
- {name: noun-object, child: _OBJ, word: {tag: NP}, label: NP_OBJ}
- {name: noun-complement, child: _CMP, word: {tag: NP}, label: NP_CMP}
- {name: noun-modifier, child: _MOD, word: {tag: NP}, label: NP_MOD}
- {name: noun-adjunct, child: _AJT, word: {tag: NP}, label: NP_AJT}
- {name: noun-conjunct, child: _CNJ, word: {tag: NP}, label: NP_CNJ}
- {name: noun, word: {tag: NP}, label: NP}

# Verbs and adjectives
- {name: predicate-subject, child: _SBJ, word: {tag: predicate}, label: VP_SBJ}
- {name: predicate-object, child: _OBJ, word: {tag: predicate}, label: VP_OBJ}
- {name: predicate-complement, child: _CMP, word: {tag: predicate}, label: VP_CMP}
- {name: predicate-modifier, child: _MOD, word: {tag: predicate}, label: VP_MOD}
- {name: predicate-adjunct, child: _AJT, word: {tag: predicate}, label: VP_AJT}
- {name: predicate-conjunct, child: _CNJ, word: {tag: predicate}, label: VP_CNJ}
- {name: predicate, word: {tag: predicate}, label: VP}

# Nouns with the copula
- {name: copula-subject, child: _SBJ, word: {tag: VNP}, label: VNP_SBJ}
- {name: copula-object, child: _OBJ, word: {tag: VNP}, label: VNP_OBJ}
- {name: copula-complement, child: _CMP, word: {tag: VNP}, label: VNP_CMP}
- {name: copula-modifier, child: _MOD, word: {tag: VNP}, label: VNP_MOD}
- {name: copula-adjunct, child: _AJT, word: {tag: VNP}, label: VNP_AJT}
- {name: copula-conjunct, child: _CNJ, word: {tag: VNP}, label: VNP_CNJ}
- {name: copula, word: {tag: VNP}, label: VNP}

# Adverbs
- {name: adverb-subject, child: _SBJ, word: {tag: AP}, label: AP_SBJ}
- {name: adverb-complement, child: _CMP, word: {tag: AP}, label: AP_CMP}
- {name: adverb-modifier, child: _MOD, word: {tag: AP}, label: AP_MOD}
- {name: adverb-adjunct, child: _AJT, word: {tag: AP}, label: AP_AJT}
- {name: adverb, word: {tag: AP}, label: AP}

# Determiners and interjections take no function.
- {name: determiner, word: {tag: DP}, label: DP}
- {name: interjection, word: {tag: IP}, label: IP}

# A closing quote or bracket heads its phrase. Where that has a function, X carries it, as it does for a particle.
- {name: loose-subject, child: _SBJ, word: {tag: loose}, label: X_SBJ}
- {name: loose-object, child: _OBJ, word: {tag: loose}, label: X_OBJ}
- {name: loose-complement, child: _CMP, word: {tag: loose}, label: X_CMP}
- {name: loose-modifier, child: _MOD, word: {tag: loose}, label: X_MOD}
- {name: loose-adjunct, child: _AJT, word: {tag: loose}, label: X_AJT}
- {name: loose-conjunct, child: _CNJ, word: {tag: loose}, label: X_CNJ}
- {name: opening-mark, word: {tag: L}, label: L}
- {name: closing-mark, word: {tag: R}, label: R}
- {name: loose, word: {tag: X}, label: X}
