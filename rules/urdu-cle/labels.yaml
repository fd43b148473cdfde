# The relation of each child that is not the head. The first line that fits wins.

# Grammatical functions
- {name: clausal-subject, child: S-SUBJ, label: csubj}
- {name: subject, child: -SUBJ, label: nsubj}
- {name: object, child: -OBJ, label: obj}
- {name: oblique, child: [-OBL, -ADJ], label: obl}
- {name: light-verb-host, child: -POF, label: compound}
- {name: vocative, child: -VOC, label: vocative}
- {name: interjection, child: [-INJ, INJ], label: discourse}

# Clauses. `parent` is the paper's S^NP, and `level` its ^1: a child of the top clause.
- {name: top-infinitive, child: S, parent: S, level: 1, word: {tag: VBI}, label: xcomp}
- {name: clause-in-clause, child: S, parent: [S, PREP], label: advcl}
- {name: clause-on-noun, child: S, parent: NP, label: acl}
- {name: other-clause, child: [S, SBAR], label: acl}
- {name: second-verb-complex, child: VC, label: compound}

# Other phrases, and words
- {name: genitive, child: [PP-G, APNA], label: nmod}
- {name: noun-phrase, child: NP, label: nmod}
- {name: postpositional-phrase, child: PP, label: obl}
- {name: noun, child: [NN, NNP], label: compound}
- {name: adjective, child: [ADJP, JJ], label: amod}
- {name: adverb, child: [ADVP, PREP, RB, NEG], label: advmod}
- {name: number, child: [QP, CD], label: nummod}
- {name: determiner, child: [DMP, PDM, PRD, PRF, PRP, PRR, PRS, Q, QM, OD, FR], label: det}
- {name: auxiliary, child: [auxiliary, VBF, VBI, SCK], label: aux}
- {name: adposition, child: [case-marker, PSPNE, PSPI, PRE], label: case}
- {name: subordinator, child: [SC, VALA], label: mark}
- {name: conjunction, child: [CC, SCP], label: cc}
- {name: foreign-word, child: FF, label: flat}
- {name: particle-or-foreign-phrase, child: [PRT, FFP], label: dep}
- {name: punctuation, child: punctuation, label: punct}
