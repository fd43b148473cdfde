# These come before the rules of urdu-cle.

# Coordination and apposition
- {name: conjunct-phrase, child: [NP, ADJP, ADVP, QP, PP, VC, S, SBAR], previous: coordinator, sister: CC,
   side: right, not: {parent: S}, label: conj}
- {name: conjunct-noun, child: [noun, PRP], parent: NP, sister: CC, side: right, not: {next: noun}, label: conj}
- {name: conjunct-word, child: [JJ, RB, CD, Q, OD, verb], previous: coordinator, side: right, not: {parent: NP}, label: conj}
- {name: listed-phrase, child: [NP, ADJP], parent: [NP, ADJP], previous: PUC, next: PUC, side: right, label: conj}
- {name: apposition, child: [NP, FFP], parent: NP, side: right, label: appos}
- {name: listed-adjective, child: ADJP, parent: ADJP, side: right, label: conj}

# What a phrase is depends on whether it modifies a clause or a noun.
- {name: infinitive-with-marker-on-noun, child: PP, parent: NP, word: {phrase: S}, label: acl}
- {name: infinitive-with-marker, child: PP, word: {phrase: S}, not: {child: [-SUBJ, -OBJ]}, label: advcl}
- {name: clause-as-subject, child: PP-SUBJ, word: {phrase: S}, label: csubj}
- {name: clause-as-object, child: [PP-OBJ, S-OBJ], word: {phrase: S}, label: xcomp}
- {name: phrase-on-noun, child: [PP, PREP, NP-ADJ, FFP], parent: [NP, DMP], label: nmod}
- {name: genitive, child: [PP-G, APNA, PRS, PRF], not: {parent: [S, ADVP]}, label: nmod}
- {name: noun-phrase, child: NP, parent: [NP, QP, PP, DMP], label: nmod}
- {name: postpositional-phrase, child: [PP, PREP, NP, PRS, PRF, APNA], label: obl}
- {name: adjective-in-clause, child: [ADJP, JJ], parent: [S, VC, ADVP], not: {child: -POF}, label: advmod}
- {name: quantity-in-clause, child: QP, parent: S, word: {tag: [CD, OD, FR]}, not: {child: [-SUBJ, -OBJ, -POF]}, label: obl}
- {name: degree, child: [Q, QP, PDM], parent: [S, ADJP, ADVP, QP], word: {not: {tag: CD}},
   not: {child: [-SUBJ, -OBJ, -POF]}, label: advmod}
- {name: quantifier-phrase, child: QP, parent: NP, word: {tag: [Q, QM]}, label: det}
- {name: fraction, child: FR, label: nummod}
- {name: collective-number, child: [OD, QP], parent: NP, word: {list: collectives}, label: nummod}
- {name: ordinal, child: [OD, QM, QP], parent: [NP, QP, DMP], word: {tag: [OD, QM, JJ]}, label: amod}
- {name: every, child: JJ, parent: NP, word: {list: totals}, label: det}

# Function words
- {name: opening-subordinator, child: SCP, word: {list: subordinators}, label: mark}
- {name: vala-after-noun, child: VALA, parent: NP, label: case}
- {name: particle-or-foreign-phrase, child: PRT, label: advmod}
- {name: foreign-phrase, child: FFP, label: parataxis}
- {name: foreign-noun, child: FF, side: left, label: compound}
- {name: true-auxiliary, child: [auxiliary, verb, SCK],
   word: {list: [hai, tha, ga, hona, jana, rahna, sakna, pana, parna, chahiye, karna]}, label: aux}
- {name: auxiliary, child: [auxiliary, verb, SCK], label: compound}
- {name: symbol, child: SYM, label: compound}
