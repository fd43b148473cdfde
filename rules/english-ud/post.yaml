# Rules on the dependency tree, in this order. In the examples, obj(2, 3) says that word 3 is the obj of word 2.
# An example with `fires: no` misses its rule by one condition. Words are tested whole, and only in a closed or lexical class.

# ---- Traces

- name: moved-phrase
  why: A question word, a relative word or a fronted phrase has the relation of its trace.
  match:
    gap: {empty: "*T*", pick: last}  # Of several traces, the first decides.
    moved: {coindexed: gap, not: {relation: root}}
  unless:
    - gap: {under: moved}
  do:
    - take-place: {moved: gap}
  examples:
    - tree: (SBARQ (WHNP-1 (WP Who)) (SQ (NP-SBJ (-NONE- *T*-1)) (VP (VBD rang))))
      has: [nsubj(2, 1)]
    - tree: (S (NP-SBJ-1 (PRP We)) (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB go))))))  # The empty subject is no trace of movement.
      fires: no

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
    - tree: (S (NP-SBJ-1 (NN News)) (VP (VBD was) (VP (VBN sent) (NP (-NONE- *-1)))))  # The trace of a passive.
      fires: no

- name: en-ud-shared-phrase
  why: A phrase that conjuncts share, to their right, belongs to the first of them.
  match:
    gap: {empty: "*RNR*", pick: last}
    shared: {coindexed: gap}
  unless:
    - gap: {under: shared}
  do:
    - take-place: {shared: gap}
  examples:
    - tree: (VP (VP (VB pick) (NP (-NONE- *RNR*-1))) (CC and) (VP (VB eat) (NP (-NONE- *RNR*-1))) (NP-1 (NNS figs)))
      has: [obj(1, 4), conj(1, 3)]
    - tree: (S (NP-SBJ-1 (NNS Figs)) (VP (VBD were) (VP (VBN picked) (NP (-NONE- *-1)))))
      fires: no

- name: en-ud-shared-head
  why: If it heads the whole phrase, what the conjuncts have beside their traces modifies it.
  match:
    gap: {empty: "*RNR*", head: first}
    first: {tag: [adjective, CD], relation: [compound, appos, amod], head: shared}
    shared: {coindexed: gap}
  do:
    - relabel: {first: amod}
  examples:
    - tree: (NP (NP (JJ red) (NX (-NONE- *RNR*-1))) (CC and) (NP (JJ white) (NX (-NONE- *RNR*-1))) (NX-1 (NNS roses)))
      has: [amod(4, 1), conj(1, 3)]
    - tree: (NP (NP (NN tea) (NX (-NONE- *RNR*-1))) (CC and) (NP (NN milk) (NX (-NONE- *RNR*-1))) (NX-1 (NNS jugs)))
      fires: no

- name: en-ud-preposition-of-a-trace
  why: A preposition whose noun phrase has moved still marks it.
  match:
    gap: {empty: ["*T*", "*RNR*", "*ICH*"], top: nominal, head: preposition}
    preposition: {tag: [IN, TO], phrase: PP}
    moved: {coindexed: gap, head: preposition}
  do:
    - take-place: {moved: preposition}
    - attach: {preposition: moved}
    - move: {from: preposition, to: moved, only: {not: {parent: PP}}}
    - relabel: {preposition: case}
  examples:
    - tree: (S (NP-TPC-1 (DT That)) (NP-SBJ (PRP we)) (VP (VBD paid) (PP (IN for) (NP (-NONE- *T*-1)))))
      has: [obl(3, 1), case(1, 4)]
    - tree: (S (NP-TPC-1 (DT That)) (NP-SBJ (PRP we)) (VP (VBD found) (PP (JJ worth) (NP (-NONE- *T*-1)))))
      fires: no

- name: en-ud-auxiliary-of-a-trace
  why: An auxiliary whose verb phrase has moved still belongs to that verb.
  match:
    gap: {empty: ["*T*", "*RNR*"], top: VP, head: auxiliary}
    auxiliary: {tag: [MD, -AUX]}
    verb: {coindexed: gap, head: auxiliary}
  do:
    - swap: {auxiliary: verb}
    - move: {from: auxiliary, to: verb, only: {not: {parent: VP, relation: conj}}}
    - relabel: {auxiliary: aux}
  examples:
    - tree: (S (VP-TPC-1 (VB Win)) (NP-SBJ (PRP we)) (VP (VBD did) (VP (-NONE- *T*-1))))
      has: [root(0, 1), nsubj(1, 2), aux(1, 3)]
    - tree: (S (VP-TPC-1 (VBG Running)) (NP-SBJ (PRP we)) (VP (VBD came) (VP (-NONE- *T*-1))))
      fires: no

- name: en-ud-moved-quotation
  why: A sentence that has moved from after its verb is a closed complement.
  match:
    gap: {empty: "*T*", top: clause}
    clause: {coindexed: gap, relation: [xcomp, advcl], not: {top: adverbial}}
  unless:
    - gap: {under: clause}
  do:
    - relabel: {clause: ccomp}
  examples:
    - tree: (SINV (S-TPC-1 (VP (VB Go))) (, ,) (VP (VBD cried) (S (-NONE- *T*-1))) (NP-SBJ (NNP Ada)))
      has: [ccomp(3, 1), nsubj(3, 4)]
    - tree: (S (S-PRP-TPC-1 (VP (TO To) (VP (VB win)))) (NP-SBJ (PRP we)) (VP (VBD ran) (S-PRP (-NONE- *T*-1))))
      fires: no

- name: en-ud-clause-for-it
  why: The trace *EXP* shows that it is an expletive, and which clause is the subject.
  match:
    gap: {empty: "*EXP*", head: it}
    it: {relation: nsubj}
    clause: {coindexed: gap}
  unless:
    - gap: {under: clause}
  do:
    - take-place: {clause: it}
    - relabel: {it: expl, clause: csubj}
  examples:
    - tree: (S (NP-SBJ (NP (PRP It)) (S (-NONE- *EXP*-1))) (VP (VBZ helps) (S-1 (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB sleep))))))
      has: [expl(2, 1), csubj(2, 4)]
    - tree: (S (NP-SBJ (NP (NN News)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN of) (NP (NN rain)))))
      fires: no

- name: en-ud-clause-for-it-as-object
  why: Where it is an object, the clause is a complement.
  match:
    gap: {empty: "*EXP*", head: it}
    it: {relation: obj}
    clause: {coindexed: gap}
  unless:
    - gap: {under: clause}
  do:
    - take-place: {clause: it}
    - relabel: {it: expl, clause: ccomp}
  examples:
    - tree: (VP (VB hate) (NP (NP (PRP it)) (SBAR (-NONE- *EXP*-1))) (SBAR-1 (IN that) (S (NP-SBJ (PRP we)) (VP (VBD lost)))))
      has: [expl(1, 2), ccomp(1, 5)]
    - tree: (S (NP-SBJ (NP (PRP It)) (S (-NONE- *EXP*-1))) (VP (VBZ helps) (S-1 (VP (TO to) (VP (VB sleep))))))
      fires: no

- name: en-ud-auxiliary-for-its-verb
  why: In "more than he does poems", the verb is left out, and the last auxiliary stands for it.
  match:
    gap: {empty: "*?*", parent: VP, head: remnant}
    remnant: {after: gap, not: {tag: [verb, MD, TO]}}
    auxiliary: {relation: aux, head: remnant, before: gap, pick: last}
  unless:
    - opener: {parent: SBAR, head: remnant, after: gap}
  do:
    - swap: {remnant: auxiliary}
    - move: {from: remnant, to: auxiliary, only: {parent: [VP, clause]}}
    - relabel: {remnant: advmod}
  examples:
    - tree: (S (NP-SBJ (PRP he)) (VP (VBZ does) (VP (-NONE- *?*) (ADVP (RB here)))))
      has: [root(0, 2), nsubj(2, 1), advmod(2, 3)]
    - tree: (S (NP-SBJ (PRP he)) (VP (VBZ does) (VP (-NONE- *) (ADVP (RB here)))))
      fires: no

- name: en-ud-object-of-that-auxiliary
  why: A noun phrase that remains there is its object.
  match:
    gap: {empty: "*?*", parent: VP, head: remnant}
    remnant: {relation: advmod, phrase: NP, not: {phrase: [NP-TMP, NP-ADV, NP-LOC, NP-DIR, NP-MNR, NP-EXT]}}
  do:
    - relabel: {remnant: obj}
  examples:
    - tree: (S (NP-SBJ (PRP he)) (VP (VBZ does) (VP (-NONE- *?*) (NP (NNS poems)))))
      has: [obj(2, 3)]
    - tree: (S (NP-SBJ (PRP he)) (VP (VBZ does) (VP (-NONE- *?*) (NP-TMP (NN today)))))
      fires: no

- name: en-ud-oblique-of-that-auxiliary
  why: With a preposition it is an oblique.
  match:
    gap: {empty: "*?*", parent: VP, head: remnant}
    remnant: {relation: [advmod, obj]}
    preposition: {relation: case, head: remnant, not: {tag: POS}}
  do:
    - relabel: {remnant: obl}
  examples:
    - tree: (S (NP-SBJ (PRP he)) (VP (VBZ does) (VP (-NONE- *?*) (PP (IN in) (NP (NNP May))))))
      has: [obl(2, 4)]
    - tree: (S (NP-SBJ (PRP he)) (VP (VBZ does) (VP (-NONE- *?*) (NP (NNS poems)))))
      fires: no

- name: en-ud-auxiliary-before-a-clause
  why: Where a clause remains there, it is adverbial.
  match:
    gap: {empty: "*?*", parent: VP, head: clause}
    clause: {phrase: SBAR, after: gap}
    auxiliary: {relation: aux, head: clause, before: gap, pick: last}
    opener: {parent: SBAR, head: clause, after: gap}
  do:
    - swap: {clause: auxiliary}
    - move: {from: clause, to: auxiliary, only: {tag: "."}}
    - relabel: {clause: advcl}
  examples:
    - tree: &does-if (S (NP-SBJ (PRP he)) (VP (VBZ does) (VP (-NONE- *?*) (SBAR-ADV (IN if) (S (NP-SBJ (PRP we)) (VP (VBP pay)))))))
      has: [root(0, 2), advcl(2, 5)]
    - tree: (S (NP-SBJ (PRP he)) (VP (VBZ does) (VP (-NONE- *) (SBAR-ADV (IN if) (S (NP-SBJ (PRP we)) (VP (VBP pay)))))))
      fires: no

- name: en-ud-before-the-missing-verb
  why: What stands before the missing verb is outside that clause.
  every-match: yes
  match:
    gap: {empty: "*?*", parent: VP, head: clause}
    clause: {relation: advcl, after: gap, head: auxiliary}
    auxiliary: {tag: [MD, -AUX], before: gap}
    word: {head: clause, before: gap}
  do:
    - attach: {word: auxiliary}
  examples:
    - tree: *does-if
      has: [nsubj(2, 1), nsubj(5, 4)]
    - tree: (VP (VBZ does) (VP (-NONE- *?*) (SBAR-ADV (IN if) (S (NP-SBJ (PRP we)) (VP (VBP pay))))))
      fires: no

- name: en-ud-so-did
  why: In "so did stocks", the auxiliary stands for the verb.
  match:
    verb: {tag: [MD, -AUX], relation: advcl, top: VP, parent: SINV, head: so}
    so: {tag: RB, phrase: -PRD}
  do:
    - swap: {so: verb}
    - move: {from: so, to: verb}
    - relabel: {so: advmod}
  examples:
    - tree: (SINV (ADVP-PRD-TPC-1 (RB so)) (VP (VBD did) (ADVP-PRD (-NONE- *T*-1))) (NP-SBJ (NNS stocks)))
      has: [advmod(2, 1), nsubj(2, 3)]
    - tree: (SINV (ADVP-PRD-TPC-1 (RB so)) (VP (VBD were) (ADVP-PRD (-NONE- *T*-1))) (NP-SBJ (NNS stocks)))
      fires: no

# ---- Fixed expressions

- name: fixed-preposition
  why: Because of, such as and their like are a closed class of pairs. Each is one function word, headed by the first.
  match:
    first: {form: [because, such, due, according, instead, prior, rather, regardless]}
    second: {just-after: first, form: [of, as, to, than], head: content, not: {relation: conj}}
    content: {after: second}
  unless:
    - content: {under: first}
    - {first: {form: [because, instead, regardless]}, second: {not: {form: of}}}
    - {first: {form: [due, according, prior]}, second: {not: {form: to}}}
    - {first: {form: such}, second: {not: {form: as}}}
    - {first: {form: rather}, second: {not: {form: than}}}
    - second: {tag: TO, parent: VP}
  do:
    - take-place: {first: second}
    - attach: {second: first}
    - relabel: {second: fixed}
    - set: {first: {features: {ExtPos: ADP}}}
  examples:
    - tree: (VP (VBD left) (PP (IN because) (IN of) (NP (NN rain))))
      has: [case(4, 2), fixed(2, 3)]
    - tree: (S (NP (PRP I)) (VP (VBD went) (ADVP (RB instead)) (PP (IN to) (NP (NNP Rome)))))
      fires: no

- name: fixed-preposition-as-head
  why: The same where the tree makes the first word the head of the phrase.
  match:
    first: {form: [because, such, due, according, instead, prior, rather]}
    second: {just-after: first, form: [of, as, to, than], head: content}
    content: {head: first}
  unless:
    - {first: {form: [because, instead]}, second: {not: {form: of}}}
    - {first: {form: [due, according, prior]}, second: {not: {form: to}}}
    - {first: {form: such}, second: {not: {form: as}}}
    - {first: {form: rather}, second: {not: {form: than}}}
    - second: {tag: TO, parent: VP}
  do:
    - swap: {first: content}
    - move: {from: first, to: content}
    - attach: {second: first}
    - relabel: {first: case, second: fixed, content: obl}
    - set: {first: {features: {ExtPos: ADP}}}
  examples:
    - tree: (VP (VBD left) (ADVP (RB instead) (PP (IN of) (NP (NNP Ada)))))
      has: [obl(1, 4), fixed(2, 3)]
    - tree: (S (NP (PRP It)) (VP (VBZ is) (ADJP (JJ due) (S (VP (TO to) (VP (VB end)))))))
      fires: no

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
    - tree: (S (NP (PRP I)) (VP (VBP sing) (ADVP (RB as) (RB well) (PP (IN as) (NP (PRP you))))))  # A comparison.
      fires: no

- name: fixed-adverb
  why: As well and of course are adverbs.
  match:
    second: {form: [well, course], relation: [advmod, obl]}
    first: {just-before: second, form: [as, of], head: second}
  unless:
    - {first: {form: as}, second: {form: course}}
    - {first: {form: of}, second: {form: well}}
  do:
    - swap: {second: first}
    - move: {from: second, to: first}
    - relabel: {first: advmod, second: fixed}
    - set: {first: {features: {ExtPos: ADV}}}
  examples:
    - tree: (VP (VBD came) (ADVP (RB as) (RB well)))
      has: [advmod(1, 2), fixed(2, 3)]
    - tree: (S (NP (PRP I)) (VP (VBP sing) (ADVP (RB as) (RB badly))))
      fires: no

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
    - tree: (S (NP (PRP He)) (VP (VBD was) (VP (VBN made) (ADVP (NN fun) (IN of)))))
      fires: no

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
    - tree: (S (NP (PRP It)) (VP (VBD hurt) (ADVP (RB so)) (SBAR (IN that) (S (NP (PRP I)) (VP (VBD wept))))))  # So is a degree here.
      fires: no

- name: more-than
  why: More than, less than and up to before a number are one adverb.
  match:
    second: {form: [than, to], relation: [mark, advmod, case], parent: [SBAR, QP, CONJP, ADVP]}
    first: {just-before: second, form: [more, less, fewer, up, rather], sister: second}
  unless:
    - {first: {not: {form: up}}, second: {form: to}}
  do:
    - attach: {second: first}
    - relabel: {second: fixed}
    - set: {first: {features: {ExtPos: ADV}}}
  examples:
    - tree: (NP (QP (JJR more) (IN than) (CD ten)) (NNS owls))
      has: [advmod(3, 1), fixed(1, 2)]
    - tree: (S (NP (PRP We)) (VP (VBD ran) (PP (RB up) (IN to) (NP (NNP Ada)))))
      fires: no

- name: in-order
  why: In order and in case are each one subordinator.
  match:
    order: {form: [order, case], parent: SBAR}
    in: {just-before: order, form: in, relation: mark}
  do:
    - attach: {order: in}
    - relabel: {order: fixed}
    - set: {in: {features: {ExtPos: SCONJ}}}
  examples:
    - tree: (SBAR (IN in) (NN order) (S (VP (TO to) (VP (VB win)))))
      has: [mark(4, 1), fixed(1, 2)]
    - tree: (S (NP (PRP I)) (VP (VBP wait) (SBAR (IN in) (NNS hopes) (S (NP (PRP it)) (VP (VBZ ends))))))
      fires: no

- name: en-ud-whether-or-not
  why: So is whether or not.
  match:
    whether: {form: whether, relation: mark}
    or: {just-after: whether, form: or}
    negation: {just-after: or, form: not}
  do:
    - attach: {or: whether, negation: whether}
    - relabel: {or: fixed, negation: fixed}
    - set: {whether: {features: {ExtPos: SCONJ}}}
  examples:
    - tree: (SBAR (IN whether) (CC or) (RB not) (S (NP-SBJ (PRP it)) (VP (VBZ pays))))
      has: [mark(5, 1), fixed(1, 2), fixed(1, 3)]
    - tree: (SBAR (IN whether) (CC or) (RB when) (S (NP-SBJ (PRP it)) (VP (VBZ pays))))
      fires: no

- name: en-ud-rather-than
  why: So are rather than and instead of, where they conjoin.
  match:
    first: {form: [rather, instead], relation: cc}
    second: {just-after: first, form: [than, of], head: first}
  do:
    - relabel: {second: fixed}
    - set: {first: {features: {ExtPos: CCONJ}}}
  examples:
    - tree: (NP (NP (NN tea)) (CONJP (RB rather) (IN than)) (NP (NN milk)))
      has: [cc(4, 2), fixed(2, 3)]
    - tree: (NP (NP (NN tea)) (CONJP (RB rather) (RB not)) (NP (NN milk)))
      fires: no

- name: en-ud-out-of
  why: So are out of, as of and depending on.
  match:
    first: {form: [out, as, depending], relation: [case, mark]}
    second: {just-after: first, form: [of, "on"], relation: [case, mark]}
  unless:
    - {first: {form: [out, as]}, second: {form: "on"}}
  do:
    - attach: {second: first}
    - relabel: {second: fixed}
    - set: {first: {features: {ExtPos: ADP}}}
  examples:
    - tree: (VP (VBD ran) (PP (IN out) (PP (IN of) (NP (NN town)))))
      has: [case(4, 2), fixed(2, 3)]
    - tree: (VP (VBD ran) (PP (IN out) (PP (IN into) (NP (NN town)))))
      fires: no

- name: en-ud-at-least
  why: In at least, at all and at once, at is a preposition as anywhere.
  match:
    at: {form: at, relation: [advmod, case]}
    word: {just-after: at, form: [least, most, all, once, first, best], relation: advmod}
  do:
    - attach: {at: word}
    - relabel: {at: case, word: obl}
  examples:
    - tree: (VP (VBD left) (ADVP (IN at) (RB once)))
      has: [case(3, 2), obl(1, 3)]
    - tree: (VP (VBD left) (ADVP (IN at) (RB random)))
      fires: no

- name: en-ud-at-least-in-a-quantity
  why: Before a number or a determiner, that phrase is a nominal modifier.
  match:
    word: {form: [least, most], relation: obl, head: quantity, before: quantity}
    quantity: {tag: [CD, DT, en-ud-currency, NN, NNS], not: {phrase: [VP, clause]}}
  do:
    - relabel: {word: nmod}
  examples:
    - tree: (NP (QP (IN at) (JJS least) (CD five)) (NNS owls))
      has: [case(2, 1), nmod(3, 2)]
    - tree: (ADJP (ADVP (IN at) (JJS least)) (JJ dry))
      fires: no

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
    - tree: (S (NP (DT That)) (VP (VBZ is) (NP (NN tea))))
      fires: no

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
    - tree: (S (NP (NNS Clouds)) (VP (VBD brought) (NP (NN rain))))
      fires: no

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
    - tree: (S (NP (PRP$ Our) (NN aim)) (VP (VBZ is) (S (VP (TO to) (VP (VB win))))))
      fires: no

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
    - tree: (S (NP (PRP We)) (VP (VBP have) (VP (VBN eaten))))
      fires: no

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
    - tree: (SBARQ (WHNP (WP Who)) (SQ (VBD did) (NP (PRP you)) (VP (VB ring))))
      fires: no

- name: stranded-preposition
  why: A preposition left behind belongs to the question word.
  match:
    stranded: {tag: [IN, TO], relation: obl, head: verb}
    verb: {}
    word: {top: WHNP, under: verb}
  unless:
    - gap: {empty: any, head: stranded}
    - word: {relation: nsubj}
  do:
    - take-place: {word: stranded}
    - attach: {stranded: word}
    - relabel: {stranded: case}
  examples:
    - tree: (SBARQ (WHNP (WP What)) (SQ (VBD did) (NP-SBJ (PRP you)) (VP (VB look) (PP (IN at)))))
      has: [obl(4, 1), case(1, 5)]
    - tree: (SBARQ (WHNP (WP Who)) (SQ (VP (VBD was) (VP (VBN stared) (PP (IN at))))))  # The question word is the subject.
      fires: no

- name: en-ud-question-word-as-predicate
  why: In "what is it", the question word is the predicate, and be its copula.
  match:
    word: {top: [WHNP, WHADJP, WHADVP], relation: [obj, xcomp, parataxis, advcl, advmod], head: be,
           not: {form: [when, whenever, why]}}
    be: {tag: verb, list: be, not: {relation: "acl:relcl"}}
    subject: {relation: [nsubj, csubj], head: be}
  unless:
    - there: {relation: expl, head: be}
    - word: {form: [what, whatever, how, where], parent: SBAR}  # It may open a free relative.
  do:
    - swap: {be: word}
    - move: {from: be, to: word}
    - relabel: {be: cop}
  examples:
    - tree: (SBARQ (WHNP-1 (WP What)) (SQ (VBZ is) (NP-SBJ (PRP it)) (NP-PRD (-NONE- *T*-1))))
      has: [root(0, 1), cop(1, 2), nsubj(1, 3)]
    - tree: (SBARQ (WHNP-1 (WP What)) (SQ (VBZ has) (NP-SBJ (PRP he)) (NP (-NONE- *T*-1))))
      fires: no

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
    - tree: (SBARQ (WHNP (WP Who)) (SQ (VBD did) (NP (PRP you)) (VP (VB ask) (S (VP (TO to) (VP (VB make) (NP (NN tea))))))))
      fires: no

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
    - tree: (S (NP (NP (NNS Owls)) (SBAR (WHNP (WDT that)) (S (VP (VBP hunt))))) (VP (VBP eat)))
      fires: no

- name: free-relative
  why: In "we ate what she made", what is the object, and the clause modifies it. After the class of ask it is a question.
  match:
    what: {form: [what, whatever], top: WHNP, head: clause, sister: clause}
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
    - tree: (S (NP (PRP We)) (VP (VBD asked) (SBAR (WHNP (WP what)) (S (NP (PRP she)) (VP (VBD made))))))
      fires: no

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
    - tree: (S (SBAR-SBJ (WHNP (WP What)) (S (NP (PRP she)) (VP (VBD made)))) (VP (VBD sold)))
      fires: no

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
    - tree: (S (NP (PRP We)) (VP (VBD ate) (SBAR (WHNP (WP what)) (S (NP (PRP she)) (VP (VBD made))))))
      fires: no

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
    - tree: (S (NP (PRP I)) (VP (VBP stay) (SBAR-ADV (WHNP (WDT whatever) (RB else)) (S (VP (VBZ happens))))))
      fires: no

- name: en-ud-free-relative-as-predicate
  why: In "that is what we need", what is the predicate of the copula.
  match:
    what: {form: [what, whatever, why, how, where], top: [WHNP, WHADVP], parent: SBAR, head: clause, sister: clause}
    clause: {}
    be: {relation: cop, head: clause, before: what}
  do:
    - swap: {clause: what}
    - move: {from: clause, to: what, only: {tag: "."}}
    - attach: {be: what}
    - relabel: {clause: "acl:relcl"}
  examples:
    - tree: (S (NP (DT That)) (VP (VBZ is) (SBAR (WHNP (WP what)) (S (NP (PRP we)) (VP (VBP need))))))
      has: [root(0, 3), cop(3, 2), "acl:relcl(3, 5)"]
    - tree: (SBAR (WHADVP (WRB how)) (S (NP (PRP it)) (VP (VBZ is) (ADJP (JJ red)))))
      fires: no

- name: en-ud-before-a-free-relative
  why: What stands before that word is outside its clause.
  every-match: yes
  match:
    what: {form: [what, whatever, why, how, where]}
    clause: {relation: "acl:relcl", head: what}
    be: {relation: cop, head: what, before: what}
    word: {head: clause, before: what}
  do:
    - attach: {word: what}
  examples:
    - tree: (S (NP (DT That)) (VP (MD may) (VP (VB be) (SBAR (WHNP (WP what)) (S (NP (PRP we)) (VP (VBP need)))))))
      has: [nsubj(4, 1), aux(4, 2)]
    - tree: (VP (VB be) (SBAR (WHNP (WP what)) (S (NP (PRP we)) (VP (VBP need)))))
      fires: no

- name: en-ud-relative-clause-on-an-adverb
  why: A relative clause on an adverb is adverbial.
  match:
    adverb: {tag: WRB}
    clause: {relation: "acl:relcl", head: adverb}
  do:
    - relabel: {clause: "advcl:relcl"}
  examples:
    - tree: (S (NP (DT That)) (VP (VBZ is) (SBAR (WHADVP (WRB why)) (S (NP (PRP we)) (VP (VBD left))))))
      has: ["advcl:relcl(3, 5)"]
    - tree: (NP (NP (NNS owls)) (SBAR (S (NP (PRP we)) (VP (VBD saw)))))
      fires: no

- name: en-ud-adverbial-free-relative
  why: After a preposition, how, where or why is the noun, and its clause modifies it.
  match:
    word: {form: [how, where, why], top: WHADVP, head: clause}
    clause: {top: PP}
    preposition: {relation: mark, parent: PP, head: clause, before: word}
  do:
    - swap: {clause: word}
    - move: {from: clause, to: word, only: {parent: PP}}
    - relabel: {clause: "advcl:relcl", word: obl, preposition: case}
  examples:
    - tree: (VP (VBD ran) (PP (IN to) (SBAR (WHADVP (WRB where)) (S (NP (PRP she)) (VP (VBD sat))))))
      has: [obl(1, 3), case(3, 2), "advcl:relcl(3, 5)"]
    - tree: (VP (VBD spoke) (PP (IN of) (SBAR (WHADVP (WRB when)) (S (NP (PRP she)) (VP (VBD won))))))
      fires: no

- name: en-ud-cleft
  why: In a sentence that the tree calls a cleft, it is an expletive, and the clause a relative.
  match:
    focus: {phrase: S-CLF}
    it: {form: it, relation: nsubj, head: focus}
    clause: {top: SBAR, relation: ccomp, head: focus}
  do:
    - relabel: {it: expl, clause: "advcl:relcl"}
  examples:
    - tree: (S-CLF (NP-SBJ (PRP It)) (VP (VBD was) (NP-PRD (NNP Ada)) (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD rang))))))
      has: [expl(3, 1), "advcl:relcl(3, 5)"]
    - tree: (S (NP-SBJ (PRP It)) (VP (VBD was) (NP-PRD (NN luck)) (SBAR (IN that) (S (NP-SBJ (PRP she)) (VP (VBD rang))))))
      fires: no

# ---- Complement and adverbial clauses

- name: subordinator-makes-adverbial
  why: A clause with any subordinator but that or whether is adverbial. After the class of ask, if means whether.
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
    - tree: (S (NP (PRP I)) (VP (VBD asked) (SBAR (IN if) (S (NP (PRP it)) (VP (VBD rained))))))
      fires: no

- name: when-makes-adverbial
  why: So is one with when or where, unless its verb is of the class of ask.
  match:
    when: {head: clause, form: [when, whenever, where, wherever]}
    clause: {relation: ccomp, head: verb}
    verb: {not: {list: asking}}
  do:
    - relabel: {clause: advcl}
  examples:
    - tree: (VP (VBD left) (SBAR (WHADVP (WRB when)) (S (NP (PRP it)) (VP (VBD rained)))))
      has: [advcl(1, 4)]
    - tree: (S (NP (PRP I)) (VP (VBD asked) (SBAR (WHADVP (WRB when)) (S (NP (PRP it)) (VP (VBD rained))))))
      fires: no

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
    - tree: (S (NP (PRP I)) (VP (VBD left) (, ,) (SBAR (IN because) (S (NP (PRP it)) (VP (VBD rained))))))
      fires: no

- name: finite-complement
  why: A complement clause with a finite verb is closed.
  match:
    clause: {relation: xcomp, top: S, tag: finite}
    subject: {relation: nsubj, head: clause}
  do:
    - relabel: {clause: ccomp}
  examples:
    - tree: (VP (VBD said) (S (NP (PRP it)) (VP (VBD rained))))
      has: [ccomp(1, 3)]
    - tree: (S (NP (PRP I)) (VP (VBD made) (S (NP (PRP him)) (VP (VB laugh)))))
      fires: no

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
    - tree: (S (NP (PRP I)) (VP (VBP want) (S (VP (TO to) (VP (VB be) (VP (VBN seen)))))))
      fires: no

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
    - tree: (S (NP (PRP I)) (VP (VBD said) (S (NP (PRP he)) (VP (VBD laughed)))))
      fires: no

- name: person-as-only-object
  why: With the class of tell, ask, teach and show, a personal pronoun alone is the indirect object.
  match:
    object: {relation: obj, form: [me, you, him, her, us, them], head: verb}
    verb: {list: addressing}
  unless:
    - person: {relation: iobj, head: verb}
    - {recipient: {relation: obl, head: verb}, to: {form: to, relation: case, head: recipient}}
  do:
    - relabel: {object: iobj}
  examples:
    - tree: (VP (VB tell) (NP (PRP me)))
      has: [iobj(1, 2)]
    - tree: (S (NP (PRP We)) (VP (VBD showered) (NP (PRP him))))
      fires: no

- name: object-who-is-told
  why: With the class of tell and allow, that object is indirect.
  match:
    verb: {list: telling}
    object: {relation: obj, head: verb}
    clause: {relation: [xcomp, ccomp], head: verb}
  do:
    - relabel: {object: iobj}
  examples:
    - tree: (VP (VBD told) (S (NP (NNP Ada)) (VP (TO to) (VP (VB go)))))
      has: [iobj(1, 2)]
    - tree: (S (NP (PRP I)) (VP (VBD told) (NP (DT a) (NN story))))
      fires: no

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
    - tree: (S (NP (PRP He)) (VP (VBZ is) (ADJP (JJ eager) (S (VP (TO to) (VP (VB sleep)))))))
      fires: no

- name: it-beside-a-tagged-subject
  why: Where the tree calls another phrase the subject, or none, it is an expletive.
  match:
    it: {form: it, top: NP, parent: main-clause, relation: obl, not: {top: adverbial}}
  do:
    - relabel: {it: expl}
  examples:
    - tree: (S (NP (PRP It)) (VP (VBZ helps)) (S-SBJ (VP (TO to) (VP (VB sleep)))))
      has: [expl(2, 1)]
    - tree: (S (NP-SBJ (PRP It)) (VP (VBZ helps)))
      fires: no

- name: fronted-report
  why: A whole sentence before a verb of the class of say is what is said.
  match:
    verb: {list: saying}
    clause: {relation: advcl, top: main-clause, head: verb, before: verb, not: {top: adverbial}}
  do:
    - relabel: {clause: ccomp}
  examples:
    - tree: (S (S (NP (PRP It)) (VP (VBD rained))) (, ,) (NP (PRP she)) (VP (VBD said)))
      has: [ccomp(5, 2)]
    - tree: (S (S-ADV (VP (VBG Smiling))) (, ,) (NP (PRP she)) (VP (VBD said) (INTJ (UH yes))))
      fires: no

- name: en-ud-quoted-phrase
  why: So is any phrase in quotation marks there.
  match:
    verb: {list: saying}
    opening: {tag: "``", head: verb, before: verb, next-sister: phrase}
    phrase: {relation: [discourse, obl, vocative, advmod], head: verb}
    closing: {tag: "''", head: verb, before: verb}
  unless:
    - other: {relation: ccomp, head: verb}
  do:
    - relabel: {phrase: ccomp}
  examples:
    - tree: (S (`` ``) (INTJ (UH No)) ('' '') (NP-SBJ (PRP she)) (VP (VBD said)))
      has: [ccomp(5, 2)]
    - tree: (S (`` ``) (INTJ (UH No)) (NP-SBJ (PRP she)) (VP (VBD said)) ('' ''))
      fires: no

- name: en-ud-clause-without-a-subordinator
  why: A finite clause before another, with nothing to subordinate it, stands beside it.
  match:
    clause: {relation: advcl, top: S, tag: [VBP, VBZ], not: {top: adverbial}}
  unless:
    - marker: {relation: mark, head: clause}
  do:
    - relabel: {clause: parataxis}
  examples:
    - tree: (S (S (NP-SBJ (PRP You)) (VP (VBP know))) (, ,) (NP-SBJ (PRP we)) (VP (VBD won)))
      has: [parataxis(5, 2)]
    - tree: (S (S (VP (VBG Smiling))) (, ,) (NP-SBJ (PRP we)) (VP (VBD won)))
      fires: no

- name: en-ud-it-seems
  why: Before a verb of the class of seem and its clause, it is an expletive.
  match:
    verb: {list: linking}
    it: {form: it, relation: nsubj, head: verb}
    clause: {relation: ccomp, head: verb}
  do:
    - relabel: {it: expl}
  examples:
    - tree: (S (NP (PRP It)) (VP (VBZ seems) (SBAR (S (NP (PRP we)) (VP (VBD won))))))
      has: [expl(2, 1)]
    - tree: (S (NP (PRP It)) (VP (VBZ shows) (SBAR (S (NP (PRP we)) (VP (VBD won))))))
      fires: no

- name: en-ud-it-is-said
  why: Before a passive and its clause, it is an expletive, and the clause the subject.
  match:
    it: {form: it, relation: nsubj, head: verb}
    verb: {tag: VBN, not: {list: telling}}
    be: {relation: "aux:pass", head: verb, not: {list: ambiguous-auxiliaries}}
    clause: {relation: ccomp, head: verb, after: verb}
  do:
    - relabel: {it: expl, clause: csubj}
  examples:
    - tree: (S (NP (PRP It)) (VP (VBZ is) (VP (VBN feared) (SBAR (IN that) (S (NP (PRP we)) (VP (VBD lost)))))))
      has: [expl(3, 1), "csubj:pass(3, 6)"]
    - tree: (S (NP (PRP It)) (VP (VBZ has) (VP (VBN feared) (SBAR (IN that) (S (NP (PRP we)) (VP (VBD lost)))))))
      fires: no

- name: en-ud-goal-after-a-direction
  why: In "went back to school", the adverb and the phrase both modify the verb.
  match:
    adverb: {list: en-ud-directions, relation: [advmod, "compound:prt"], head: verb}
    verb: {tag: verb}
    goal: {relation: obl, top: PP, head: adverb, after: adverb}
  do:
    - attach: {goal: verb}
  examples:
    - tree: (VP (VBD went) (ADVP (RB back) (PP (IN to) (NP (NN school)))))
      has: [obl(1, 4)]
    - tree: (VP (VBD lived) (ADVP (RB far) (PP (IN from) (NP (NN school)))))
      fires: no

- name: en-ud-from-and-to
  why: In "ran from May to June", both phrases modify the verb.
  match:
    second: {relation: obl, top: PP, parent: PP, head: first}
    first: {relation: obl, head: verb}
    verb: {}
    from: {form: from, relation: case, head: first}
  do:
    - attach: {second: verb}
  examples:
    - tree: (VP (VBD ran) (PP (IN from) (NP (NNP May)) (PP (IN to) (NP (NNP June)))))
      has: [obl(1, 3), obl(1, 5)]
    - tree: (VP (VBD ran) (PP (IN in) (NP (NNP May)) (PP (IN of) (NP (CD 1901)))))
      fires: no

- name: en-ud-adverb-is-no-object
  why: An adverb that heads a noun phrase is still an adverb.
  match:
    word: {tag: [RB, RBR, RBS], relation: [obj, "obl:unmarked"]}
  unless:
    - gap: {empty: any, coindexed: word}
  do:
    - relabel: {word: advmod}
  examples:
    - tree: (VP (VB wait) (NP (RB long)))
      has: [advmod(1, 2)]
    - tree: (VP (VB eat) (NP (NNS figs)))
      fires: no

# ---- Short auxiliaries: 's and 'd. These rules need to know the objects.

- name: short-has-before-an-auxiliary
  why: Before been or got as an auxiliary or a copula, 's is has.
  match:
    has: {list: ambiguous-auxiliaries, relation: aux, head: predicate}
    predicate: {}
    been: {tag: VBN, relation: [aux, cop], head: predicate, after: has}
  do:
    - set: {has: {lemma: have}}
  examples:
    - tree: (S (NP (PRP He)) (VP (VBZ 's) (VP (VBN been) (ADJP (JJ ill)))))
      has: [aux(4, 2)]
    - tree: (S (NP (PRP He)) (VP (VBZ 's) (VP (VBG being) (VP (VBN watched)))))
      fires: no

- name: short-has-without-a-passive
  why: So it is before a verb of the class that has no passive, such as be, come and happen.
  match:
    has: {list: ambiguous-auxiliaries, relation: "aux:pass", head: verb}
    verb: {list: active-participles}
  do:
    - relabel: {has: aux}
    - set: {has: {lemma: have}}
  examples:
    - tree: (S (NP (PRP He)) (VP (VBZ 's) (VP (VBN arrived))))
      has: [aux(3, 2), nsubj(3, 1)]
    - tree: (S (NP (PRP It)) (VP (VBZ 's) (VP (VBN made) (ADVP (RB here)))))
      fires: no

- name: short-has-with-an-object
  why: >-
    So it is before a participle that still has its object, unless a trace or an agent shows a passive.
    A noun of time is no such object, nor is the name that a verb of naming gives.
  match:
    has: {list: ambiguous-auxiliaries, relation: "aux:pass", head: verb}
    verb: {}
    object: {relation: [obj, iobj], head: verb}
  unless:
    - gap: {empty: "*", relation: [obj, iobj], head: verb}
    - agent: {relation: "obl:agent", head: verb}
    - object: {list: times, not: {tag: name}}
    - object: {list: days-of-the-week}
    - {verb: {list: naming-participles}, object: {top: NP, relation: obj, not: {tag: PRP, parent: S}}}
  do:
    - relabel: {has: aux}
    - set: {has: {lemma: have}}
  examples:
    - tree: (S (NP (PRP He)) (VP (VBZ 's) (VP (VBN eaten) (NP (PRP it)))))
      has: [aux(3, 2), nsubj(3, 1)]
    - tree: (S (NP (PRP He)) (VP (VBZ 's) (VP (VBN called) (NP (NNP Bob)))))
      fires: no

- name: short-has-with-an-infinitive
  why: So it is before a verb of the class of try and decide, when its infinitive follows.
  match:
    has: {list: ambiguous-auxiliaries, relation: "aux:pass", head: verb}
    verb: {list: subject-control}
    infinitive: {relation: xcomp, head: verb}
  unless:
    - it: {form: it, relation: [nsubj, expl], head: verb}
  do:
    - relabel: {has: aux}
    - set: {has: {lemma: have}}
  examples:
    - tree: (S (NP (PRP She)) (VP (VBZ 's) (VP (VBN decided) (S (VP (TO to) (VP (VB go)))))))
      has: [aux(3, 2), nsubj(3, 1), 2.lemma=have]
    - tree: (S (NP (PRP She)) (VP (VBZ 's) (VP (VBN allowed) (S (VP (TO to) (VP (VB go)))))))
      fires: no

- name: short-has-with-a-clause
  why: A clause is the object of the classes of say and know. Their passive has it as its subject, or the one who is told.
  match:
    has: {list: ambiguous-auxiliaries, relation: "aux:pass", head: verb}
    verb: {list: [saying, asking], not: {list: telling}}
    clause: {relation: ccomp, head: verb}
  unless:
    - it: {form: it, relation: [nsubj, expl], head: verb}
  do:
    - relabel: {has: aux}
    - set: {has: {lemma: have}}
  examples:
    - tree: (S (NP (PRP He)) (VP (VBZ 's) (VP (VBN said) (SBAR (S (NP (PRP we)) (VP (VBD won)))))))
      has: [aux(3, 2)]
    - tree: (S (NP (PRP It)) (VP (VBZ 's) (VP (VBN said) (SBAR (S (NP (PRP we)) (VP (VBD won)))))))
      fires: no

- name: short-do-in-a-question
  why: Only do takes a bare infinitive, so in "what's he want" and "where'd he go" the short form is do.
  match:
    does: {form: ["'s", "'d"], tag: [VBZ, VBD], relation: aux, parent: SQ, head: verb}
    verb: {tag: VB}
  unless:
    - other: {relation: [aux, mark], head: verb, after: does}
  do:
    - set: {does: {lemma: do}}
  examples:
    - tree: (SBARQ (WHADVP (WRB Where)) (SQ (VBD 'd) (NP (PRP he)) (VP (VB go))))
      has: [aux(4, 2)]
    - tree: (SBARQ (WHADVP (WRB Where)) (SQ (VBD 'd) (NP (PRP he)) (VP (VBN gone))))
      fires: no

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
    - tree: (S (NP (DT That)) (VP (VBZ is) (NP (NNP Ada) (POS 's))))  # No noun follows.
      fires: no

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
    - tree: (S (NP (JJ Cold) (, ,) (JJ wet) (NN snow)) (VP (VBD fell)))
      fires: no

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
    - tree: (S (NP (JJ Cold) (, ,) (JJ wet) (NN snow)) (VP (VBD fell)))
      fires: no

- name: title
  why: A word of the class of titles describes the name after it.
  match:
    title: {list: [titles, en-ud-offices], relation: compound, head: name}
    name: {tag: name, not: {form: general}}
  do:
    - relabel: {title: "nmod:desc"}
  examples:
    - tree: (NP (NNP Dr.) (NNP Lee))
      has: ["nmod:desc(2, 1)"]
    - tree: (S (NP (DT The) (NN lady) (NN doctor)) (VP (VBD came)))
      fires: no

- name: en-ud-modifier-of-an-office
  why: In "Vice President Lee", what stands before a title of the class of offices is part of that title.
  every-match: yes
  match:
    office: {list: en-ud-offices, relation: "nmod:desc", head: name}
    name: {}
    word: {relation: [compound, amod], head: name, before: office}
  do:
    - attach: {word: office}
  examples:
    - tree: (NP (NNP Vice) (NNP President) (NNP Bo) (NNP Li))
      has: [compound(2, 1), "nmod:desc(3, 2)", flat(3, 4)]
    - tree: (NP (NNP Ann) (NNP St.) (NNP John))
      fires: no

- name: adjective-in-a-name
  why: >-
    The Penn tags call every word of a name a proper noun. The classes of ordinals and of adjectives of position, age,
    government and nationality are adjectives all the same. Other words keep the class that the tag gives them.
  match:
    word: {tag: NNP, relation: compound, list: [adjectives-of-position, en-ud-adjectives-in-names, en-ud-proper-adjectives],
           not: {list: en-ud-adjectives-as-names}}
  do:
    - relabel: {word: amod}
  examples:
    - tree: (NP (NNP Northern) (NNP Ireland))
      has: [amod(2, 1)]
    - tree: (S (NP (NNP Harold) (NNP Smith)) (VP (VBD left)))
      fires: no

- name: en-ud-new-with-the-next-word
  why: In "New York City", new goes with the word after it.
  match:
    new: {form: new, tag: NNP, relation: amod, head: last}
    last: {}
    next: {just-after: new, tag: NNP, relation: compound, head: last}
  do:
    - attach: {new: next}
  examples:
    - tree: (NP (NNP New) (NNP York) (NNP City))
      has: [amod(2, 1), compound(3, 2)]
    - tree: (NP (JJ new) (NNP York) (NNS buses))
      fires: no

- name: en-ud-millions
  why: In "$ 5 million", the two numerals are one number.
  match:
    large: {tag: CD, form: [hundred, thousand, million, billion, trillion], relation: nummod}
    small: {just-before: large, tag: CD, relation: nummod, sister: large}
  do:
    - attach: {small: large}
    - relabel: {small: compound}
  examples:
    - tree: (NP (QP ($ $) (CD 5) (CD million)) (-NONE- *U*))
      has: [compound(3, 2), nummod(1, 3)]
    - tree: (NP ($ $) (CD 5) (CD 50))
      fires: no

- name: en-ud-phrase-on-an-adjective
  why: A phrase on an adjective is oblique, also where that heads a noun phrase.
  every-match: yes
  match:
    adjective: {tag: adjective, phrase: [nominal, QP]}
    phrase: {relation: nmod, top: PP, head: adjective}
  do:
    - relabel: {phrase: obl}
  examples:
    - tree: (NP (NP (JJ many)) (PP (IN of) (NP (PRP them))))
      has: [obl(1, 3)]
    - tree: (NP (NP (NNS pairs)) (PP (IN of) (NP (PRP them))))
      fires: no

- name: numbered-thing
  why: In "page 5", the number is part of a name. After one of the twelve months it is a date.
  match:
    number: {tag: CD, relation: dep, head: noun, just-after: noun}
    noun: {}
  unless:
    - noun: {list: months, tag: NNP}
  do:
    - relabel: {number: flat}
  examples:
    - tree: (NP (NN page) (CD 5))
      has: [flat(1, 2)]
    - tree: (S (NP (NNP May) (CD 1901)) (VP (VBD was) (ADJP (JJ wet))))
      fires: no

- name: number-of-a-unit
  why: In "a 20 minute walk", the number counts the word after it, which is of the class of units.
  match:
    unit: {list: units-of-measure, tag: NN, relation: compound, head: noun}
    noun: {tag: NN}
    number: {tag: CD, relation: nummod, head: noun, just-before: unit}
  do:
    - attach: {number: unit}
  examples:
    - tree: (NP (DT a) (CD 20) (NN minute) (NN walk))
      has: [nummod(3, 2), compound(4, 3)]
    - tree: (S (NP (CD One) (NN garden) (NN wall)) (VP (VBD fell)))
      fires: no

- name: year-as-modifier
  why: >-
    Only one can count a singular noun, so another number between it and its article names it.
    The class of units is counted in the singular too.
  match:
    number: {tag: CD, top: CD, relation: nummod, head: noun, not: {form: [one, "1"]}}
    noun: {tag: [NN, NNP], not: {list: units-of-measure}}
    article: {relation: [det, "nmod:poss"], head: noun, before: number}
  do:
    - relabel: {number: compound}
  examples:
    - tree: (NP (DT the) (CD 1901) (NN flood))
      has: [compound(3, 2)]
    - tree: (S (NP (DT The) (CD 20) (NNS owls)) (VP (VBD left)))
      fires: no

- name: noun-phrase-as-modifier
  why: A modifier with a noun as its head makes a compound.
  match:
    word: {relation: amod, tag: [NN, NNS, en-ud-currency, SYM], head: noun, before: noun}
    noun: {}
  do:
    - relabel: {word: compound}
  examples:
    - tree: (NP (ADJP (CD 5) (NN %)) (NN rise))
      has: [compound(3, 2)]
    - tree: (S (NP (ADJP (RB Very) (JJ cold)) (NN rain)) (VP (VBD fell)))
      fires: no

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
    - tree: (S (NP (NNP Thames) (NN river) (NN water)) (VP (VBZ is) (ADJP (JJ brown))))
      fires: no

- name: role-before-a-name
  why: In "poet Ada Lee", the common noun is the head, and the name hangs on it.
  match:
    role: {tag: NN, relation: compound, head: last, next-sister: name}
    last: {tag: NNP}
    name: {tag: NNP}
  do:
    - swap: {last: role}
    - move: {from: last, to: role}
    - relabel: {last: flat}
  examples:
    - tree: (NP (NN poet) (NNP Ada) (NNP Lee))
      has: [flat(1, 3)]
    - tree: (S (NP (NNP Peter) (NNP Ames) (NNP Lee)) (VP (VBD spoke)))
      fires: no

- name: one-word-name-after-a-determined-noun
  why: In "my friend Ada", the noun has a determiner and so is a phrase by itself. The name is in apposition.
  match:
    role: {tag: NN, relation: compound, head: name, just-before: name}
    name: {tag: NNP}
    article: {relation: [det, "nmod:poss"], head: name, before: role}
  do:
    - swap: {name: role}
    - move: {from: name, to: role}
    - relabel: {name: appos}
  examples:
    - tree: (NP (PRP$ my) (NN friend) (NNP Ada))
      has: ["nmod:poss(2, 1)", appos(2, 3)]
    - tree: (S (NP (JJ Old) (NN downtown) (NNP Boston)) (VP (VBZ sleeps)))
      fires: no

- name: name-is-flat
  why: >-
    A name without an article is flat, and its first word is its head.
    A word of the classes that say what kind of place or body it is, such as Mount or University, makes it a compound.
  match:
    first: {tag: NNP, relation: compound, head: last, before: last, not: {list: place-name-openers}}
    last: {tag: NNP, not: {list: name-heads, relation: "nmod:desc"}}
  unless:
    - modifier: {head: last, relation: [det, amod, nummod, "nmod:poss"], before: last}
    - number: {head: last, relation: flat}
    - common-word: {head: last, relation: compound, not: {tag: NNP}}
  do:
    - swap: {last: first}
    - move: {from: last, to: first}
    - relabel: {last: flat}
  examples:
    - tree: (NP (NNP Ada) (NNP May) (NNP Lee))
      has: [root(0, 1), flat(1, 3)]
    - tree: (NP (NP (NNP Ann) (NNP Roe)) (, ,) (ADJP (NP (CD 61) (NNS years)) (JJ old)))
      has: [flat(1, 2), amod(1, 6)]
    - tree: (NP (NNP Harold) (NNP Bridge))
      has: [flat(1, 2)]
    - tree: (S (NP (DT The) (NNP Thames) (NNP Barrier)) (VP (VBD held)))
      fires: no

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
    - tree: (S (NP (DT The) (NNP Thames) (NNP Barrier)) (VP (VBD held)))
      fires: no

- name: en-ud-suffix-of-a-name
  why: Jr., Inc. and their like are closed classes, and describe the name before them.
  match:
    suffix: {list: [en-ud-personal-suffixes, en-ud-legal-forms], relation: flat}
  do:
    - relabel: {suffix: "nmod:desc"}
  examples:
    - tree: (NP (NNP Acme) (, ,) (NNP Inc.))
      has: ["nmod:desc(1, 3)"]
    - tree: (NP (NNP Ada) (NNP Lee))
      fires: no

- name: en-ud-region-of-a-town
  why: In "the Dayton, Ohio, company", the name after the comma says where the first is.
  match:
    region: {relation: flat, parent: NAC, just-after: comma}
    comma: {tag: ","}
  do:
    - relabel: {region: "nmod:unmarked"}
  examples:
    - tree: (NP (DT the) (NAC-LOC (NNP Dayton) (, ,) (NNP Ohio) (, ,)) (NN company))
      has: ["nmod:unmarked(2, 4)", compound(6, 2)]
    - tree: (NP (DT the) (NAC (NNP Ada) (NNP Lee)) (NN prize))
      fires: no

- name: name-after-a-determined-noun
  why: With a determiner, as in "the poet Ada Lee", a longer name is in apposition too.
  match:
    name: {tag: NNP, relation: flat, head: role, just-after: role}
    role: {tag: NN}
    article: {relation: [det, "nmod:poss"], head: role}
  do:
    - move: {from: role, to: name, only: {relation: flat}}
    - relabel: {name: appos}
  examples:
    - tree: (NP (DT the) (NN poet) (NNP Ada) (NNP Lee))
      has: [appos(2, 3), flat(3, 4)]
    - tree: (S (NP (NN Poet) (NNP Ada) (NNP Lee)) (VP (VBD spoke)))
      fires: no

- name: day-heads-the-date
  why: In "May 5, 1901", the day is the head. The months are a closed class.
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
    - tree: (S (NP (NNP Volume) (CD 5) (, ,) (CD 1901) (, ,)) (VP (VBZ survives)))
      fires: no

- name: en-ud-day-before-its-month
  why: So it is in "5 May".
  match:
    month: {list: months, tag: NNP}
    day: {just-before: month, tag: CD, head: month}
  do:
    - swap: {month: day}
    - move: {from: month, to: day}
    - relabel: {month: "nmod:unmarked"}
  examples:
    - tree: (NP (CD 5) (NNP May))
      has: ["nmod:unmarked(1, 2)"]
    - tree: (NP (CD 5) (NNP Broadway))
      fires: no

- name: en-ud-year-after-day-and-month
  why: The year goes with that day too.
  match:
    month: {list: months, tag: NNP, head: day, just-after: day}
    day: {tag: CD}
    year: {tag: CD, head: day, after: month, sister: month, not: {relation: conj}}
  do:
    - relabel: {year: "nmod:unmarked"}
  examples:
    - tree: (NP (CD 5) (NNP May) (CD 1901))
      has: ["nmod:unmarked(1, 3)"]
    - tree: (NP (CD 5) (NNP May) (CC or) (CD 6))
      fires: no

- name: en-ud-ordinal-heads-the-date
  why: And in "May 5th".
  match:
    month: {list: months, tag: NNP}
    day: {just-after: month, tag: JJ, head: month}
  do:
    - swap: {month: day}
    - move: {from: month, to: day}
    - relabel: {month: compound}
  examples:
    - tree: (NP (NNP May) (JJ fifth))
      has: [compound(2, 1)]
    - tree: (NP (NNP Henry) (JJ fifth))
      fires: no

- name: year-of-a-month
  why: A number after one of the twelve months says which one is meant.
  every-match: yes
  match:
    month: {list: months, tag: NNP}
    year: {tag: CD, head: month, after: month}
  do:
    - relabel: {year: "nmod:unmarked"}
  examples:
    - tree: (NP (NNP May) (CD 1901))
      has: ["nmod:unmarked(1, 2)"]
    - tree: (S (NP (NNP Apollo) (CD 11)) (VP (VBD landed)))
      fires: no

- name: end-of-a-range
  why: In "5 to 9", to belongs to the second number.
  match:
    end: {tag: [CD, en-ud-currency], previous-sister: to}
    to: {relation: case, head: start, after: start, next-sister: end}
    start: {}
  do:
    - attach: {to: end}
    - relabel: {end: nmod}
  examples:
    - tree: (QP (CD 5) (TO to) (CD 9))
      has: [case(3, 2), nmod(1, 3)]
    - tree: (S (NP (QP (CD Five) (CC or) (CD six))) (VP (VBD came)))
      fires: no

- name: en-ud-second-percentage
  why: In "5 % to 7 %", each number counts the sign after it.
  match:
    sign: {form: "%", relation: compound, parent: QP, just-after: number}
    number: {tag: CD, relation: [nmod, conj]}
  do:
    - take-place: {sign: number}
    - move: {from: number, to: sign}
    - attach: {number: sign}
    - relabel: {number: nummod}
  examples:
    - tree: (QP (CD 5) (NN %) (TO to) (CD 7) (NN %))
      has: [nummod(2, 1), nmod(2, 5), case(5, 3), nummod(5, 4)]
    - tree: (QP (CD 5) (TO to) (CD 7) (NN fold))
      fires: no

- name: list-without-conjunction
  why: Three noun phrases in a row, with commas between, are a list. What is no name and follows one describes it.
  match:
    item: {relation: appos, top: NP, head: first, previous-sister: comma}
    first: {}
    comma: {tag: ","}
    other: {relation: [appos, conj], top: NP, head: first, sister: item, previous-sister: second-comma}
    second-comma: {tag: ","}
  unless:
    - {first: {tag: name}, item: {not: {tag: name}}}
    - {first: {tag: name}, other: {not: {tag: name}}}
  do:
    - relabel: {item: conj}
  examples:
    - tree: (NP (NP (NN tea)) (, ,) (NP (NN cake)) (, ,) (NP (NN jam)))
      has: [conj(1, 3), conj(1, 5)]
    - tree: (NP (NP (NNP Bo)) (, ,) (NP (CD 52)) (, ,) (NP (NNP Dayton)))  # An age and a town.
      fires: no
    - tree: (NP (NP (NNP Bo)) (, ,) (NP (NNP Al)) (, ,) (NP (DT the) (NN cook)))
      fires: no

- name: date-of-a-weekday
  why: A date after one of the seven days of the week is an apposition.
  match:
    day: {relation: "nmod:unmarked", tag: CD, head: weekday}
    weekday: {tag: NNP, list: days-of-the-week}
  do:
    - relabel: {day: appos}
  examples:
    - tree: (NP (NP (NNP Monday)) (, ,) (NP-TMP (NNP May) (CD 5) (, ,) (CD 1901)))
      has: [appos(1, 4)]
    - tree: (S (NP (NP (NNP Woodstock)) (, ,) (NP-TMP (NNP August) (CD 15) (, ,) (CD 1969)) (, ,)) (VP (VBD was) (ADJP (JJ wet))))
      fires: no

# ---- Gapping. Of what remains without its verb, the most central phrase stands for the clause, and the rest are orphans.

- name: en-ud-gapped-clause
  why: A conjoined clause without a verb is headed by its subject. After a copula there is no gap, since its predicate is there.
  match:
    remnant: {relation: [conj, parataxis], top: S, head: verb, not: {tag: [verb, MD, TO]}}
    verb: {tag: verb}
    subject: {relation: [nsubj, csubj, "obl:unmarked"], parent: S, head: remnant, not: {top: adverbial}}
  unless:
    - auxiliary: {relation: [aux, cop], head: remnant}
  do:
    - swap: {remnant: subject}
    - move: {from: remnant, to: subject, only: {parent: [S, VP]}}
    - relabel: {remnant: orphan}
  examples:
    - tree: (S (S (NP-SBJ-1 (NNP Ann)) (VP (VBD ate) (NP-2 (NNS figs)))) (CC and) (S (NP-SBJ=1 (NNP Bo)) (VP (NP=2 (NNS dates)))))
      has: [conj(2, 5), orphan(5, 6), cc(5, 4)]
    - tree: (S (S (NP-SBJ-1 (NNP Ann)) (VP (VBD was) (ADJP-PRD-2 (JJ tall)))) (CC and) (S (NP-SBJ=1 (NNP Bo)) (ADJP-PRD=2 (JJ short))))
      fires: no

- name: en-ud-gapped-clause-with-a-complement
  why: So it is where a complement clause remains, whose to or that stands after the subject.
  match:
    remnant: {relation: conj, top: S, head: verb}
    verb: {tag: verb}
    marker: {relation: mark, head: remnant}
    complement: {relation: [xcomp, ccomp], head: verb}
    subject: {relation: nsubj, head: remnant, before: marker}
  unless:
    - finite: {tag: finite, relation: [aux, cop], head: remnant, before: marker}
  do:
    - swap: {remnant: subject}
    - move: {from: remnant, to: subject, only: {relation: punct, parent: S}}
    - relabel: {remnant: orphan}
  examples:
    - tree: (S (S (NP-SBJ-1 (NNP Ann)) (VP (VBD wanted) (S-2 (VP (TO to) (VP (VB go)))))) (CC and) (S (NP-SBJ=1 (NNP Bo)) (VP (S=2 (VP (TO to) (VP (VB stay)))))))
      has: [conj(2, 6), orphan(6, 8)]
    - tree: (S (S (NP-SBJ-1 (NNP Ann)) (VP (VBD wanted) (S (VP (TO to) (VP (VB go)))))) (CC and) (S (SBAR (IN that) (S (NP-SBJ (NNP Bo)) (VP (VBD stayed))))))
      fires: no

- name: en-ud-remnant
  why: All else that the gapped verb had is an orphan of that head. So it is in a verb phrase without its verb.
  match:
    promoted: {relation: [conj, parataxis], top: [S, VP], head: verb, not: {tag: [verb, MD, TO]}}
    verb: {tag: verb}
    remnant: {relation: en-ud-remnant, parent: [S, VP], head: promoted, not: {list: not}}
  unless:
    - auxiliary: {relation: [aux, cop], head: promoted}
  do:
    - relabel: {remnant: orphan}
  examples:
    - tree: (VP (VP (VBD gave) (NP-1 (NNS figs)) (PP-2 (TO to) (NP (NNP Ann)))) (CC and) (VP (NP=1 (NNS dates)) (PP=2 (TO to) (NP (NNP Bo)))))
      has: [conj(1, 6), orphan(6, 8)]
    - tree: (VP (VP (VBD gave) (NP (NNS figs))) (CC and) (VP (VBD sang) (PP (TO to) (NP (NNP Bo)))))
      fires: no

- name: en-ud-further-remnant
  why: The same for a third remnant and more.
  every-match: yes
  match:
    orphan: {relation: orphan, head: promoted}
    promoted: {}
    remnant: {relation: en-ud-remnant, parent: [S, VP], head: promoted, not: {list: not}}
  do:
    - relabel: {remnant: orphan}
  examples:
    - tree: (S (S (NP-SBJ-1 (NNP Ann)) (VP (VBD ate) (NP-2 (NNS figs)) (NP-TMP-3 (NN today)) (ADVP-4 (RB here)))) (CC and) (S (NP-SBJ=1 (NNP Bo)) (VP (NP=2 (NNS dates)) (NP-TMP=3 (NN yesterday)) (ADVP=4 (RB there)))))
      has: [orphan(7, 8), orphan(7, 9), orphan(7, 10)]
    - tree: (S (S (NP-SBJ-1 (NNP Ann)) (VP (VBD ate) (NP-2 (NNS figs)))) (CC and) (S (NP-SBJ=1 (NNP Bo)) (VP (RB not) (NP=2 (NNS dates)))))
      fires: no

# ---- Coordination and punctuation

- name: en-ud-mark-before-a-conjunction
  why: The mark before a clause's conjunction goes with that clause, though the tree has it in the one before.
  match:
    clause: {relation: parataxis, top: clause}
    link: {relation: cc, head: clause, before: clause, just-after: mark}
    mark: {tag: [",", ":"], not: {head: clause}}
  do:
    - attach: {mark: clause}
  examples:
    - tree: &joined (S (S (NP-SBJ (PRP She)) (VP (VBD waited)) (, ,)) (S (CC and) (NP-SBJ (NN news)) (VP (VBD came)) (. .)))
      has: [punct(6, 3)]
    - tree: (S (S (NP-SBJ (PRP She)) (VP (VBD waited)) (. .)) (S (CC And) (NP-SBJ (NN news)) (VP (VBD came))))
      fires: no

- name: en-ud-clause-with-a-conjunction
  why: A clause that opens with a conjunction is a conjunct of the one before, as when trees have been joined.
  match:
    clause: {relation: parataxis, top: clause, head: first, after: first}
    first: {}
    link: {relation: cc, head: clause, before: clause}
  do:
    - relabel: {clause: conj}
  examples:
    - tree: *joined
      has: [conj(2, 6), cc(6, 4)]
    - tree: (S (NP-SBJ (PRP She)) (VP (VBD waited)) (PRN (S (CC and) (NP-SBJ (NN news)) (VP (VBD came)))))  # An aside.
      fires: no

- name: next-conjunct
  why: A conjunction, a comma or a modifier after the first conjunct belongs to the next one.
  every-match: yes
  match:
    next: {relation: conj, head: first, sister: word, after: word}
    first: {}
    word: {relation: [cc, punct, amod, det, nummod, compound, "nmod:poss", advmod], head: first, after: first,
           not: {tag: [en-ud-closing, "''", "."]}}
  do:
    - attach: {word: next}
  examples:
    - tree: (NP (NN salt) (CC and) (JJ black) (NN pepper))
      has: [cc(4, 2), amod(4, 3)]
    - tree: "(S (S (NP (PRP I)) (VP (VBD came))) (: ;) (S (NP (PRP he)) (VP (VBD left))))"  # The second clause is no conjunct.
      fires: no

- name: en-ud-amount
  why: In "between $ 5 and $ 9", each number belongs to the sign before it.
  match:
    sign: {tag: en-ud-currency}
    number: {tag: CD, relation: [nummod, nmod, conj], parent: QP, after: sign}
  unless:
    - other: {after: sign, before: number, not: {tag: CD}}
  do:
    - attach: {number: sign}
    - relabel: {number: nummod}
  examples:
    - tree: (QP (IN between) ($ $) (CD 5) (CC and) ($ $) (CD 9))
      has: [nummod(2, 3), nummod(5, 6)]
    - tree: (NP ($ $) (CD 5))
      fires: no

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
    - tree: (S (CC But) (NP (PRP we)) (VP (VBD left)))
      fires: no

- name: en-ud-adverb-of-a-later-phrase
  why: So does an adverb that links it or picks it out, such as so or especially.
  match:
    adverb: {form: [so, then, yet, especially, particularly, even, namely, mostly, mainly], head: first,
             after: first, next-sister: next}
    first: {}
    next: {relation: [parataxis, appos, conj], head: first}
  do:
    - attach: {adverb: next}
  examples:
    - tree: (S (S (NP (PRP It)) (VP (VBD rained))) (, ,) (RB so) (S (NP (PRP we)) (VP (VBD left))))
      has: [advmod(6, 4)]
    - tree: (VP (VBD left) (ADVP (RB then)) (PP (IN for) (NP (NNP Rome))))
      fires: no

- name: mark-after-a-fronted-phrase
  why: Punctuation before the head belongs to the phrase that it closes.
  match:
    mark: {relation: punct, head: head, before: head, previous-sister: phrase, not: {tag: [en-ud-opening, "``"]}}
    head: {}
    phrase: {head: head, not: {relation: function-word}}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (S (ADVP (RB Later)) (, ,) (NP (PRP we)) (VP (VBD left)))
      has: [punct(1, 2)]
    - tree: (S (CC But) (, ,) (NP (PRP we)) (VP (VBD left)))
      fires: no

- name: mark-before-a-phrase
  why: Punctuation after the head belongs to the phrase that it opens.
  match:
    mark: {relation: punct, head: head, after: head, next-sister: phrase, not: {tag: [en-ud-closing, "''", "."]}}
    head: {}
    phrase: {head: head, not: {relation: function-word}}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (NP (NP (NNP Ada)) (, ,) (NP (DT a) (NN poet)) (, ,))
      has: [punct(4, 2)]
    - tree: (S (ADVP (RB Later)) (, ,) (NP (PRP we)) (VP (VBD left)))
      fires: no

- name: opening-mark
  why: An opening bracket or quotation mark belongs to the phrase after it, if that ends where the pair does.
  match:
    mark: {tag: ["``", en-ud-opening], head: head, before: head, next-sister: phrase}
    head: {}
    phrase: {head: head, next-sister: after}
    after: {tag: [",", ".", ":", "''", en-ud-closing]}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (S (`` ``) (S (VP (VB Go))) ('' '') (NP (PRP she)) (VP (VBD said)))
      has: [punct(2, 1)]
    - tree: (S (`` ``) (NP (PRP We)) (ADVP (RB never)) (VP (VBD left)) ('' ''))  # The quotation goes on after the subject.
      fires: no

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
    - tree: (S (NP (PRP We)) (VP (VBD left)) (. .) ('' ''))  # The quotation opened in an earlier sentence.
      fires: no

- name: closing-bracket
  why: So does a closing bracket.
  match:
    mark: {tag: en-ud-closing}
    opening: {tag: en-ud-opening, before: mark, head: phrase, pick: last}
    phrase: {before: mark, after: opening}
  unless:
    - other: {tag: en-ud-closing, after: opening, before: mark}
  do:
    - attach: {mark: phrase}
  examples:
    - tree: (NP (NP (NN tea)) (-LRB- -LRB-) (ADJP (JJ hot)) (-RRB- -RRB-))
      has: [punct(3, 4)]
    - tree: (S (-LRB- -LRB-) (NP (PRP We)) (VP (VBD left)) (. .))  # The bracket closes in a later sentence.
      fires: no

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
    - tree: (S (NP (PRP She)) (VP (VBD said) (`` ``) (S (VP (VB Go))) ('' '')) (. .))
      fires: no

- name: mark-before-a-quotation
  why: So does the comma or colon before it, unless that closes another phrase.
  match:
    opening: {tag: "``", head: quoted}
    quoted: {under: head}
    mark: {tag: [",", ":"], just-before: opening, head: head, after: head}
    head: {}
  do:
    - attach: {mark: quoted}
  examples:
    - tree: (VP (VBD said) (, ,) (`` ``) (S (VP (VB Go))))
      has: [punct(4, 2)]
    - tree: (S (ADVP (RB Later)) (, ,) (NP (`` ``) (NNP Rex) ('' '')) (VP (VBD barked)))  # This comma closes Later.
      fires: no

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
    - tree: (S (NP (PRP It)) (VP (VBZ has) (VP (VBN rained))))
      fires: no

- name: en-ud-passive-clausal-subject
  why: So is a clause.
  match:
    subject: {relation: csubj, head: verb}
    verb: {}
    be: {relation: "aux:pass", head: verb}
  do:
    - relabel: {subject: "csubj:pass"}
  examples:
    - tree: (S (S-NOM-SBJ (VP (VBG Singing))) (VP (VBD was) (VP (VBN banned))))
      has: ["csubj:pass(3, 1)"]
    - tree: (S (S-NOM-SBJ (VP (VBG Singing))) (VP (VBZ has) (VP (VBN helped))))
      fires: no

- name: en-ud-role-of-an-orphan
  why: >-
    The basic tree cannot say what role a remnant of gapping has. Where the indices pair it with a phrase of the full
    clause, MISC keeps that one's relation, for the enhanced graph.
  match:
    orphan: {relation: orphan, parallel-to: twin}
    twin: {relation: [argument, en-ud-remnant, csubj]}
  do:
    - set: {orphan: {build: {misc.RemnantRole: "{twin.relation}"}}}
  examples:
    - tree: &gave-bo (VP (VP (VBD gave) (NP-1 (NNP Ann)) (NP-2 (NNS figs))) (CC and) (VP (NP=1 (NNP Bo)) (NP=2 (NNS dates))))
      has: [5.misc.RemnantRole=iobj]
    - tree: &without-indices (VP (VP (VBD gave) (NP (NNP Ann)) (NP (NNS figs))) (CC and) (VP (NP (NNP Bo)) (NP (NNS dates))))
      fires: no

- name: en-ud-role-of-a-promoted-remnant
  why: The same for the remnant that heads the others.
  match:
    orphan: {relation: orphan, head: promoted}
    promoted: {parallel-to: twin}
    twin: {relation: [argument, en-ud-remnant, csubj]}
  do:
    - set: {promoted: {build: {misc.RemnantRole: "{twin.relation}"}}}
  examples:
    - tree: *gave-bo
      has: [6.misc.RemnantRole=obj]
    - tree: *without-indices
      fires: no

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
    - tree: (S (NP (PRP I)) (VP (VBP know) (SBAR (S (NP (PRP it)) (VP (VBD rained))))))  # Each subject has its own verb.
      fires: no

- name: outer-clausal-subject
  why: The same for a clause as the subject.
  match:
    outer: {relation: csubj, head: verb}
    verb: {}
    inner: {relation: [nsubj, csubj], head: verb, after: outer}
  do:
    - relabel: {outer: "csubj:outer"}
  examples:
    - tree: (S (S-SBJ (VP (VBG Waiting))) (VP (VBZ is) (SBAR (IN because) (S (NP (PRP we)) (VP (VBP care))))))
      has: ["csubj:outer(5, 1)"]
    - tree: (S (S-SBJ (VP (VBG Waiting))) (VP (VBZ shows) (SBAR (S (NP (PRP we)) (VP (VBP care))))))
      fires: no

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
    - tree: (S (NP (PRP I)) (VP (VBD gave) (NP (PRP her)) (NP (NN tea))))
      fires: no

- name: noun-is-no-adverb
  why: A noun or a verb that heads an adverb phrase is not advmod.
  match:
    word: {relation: advmod, tag: [noun, pronoun, CD, en-ud-currency]}
  unless:
    - rest: {relation: fixed, head: word}
  do:
    - relabel: {word: "obl:unmarked"}
  examples:
    - tree: (VP (VBD went) (ADVP (NN home)))
      has: ["obl:unmarked(1, 2)"]
    - tree: (S (NP (PRP We)) (VP (ADVP (NN sort) (IN of)) (VBD won)))
      fires: no

- name: verb-is-no-adverb
  why: A verb there heads an adverbial clause.
  match:
    word: {relation: advmod, tag: [verb, MD]}
  do:
    - relabel: {word: advcl}
  examples:
    - tree: (VP (VBD left) (ADVP (VBG smiling)))
      has: [advcl(1, 2)]
    - tree: (S (NP (PRP We)) (VP (VBD left) (ADVP (RB early))))
      fires: no

- name: interjection-is-no-adverb
  why: An interjection is a discourse word, whatever its phrase.
  match:
    word: {relation: [advmod, cc, case, mark], tag: UH}
  do:
    - relabel: {word: discourse}
  examples:
    - tree: (VP (VB go) (ADVP (UH please)))
      has: [discourse(1, 2)]
    - tree: (S (NP (PRP She)) (VP (VBZ sings) (ADVP (RB well))))
      fires: no

- name: adjective-is-no-number
  why: An adjective that heads a quantity is amod.
  match:
    word: {relation: nummod, tag: [adjective, verb]}
  do:
    - relabel: {word: amod}
  examples:
    - tree: (NP (QP (RB very) (JJ many)) (NNS owls))
      has: [amod(3, 2)]
    - tree: (S (NP (QP (RB About) (CD ten)) (NNS owls)) (VP (VBD left)))
      fires: no

- name: en-ud-adverb-is-no-number
  why: An adverb there is advmod.
  match:
    word: {relation: nummod, tag: adverb}
  do:
    - relabel: {word: advmod}
  examples:
    - tree: (NP (QP (RB just) (RB about)) (NN enough))
      has: [advmod(3, 2)]
    - tree: (NP (QP (RB about) (CD ten)) (NNS owls))
      fires: no

- name: determiner-is-no-number
  why: And a determiner is det.
  match:
    word: {relation: nummod, tag: [DT, PDT]}
  do:
    - relabel: {word: det}
  examples:
    - tree: (NP (QP (RB almost) (DT all)) (NNS owls))
      has: [det(3, 2)]
    - tree: (S (NP (QP (RB Almost) (CD ten)) (NNS owls)) (VP (VBD left)))
      fires: no

- name: oblique-on-a-noun
  why: Under a word that is an argument and no predicate, a phrase is a nominal modifier.
  match:
    phrase: {relation: obl, head: noun}
    noun: {relation: argument, not: {tag: adjective}}
  do:
    - relabel: {phrase: nmod}
  examples:
    - tree: (VP (VBD left) (PP (NP-TMP (NNS weeks)) (IN after) (NP (NN spring))))
      has: [nmod(4, 2)]
    - tree: (S (NP (PRP She)) (VP (VBZ is) (NP (DT a) (NN poet)) (PP-TMP (IN at) (NP (NN night)))))  # The noun is a predicate.
      fires: no

- name: punctuation-is-punct
  why: A phrase of nothing but punctuation is punctuation.
  match:
    mark: {tag: punctuation, not: {relation: [punct, root]}}
  do:
    - relabel: {mark: punct}
  examples:
    - tree: "(S (VP (VB Go)) (X (: ...)))"
      has: [punct(1, 2)]
    - tree: (S (NP (NN Tea) (CC &) (NN cake)) (VP (VBP help)))  # The tag makes this sign a word.
      fires: no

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
    - tree: (S (NP (PRP We)) (VP (VBD ran) (PP (IN because) (IN of) (NP (NN rain)))))
      fires: no

- name: punctuation-is-projective
  why: A punctuation mark's arc crosses no other.
  match:
    mark: {relation: punct}
  do:
    - uncross: mark
  examples:
    - tree: (S (NP-SBJ (NP (NN News)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN of) (NP (NN rain)))) (. .))
      has: [punct(4, 5)]
    - tree: (S (NP-SBJ (NP (NN News)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN of) (NP (NN rain)))))  # Only the arc of a word crosses.
      fires: no

# ---- Features that depend on other words. A verb without a subject gets no person or number.

- name: en-ud-plural-you
  why: You is plural in "you guys" and "you all".
  match:
    you: {form: you, tag: PRP, sister: plural, not: {relation: [obj, iobj]}}
    plural: {just-after: you, form: [guys, all, both, two, people, folks]}
  do:
    - set: {you: {features: {Number: Plur}}}
  examples:
    - tree: (NP (PRP you) (NNS guys))
      has: [1.Number=Plur]
    - tree: (VP (VB give) (NP (PRP you)) (NP (CD two)))
      fires: no

- name: en-ud-verb-agrees-with-a-pronoun
  why: A finite verb has the person and number of its subject.
  match:
    verb: {tag: [VBD, VBP], not: {relation: [aux, cop]}}
    subject: {tag: PRP, relation: nsubj, head: verb, pick: last}
  do:
    - set: {verb: {copy: {Person: subject, Number: subject}}}
  examples:
    - tree: (S (NP (PRP We)) (VP (VBD sang)))
      has: [2.Person=1, 2.Number=Plur]
    - tree: (VP (VBD saw) (NP (PRP us)))
      fires: no

- name: en-ud-auxiliary-agrees-with-a-pronoun
  why: So has a finite auxiliary or copula.
  match:
    auxiliary: {tag: [VBD, VBP], relation: [aux, cop], head: predicate}
    predicate: {}
    subject: {tag: PRP, relation: nsubj, head: predicate}
  unless:
    - {auxiliary: {relation: aux}, subject: {relation: "nsubj:outer"}}
  do:
    - set: {auxiliary: {copy: {Person: subject, Number: subject}}}
  examples:
    - tree: (S (NP (PRP I)) (VP (VBD had) (VP (VBN sung))))
      has: [2.Person=1, 2.Number=Sing]
    - tree: (VP (VBD had) (VP (VBN seen) (NP (PRP us))))
      fires: no

- name: en-ud-past-verb-agrees
  why: Any other subject is of the third person.
  match:
    verb: {tag: VBD, not: {relation: [aux, cop], form: were}}
    subject: {relation: [nsubj, csubj], head: verb, not: {tag: PRP, relation: "nsubj:outer"}}
  do:
    - set: {verb: {features: {Person: "3"}, copy: {Number: subject}}}
  examples:
    - tree: (S (NP (NNS Owls)) (VP (VBD sang)))
      has: [2.Person=3, 2.Number=Plur]
    - tree: (S (NP (PRP I)) (VP (VBD sang)))
      fires: no

- name: en-ud-past-auxiliary-agrees
  why: The same for an auxiliary or copula.
  match:
    auxiliary: {tag: VBD, relation: [aux, cop], head: predicate, not: {form: were}}
    predicate: {}
    subject: {relation: [nsubj, csubj], head: predicate, not: {tag: PRP}}
  unless:
    - {auxiliary: {relation: aux}, subject: {relation: "nsubj:outer"}}
  do:
    - set: {auxiliary: {features: {Person: "3"}, copy: {Number: subject}}}
  examples:
    - tree: (S (NP (NN Rain)) (VP (VBD had) (VP (VBN fallen))))
      has: [2.Person=3, 2.Number=Sing]
    - tree: (S (NP (PRP I)) (VP (VBD had) (VP (VBN sung))))
      fires: no

- name: en-ud-plural-verb
  why: With a subject of the third person, were and a present without -s are plural, as in "a lot are".
  match:
    verb: {tag: [VBD-BE, VBP], not: {relation: [aux, cop]}}
    subject: {relation: [nsubj, csubj], head: verb, not: {tag: PRP, relation: "nsubj:outer"}}
  unless:
    - verb: {tag: VBD, not: {form: were}}
  do:
    - set: {verb: {features: {Person: "3", Number: Plur}}}
  examples:
    - tree: (S (NP (DT Some)) (VP (VBP sing)))
      has: [2.Person=3, 2.Number=Plur]
    - tree: (S (NP (EX There)) (VP (VBD was) (NP (NN rain))))
      fires: no

- name: en-ud-plural-auxiliary
  why: The same for an auxiliary or copula.
  match:
    auxiliary: {tag: [VBD, VBP], relation: [aux, cop], head: predicate}
    predicate: {}
    subject: {relation: [nsubj, csubj], head: predicate, not: {tag: PRP}}
  unless:
    - auxiliary: {tag: VBD, not: {form: were}}
    - {auxiliary: {relation: aux}, subject: {relation: "nsubj:outer"}}
  do:
    - set: {auxiliary: {features: {Person: "3", Number: Plur}}}
  examples:
    - tree: (S (NP (DT Some)) (VP (VBD were) (ADJP (JJ wet))))
      has: [2.Person=3, 2.Number=Plur]
    - tree: (S (NP (NN Tea)) (VP (VBD was) (ADJP (JJ hot))))
      fires: no

- name: en-ud-verb-agrees-with-conjuncts
  why: Subjects that are joined by and are a plural.
  match:
    second: {relation: conj, tag: [noun, PRP], head: subject}
    subject: {relation: nsubj, head: verb}
    and: {form: and, head: second}
    verb: {tag: [VBD, VBP], not: {form: was}}
  do:
    - set: {verb: {features: {Number: Plur}}}
  examples:
    - tree: (S (NP (NN Snow) (CC and) (NN rain)) (VP (VBD fell)))
      has: [4.Number=Plur]
    - tree: (S (NP (NN Snow) (CC or) (NN rain)) (VP (VBD fell)))
      fires: no

- name: en-ud-auxiliary-agrees-with-conjuncts
  why: The same for an auxiliary or copula.
  match:
    second: {relation: conj, tag: [noun, PRP], head: subject}
    subject: {relation: nsubj, head: predicate}
    and: {form: and, head: second}
    predicate: {}
    auxiliary: {tag: [VBD, VBP], relation: [aux, cop], head: predicate, not: {form: was}}
  do:
    - set: {auxiliary: {features: {Number: Plur}}}
  examples:
    - tree: (S (NP (NN Snow) (CC and) (NN rain)) (VP (VBD had) (VP (VBN fallen))))
      has: [4.Number=Plur]
    - tree: (S (NP (NN Snow) (CC or) (NN rain)) (VP (VBD had) (VP (VBN fallen))))
      fires: no

- name: en-ud-verb-agrees-with-an-antecedent
  why: A relative pronoun has the number of its noun.
  match:
    clause: {tag: VBD, not: {list: be}, relation: "acl:relcl", head: noun}
    pronoun: {tag: [WDT, WP], relation: nsubj, head: clause}
    noun: {}
  do:
    - set: {clause: {copy: {Number: noun}}}
  examples:
    - tree: (NP (NP (NNS owls)) (SBAR (WHNP (WDT that)) (S (VP (VBD sang)))))
      has: [3.Number=Plur]
    - tree: (NP (NP (NNS owls)) (SBAR (WHNP (WDT that)) (S (NP (PRP I)) (VP (VBD saw)))))
      fires: no

- name: en-ud-auxiliary-agrees-with-an-antecedent
  why: The same for an auxiliary.
  match:
    auxiliary: {tag: VBD, relation: aux, head: clause, not: {list: be}}
    clause: {relation: "acl:relcl", head: noun}
    noun: {}
    pronoun: {tag: [WDT, WP], relation: nsubj, head: clause}
  do:
    - set: {auxiliary: {copy: {Number: noun}}}
  examples:
    - tree: (NP (NP (NNS owls)) (SBAR (WHNP (WDT that)) (S (VP (VBD had) (VP (VBN sung))))))
      has: [3.Number=Plur]
    - tree: (NP (NP (NNS owls)) (SBAR (WHNP (WDT that)) (S (NP (PRP I)) (VP (VBD had) (VP (VBN seen))))))
      fires: no

- name: en-ud-conjoined-verb-agrees
  why: A conjoined verb without a subject of its own shares that of the first.
  match:
    verb: {tag: [VBD, VBP], relation: conj, head: first}
    first: {}
    subject: {relation: nsubj, head: first}
  unless:
    - own: {relation: [nsubj, csubj, expl], head: verb}
  do:
    - set: {verb: {features: {Person: "3"}}}
    - set: {verb: {copy: {Person: subject, Number: subject}}}
  examples:
    - tree: (S (NP (PRP We)) (VP (VP (VBD came)) (CC and) (VP (VBD sang))))
      has: [4.Person=1, 4.Number=Plur]
    - tree: (S (S (NP (PRP We)) (VP (VBD came))) (CC and) (S (NP (PRP he)) (VP (VBD sang))))
      fires: no

- name: en-ud-conjoined-auxiliary-agrees
  why: The same for an auxiliary or copula.
  match:
    auxiliary: {tag: [VBD, VBP], relation: [aux, cop], head: predicate}
    predicate: {relation: conj, head: first}
    first: {}
    subject: {relation: nsubj, head: first}
  unless:
    - own: {relation: [nsubj, csubj, expl], head: predicate}
  do:
    - set: {auxiliary: {features: {Person: "3"}}}
    - set: {auxiliary: {copy: {Person: subject, Number: subject}}}
  examples:
    - tree: (S (NP (PRP We)) (VP (VP (VBD came)) (CC and) (VP (VBD were) (ADJP (JJ wet)))))
      has: [4.Person=1, 4.Number=Plur]
    - tree: (S (S (NP (PRP We)) (VP (VBD came))) (CC and) (S (NP (PRP he)) (VP (VBD was) (ADJP (JJ wet)))))
      fires: no

- name: en-ud-imperative
  why: A bare verb that heads a sentence without a subject is an imperative.
  match:
    verb: {tag: VB, relation: [root, parataxis, ccomp]}
  unless:
    - other: {relation: [nsubj, csubj, expl, aux, mark], head: verb, not: {tag: VB}}
    - why: {tag: WRB, head: verb}
  do:
    - set: {verb: {features: {Mood: Imp, Person: "2", VerbForm: Fin}}}
  examples:
    - tree: (S (VP (VB Go)))
      has: [1.Mood=Imp, 1.VerbForm=Fin]
    - tree: (S (VP (TO To) (VP (VB go))))
      fires: no

- name: en-ud-imperative-auxiliary
  why: So is such a be or do.
  match:
    auxiliary: {tag: VB, relation: [aux, cop], head: predicate}
    predicate: {relation: [root, parataxis, ccomp]}
  unless:
    - other: {relation: [nsubj, csubj, expl, aux, mark], head: predicate, before: auxiliary}
    - subject: {relation: nsubj, head: predicate}
  do:
    - set: {auxiliary: {features: {Mood: Imp, Person: "2", VerbForm: Fin}}}
  examples:
    - tree: (S (VP (VB Be) (ADJP (JJ still))))
      has: [1.Mood=Imp]
    - tree: (S (VP (MD Must) (VP (VB be) (ADJP (JJ still)))))
      fires: no

- name: en-ud-conjoined-imperative
  why: So is a bare verb that is conjoined with one.
  match:
    verb: {tag: VB, relation: conj, head: first}
    first: {tag: VB, relation: [root, parataxis, ccomp]}
  unless:
    - other: {relation: [nsubj, csubj, expl, aux, mark], head: verb}
    - other: {relation: [nsubj, csubj, expl, aux, mark], head: first, not: {tag: VB}}
  do:
    - set: {verb: {features: {Mood: Imp, Person: "2", VerbForm: Fin}}}
  examples:
    - tree: (S (VP (VP (VB Sit)) (CC and) (VP (VB eat))))
      has: [3.Mood=Imp]
    - tree: (S (NP (PRP We)) (VP (MD can) (VP (VP (VB sit)) (CC and) (VP (VB eat)))))
      fires: no

- name: en-ud-perfect-participle
  why: After have, a past participle is not passive, unless be or get stands between.
  match:
    have: {relation: aux, list: [have, ambiguous-auxiliaries], head: verb, not: {relation: "aux:pass"}}
    verb: {tag: VBN}
  unless:
    - be: {relation: "aux:pass", head: verb}
  do:
    - set: {verb: {remove: Voice}}
  examples:
    - tree: (S (NP (PRP We)) (VP (VBP have) (VP (VBN eaten))))
      has: [3.Voice=_]
    - tree: (S (NP (PRP We)) (VP (VBP have) (VP (VBN been) (VP (VBN seen)))))
      fires: no

- name: en-ud-conjoined-perfect-participle
  why: Nor is one that shares that have.
  match:
    verb: {tag: VBN, relation: conj, head: first}
    first: {tag: VBN}
    have: {relation: aux, list: [have, ambiguous-auxiliaries], head: first, not: {relation: "aux:pass"}}
  unless:
    - be: {relation: "aux:pass", head: verb}
    - be: {relation: "aux:pass", head: first}
  do:
    - set: {verb: {remove: Voice}}
  examples:
    - tree: (S (NP (PRP We)) (VP (VBP have) (VP (VP (VBN eaten)) (CC and) (VP (VBN sung)))))
      has: [5.Voice=_]
    - tree: (S (NP (PRP We)) (VP (VBP have) (VP (VBN been) (VP (VP (VBN seen)) (CC and) (VP (VBN heard))))))
      fires: no

- name: en-ud-conjoined-gerund
  why: A form in -ing that is conjoined with a gerund or a noun is a gerund.
  match:
    verb: {tag: VBG, relation: conj, head: first}
    first: {relation: [acl, amod, xcomp, csubj, argument], not: {relation: "acl:relcl"}}
  unless:
    - be: {relation: aux, head: verb}
  do:
    - set: {verb: {features: {VerbForm: Ger, Tense: _}}}
  examples:
    - tree: (S (NP (PRP We)) (VP (VBP like) (S (VP (VP (VBG eating)) (CC and) (VP (VBG singing))))))
      has: [5.VerbForm=Ger]
    - tree: (S (NP (PRP We)) (VP (VBP are) (VP (VP (VBG eating)) (CC and) (VP (VBG singing)))))
      fires: no

- name: en-ud-relative-word
  why: A question word that opens a relative clause is relative.
  match:
    word: {tag: [WDT, WP, WP$, WRB], under: clause, before: clause}
    clause: {relation: ["acl:relcl", "advcl:relcl"]}
  do:
    - set: {word: {features: {PronType: Rel}}}
  examples:
    - tree: (NP (NP (NNS poets)) (SBAR (WHNP (WP who)) (S (VP (VBP sing)))))
      has: [2.PronType=Rel]
    - tree: (VP (VB ask) (SBAR (WHNP (WP who)) (S (VP (VBZ sings)))))
      fires: no

- name: en-ud-free-relative-word
  why: So is one that heads a relative clause.
  match:
    word: {tag: [WDT, WP, WRB]}
    clause: {relation: ["acl:relcl", "advcl:relcl"], head: word}
  do:
    - set: {word: {features: {PronType: Rel}}}
  examples:
    - tree: (VP (VBD ate) (SBAR (WHNP (WP what)) (S (NP (PRP she)) (VP (VBD made)))))
      has: [2.PronType=Rel]
    - tree: (NP (WP what) (SBAR (IN if) (S (NP (PRP it)) (VP (VBZ rains)))))
      fires: no
