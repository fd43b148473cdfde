# UPOS, features and lemmas. For each, the first rule that fits and sets it wins.
# Words are tested only in closed classes, whole and under their tag. post.yaml settles what 's and 'd stand for.

# Auxiliaries
- {word: {relation: [aux, cop]}, set: {upos: AUX}}
- {word: {tag: verb, list: be}, set: {lemma: be}}
- {word: {tag: verb, list: have}, set: {lemma: have}}
- {word: {tag: verb, list: do}, set: {lemma: do}}
- {word: {tag: verb, list: get}, set: {lemma: get}}
- {word: {tag: MD, form: [will, "'ll", wo, ll]}, set: {lemma: will}}
- {word: {tag: MD, form: [would, "'d", d]}, set: {lemma: would}}
- {word: {tag: MD, form: [can, ca]}, set: {lemma: can}}
- {word: {tag: MD, form: [shall, sha]}, set: {lemma: shall}}
- {word: {tag: MD, form: could}, set: {lemma: could}}
- {word: {tag: MD, form: should}, set: {lemma: should}}
- {word: {tag: MD, form: may}, set: {lemma: may}}
- {word: {tag: MD, form: might}, set: {lemma: might}}
- {word: {tag: MD, form: must}, set: {lemma: must}}
- {word: {tag: MD}, set: {upos: AUX, features: {VerbForm: Fin}}}

# Words whose class follows from their relation
- {word: {tag: adverb, list: not}, set: {upos: PART, features: {Polarity: Neg}}}
- {word: {tag: TO, not: {relation: [case, fixed]}}, set: {upos: PART}}
- {word: {tag: [IN, DT], relation: mark}, set: {upos: SCONJ}}
- {word: {tag: [IN, RP], relation: advmod, not: {form: of}}, set: {upos: ADV}}
- {word: {tag: [DT, adjective, noun, verb, CD], relation: cc}, set: {upos: CCONJ}}
- {word: {tag: [adjective, DT, CD, name], relation: [case, mark], not: {form: [such, due, prior]}}, set: {upos: ADP}}
- {word: {tag: [WDT, DT], not: {relation: [det, advmod, cc, mark, case]}, list: [relative-pronouns, demonstratives]}, set: {upos: PRON}}
- {word: {tag: WP, relation: det}, set: {upos: DET}}
- {word: {tag: NN, list: indefinites}, set: {upos: PRON}}
- {word: {tag: name, relation: amod}, set: {upos: ADJ, features: {Degree: Pos, Number: _}}}

# Words by their tag
- {word: {tag: NN}, set: {upos: NOUN, features: {Number: Sing}}}
- {word: {tag: NNS}, set: {upos: NOUN, features: {Number: Plur}}}
- {word: {tag: NNP}, set: {upos: PROPN, features: {Number: Sing}}}
- {word: {tag: NNPS}, set: {upos: PROPN, features: {Number: Plur}}}
- {word: {tag: VB}, set: {upos: VERB, features: {VerbForm: Inf}}}
- {word: {tag: VBD}, set: {upos: VERB, features: {Mood: Ind, Tense: Past, VerbForm: Fin}}}
- {word: {tag: VBP}, set: {upos: VERB, features: {Mood: Ind, Tense: Pres, VerbForm: Fin}}}
- {word: {tag: VBZ}, set: {upos: VERB, features: {Mood: Ind, Number: Sing, Person: "3", Tense: Pres, VerbForm: Fin}}}
- {word: {tag: VBG}, set: {upos: VERB, features: {Tense: Pres, VerbForm: Part}}}
- {word: {tag: VBN}, set: {upos: VERB, features: {Tense: Past, VerbForm: Part}}}
- {word: {tag: [JJR, RBR]}, set: {features: {Degree: Cmp}}}
- {word: {tag: [JJS, RBS]}, set: {features: {Degree: Sup}}}
- {word: {tag: [adjective, AFX]}, set: {upos: ADJ, features: {Degree: Pos}}}
- {word: {tag: adverb}, set: {upos: ADV}}
- {word: {tag: [PRP$, WP$]}, set: {upos: PRON, features: {Poss: "Yes"}}}
- {word: {tag: pronoun, not: {tag: WDT}}, set: {upos: PRON}}
- {word: {tag: [DT, PDT, WDT]}, set: {upos: DET}}
- {word: {tag: [IN, TO, RP]}, set: {upos: ADP}}
- {word: {tag: POS}, set: {upos: PART}}
- {word: {tag: CC}, set: {upos: CCONJ}}
- {word: {tag: CD}, set: {upos: NUM, features: {NumType: Card}}}
- {word: {tag: UH}, set: {upos: INTJ}}
- {word: {tag: [SYM, $, "#"]}, set: {upos: SYM}}
- {word: {tag: punctuation}, set: {upos: PUNCT}}
- {word: {tag: [FW, LS, GW, ADD, XX]}, set: {upos: X}}

# Pronouns and determiners
- {word: {tag: [PRP, PRP$]}, set: {features: {PronType: Prs}}}
- {word: {tag: DT, form: the}, set: {features: {Definite: Def, PronType: Art}}}
- {word: {tag: DT, form: [a, an]}, set: {features: {Definite: Ind, PronType: Art}}}
- {word: {tag: [DT, EX], list: demonstratives, not: {relation: mark}}, set: {features: {PronType: Dem}}}
- {word: {tag: [WDT, WP, WP$, WRB]}, set: {features: {PronType: Int}}}
- {word: {tag: [DT, PDT], form: [all, both, each, every], not: {relation: cc}}, set: {features: {PronType: Tot}}}
- {word: {tag: DT, form: [no, neither, none], not: {relation: cc}}, set: {features: {PronType: Neg}}}
- {word: {tag: NN, form: [none, nothing, nobody], not: {relation: cc}}, set: {features: {PronType: Neg}}}
- {word: {tag: [DT, PDT], not: {relation: [cc, mark, case]}}, set: {features: {PronType: Ind}}}
- {word: {tag: NN, list: indefinites}, set: {features: {PronType: Ind}}}
