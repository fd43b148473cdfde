# A rule with the name of one in urdu-cle replaces it. The others run after those of urdu-cle, unless `before` says.

# ---- Verbs

- name: verb-that-is-no-copula
  before: predicate-with-copula
  why: Only hai and tha are copulas. Become, stay and make head their clause, with the predicate as open complement.
  match:
    verb: {top: VC, parent: S, tag: verb, head: predicate, not: {list: [hai, tha]}}
    predicate: {phrase: -PDL}
  do:
    - swap: {predicate: verb}
    - move: {from: predicate, to: verb, only: {parent: [S, SBAR]}}
    - move: {from: predicate, to: verb, only: {parent: PP}, side: right}
    - relabel: {predicate: xcomp}
  examples:
    - tree: (S (NP-SUBJ (NNP سارہ)) (NP-PDL (NN ڈاکٹر)) (VC (VBF بن) (AUXA گئی)))  # Sara became a doctor.
      has: [root(0, 3), nsubj(3, 1), xcomp(3, 2)]
    - tree: (S (NP-SUBJ (NNP سارہ)) (NP-PDL (NN ڈاکٹر)) (VC (VBF ہے)))  # Sara is a doctor.
      fires: no

- name: predicate-with-copula
  why: The predicate heads its clause. The copula keeps no dependents.
  match:
    verb: {top: VC, parent: S, head: predicate, list: [hai, tha]}
    predicate: {phrase: -PDL}
  do:
    - relabel: {verb: cop}
    - move: {from: verb, to: predicate}
  examples:
    - tree: (S (NP-SUBJ (NN چائے)) (ADJP-PDL (JJ ٹھنڈی)) (VC (NEG نہیں) (VBF تھی)))  # The tea was not cold.
      has: [root(0, 2), advmod(2, 3), cop(2, 4)]
    - tree: (S (NP-SUBJ (NN چائے)) (ADJP-PDL (JJ ٹھنڈی)) (VC (NEG نہیں)))  # The tea is not cold.
      fires: no

- name: negation-without-copula
  why: The copula may be left out after nahin, which is still a negation.
  match:
    not: {tag: NEG, top: VC, relation: compound}
  do:
    - relabel: {not: advmod}
  examples:
    - tree: (S (NP-SUBJ (NN چائے)) (ADJP-PDL (JJ ٹھنڈی)) (VC (NEG نہیں)))  # The tea is not cold.
      has: [advmod(2, 3)]
    - tree: (S (NP-SUBJ (NN چائے)) (VC (VBF گر)) (VC (VBF پڑی)))  # The tea spilled.
      fires: no

- name: verb-that-takes-an-infinitive
  why: Want and begin are main verbs, though the treebank tags them as auxiliaries.
  match:
    main: {tag: [AUXA, AUXM], relation: compound, head: infinitive}
    infinitive: {tag: VBI, just-before: main}
  do:
    - swap: {infinitive: main}
    - move: {from: infinitive, to: main, side: right}
    - move: {from: infinitive, to: main, only: {relation: [nsubj, mark, cc, advcl, vocative, discourse]}}
    - relabel: {infinitive: xcomp}
  examples:
    - tree: (S (NP-SUBJ (NN بچہ)) (NP-OBJ (NN دودھ)) (VC (VBI پینا) (AUXM چاہتا) (AUXT ہے)))  # The child wants to drink milk.
      has: [nsubj(4, 1), obj(3, 2), xcomp(4, 3), aux(4, 5)]
    - tree: (S (NP-OBJ (NN دودھ)) (VC (VBI پینا) (AUXM چاہیے)))  # One should drink milk.
      fires: no

# ---- Nouns of place and time

- name: place-noun-as-postposition
  why: >-
    In ghar ke andar (inside the house), the noun of place is part of the postposition, and the house is the head.
    These nouns are a closed class. After ka they are plain nouns, and after any genitive dur (far) is daur (era).
  match:
    place: {list: place-and-time, not: {tag: [VBF, VBI, auxiliary, NNP, INJ]}}
    marker: {just-before: place, tag: case-marker, head: noun, not: {form: کا}}
    noun: {head: place}
  unless:
    - {place: {form: دور}, marker: {tag: PSPG}}
  do:
    - swap: {place: noun}
    - move: {from: place, to: noun}
    - relabel: {place: case}
  examples:
    - tree: (S (NP-ADJ (PP-G (NP (NN گھر)) (PSPG کے)) (NN اندر)) (VC (VBF بیٹھو)))  # Sit inside the house.
      has: [obl(4, 1), case(1, 2), case(1, 3)]
    - tree: (S (NP-SUBJ (PP-G (NP (NN ہوا)) (PSPG کا)) (NN رخ)) (VC (VBF بدلا)))  # The direction of the wind changed.
      fires: no

- name: other-noun-as-postposition
  why: Ki tarah (like), ke mutabiq (according to) and the like work the same way, unless the phrase is an argument.
  match:
    second: {list: [postposition-nouns, ur-ud-postposition-nouns], top: NP, relation: [nmod, obl], not: {top: -OBL, tag: NNP}}
    marker: {just-before: second, tag: case-marker, head: noun, not: {form: کا}}
    noun: {head: second}
  do:
    - swap: {second: noun}
    - move: {from: second, to: noun}
    - relabel: {second: case}
  examples:
    - tree: (S (NP (PP-G (NP (NN ہرن)) (PSPG کی)) (NN طرح)) (VC (VBF دوڑو)))  # Run like a deer.
      has: [obl(4, 1), case(1, 3)]
    - tree: (S (NP-OBJ (PP-G (NP (NN دیر)) (PSPG کی)) (NN وجہ)) (VC (VBF بتاؤ)))  # Tell the reason for the delay.
      fires: no

- name: marker-of-a-clause
  why: Any adposition on a clause is its marker.
  match:
    marker: {relation: case, head: verb}
    verb: {phrase: S, tag: verb}
  do:
    - relabel: {marker: mark}
  examples:
    - tree: (S (NP-ADJ (PP-G (S (VC (VBI کھانے))) (PSPG کے)) (NN بعد)) (VC (VBF آؤ)))  # Come after eating.
      has: [mark(1, 3)]
    - tree: (S (NP-ADJ (PP-G (NP (NN شام)) (PSPG کے)) (NN بعد)) (VC (VBF آؤ)))  # Come after evening.
      fires: no

- name: marked-clause-is-adverbial
  why: What a place noun made a postpositional phrase of is an adverbial clause if its head is a verb.
  match:
    verb: {relation: [obl, advmod], tag: verb}
  do:
    - relabel: {verb: advcl}
  examples:
    - tree: (S (NP-ADJ (PP-G (S (VC (VBI کھانے))) (PSPG کے)) (NN بعد)) (VC (VBF آؤ)))  # Come after eating.
      has: [advcl(4, 1)]
    - tree: (S (NP-ADJ (PP-G (NP (NN شام)) (PSPG کے)) (NN بعد)) (VC (VBF آؤ)))  # Come after evening.
      fires: no

# ---- Clauses without a finite verb, in which the treebank often marks no functions

- name: ur-ud-object-of-an-infinitive
  why: >-
    A noun phrase with no postposition and no function, just before an infinitive or its host, is the object.
    Nouns of place and time are not, and verbs of being and of motion have none.
  match:
    verb: {tag: VBI, not: {list: ur-ud-intransitives}}
    noun: &unmarked-noun
      top: NP
      relation: obl
      head: verb
      before: verb
      not:
        top: [-ADJ, -OBL]
        list: [place-and-time, postposition-nouns, ur-ud-pointing-adverbs, ur-ud-relating-adverbs, ur-ud-asking-adverbs, ur-ud-indefinite-adverbs]
  unless: &no-place-for-an-object
    - object: {head: verb, relation: obj}
    - marker: {head: noun, relation: case}
    - later: {head: verb, after: noun, before: verb, not: {relation: [compound, advmod, punct]}}
  do:
    - relabel: {noun: obj}
  examples:
    - tree: (S (NP (NN خط)) (VC (VBI لکھنا)))  # to write a letter
      has: [obj(2, 1)]
    - tree: (S (NP (NN بازار)) (VC (VBI جانا)))  # to go to the market
      fires: no

- name: ur-ud-object-of-a-stem-with-kar
  why: The same holds before a stem with kar (having done).
  match:
    verb: {tag: VBF, not: {list: ur-ud-intransitives}}
    kar: {tag: SCK, just-after: verb}
    noun: *unmarked-noun
  unless: *no-place-for-an-object
  do:
    - relabel: {noun: obj}
  examples:
    - tree: (S (NP (NN چائے)) (VC (VBF پی) (SCK کر)))  # having drunk tea
      has: [obj(2, 1)]
    - tree: (S (NP (NN اندر)) (VC (VBF دیکھ) (SCK کر)))  # having looked inside
      fires: no

- name: ur-ud-bare-noun-before-karna
  why: But a noun just before karna (do), alone or with a genitive, is the host of that light verb.
  match:
    verb: {tag: verb, list: ur-ud-doing}
    noun: {tag: NN, top: NP, relation: obj, head: verb, just-before: verb, not: {top: -OBJ}}
  unless:
    modifier: {head: noun, relation: [amod, det, nummod]}
  do:
    - relabel: {noun: compound}
  examples:
    - tree: (S (NP (NN صفائی)) (VC (VBI کرنا)))  # to clean
      has: [compound(2, 1)]
    - tree: (S (NP (JJ اچھا) (NN کام)) (VC (VBI کرنا)))  # to do good work
      fires: no

# ---- Coordination

- name: coordinated-clause
  why: A clause after a conjunction or a comma is a conjunct of the first clause.
  match:
    clause: {top: S, parent: S, relation: advcl, head: first, after: first}
    first: {}
    link: {tag: coordinator, sister: clause, after: first}
  do:
    - relabel: {clause: conj}
  examples:
    - tree: (S (S (NP-SUBJ (NN ہوا)) (VC (VBF چلی))) (CC اور) (S (NP-SUBJ (NN پتے)) (VC (VBF گرے))))  # Wind blew and leaves fell.
      has: [conj(2, 5)]
    - tree: (S (S (VC (VBF سنو))) (PUE !) (S (VC (VBF رکو))))  # Listen! Stop.
      fires: no

- name: coordinator-of-clause
  why: A conjunction, a comma or a modifier after the first conjunct belongs to the next one.
  match:
    link: {relation: [cc, punct, mark, amod, det, nummod, compound, nmod], head: first, after: first,
           not: {tag: [RRB, PUP, verb, auxiliary]}}
    first: {}
    next: {relation: [conj, appos], head: first, sister: link, after: link}
  do:
    - attach: {link: next}
  examples:
    - tree: (NP (NN نمک) (CC اور) (JJ کالی) (NN مرچ))  # salt and black pepper
      has: [conj(1, 4), cc(4, 2), amod(4, 3)]
    - tree: (S (S (VC (VBF سنو))) (PUE !) (S (VC (VBF رکو))))  # Listen! Stop.
      fires: no

- name: coordinated-modifiers
  why: Two modifiers with a conjunction between them are coordinated with each other.
  match:
    link: {tag: CC, head: noun, before: noun, previous-sister: first, next-sister: second}
    noun: {}
    first: {relation: [amod, nummod, det, nmod, advmod, obl, advcl, acl]}
    second: {head: noun, not: {relation: function-word}}
  do:
    - attach: {second: first, link: second}
    - relabel: {second: conj}
  examples:
    - tree: (NP (JJ لال) (CC اور) (JJ پیلے) (NN پھول))  # red and yellow flowers
      has: [amod(4, 1), conj(1, 3), cc(3, 2)]
    - tree: (S (NP-OBJ (JJ لال) (PUC ،) (JJ تازہ) (NN پھول)) (VC (VBF لاؤ)))  # Bring red, fresh flowers.
      fires: no

- name: clause-after-clause
  why: A finite clause that just follows another is set beside it.
  match:
    clause: {top: S, parent: S, relation: advcl, head: first, after: first}
    first: {}
  do:
    - relabel: {clause: parataxis}
  examples:
    - tree: (S (S (VC (VBF سنو))) (PUE !) (S (NP-SUBJ (NN گاڑی)) (VC (VBF آئی))))  # Listen! The train has come.
      has: [parataxis(1, 4)]
    - tree: (S (S (VC (VBF ہنستے))) (NP-SUBJ (NN بچے)) (VC (VBF آئے)))  # The children came laughing.
      fires: no

# ---- Subordinate clauses, which urdu-cle calls acl

- name: relative-clause
  why: A clause with jo or jahan is a relative clause.
  match:
    relative: {tag: [PRR, PRD], under: clause}
    clause: {top: [SBAR, S], relation: acl, pick: last}
  unless:
    - that: {list: that, head: clause}
    - inner: {phrase: SBAR, under: clause}
      relative: {under: inner}
  do:
    - relabel: {clause: "acl:relcl"}
  examples:
    - tree: (NP (NN لڑکا) (S (NP-SUBJ (PRR جو)) (VC (VBF جیتا))))  # the boy who won
      has: ["acl:relcl(1, 3)"]
    - tree: (S (VC (VBF بتاؤ)) (SBAR (S (NP-SUBJ (PRP کون)) (VC (VBF جیتا)))))  # Tell who won.
      fires: no

- name: relative-clause-of-place
  why: So is one with jahan (where) or jitna (as much as).
  match:
    relative: {list: relative-adverbs, head: clause}
    clause: {top: SBAR, relation: acl}
  unless:
    that: {list: that, head: clause}
  do:
    - relabel: {clause: "acl:relcl"}
  examples:
    - tree: (S (NP-PDL (PDM وہ) (NN شہر)) (VC (VBF ہے)) (SBAR (S (NP-ADJ (NN جہاں)) (VC (VBF رہے)))))  # It is the town where they lived.
      has: ["acl:relcl(2, 5)"]
    - tree: (S (VC (VBF بتاؤ)) (SBAR (S (NP-ADJ (NN کہاں)) (VC (VBF رہے)))))  # Tell where they lived.
      fires: no

- name: antecedent-with-demonstrative
  why: A relative clause after the verb belongs to the noun that has a demonstrative, if there is one.
  match:
    clause: {relation: "acl:relcl", head: verb, parent: S}
    verb: {}
    noun: {head: verb, before: clause, relation: [nsubj, obj, iobj, obl, xcomp], pick: last}
    that: {head: noun, tag: PDM}
  unless:
    own: {head: verb, tag: PDM}
  do:
    - attach: {clause: noun}
  examples:
    - tree: (S (NP-SUBJ (PDM وہ) (NN گھر)) (VC (VBF بکا)) (SBAR (S (NP-SUBJ (PRR جو)) (VC (VBF جلا)))))  # The house that burnt was sold.
      has: ["acl:relcl(2, 5)"]
    - tree: (S (NP-SUBJ (NN خط)) (VC (VBF آیا)) (SBAR (S (NP-SUBJ (PRR جو)) (VC (VBF بھیگا) (AUXT تھا)))))  # A letter came that was wet.
      fires: no

- name: nearest-antecedent
  why: Otherwise it belongs to the last noun before the verb. The treebank does not say, so this is a guess.
  match:
    clause: {relation: "acl:relcl", head: verb, parent: S}
    verb: {tag: [verb, JJ, NEG]}
    noun: {head: verb, before: clause, tag: [noun, pronoun], relation: [nsubj, obj, iobj, obl, xcomp], pick: last}
  do:
    - attach: {clause: noun}
  examples:
    - tree: (S (NP-SUBJ (NN خط)) (VC (VBF آیا)) (SBAR (S (NP-SUBJ (PRR جو)) (VC (VBF بھیگا) (AUXT تھا)))))  # A letter came that was wet.
      has: ["acl:relcl(1, 4)"]
    - tree: (S (NP-SUBJ (NNP علی)) (VC (VBF بولا)) (SBAR (SC کہ) (S (VC (VBF آؤ)))))  # Ali said to come.
      fires: no

- name: then-clause-is-the-main-one
  why: In "if ... to ...", the clause with to is the main clause, and the first one is adverbial.
  match:
    then: {list: then, tag: SC, head: main}
    main: {top: SBAR, relation: acl, head: first, after: first}
    first: {}
  unless:
    that: {list: that, head: main}
  do:
    - swap: {first: main}
    - move: {from: first, to: main, only: {parent: SBAR}}
    - move: {from: first, to: main, only: {tag: PUP}}
    - relabel: {first: advcl}
  examples:
    - tree: (S (SCP اگر) (VC (VBF بلاؤ)) (SBAR (SC تو) (S (VC (VBF آؤں)))) (PUP ۔))  # If you call, I come.
      has: [mark(2, 1), advcl(4, 2), root(0, 4), punct(4, 5)]
    - tree: (S (VC (VBF بلاؤ)) (SBAR (SC تاکہ) (S (VC (VBF آؤں)))))  # Call, so that I come.
      fires: no

- name: conjunct-of-the-then-clause
  why: A conjunct after the main clause goes with it, not with the condition.
  match:
    conjunct: {relation: [conj, parataxis], head: condition}
    condition: {relation: advcl, head: main}
    main: {after: condition, before: conjunct}
  do:
    - attach: {conjunct: main}
  examples:
    - tree: (S (S (VC (VBF بلاؤ)) (SBAR (SC تو) (S (VC (VBF آؤں))))) (CC اور) (S (VC (VBF رکوں))))  # Call, and I come and stay.
      has: [conj(3, 5)]
    - tree: (S (S (S (VC (VBF آؤ))) (CC اور) (S (VC (VBF بلاؤ)))) (SBAR (SC تو) (S (VC (VBF چلوں)))))  # If you come and call, I go.
      fires: no

- name: adverbial-clause
  why: Any subordinator but keh (that) makes an adverbial clause.
  match:
    clause: {relation: acl, top: SBAR, not: {relation: "acl:relcl"}}
    marker: {head: clause, tag: SC, parent: SBAR, not: {list: that}}
  unless:
    that: {list: that, head: clause}
  do:
    - relabel: {clause: advcl}
  examples:
    - tree: (S (VC (VBF بیٹھو)) (SBAR (SC تاکہ) (S (NP-SUBJ (NN بات)) (VC (VBF ہو)))))  # Sit, so that we can talk.
      has: [advcl(1, 4)]
    - tree: (S (VC (VBF کہو)) (SBAR (SC کہ) (S (VC (VBF آؤ)))))  # Say to come.
      fires: no

- name: complement-clause
  why: The other finite clauses of a predicate, with keh or as direct speech, are its complements.
  match:
    clause: {relation: acl, top: SBAR, parent: S, not: {relation: "acl:relcl"}}
  do:
    - relabel: {clause: ccomp}
  examples:
    - tree: (S (VC (VBF بتاؤ)) (SBAR (SC کہ) (S (NP-SUBJ (PRP کون)) (VC (VBF آیا)))))  # Tell me who came.
      has: [ccomp(1, 4)]
    - tree: (S (NP-SUBJ (NN خبر) (SBAR (SC کہ) (S (NP-SUBJ (PRP وہ)) (VC (VBF جیتا))))) (VC (VBF پھیلی)))  # The news that he won spread.
      fires: no

# ---- Names and fixed expressions

- name: name-is-flat
  why: The first word of a name is its head.
  match:
    first: {tag: NNP, relation: compound, head: last, before: last}
    last: {tag: NNP}
  unless:
    - common-word: {just-after: first, not: {tag: NNP}}
    - rest: {head: last, relation: flat}
  do:
    - swap: {last: first}
    - move: {from: last, to: first}
    - relabel: {last: flat}
  examples:
    - tree: (NP (NNP مریم) (NNP بی‌بی) (NNP خان))  # Maryam Bibi Khan
      has: [root(0, 1), flat(1, 3)]
    - tree: (S (NP-SUBJ (NNP لاہور) (NN شہر)) (VC (VBF جاگا)))  # The city of Lahore woke.
      fires: no

- name: rest-of-the-name
  why: The other words of a name hang on its first.
  match:
    word: {tag: NNP, relation: compound, head: first, after: first}
    first: {tag: NNP}
  do:
    - relabel: {word: flat}
  examples:
    - tree: (NP (NNP مریم) (NNP بی‌بی) (NNP خان))
      has: [flat(1, 2)]
    - tree: (S (NP-SUBJ (NNP لاہور) (NN ریلوے) (NNP اسٹیشن)) (VC (VBF کھلا)))  # Lahore railway station opened.
      fires: no

- name: ur-ud-number-of-several-words
  why: In "five thousand", the first number multiplies the second, and UD makes them a compound.
  match:
    power: {tag: CD, list: ur-ud-powers-of-ten}
    factor: {tag: [CD, FR], relation: nummod, just-before: power, sister: power, not: {list: ur-ud-powers-of-ten}}
  do:
    - attach: {factor: power}
    - relabel: {factor: compound}
  examples:
    - tree: (NP (CD پانچ) (CD ہزار) (NN روپے))  # five thousand rupees
      has: [compound(2, 1), nummod(3, 2)]
    - tree: (NP (CD دو) (CD تین) (NN دن))  # two or three days
      fires: no

- name: fixed-expression
  why: Kam az kam (at least) and its like are fixed adverbs, headed by their first word.
  match:
    link: {tag: PSPI, sister: [first, last]}
    first: {just-before: link, tag: Q}
    last: {just-after: link, tag: Q}
  do:
    - attach: {last: first, link: first}
    - relabel: {link: fixed, last: fixed, first: advmod}
    - set: {first: {upos: ADV, features: {ExtPos: ADV}}}
  examples:
    - tree: (QP (Q بیش) (PSPI از) (Q بیش))  # as much as possible
      has: [fixed(1, 2), fixed(1, 3)]
    - tree: (S (QP (Q کم) (CC یا) (Q زیادہ)) (VC (VBF کھاؤ)))  # Eat less or more.
      fires: no

# ---- What UD asks of every sentence

- name: one-subject
  why: A predicate has one subject. An earlier one is the topic.
  match:
    topic: {relation: [nsubj, csubj], head: predicate}
    predicate: {}
    subject: {relation: [nsubj, csubj], head: predicate, after: topic}
  do:
    - relabel: {topic: dislocated}
  examples:
    - tree: (S (NP-SUBJ (NNP علی)) (NP-SUBJ (PRP وہ)) (VC (VBF سویا)))  # Ali, he slept.
      has: [dislocated(3, 1), nsubj(3, 2)]
    - tree: (S (NP-SUBJ (NNP علی)) (VC (VBF بولا)) (SBAR (SC کہ) (S (NP-SUBJ (PRP وہ)) (VC (VBF سویا)))))  # Ali said that he slept.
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
    - tree: (S (PP-OBJ (NP (NNP علی)) (PSPKO کو)) (NP-OBJ (NN کپتان)) (VC (VBF چنا)))  # They chose Ali as captain.
      has: [obj(4, 1), xcomp(4, 3)]
    - tree: (S (PP-OBL (NP (NNP علی)) (PSPKO کو)) (NP-OBJ (NN قلم)) (VC (VBF دو)))  # Give Ali the pen.
      fires: no

- name: noun-is-no-adverb
  why: A noun or pronoun that modifies a predicate is oblique.
  match:
    noun: {relation: advmod, tag: [noun, PRP, PRR, PRS, PRF, APNA, CD, OD, adposition, VALA]}
  do:
    - relabel: {noun: obl}
  examples:
    - tree: (S (ADJP (PP-G (NP (NN ہوا)) (PSPG کے)) (JJ خلاف)) (VC (VBF چلو)))  # Walk against the wind.
      has: [obl(4, 1)]
    - tree: (S (ADVP (RB آہستہ)) (VC (VBF چلو)))  # Walk slowly.
      fires: no

- name: subordinator-is-no-adverb
  why: A subordinator marks its clause, whatever its phrase.
  match:
    word: {relation: advmod, tag: SC}
  do:
    - relabel: {word: mark}
  examples:
    - tree: (S (ADVP (SC اگر)) (NP-SUBJ (PRP وہ)) (VC (VBF آئے)))  # if he comes
      has: [mark(3, 1)]
    - tree: (S (ADVP (RB شاید)) (NP-SUBJ (PRP وہ)) (VC (VBF آئے)))  # Perhaps he will come.
      fires: no

- name: interjection-is-no-adverb
  why: An interjection is a discourse word, whatever its phrase.
  match:
    word: {relation: advmod, tag: INJ}
  do:
    - relabel: {word: discourse}
  examples:
    - tree: (S (ADVP (INJ ہاں)) (VC (VBF چلو)))  # Yes, let us go.
      has: [discourse(2, 1)]
    - tree: (S (ADVP (RB فوراً)) (VC (VBF چلو)))  # Go at once.
      fires: no

- name: only-determiners-are-det
  why: Any other head of a demonstrative phrase modifies the noun like an adjective.
  match:
    word: {relation: det, not: {tag: [pronoun, Q, JJ]}}
  do:
    - relabel: {word: amod}
  examples:
    - tree: (NP (DMP (OD پہلی)) (NN بار))  # the first time
      has: [amod(2, 1)]
    - tree: (S (NP-OBJ (DMP (PDM یہ)) (NN کام)) (VC (VBF کرو)))  # Do this work.
      fires: no

- name: modifiers-beside-a-determiner
  why: Adjectives and numbers in a demonstrative phrase modify the noun.
  match:
    determiner: {relation: det, head: noun}
    noun: {}
    modifier: {head: determiner, relation: [amod, nummod, nmod, acl]}
  do:
    - move: {from: determiner, to: noun, only: {relation: [amod, nummod, nmod, acl]}}
  examples:
    - tree: (NP (DMP (PDM یہ) (JJ سارا)) (NN کام))  # all this work
      has: [det(3, 1), amod(3, 2)]
    - tree: (S (NP-OBJ (DMP (PDM یہ) (PRT ہی)) (NN کام)) (VC (VBF کرو)))  # Do this very work.
      fires: no

- name: oblique-on-a-noun
  why: Under a noun that is no predicate, a phrase is a nominal modifier.
  match:
    phrase: {relation: obl, head: noun}
    noun: {tag: [noun, pronoun], relation: [nsubj, obj, iobj, obl, nmod, appos, vocative, dislocated]}
  unless:
    - copula: {relation: cop, head: noun}
  do:
    - relabel: {phrase: nmod}
  examples:
    - tree: (S (NP-SUBJ (NP-OBL (NN گھر)) (NN واپسی)) (VC (VBF ہوئی)))  # The return home took place.
      has: [nmod(2, 1)]
    - tree: (S (NP-SUBJ (NN بچہ)) (PP (NP (NN گھر)) (PSP میں)) (VC (VBF سویا)))  # The child slept in the house.
      fires: no

- name: punctuation-is-punct
  why: A phrase of nothing but punctuation is punctuation.
  match:
    mark: {tag: punctuation, not: {tag: SYM, relation: [punct, root]}}
  do:
    - relabel: {mark: punct}
  examples:
    - tree: (S (NP (PU ") (PU ")) (VC (VBF لکھو)))
      has: [punct(3, 1)]
    - tree: (S (NP-OBJ (CD 5) (SYM $)) (VC (VBF دو)))  # Give 5 dollars.
      fires: no

- name: function-words-are-leaves
  why: What hangs on a function word belongs to that word's head.
  match:
    word: {relation: function-word, head: content}
    content: {}
    below: {head: word}
  do:
    - move: {from: word, to: content}
  examples:
    - tree: (S (NP (PU ") (PU ")) (VC (VBF لکھو)))
      has: [punct(3, 2)]
    - tree: (S (NP-OBJ (ADJP (Q بہت) (JJ گرم)) (NN چائے)) (VC (VBF لاؤ)))  # Bring very hot tea.
      fires: no

- name: punctuation-is-projective
  why: A punctuation mark's arc crosses no other.
  match:
    mark: {relation: punct}
  do:
    - uncross: mark
  examples:
    - tree: (S (NP-SUBJ (PDM وہ) (NN گھر)) (VC (VBF بکا)) (SBAR (S (NP-SUBJ (PRR جو)) (VC (VBF جلا)))) (PUP ۔))
      has: [punct(5, 6)]
    - tree: (S (NP-SUBJ (PDM وہ) (NN گھر)) (VC (VBF بکا)) (SBAR (S (NP-SUBJ (PRR جو)) (VC (VBF جلا)))))  # Only the arc of a word crosses.
      fires: no

# ---- Verbs in -a, which may be a perfective or a bare stem: bana is "was made" or "make".

- name: ur-ud-stem-or-perfective
  why: Before jana and other helping verbs, a form in -ا may be either, unless it ends in -یا or -تا. Nothing is said of it.
  match:
    verb: {tag: VBF, ends: ا, not: {ends: [یا, تا], list: [ur-ud-vowel-stems, hona, tha], form: کہا}}
    next: {just-after: verb, tag: AUXA}
  unless:
    - verb: {relation: [aux, cop]}
  do:
    - set: {verb: {remove: [lemma, Aspect, VerbForm, Gender, Number]}}
  examples:
    - tree: (S (VC (VBF گھبرا) (AUXA گیا)))
      has: [1.lemma=_, 1.Aspect=_]
    - tree: (S (VC (VBF دیکھا) (AUXT ہے)))
      fires: no

- name: ur-ud-bare-stem
  why: Before kar, a modal, the progressive or a verb of the class of dena, a form in -ا is a stem, unless it ends in -یا or -تا.
  match:
    verb: {tag: VBF, ends: ا, not: {ends: [یا, تا], list: [hona, tha], relation: [aux, cop]}}
    next: {just-after: verb, tag: [SCK, AUXM, AUXP, AUXA]}
  unless:
    - next: {tag: AUXA, not: {list: ur-ud-vector-verbs}}
  do:
    - set: {verb: {build: {lemma: "{verb.form}نا"}, remove: [Aspect, VerbForm, Gender, Number]}}
  examples:
    - tree: (S (VC (VBF بنا) (AUXA دیا)))
      has: [1.lemma=بنانا, 1.Aspect=_]
    - tree: (S (VC (VBF بنا) (AUXA ہوا)))
      fires: no
