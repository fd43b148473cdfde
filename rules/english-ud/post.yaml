# Rules on the dependency tree, in this order. In the examples, obj(2, 3) says that word 3 is the obj of word 2.

# ---- Traces

- name: moved-phrase
  why: A question word, a relative word or a fronted phrase has the relation of its trace.
  match:
    gap: {empty: "*T*"}
    moved: {coindexed: gap, not: {relation: root}}
  unless:
    - gap: {under: moved}
  do:
    - take-place: {moved: gap}
  examples:
    - tree: (SBARQ (WHNP-1 (WP Who)) (SQ (NP-SBJ (-NONE- *T*-1)) (VP (VBD rang))))
      has: [nsubj(2, 1)]

- name: extraposed-phrase
  why: A phrase that has moved to the right still modifies the word that it left.
  match:
    gap: {empty: "*ICH*"}
    moved: {coindexed: gap}
  unless:
    - gap: {under: moved}
  do:
    - take-place: {moved: gap}
  examples:
    - tree: (S (NP-SBJ (NP (NN News)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN of) (NP (NN rain)))))
      has: [nmod(1, 4)]

# ---- Fixed expressions

- name: fixed-preposition
  why: Because of, such as and their like are one function word, headed by the first.
  match:
    first: {form: [because, such, due, according, instead, prior, rather, regardless]}
    second: {just-after: first, form: [of, as, to, than], head: content, not: {relation: conj}}
    content: {after: second}
  unless:
    - content: {under: first}
  do:
    - take-place: {first: second}
    - attach: {second: first}
    - relabel: {second: fixed}
    - set: {first: {features: {ExtPos: ADP}}}
  examples:
    - tree: (VP (VBD left) (PP (IN because) (IN of) (NP (NN rain))))
      has: [case(4, 2), fixed(2, 3)]

- name: fixed-preposition-as-head
  why: The same where the tree makes the first word the head of the phrase.
  match:
    first: {form: [because, such, due, according, instead, prior, rather]}
    second: {just-after: first, form: [of, as, to, than], head: content}
    content: {head: first}
  do:
    - swap: {first: content}
    - move: {from: first, to: content}
    - attach: {second: first}
    - relabel: {first: case, second: fixed, content: obl}
    - set: {first: {features: {ExtPos: ADP}}}
  examples:
    - tree: (VP (VBD left) (ADVP (RB instead) (PP (IN of) (NP (NNP Ada)))))
      has: [obl(1, 4), fixed(2, 3)]

- name: as-well-as
  why: As well as is one conjunction.
  match:
    well: {form: well}
    first: {just-before: well, form: as}
    last: {just-after: well, form: as, head: first}
  do:
    - attach: {well: first}
    - relabel: {well: fixed, last: fixed}
    - set: {first: {features: {ExtPos: CCONJ}}}
  examples:
    - tree: (NP (NP (NN tea)) (CONJP (RB as) (RB well) (IN as)) (NP (NN cake)))
      has: [fixed(2, 3), fixed(2, 4)]

- name: fixed-adverb
  why: As well and of course are adverbs.
  match:
    first: {form: [as, of], head: second}
    second: {just-after: first, form: [well, course], relation: [advmod, obl]}
  do:
    - swap: {second: first}
    - move: {from: second, to: first}
    - relabel: {first: advmod, second: fixed}
    - set: {first: {features: {ExtPos: ADV}}}
  examples:
    - tree: (VP (VBD came) (ADVP (RB as) (RB well)))
      has: [advmod(1, 2), fixed(2, 3)]

- name: kind-of
  why: So are kind of and sort of.
  match:
    of: {form: of, relation: advmod, phrase: ADVP}
    first: {just-before: of, form: [kind, sort], head: of}
  do:
    - swap: {of: first}
    - move: {from: of, to: first}
    - relabel: {of: fixed}
    - set: {first: {features: {ExtPos: ADV}}}
  examples:
    - tree: (VP (ADVP (NN sort) (IN of)) (VBD left))
      has: [advmod(3, 1), fixed(1, 2)]

- name: so-that
  why: So that is one subordinator.
  match:
    that: {form: that, relation: mark}
    so: {just-before: that, form: so, sister: that}
  do:
    - attach: {that: so}
    - relabel: {so: mark, that: fixed}
    - set: {so: {features: {ExtPos: SCONJ}}}
  examples:
    - tree: (SBAR (IN so) (IN that) (S (NP (PRP we)) (VP (VBP win))))
      has: [mark(4, 1), fixed(1, 2)]

- name: more-than
  why: More than before a number is one adverb.
  match:
    second: {form: [than, to], relation: [mark, advmod, case], parent: [SBAR, QP, CONJP]}
    first: {just-before: second, form: [more, less, fewer, up, rather], sister: second}
  do:
    - attach: {second: first}
    - relabel: {second: fixed}
    - set: {first: {features: {ExtPos: ADV}}}
  examples:
    - tree: (NP (QP (JJR more) (IN than) (CD ten)) (NNS owls))
      has: [advmod(3, 1), fixed(1, 2)]

- name: in-order
  why: In order is one subordinator.
  match:
    order: {form: order, parent: SBAR}
    in: {just-before: order, form: in, relation: mark}
  do:
    - attach: {order: in}
    - relabel: {order: fixed}
    - set: {in: {features: {ExtPos: SCONJ}}}
  examples:
    - tree: (SBAR (IN in) (NN order) (S (VP (TO to) (VP (VB win)))))
      has: [mark(4, 1), fixed(1, 2)]

# ---- Be

- name: existential
  why: In "there is", be is the verb, and what there is is its subject.
  match:
    there: {tag: EX, head: thing}
    thing: {tag: [noun, pronoun, CD, DT, adjective]}
    be: {relation: cop, head: thing}
  do:
    - swap: {thing: be}
    - move: {from: thing, to: be, only: {parent: [VP, clause, PRN]}}
    - relabel: {thing: nsubj}
  examples:
    - tree: (S (NP (EX There)) (VP (VBZ is) (NP (NN tea))))
      has: [expl(2, 1), root(0, 2), nsubj(2, 3)]

- name: existential-subject
  why: The same where the tree has be as the head already.
  match:
    there: {tag: EX, head: verb}
    verb: {}
    thing: {relation: [obj, xcomp], head: verb, top: NP}
  do:
    - relabel: {thing: nsubj}
  examples:
    - tree: (S (NP (EX There)) (VP (VBD came) (NP (NN rain))))
      has: [nsubj(2, 3)]

- name: auxiliary-before-copula
  why: Only the be next to the predicate is its copula.
  match:
    be: {relation: cop, head: predicate}
    predicate: {tag: verb, not: {phrase: [SBAR, -PRD, -NOM]}}
  unless:
    - to: {relation: [mark, case], head: predicate}
  do:
    - relabel: {be: aux}
  examples:
    - tree: (SQ (VBZ Is) (NP-SBJ (PRP it)) (ADJP (VBG raining)))
      has: [aux(3, 1)]

- name: passive-auxiliary
  why: Be or get before a past participle makes a passive.
  match:
    verb: {tag: VBN}
    be: {relation: aux, list: [be, get], head: verb, pick: last}
  do:
    - relabel: {be: "aux:pass"}
  examples:
    - tree: (VP (VBD was) (VP (VBN seen)))
      has: ["aux:pass(2, 1)"]

# ---- Question words and relative clauses

- name: question-word-as-subject
  why: Without a trace, a question word is the subject if the clause has no other.
  match:
    word: {top: WHNP, relation: obj, head: verb}
    verb: {}
  unless:
    - subject: {head: verb, relation: [nsubj, csubj, expl]}
    - to: {head: verb, tag: TO}
    - gap: {empty: "*T*", coindexed: word}
  do:
    - relabel: {word: nsubj}
  examples:
    - tree: (SBAR (WHNP (WP who)) (S (VP (VBD rang))))
      has: [nsubj(2, 1)]

- name: stranded-preposition
  why: A preposition left behind belongs to the question word.
  match:
    stranded: {tag: [IN, TO], relation: obl, head: verb}
    verb: {}
    word: {top: WHNP, under: verb}
  unless:
    - word: {relation: nsubj}
  do:
    - take-place: {word: stranded}
    - attach: {stranded: word}
    - relabel: {stranded: case}
  examples:
    - tree: (SBARQ (WHNP (WP What)) (SQ (VBD did) (NP-SBJ (PRP you)) (VP (VB look) (PP (IN at)))))
      has: [obl(4, 1), case(1, 5)]

- name: question-word-of-the-complement
  why: If the verb has an open complement, the question word is the object of that.
  match:
    word: {top: WHNP, relation: obj, head: verb}
    verb: {}
    complement: {relation: xcomp, tag: verb, head: verb}
  unless:
    - object: {relation: obj, head: complement}
    - gap: {empty: "*T*", coindexed: word}
  do:
    - attach: {word: complement}
  examples:
    - tree: (SBAR (WHNP (WP what)) (S (NP (PRP we)) (VP (VBP want) (S (VP (TO to) (VP (VB see)))))))
      has: [obj(5, 1)]

- name: clause-that-is-no-relative
  why: A clause with a subordinator, or an infinitive, completes its noun.
  match:
    clause: {relation: "acl:relcl"}
    marker: {relation: mark, head: clause}
  unless:
    - word: {head: clause, top: [WHNP, WHPP, WHADVP]}
  do:
    - relabel: {clause: acl}
  examples:
    - tree: (NP (NP (NN news)) (SBAR (IN that) (S (NP (PRP it)) (VP (VBD rained)))))
      has: [acl(1, 4)]

- name: free-relative
  why: In "we ate what she made", what is the object, and the clause modifies it.
  match:
    what: {form: [what, whatever], top: WHNP, head: clause}
    clause: {top: [SBAR, PP], not: {relation: ["acl:relcl", conj]}}
  unless:
    - {verb: {list: asking}, clause: {head: verb}}
    - be: {relation: cop, head: clause}
  do:
    - swap: {clause: what}
    - move: {from: clause, to: what, only: {parent: PP}}
    - relabel: {clause: "acl:relcl"}
  examples:
    - tree: (VP (VBD ate) (SBAR (WHNP (WP what)) (S (NP (PRP she)) (VP (VBD made)))))
      has: ["acl:relcl(2, 4)"]

- name: free-relative-as-object
  why: As a complement it is a noun phrase.
  match:
    what: {form: [what, whatever], relation: ccomp}
    clause: {relation: "acl:relcl", head: what}
  do:
    - relabel: {what: obj}
  examples:
    - tree: (VP (VBD ate) (SBAR (WHNP (WP what)) (S (NP (PRP she)) (VP (VBD made)))))
      has: [obj(1, 2)]

- name: free-relative-as-subject
  why: And as a subject.
  match:
    what: {form: [what, whatever], relation: csubj}
    clause: {relation: "acl:relcl", head: what}
  do:
    - relabel: {what: nsubj}
  examples:
    - tree: (S (SBAR-SBJ (WHNP (WP What)) (S (NP (PRP she)) (VP (VBD made)))) (VP (VBD sold)))
      has: [nsubj(4, 1)]

- name: free-relative-after-preposition
  why: And after a preposition.
  match:
    what: {form: [what, whatever], relation: [advcl, acl]}
    clause: {relation: "acl:relcl", head: what}
    preposition: {relation: mark, head: what}
  do:
    - relabel: {what: obl, preposition: case}
  examples:
    - tree: (VP (VBD paid) (PP (IN for) (SBAR (WHNP (WP what)) (S (NP (PRP she)) (VP (VBD made))))))
      has: [obl(1, 3), case(3, 2)]

# ---- Complement and adverbial clauses

- name: subordinator-makes-adverbial
  why: A clause with any subordinator but that or whether is adverbial.
  match:
    clause: {relation: ccomp}
    marker: {relation: mark, head: clause, parent: SBAR, not: {list: complementizers}}
  unless:
    - {asked: {list: asking}, clause: {head: asked}, marker: {form: if}}
  do:
    - relabel: {clause: advcl}
  examples:
    - tree: (VP (VBD left) (SBAR (IN because) (S (NP (PRP it)) (VP (VBD rained)))))
      has: [advcl(1, 4)]

- name: when-makes-adverbial
  why: So is one with when or where, unless it is asked.
  match:
    clause: {relation: ccomp, head: verb}
    verb: {not: {list: asking}}
    when: {head: clause, form: [when, whenever, where, wherever]}
  do:
    - relabel: {clause: advcl}
  examples:
    - tree: (VP (VBD left) (SBAR (WHADVP (WRB when)) (S (NP (PRP it)) (VP (VBD rained)))))
      has: [advcl(1, 4)]

- name: that-after-comma
  why: A that-clause is a complement even after a comma.
  match:
    clause: {relation: advcl, top: SBAR, parent: VP, not: {top: adverbial}}
    that: {relation: mark, head: clause, list: complementizers}
  unless:
    - other: {relation: [mark, advmod], head: clause, parent: SBAR}
  do:
    - relabel: {clause: ccomp}
  examples:
    - tree: (VP (VBD said) (, ,) (SBAR (IN that) (S (NP (PRP it)) (VP (VBD rained)))))
      has: [ccomp(1, 5)]

- name: finite-complement
  why: A complement clause with a finite verb is closed.
  match:
    clause: {relation: xcomp, top: S}
    subject: {relation: nsubj, head: clause}
  unless:
    - clause: {not: {tag: finite}}
  do:
    - relabel: {clause: ccomp}
  examples:
    - tree: (VP (VBD said) (S (NP (PRP it)) (VP (VBD rained))))
      has: [ccomp(1, 3)]

- name: finite-complement-with-auxiliary
  why: The same where the finite verb is an auxiliary or a copula.
  match:
    clause: {relation: xcomp, top: S}
    verb: {relation: [aux, cop], tag: finite, head: clause}
  do:
    - relabel: {clause: ccomp}
  examples:
    - tree: (VP (VBD said) (S (NP (PRP it)) (VP (MD would) (VP (VB rain)))))
      has: [ccomp(1, 4)]

- name: raised-object
  why: In "made him laugh", him is the object of made.
  match:
    clause: {relation: xcomp, top: S, head: verb}
    verb: {}
    subject: {relation: nsubj, head: clause}
  do:
    - attach: {subject: verb}
    - relabel: {subject: obj}
  examples:
    - tree: (VP (VBD made) (S (NP (PRP him)) (VP (VB laugh))))
      has: [obj(1, 2), xcomp(1, 3)]

- name: person-as-only-object
  why: With tell, ask and show, a personal pronoun is the indirect object.
  match:
    object: {relation: obj, form: [me, you, him, her, us, them], head: verb}
    verb: {starts: [tell, told, ask, show, teach, taught]}
  do:
    - relabel: {object: iobj}
  examples:
    - tree: (VP (VB tell) (NP (PRP me)))
      has: [iobj(1, 2)]

- name: object-who-is-told
  why: With verbs like tell and allow, that object is indirect.
  match:
    verb: {list: telling}
    object: {relation: obj, head: verb}
    clause: {relation: [xcomp, ccomp], head: verb}
  do:
    - relabel: {object: iobj}
  examples:
    - tree: (VP (VBD told) (S (NP (NNP Ada)) (VP (TO to) (VP (VB go)))))
      has: [iobj(1, 2)]

- name: extraposed-subject
  why: In "it is hard to sleep", the clause is the subject, and it an expletive.
  match:
    it: {form: it, relation: nsubj, head: predicate}
    predicate: {tag: [adjective, noun]}
    clause: {relation: [xcomp, ccomp], head: predicate, after: predicate}
  do:
    - relabel: {it: expl, clause: csubj}
  examples:
    - tree: (S (NP (PRP It)) (VP (VBZ is) (ADJP (JJ hard)) (S (VP (TO to) (VP (VB sleep))))))
      has: [expl(3, 1), csubj(3, 5)]

- name: it-beside-a-tagged-subject
  why: Where the tree calls another phrase the subject, or none, it is an expletive.
  match:
    it: {form: it, top: NP, parent: main-clause, relation: obl, not: {top: adverbial}}
  do:
    - relabel: {it: expl}
  examples:
    - tree: (S (NP (PRP It)) (VP (VBZ helps)) (S-SBJ (VP (TO to) (VP (VB sleep)))))
      has: [expl(2, 1)]

- name: fronted-report
  why: A whole sentence before "she said" is what she said.
  match:
    verb: {list: saying}
    clause: {relation: advcl, top: main-clause, head: verb, before: verb, not: {top: adverbial}}
  do:
    - relabel: {clause: ccomp}
  examples:
    - tree: (S (S (NP (PRP It)) (VP (VBD rained))) (, ,) (NP (PRP she)) (VP (VBD said)))
      has: [ccomp(5, 2)]

# ---- Noun phrases

- name: possessor
  why: A noun phrase that ends in 's is a possessor.
  match:
    ending: {tag: POS, head: owner}
    owner: {relation: compound}
  do:
    - relabel: {owner: "nmod:poss"}
  examples:
    - tree: (NP (NP (NNP Ada) (POS 's)) (NN boat))
      has: ["nmod:poss(3, 1)"]

- name: hyphenated-modifier
  why: In "sea-level rise", the words round the hyphen go together.
  match:
    hyphen: {tag: HYPH, head: noun, before: noun, previous-sister: first, next-sister: second}
    noun: {}
    first: {}
    second: {}
  do:
    - attach: {first: second, hyphen: second}
  examples:
    - tree: (NP (NN sea) (HYPH -) (NN level) (NN rise))
      has: [compound(3, 1)]

- name: coordinated-modifiers
  why: Two modifiers with a conjunction between them are coordinated with each other.
  match:
    link: {relation: cc, head: noun, before: noun, previous-sister: first, next-sister: second}
    noun: {}
    first: {relation: [amod, nummod, compound, advmod, case, "nmod:poss"]}
    second: {}
  do:
    - attach: {second: first, link: second}
    - relabel: {second: conj}
  examples:
    - tree: (NP (JJ red) (CC and) (JJ white) (NNS roses))
      has: [amod(4, 1), conj(1, 3), cc(3, 2)]

- name: title
  why: A title describes the name after it.
  match:
    title: {list: titles, relation: compound, head: name}
    name: {tag: name}
  do:
    - relabel: {title: "nmod:desc"}
  examples:
    - tree: (NP (NNP Dr.) (NNP Lee))
      has: ["nmod:desc(2, 1)"]

- name: adjective-in-a-name
  why: The Penn tags call every word of a name a proper noun, even National and United.
  match:
    word: {tag: NNP, relation: compound, ends: [onal, ical, ural, tral, eral, cial, obal, oyal, ican, nish, tish, lish, pean, nese, ern, ited, new, great, old, high, public]}
  do:
    - relabel: {word: amod}
  examples:
    - tree: (NP (NNP National) (NNP Gallery))
      has: [amod(2, 1)]

- name: numbered-thing
  why: In "page 5", the number is part of a name.
  match:
    number: {tag: CD, relation: dep, head: noun, just-after: noun}
    noun: {not: {list: months}}
  do:
    - relabel: {number: flat}
  examples:
    - tree: (NP (NN page) (CD 5))
      has: [flat(1, 2)]

- name: year-as-modifier
  why: A number before a singular noun with an article names it, and does not count it.
  match:
    number: {tag: CD, relation: nummod, head: noun, starts: ["18", "19", "20"]}
    noun: {tag: [NN, NNP]}
    article: {relation: [det, "nmod:poss"], head: noun}
  do:
    - relabel: {number: compound}
  examples:
    - tree: (NP (DT the) (CD 1901) (NN flood))
      has: [compound(3, 2)]

- name: noun-phrase-as-modifier
  why: A modifier with a noun as its head makes a compound.
  match:
    word: {relation: amod, tag: [NN, NNS, $, SYM], head: noun, before: noun}
    noun: {}
  do:
    - relabel: {word: compound}
  examples:
    - tree: (NP (ADJP (CD 5) (NN %)) (NN rise))
      has: [compound(3, 2)]

- name: name-as-modifier
  why: Proper nouns in a row before a common noun go together.
  match:
    first: {tag: NNP, relation: [compound, amod], head: noun}
    second: {tag: NNP, relation: compound, head: noun, just-after: first}
    noun: {tag: [NN, NNS]}
  do:
    - attach: {first: second}
  examples:
    - tree: (NP (NNP Thames) (NNP Valley) (NN weather))
      has: [compound(2, 1), compound(3, 2)]

- name: role-before-a-name
  why: In "poet Ada Lee", the noun is the head, and the name hangs on it.
  match:
    role: {tag: NN, relation: compound, head: last, next-sister: name, ends: [er, or, ist, ent, ant, man, ian, et]}
    last: {tag: NNP}
    name: {tag: NNP}
  do:
    - swap: {last: role}
    - move: {from: last, to: role}
    - relabel: {last: flat}
  examples:
    - tree: (NP (NN poet) (NNP Ada) (NNP Lee))
      has: [flat(1, 3)]

- name: name-is-flat
  why: A name without an article is taken for a person's, and its first word is its head.
  match:
    first: {tag: NNP, relation: compound, head: last, before: last, not: {form: [north, south, east, west, world, lake, mount]}}
    last: {tag: NNP, not: {list: name-heads, ends: [tion, sion, ment, ity, ies, ics, ence, ance, ure, ism, ship, ory, ium, ogy, ers, ons, nts, tes, ames]}}
  unless:
    - other: {head: last, relation: [det, amod, flat, "nmod:poss"]}
    - number: {head: last, relation: nummod}
    - common-word: {head: last, relation: compound, not: {tag: NNP}}
  do:
    - swap: {last: first}
    - move: {from: last, to: first}
    - relabel: {last: flat}
  examples:
    - tree: (NP (NNP Ada) (NNP May) (NNP Lee))
      has: [root(0, 1), flat(1, 3)]

- name: rest-of-the-name
  why: The other words of a name hang on its first.
  match:
    word: {tag: NNP, relation: compound, head: first, after: first}
    first: {tag: noun}
  do:
    - relabel: {word: flat}
  examples:
    - tree: (NP (NNP Ada) (NNP May) (NNP Lee))
      has: [flat(1, 2)]

- name: day-heads-the-date
  why: In "May 5", the day is the head.
  match:
    month: {list: months, tag: NNP}
    day: {just-after: month, tag: CD, head: month}
    year: {tag: CD, head: month, after: day}
  do:
    - swap: {month: day}
    - move: {from: month, to: day}
    - relabel: {month: compound, year: "nmod:unmarked"}
  examples:
    - tree: (NP (NNP May) (CD 5) (, ,) (CD 1901))
      has: [compound(2, 1), "nmod:unmarked(2, 4)"]

- name: year-of-a-month
  why: A year says which month.
  match:
    year: {tag: CD, head: month, after: month}
    month: {list: months}
  do:
    - relabel: {year: "nmod:unmarked"}
  examples:
    - tree: (NP (NNP May) (CD 1901))
      has: ["nmod:unmarked(1, 2)"]

- name: end-of-a-range
  why: In "5 to 9", to belongs to the second number.
  match:
    to: {relation: case, head: start, after: start, next-sister: end}
    start: {}
    end: {tag: CD}
  do:
    - attach: {to: end}
    - relabel: {end: nmod}
  examples:
    - tree: (QP (CD 5) (TO to) (CD 9))
      has: [case(3, 2), nmod(1, 3)]

- name: list-without-conjunction
  why: Three noun phrases in a row, with commas between, are a list and not an apposition.
  match:
    item: {relation: appos, top: NP, head: first, previous-sister: comma}
    first: {}
    comma: {tag: ","}
    other: {relation: [appos, conj], top: NP, sister: item, previous-sister: second-comma}
    second-comma: {tag: ","}
  do:
    - relabel: {item: conj}
  examples:
    - tree: (NP (NP (NN tea)) (, ,) (NP (NN cake)) (, ,) (NP (NN jam)))
      has: [conj(1, 3), conj(1, 5)]

- name: date-of-a-weekday
  why: A date after a weekday is an apposition.
  match:
    day: {relation: "nmod:unmarked", tag: CD, head: weekday}
    weekday: {tag: NNP, ends: day}
  do:
    - relabel: {day: appos}
  examples:
    - tree: (NP (NP (NNP Monday)) (, ,) (NP-TMP (NNP May) (CD 5) (, ,) (CD 1901)))
      has: [appos(1, 4)]

# ---- Coordination and punctuation

- name: next-conjunct
  why: A conjunction, a comma or a modifier after the first conjunct belongs to the next one.
  match:
    word: {relation: [cc, punct, amod, det, nummod, compound, "nmod:poss", advmod], head: first, after: first,
           not: {tag: [-RRB-, "''", "."]}}
    first: {}
    next: {relation: conj, head: first, sister: word, after: word}
  do:
    - attach: {word: next}
  examples:
    - tree: (NP (NN salt) (CC and) (JJ black) (NN pepper))
      has: [cc(4, 2), amod(4, 3)]

- name: conjunction-of-a-later-clause
  why: A conjunction after the head belongs to the phrase that it opens.
  match:
    link: {relation: cc, head: first, after: first, next-sister: next}
    first: {}
    next: {not: {relation: function-word}}
  do:
    - attach: {link: next}
  examples:
    - tree: (NP (NP (NN tea)) (CC and) (ADVP (RB more)))
      has: [cc(3, 2)]

- name: mark-after-a-fronted-phrase
  why: Punctuation before the head belongs to the phrase that it closes.
  match:
    mark: {relation: punct, head: head, before: head, previous-sister: phrase, not: {tag: [-LRB-, "``"]}}
    head: {}
    phrase: {head: head, not: {relation: function-word}}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (S (ADVP (RB Later)) (, ,) (NP (PRP we)) (VP (VBD left)))
      has: [punct(1, 2)]

- name: mark-before-a-phrase
  why: Punctuation after the head belongs to the phrase that it opens.
  match:
    mark: {relation: punct, head: head, after: head, next-sister: phrase, not: {tag: [-RRB-, "''", "."]}}
    head: {}
    phrase: {head: head, not: {relation: function-word}}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (NP (NP (NNP Ada)) (, ,) (NP (DT a) (NN poet)) (, ,))
      has: [punct(4, 2)]

- name: opening-mark
  why: An opening bracket or quotation mark belongs to the phrase after it, if that ends where the pair does.
  match:
    mark: {tag: ["``", -LRB-], head: head, before: head, next-sister: phrase}
    head: {}
    phrase: {head: head, next-sister: after}
    after: {tag: [",", ".", "''", -RRB-]}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (S (`` ``) (S (VP (VB Go))) ('' '') (NP (PRP she)) (VP (VBD said)))
      has: [punct(2, 1)]

- name: closing-quotation-mark
  why: A closing quotation mark belongs to the phrase that the opening one does.
  match:
    mark: {tag: "''"}
    opening: {tag: "``", before: mark, head: phrase, pick: last}
    phrase: {before: mark, after: opening}
  unless:
    - other: {tag: "''", after: opening, before: mark}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (VP (VBD said) (`` ``) (S (VP (VB Go))) ('' ''))
      has: [punct(3, 4)]

- name: closing-bracket
  why: So does a closing bracket.
  match:
    mark: {tag: -RRB-}
    opening: {tag: -LRB-, before: mark, head: phrase, pick: last}
    phrase: {before: mark, after: opening}
  unless:
    - other: {tag: -RRB-, after: opening, before: mark}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (NP (NP (NN tea)) (-LRB- -LRB-) (ADJP (JJ hot)) (-RRB- -RRB-))
      has: [punct(3, 4)]

- name: mark-inside-a-quotation
  why: Punctuation just inside a closing quotation mark belongs to the quotation.
  match:
    closing: {tag: "''", head: quoted}
    quoted: {}
    mark: {tag: [",", "."], just-before: closing}
  do:
    - attach: {mark: quoted}
  examples:
    - tree: (S (NP (PRP She)) (VP (VBD said) (`` ``) (S (VP (VB Go)))) (. .) ('' ''))
      has: [punct(4, 5)]

- name: mark-before-a-quotation
  why: So does the comma or colon before it.
  match:
    opening: {tag: "``", head: quoted}
    quoted: {}
    mark: {tag: [",", ":"], just-before: opening, head: head, after: head}
    head: {}
  unless:
    - head: {under: quoted}
  do:
    - attach: {mark: quoted}
  examples:
    - tree: (VP (VBD said) (, ,) (`` ``) (S (VP (VB Go))))
      has: [punct(4, 2)]

# ---- What UD asks of every sentence

- name: passive-subject
  why: The subject of a passive is marked as such.
  match:
    be: {relation: "aux:pass", head: verb}
    verb: {}
    subject: {relation: nsubj, head: verb, pick: last}
  do:
    - relabel: {subject: "nsubj:pass"}
  examples:
    - tree: (S (NP (PRP It)) (VP (VBD was) (VP (VBN seen))))
      has: ["nsubj:pass(3, 1)"]

- name: outer-subject
  why: Of two subjects, the first is that of a copula whose predicate is a clause.
  match:
    outer: {relation: nsubj, head: verb}
    verb: {}
    inner: {relation: [nsubj, csubj], head: verb, after: outer}
  do:
    - relabel: {outer: "nsubj:outer"}
  examples:
    - tree: (S (NP (NN Trouble)) (VP (VBZ is) (SBAR (IN that) (S (NP (PRP it)) (VP (VBD rained))))))
      has: ["nsubj:outer(5, 1)"]

- name: outer-clausal-subject
  why: The same for a clause as the subject.
  match:
    outer: {relation: csubj, head: verb}
    verb: {}
    inner: {relation: [nsubj, csubj], head: verb, after: outer}
  do:
    - relabel: {outer: "csubj:outer"}
  examples:
    - tree: (S (S-SBJ (VP (VBG Waiting))) (VP (VBZ is) (SBAR (WHADVP (WRB how)) (S (NP (PRP we)) (VP (VBP win))))))
      has: ["csubj:outer(5, 1)"]

- name: one-object
  why: A verb has one object. A later one says what the first is made or called.
  match:
    second: {relation: obj, head: verb}
    verb: {}
    first: {relation: obj, head: verb, before: second}
  do:
    - relabel: {second: xcomp}
  examples:
    - tree: (VP (VBD named) (NP (PRP it)) (, ,) (NP (NNP Rex)))
      has: [xcomp(1, 4)]

- name: noun-is-no-adverb
  why: A noun or a verb that heads an adverb phrase is not advmod.
  match:
    word: {relation: advmod, tag: [noun, pronoun, CD, $]}
  unless:
    - rest: {relation: fixed, head: word}
  do:
    - relabel: {word: "obl:unmarked"}
  examples:
    - tree: (VP (VBD went) (ADVP (NN home)))
      has: ["obl:unmarked(1, 2)"]

- name: verb-is-no-adverb
  why: A verb there heads an adverbial clause.
  match:
    word: {relation: advmod, tag: [verb, MD]}
  do:
    - relabel: {word: advcl}
  examples:
    - tree: (VP (VBD left) (ADVP (VBG smiling)))
      has: [advcl(1, 2)]

- name: interjection-is-no-adverb
  why: An interjection is a discourse word, whatever its phrase.
  match:
    word: {relation: [advmod, cc, case, mark], tag: UH}
  do:
    - relabel: {word: discourse}
  examples:
    - tree: (VP (VB go) (ADVP (UH please)))
      has: [discourse(1, 2)]

- name: adjective-is-no-number
  why: An adjective that heads a quantity is amod.
  match:
    word: {relation: nummod, tag: [adjective, verb]}
  do:
    - relabel: {word: amod}
  examples:
    - tree: (NP (QP (RB very) (JJ many)) (NNS owls))
      has: [amod(3, 2)]

- name: determiner-is-no-number
  why: And a determiner is det.
  match:
    word: {relation: nummod, tag: [DT, PDT]}
  do:
    - relabel: {word: det}
  examples:
    - tree: (NP (QP (RB almost) (DT all)) (NNS owls))
      has: [det(3, 2)]

- name: oblique-on-a-noun
  why: Under a word that is an argument and no predicate, a phrase is a nominal modifier.
  match:
    phrase: {relation: obl, head: noun}
    noun: {relation: argument}
  do:
    - relabel: {phrase: nmod}
  examples:
    - tree: (VP (VBD left) (PP (NP-TMP (NNS weeks)) (IN after) (NP (NN spring))))
      has: [nmod(4, 2)]

- name: punctuation-is-punct
  why: A phrase of nothing but punctuation is punctuation.
  match:
    mark: {tag: punctuation, not: {relation: [punct, root]}}
  do:
    - relabel: {mark: punct}
  examples:
    - tree: "(S (VP (VB Go)) (X (: ...)))"
      has: [punct(1, 2)]

- name: function-words-are-leaves
  why: What hangs on a function word belongs to that word's head.
  match:
    word: {relation: [function-word, fixed, det], head: content}
    below: {head: word, not: {relation: [fixed, conj]}}
    content: {}
  do:
    - move: {from: word, to: content, only: {not: {relation: [fixed, conj]}}}
  examples:
    - tree: (NP (NP (NN tea)) (CONJP (CC but) (RB not)) (NP (NN cake)))
      has: [advmod(4, 3)]

- name: punctuation-is-projective
  why: A punctuation mark's arc crosses no other.
  match:
    mark: {relation: punct}
  do:
    - uncross: mark
  examples:
    - tree: (S (NP-SBJ (NP (NN News)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN of) (NP (NN rain)))) (. .))
      has: [punct(4, 5)]
