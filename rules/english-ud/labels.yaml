# The relation of each child that is not the head. The first line that fits wins.

- {name: punctuation, child: punctuation, label: punct}
- {name: repair, child: EDITED, label: reparandum}
- {name: interjection, child: [INTJ, UH, LS, LST], label: discourse}
- {name: en-ud-list-marker, child: [X, NP], word: {tag: LS}, label: discourse}
- {name: vocative, child: -VOC, label: vocative}
- {name: particle, child: [PRT, RP], label: "compound:prt"}
- {name: en-ud-particle-as-adverb-phrase, child: ADVP, parent: VP, word: {tag: RP}, label: "compound:prt"}

# Coordination
- {name: en-ud-latin-and, child: FW-ETC, word: {form: et}, label: cc}
- {name: en-ud-et-cetera, child: -ETC, side: right, label: conj}
- {name: en-ud-slash, child: SYM, parent: [nominal, ADJP, UCP], word: {form: /}, label: cc, why: A slash says or.}
- {name: first-correlative, child: [CC, DT], side: left, sister: CC, word: {list: correlatives}, label: "cc:preconj",
   why: The words that open a coordination are a closed class.}
- {name: conjunction, child: coordinator, label: cc}
- {name: conjunct, side: right, previous: coordinator, not: {child: [DT, PRP$, adverb, ADVP, INTJ, PRN], parent: [NP, NX, NML]}, label: conj}
- {name: conjunct-verb-phrase, child: VP, side: right, head: [VP, verb], sister: [coordinator, ","], not: {sister: [-AUX, MD, TO]}, label: conj}
- {name: conjunct-clause, child: clause, parent: clause, head: clause, side: right, sister: coordinator, not: {child: adverbial}, label: conj}
- {name: conjunct-noun-phrase, child: nominal, parent: [nominal, UCP], side: right, sister: [coordinator, -ETC], not: {child: adverbial}, label: conj}
- {name: conjunct-noun, child: [noun, PRP, CD], parent: [nominal, UCP], side: right, sister: [coordinator, -ETC], not: {next: noun}, label: conj}
- {name: conjunct-adjective, child: [ADJP, adjective, VBN], parent: [ADJP, UCP], side: right, previous: ",", label: conj}
- {name: conjunct-preposition, child: PP, parent: PP, head: PP, side: right, sister: coordinator, label: conj}
- {name: conjunct-adverb, child: [ADVP, adverb], parent: [ADVP, UCP], side: right, previous: coordinator, label: conj}

# Function words
- {name: possessive-ending, child: POS, label: case}
- {name: possessive-pronoun, child: [PRP$, WP$], label: "nmod:poss"}
- {name: copula, child: -BE, parent: [VP, SQ, SINV], not: {head: VP}, label: cop}
- {name: inverted-copula, child: VP, parent: SINV, word: {list: be}, label: cop, why: Be is the only copula.}
- {name: auxiliary, child: [-AUX, MD], parent: [VP, clause], label: aux}
- {name: infinitive-to, child: TO, parent: [VP, S], label: mark}
- {name: subordinator, child: [IN, TO, DT], parent: [SBAR, S], label: mark}
- {name: preposition-on-clause, child: [IN, TO, verb], parent: PP, head: [S, SBAR], label: mark}
- {name: preposition, child: [IN, TO, verb, SYM, adjective], parent: [PP, WHPP], side: left, label: case}
- {name: en-ud-dash-of-a-range, child: SYM, side: right, next: [CD, nominal], word: {list: ranges}, label: case, why: It says to.}
- {name: preposition-in-quantity, child: [IN, adjective, DT], parent: QP, side: left, label: advmod}
- {name: other-preposition, child: [IN, TO], not: {parent: [ADVP, ADJP]}, label: case}
- {name: predeterminer, child: PDT, label: "det:predet"}
- {name: determiner, child: [DT, WDT, WP], parent: [nominal, NAC, QP, UCP, X], label: det}
- {name: there, child: [NP, EX], word: {tag: EX}, label: expl}

# Arguments
- {name: clausal-subject, child: [S-SBJ, SBAR-SBJ], label: csubj}
- {name: en-ud-subject-before-its-clause, child: NP-SBJ, parent: VP, side: right, next: S, head: verb, not: {head: -BE}, label: obj}
- {name: subject, child: -SBJ, label: nsubj}
- {name: agent, child: PP-LGS, label: "obl:agent"}
- {name: en-ud-agent-by-its-noun-phrase, child: PP, parent: VP, word: {phrase: NP-LGS}, label: "obl:agent"}
- {name: en-ud-topic, child: NP-TPC, parent: S, not: {child: [adverbial, -PRD]}, label: dislocated,
   why: A topic that has a trace gets that one's relation later.}
- {name: noun-as-adverb, child: NP, parent: clause, sister: [NP, -SBJ], word: {list: times, tag: [NN, NNS]},
   not: {next: VP, child: -PRD}, label: "obl:unmarked", why: Beside a subject a common noun of the class of times says when.}
- {name: named-day-as-adverb, child: NP, parent: clause, sister: [NP, -SBJ], word: {list: days-of-the-week},
   not: {next: VP, child: -PRD}, label: "obl:unmarked", why: So do the seven days of the week.}
- {name: time-before-an-imperative, child: NP, parent: S, next: ",", word: {list: times, tag: [NN, NNS]}, head-word: {tag: VB},
   label: "obl:unmarked", why: An imperative needs no subject beside the noun of time.}
- {name: noun-with-adverbial-function, child: [NP-TMP, NP-ADV, NP-LOC, NP-DIR, NP-MNR, NP-EXT], not: {parent: nominal}, label: "obl:unmarked"}
- {name: en-ud-adjective-after-comma, child: ADJP, parent: VP, previous: ",", not: {child: -PRD}, label: advcl}
- {name: secondary-predicate, child: [-PRD, ADJP], parent: VP, not: {child: [clause, PP, ADVP]}, label: xcomp}
- {name: noun-after-linking-verb, child: NP, parent: VP, head-word: {list: linking}, label: xcomp,
   why: The class of linking verbs takes no object.}
- {name: indirect-object, child: NP, parent: VP, next: NP, not: {next: adverbial}, label: iobj}
- {name: person-told, child: NP, parent: VP, next: [SBAR, S], head-word: {list: telling}, not: {next: adverbial}, label: iobj,
   why: With the class of tell the clause is what is told.}
- {name: object, child: NP, parent: VP, head: verb, label: obj}
- {name: untagged-subject, child: NP, parent: main-clause, side: left, not: {sister: -SBJ, head: clause, next: NP}, label: nsubj}
- {name: inverted-subject, child: NP, parent: [SINV, SQ], not: {sister: -SBJ}, label: nsubj}
- {name: question-word, child: WHNP, parent: [SBAR, SBARQ], label: obj}

# Clauses
- {name: adverbial-clause, child: [S-ADV, S-PRP, S-TMP, S-MNR, SBAR-ADV, SBAR-PRP, SBAR-TMP, SBAR-LOC, SBAR-MNR], not: {parent: nominal}, label: advcl}
- {name: preposition-and-clause-on-noun, child: PP, parent: nominal, word: {phrase: S}, label: acl}
- {name: preposition-and-clause, child: PP, word: {phrase: S}, label: advcl}
- {name: en-ud-participle-phrase-on-noun, child: PP, parent: nominal, word: {tag: VBN}, label: acl}
- {name: en-ud-participle-phrase, child: PP, word: {tag: VBN}, label: advcl, why: Based on and compared to are clauses.}
- {name: en-ud-reduced-to-a-phrase, child: RRC, word: {phrase: PP}, label: nmod}
- {name: relative-clause, child: [SBAR, RRC], parent: nominal, label: "acl:relcl"}
- {name: clause-on-noun, child: [VP, S], parent: nominal, side: right, label: acl}
- {name: en-ud-participle-on-noun, child: ADJP, parent: nominal, side: right, word: {tag: verb}, label: acl}
- {name: clause-after-comma, child: [S, SBAR], parent: VP, previous: ",", label: advcl}
- {name: open-complement, child: [S, VP], parent: [VP, ADJP], label: xcomp}
- {name: complement-clause, child: clause, parent: [VP, ADJP], label: ccomp}
- {name: fronted-quotation, child: [S-TPC, SBARQ, SQ], parent: main-clause, side: left, label: ccomp}
- {name: quotation-before-inversion, child: clause, parent: SINV, side: left, label: ccomp}
- {name: clause-beside-clause, child: [main-clause, SBARQ, FRAG], head: [clause, NP], side: right, label: parataxis}
- {name: other-clause, child: [S, SBAR, VP], label: advcl}

# Inside noun phrases
- {name: en-ud-parenthetical-phrase, child: PRN, parent: nominal, word: {phrase: PP, not: {phrase: clause}}, label: nmod}
- {name: parenthetical-noun, child: PRN, parent: nominal, side: right, word: {tag: [noun, PRP, en-ud-currency]}, label: appos}
- {name: en-ud-parenthetical-year, child: PRN, parent: nominal, word: {tag: CD, phrase: NP-TMP}, label: "nmod:unmarked"}
- {name: parenthetical-number, child: PRN, word: {tag: CD}, label: dep}
- {name: parenthetical, child: [PRN, clause], label: parataxis}
- {name: time-on-noun, child: [NP-TMP, NP-ADV], parent: nominal, side: right, label: "nmod:unmarked"}
- {name: en-ud-extent-on-noun, child: NP-EXT, parent: nominal, label: "nmod:unmarked"}
- {name: en-ud-place-on-noun, child: NP-LOC, parent: nominal, side: right, label: "nmod:unmarked"}
- {name: apposition, child: nominal, parent: nominal, side: right, label: appos}
- {name: phrase-on-noun, child: [PP, WHPP], parent: [nominal, NAC, QP], label: nmod}
- {name: en-ud-percentage, child: CD, parent: QP, head: NN, next: NN, side: left, head-word: {form: "%"}, label: nummod}
- {name: number-before-number, child: CD, parent: QP, side: left, label: compound}
- {name: number-after-noun, child: CD, side: right, head: noun, label: dep}
- {name: range-end, child: CD, side: right, not: {head: [$, "#"]}, label: nmod}
- {name: number, child: [CD, QP], label: nummod}
- {name: adjective, child: [adjective, ADJP, WHADJP, verb, VP, UCP, AFX], parent: [nominal, NAC], label: amod}
- {name: noun-modifier, child: [noun, nominal, NAC, GW, $, SYM], parent: [nominal, NAC, QP], label: compound}
- {name: noun-before-adjective, child: noun, parent: [ADJP, VP], label: compound}

# Adverbials
- {name: prepositional-phrase, child: [PP, WHPP], label: obl}
- {name: adverb, child: [ADVP, WHADVP, adverb, IN, DT, WHADJP], label: advmod}
- {name: adjective-on-adjective, child: [adjective, verb], label: amod}
- {name: en-ud-unlike-adverbials, child: [UCP, X], word: {tag: adverb}, label: advmod}
- {name: en-ud-the-more, child: X, parent: clause, word: {tag: JJR}, label: advmod}
- {name: en-ud-unlike-phrases, child: UCP, word: {phrase: PP, not: {phrase: clause}}, label: obl}
- {name: adjective-phrase, child: [ADJP, UCP], label: advcl}
- {name: noun-beside-clause, child: NP, parent: clause, side: right, label: parataxis}
- {name: measure, child: [nominal, noun], label: "obl:unmarked"}
