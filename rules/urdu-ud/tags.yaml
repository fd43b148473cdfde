# UPOS, features and lemmas. For each, the first rule that fits and sets it wins.
# The CLE tags do not mark gender, number or case, so only closed classes have those.

# Auxiliaries
- {word: {relation: [aux, cop]}, set: {upos: AUX}}
- {word: {tag: [verb, auxiliary], list: hai}, set: {lemma: ہے}}
- {word: {tag: [verb, auxiliary], form: ہے}, set: {features: {Mood: Ind, Number: Sing, Tense: Pres, VerbForm: Fin}}}
- {word: {tag: [verb, auxiliary], form: ہیں}, set: {features: {Mood: Ind, Number: Plur, Tense: Pres, VerbForm: Fin}}}
- {word: {tag: [verb, auxiliary], list: tha}, set: {lemma: تھا, features: {Mood: Ind, Tense: Past, VerbForm: Fin}}}
- {word: {tag: auxiliary, list: ga}, set: {lemma: گانا, features: {Mood: Ind, Tense: Fut, VerbForm: Fin}}}
- {word: {tag: [verb, auxiliary], form: [تھا, گا]}, set: {features: {Gender: Masc, Number: Sing}}}
- {word: {tag: [verb, auxiliary], form: [تھے, گے]}, set: {features: {Gender: Masc, Number: Plur}}}
- {word: {tag: [verb, auxiliary], form: [تھی, تھیں, گی]}, set: {features: {Gender: Fem}}}
- {word: {relation: aux, list: hona}, set: {lemma: ہونا}}
- {word: {relation: aux, list: jana}, set: {lemma: جانا}}
- {word: {relation: aux, list: rahna}, set: {lemma: رہنا}}
- {word: {relation: aux, list: sakna}, set: {lemma: سکنا}}
- {word: {relation: aux, list: pana}, set: {lemma: پانا}}
- {word: {relation: aux, list: parna}, set: {lemma: پڑنا}}
- {word: {relation: aux, list: chahiye}, set: {lemma: چاہئے}}
- {word: {relation: aux, list: karna}, set: {lemma: کرنا}}

# Words whose class follows from their relation
- {word: {tag: [NN, JJ, RB, OD], relation: [case, mark]}, set: {upos: ADP}}
- {word: {tag: SCP, relation: mark}, set: {upos: SCONJ}}
- {word: {tag: [Q, PDM], relation: advmod}, set: {upos: ADV}}
- {word: {tag: [Q, PDM, PRD, JJ], relation: det}, set: {upos: DET}}
- {word: {tag: OD, list: collectives}, set: {upos: NUM}}

# Words by their tag
- {word: {tag: NN}, set: {upos: NOUN}}
- {word: {tag: NNP}, set: {upos: PROPN}}
- {word: {tag: VBI}, set: {upos: VERB, features: {VerbForm: Inf}}}
- {word: {tag: [VBF, auxiliary, SCK]}, set: {upos: VERB}}
- {word: {tag: OD, not: {list: collectives, relation: [case, mark]}}, set: {upos: ADJ, features: {NumType: Ord}}}
- {word: {tag: [JJ, QM]}, set: {upos: ADJ}}
- {word: {tag: RB}, set: {upos: ADV}}
- {word: {tag: CD}, set: {upos: NUM, features: {NumType: Card}}}
- {word: {tag: FR}, set: {upos: NUM}}
- {word: {tag: Q}, set: {upos: DET}}
- {word: {tag: pronoun}, set: {upos: PRON}}
- {word: {tag: [adposition, VALA], not: {tag: [PRE, PSPI]}}, set: {upos: ADP, features: {AdpType: Post}}}
- {word: {tag: [PRE, PSPI]}, set: {upos: ADP}}
- {word: {tag: [CC, SCP]}, set: {upos: CCONJ}}
- {word: {tag: SC}, set: {upos: SCONJ}}
- {word: {tag: NEG}, set: {upos: PART, features: {Polarity: Neg}}}
- {word: {tag: PRT}, set: {upos: PART}}
- {word: {tag: INJ}, set: {upos: INTJ}}
- {word: {tag: FF}, set: {upos: X, features: {Foreign: "Yes"}}}
- {word: {tag: SYM}, set: {upos: SYM}}
- {word: {tag: punctuation}, set: {upos: PUNCT}}

# Pronouns and determiners
- {word: {tag: [PRP, PDM, Q], list: indefinites, not: {relation: advmod}}, set: {features: {PronType: Ind}}}
- {word: {tag: [PRP, PDM, Q], list: interrogatives, not: {relation: advmod}}, set: {features: {PronType: Int}}}
- {word: {tag: [Q, JJ], list: totals, relation: det}, set: {features: {PronType: Tot}}}
- {word: {tag: Q, not: {relation: [advmod, fixed]}}, set: {features: {PronType: Ind}}}
- {word: {tag: PDM, not: {relation: advmod}}, set: {features: {PronType: Dem}}}
- {word: {tag: PRD, relation: det}, set: {features: {PronType: Rel}}}
- {word: {tag: [PRP, PRS, PRF, PRR, APNA]}, set: {features: {PronType: Prs}}}
- {word: {tag: [PRS, APNA]}, set: {features: {Poss: "Yes"}}}
- {word: {tag: [PRP, PRS], list: first-singular}, set: {features: {Number: Sing, Person: "1"}}}
- {word: {tag: [PRP, PRS], list: first-plural}, set: {features: {Number: Plur, Person: "1"}}}
- {word: {tag: [PRP, PRS], list: second-person}, set: {features: {Person: "2"}}}
- {word: {tag: PRP, list: third-singular}, set: {features: {Number: Sing, Person: "3"}}}
- {word: {tag: PRP, list: third-plural}, set: {features: {Number: Plur, Person: "3"}}}
