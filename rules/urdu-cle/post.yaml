# Rules on the dependency tree, in this order. In the examples, obj(3, 2) says that word 2 is the obj of word 3.

# ---- Recipients

- name: recipient-with-ko
  why: An oblique marked by ko is the recipient.
  match:
    noun: {top: PP-OBL}
    marker: {head: noun, tag: PSPKO}
  do:
    - relabel: {noun: iobj}
  examples:
    - tree: (S (PP-OBL (NP (NNP سارہ)) (PSPKO کو)) (NP-OBJ (NN قلم)) (VC (VBF دو)))  # Give Sara the pen.
      has: [iobj(4, 1)]
    - tree: (S (PP-OBL (NP (NN میز)) (PSP پر)) (NP-OBJ (NN قلم)) (VC (VBF رکھو)))  # Put the pen on the table.
      lacks: [iobj(4, 1)]
    - tree: (S (PP-OBJ (NP (NNP سارہ)) (PSPKO کو)) (VC (VBF بلاؤ)))  # Call Sara.
      fires: no

- name: recipient-pronoun
  why: A dative pronoun has ko built in.
  match:
    pronoun: {top: NP-OBL, list: dative-pronouns}
  do:
    - relabel: {pronoun: iobj}
  examples:
    - tree: (S (NP-OBL (PRP مجھے)) (NP-OBJ (NN قلم)) (VC (VBF دو)))  # Give me the pen.
      has: [iobj(3, 1)]
    - tree: (S (NP-OBJ (PRP مجھے)) (VC (VBF بلاؤ)))  # Call me.
      fires: no

# ---- The copula

- name: place-noun-as-predicate
  why: If the predicate is a noun of place after a marker (is near us), the verb heads the clause and is no copula.
  match:
    place: {list: place-and-time, phrase: -PDL, not: {tag: NNP}}
    marker: {just-before: place, tag: case-marker}
    verb: {top: VC, head: place}
  do:
    - swap: {place: verb}
    - move: {from: place, to: verb, only: {parent: [S, SBAR]}}
    - relabel: {place: obl}
  examples:
    - tree: (S (NP-SUBJ (NN چابی)) (NP-PDL (PP-G (NP (NNP علی)) (PSPG کے)) (NN پاس)) (VC (VBF ہے)))  # Ali has the key.
      has: [root(0, 5), nsubj(5, 1), nmod(5, 2)]
    - tree: (S (NP-SUBJ (NN گھر)) (NP-PDL (NN قریب)) (VC (VBF ہے)))  # The house is near.
      fires: no

- name: predicate-with-copula
  why: The predicate link heads its clause, and is the root of a main clause. The verb is its copula and keeps no dependents.
  match:
    verb: {top: VC, parent: S, head: predicate}
    predicate: {phrase: -PDL}
  do:
    - relabel: {verb: cop}
    - move: {from: verb, to: predicate}
  examples:
    - tree: (S (NP-SUBJ (NN چائے)) (ADJP-PDL (JJ ٹھنڈی)) (VC (NEG نہیں) (VBF تھی)))  # The tea was not cold.
      has: [root(0, 2), advmod(2, 3), cop(2, 4)]
    - tree: (S (NP-SUBJ (NN چائے)) (VC (VBF گر)) (VC (VBF گئی)))  # The tea spilled.
      fires: no

# ---- Non-finite clauses

- name: infinitive-complement
  why: An object clause headed by an infinitive is an open complement.
  match:
    verb: {top: S-OBJ, tag: VBI}
  do:
    - relabel: {verb: xcomp}
  examples:
    - tree: (S (NP-SUBJ (NN بچہ)) (S-OBJ (VC (VBI تیرنا))) (VC (VBF جانتا) (AUXT ہے)))  # The child knows how to swim.
      has: [xcomp(3, 2)]
    - tree: (S (S-SUBJ (VC (VBI تیرنا))) (ADJP-PDL (JJ آسان)) (VC (VBF ہے)))  # Swimming is easy.
      fires: no

- name: conjunctive-participle
  why: A clause closed by kar (having done) is adverbial.
  match:
    kar: {tag: SCK, parent: SBAR, head: verb}
    verb: {top: SBAR}
  do:
    - relabel: {verb: advcl}
  examples:
    - tree: (S (SBAR (S (VC (VBF نہا))) (SCK کر)) (VC (VBF آؤ)))  # Come after bathing.
      has: [advcl(3, 1)]
    - tree: (S (VC (VBF کہو)) (SBAR (SC کہ) (S (VC (VBF آؤ)))))  # Say to come.
      fires: no

- name: marker-after-infinitive
  why: A case marker right after an infinitive marks a clause.
  match:
    verb: {tag: VBI}
    marker: {just-after: verb, tag: case-marker, relation: case}
  do:
    - relabel: {marker: mark}
  examples:
    - tree: (S (PP (S (VC (VBI دوڑنے))) (PSPSE سے)) (NP-SUBJ (NN پیاس)) (VC (VBF لگی)))  # Running made me thirsty.
      has: [mark(1, 2)]
    - tree: (S (PP (NP (NN دھوپ)) (PSPSE سے)) (VC (VBF بچو)))  # Keep out of the sun.
      fires: no

- name: second-marker-after-infinitive
  why: In ke liye (in order to) and the like, the second marker follows the first.
  match:
    first: {tag: case-marker, relation: mark}
    second: {just-after: first, tag: case-marker, relation: case}
  do:
    - relabel: {second: mark}
  examples:
    - tree: (S (PP (S (VC (VBI کھیلنے))) (PSPG کے) (PSP لیے)) (VC (VBF آؤ)))  # Come to play.
      has: [mark(1, 2), mark(1, 3)]
    - tree: (S (PP (NP (NN چائے)) (PSPG کے) (PSP لیے)) (VC (VBF آؤ)))  # Come for tea.
      fires: no

# ---- Nouns of place and time
# These are a closed class. A verb, a name or an interjection can be spelled like one: bech (sell) and bich (amid).

- name: place-noun-as-postposition
  why: In ghar ke andar (inside the house), the noun of place is part of the postposition, and the house is the head.
  match:
    place: {list: place-and-time, not: {tag: [VBF, VBI, auxiliary, NNP, INJ]}}
    marker: {just-before: place, tag: case-marker, head: noun}
    noun: {head: place}
  do:
    - swap: {place: noun}
    - relabel: {place: case, noun: nmod}
  examples:
    - tree: (S (NP-ADJ (PP-G (NP (NN گھر)) (PSPG کے)) (NN اندر)) (VC (VBF بیٹھو)))  # Sit inside the house.
      has: [nmod(4, 1), case(1, 2), case(1, 3)]
    - tree: (S (NP-OBJ (PP-G (NP (NN گھر)) (PSPG کے)) (NN دروازے)) (VC (VBF کھولو)))  # Open the doors of the house.
      fires: no

- name: place-noun-after-oblique
  why: After any other marker than the genitive, the phrase stays oblique.
  match:
    place: {list: place-and-time, relation: case}
    marker: {just-before: place, tag: [PSP, PSPKO, PSPSE], head: noun}
    noun: {relation: nmod, phrase: PP}
  do:
    - relabel: {noun: obl}
  examples:
    - tree: (S (NP-ADJ (PP (NP (NN شام)) (PSPSE سے)) (NN پہلے)) (VC (VBF آؤ)))  # Come before evening.
      has: [obl(4, 1), case(1, 3)]
    - tree: (S (NP-ADJ (PP-G (NP (NN شام)) (PSPG کے)) (NN بعد)) (VC (VBF آؤ)))  # Come after evening.
      fires: no

- name: place-noun-after-marker
  why: The same holds where the treebank has the marker and the noun of place in different phrases.
  match:
    place: {list: place-and-time, not: {tag: [VBF, VBI, auxiliary, NNP, INJ], relation: [case, root]}}
    marker: {just-before: place, tag: case-marker, head: noun}
    noun: {not: {under: place}}
  do:
    - attach: {place: noun}
    - relabel: {place: case}
  examples:
    - tree: (S (PP (NP (NN باغ)) (PSPSE سے)) (NP-ADJ (NN باہر)) (VC (VBF نکلو)))  # Get out of the garden.
      has: [obl(4, 1), case(1, 3)]
    - tree: (S (PP (NP (NN باغ)) (PSPSE سے)) (NP-OBJ (NN پھول)) (VC (VBF لاؤ)))  # Bring flowers from the garden.
      fires: no

- name: other-noun-as-postposition
  why: Ki tarah (like), ke mutabiq (according to) and the like work the same way, unless the phrase is an argument.
  match:
    second: {list: postposition-nouns, top: NP, relation: [nmod, obl], not: {top: -OBL, tag: NNP}}
    marker: {just-before: second, tag: case-marker, head: noun}
    noun: {head: second}
  do:
    - swap: {second: noun}
    - relabel: {second: case, noun: nmod}
  examples:
    - tree: (S (NP (PP-G (NP (NN ہرن)) (PSPG کی)) (NN طرح)) (VC (VBF دوڑو)))  # Run like a deer.
      has: [nmod(4, 1), case(1, 3)]
    - tree: (S (NP-OBJ (PP-G (NP (NN دیر)) (PSPG کی)) (NN وجہ)) (VC (VBF بتاؤ)))  # Tell the reason for the delay.
      fires: no

- name: place-noun-as-adverb
  why: Without a marker before it, such a noun is an adverb. At the very start of a sentence it stays oblique.
  match:
    place: {list: place-and-time, top: NP-ADJ, relation: obl, not: {tag: NNP}}
    any-word: {just-before: place}
  do:
    - relabel: {place: advmod}
  examples:
    - tree: (S (NP-SUBJ (NN بلی)) (NP-ADJ (NN اوپر)) (VC (VBF چڑھی)))  # The cat climbed up.
      has: [advmod(3, 2)]
    - tree: (S (NP-ADJ (NN اوپر)) (VC (VBF دیکھو)))  # Look up.
      fires: no

# ---- Coordination and fixed expressions

- name: coordinated-clause
  why: Clauses beside a conjunction or a comma are conjuncts of the first clause.
  match:
    clause: {top: S, parent: S, relation: [advcl, xcomp], not: {top: -OBJ}}
    link: {tag: coordinator, sister: clause, not: {list: contrastive-conjunctions}}
  do:
    - relabel: {clause: conj}
  examples:
    - tree: (S (S (NP-SUBJ (NN ہوا)) (VC (VBF چلی))) (CC اور) (S (NP-SUBJ (NN پتے)) (VC (VBF گرے))))  # Wind blew and leaves fell.
      has: [conj(2, 5)]
    - tree: (S (S (VC (VBF بیٹھو))) (CC بلکہ) (S (VC (VBF لیٹو))))  # Sit, or rather lie down.
      fires: no

- name: coordinator-of-clause
  why: The conjunction or comma belongs to the conjunct after it.
  match:
    link: {tag: coordinator, parent: S}
    clause: {relation: conj, sister: link, after: link}
  do:
    - attach: {link: clause}
  examples:
    - tree: (S (S (NP-SUBJ (NN ہوا)) (VC (VBF چلی))) (PUC ،) (S (NP-SUBJ (NN پتے)) (VC (VBF گرے))))  # Wind blew, leaves fell.
      has: [punct(5, 3)]
    - tree: (S (S (VC (VBF بیٹھو))) (CC بلکہ) (S (VC (VBF لیٹو))))  # Sit, or rather lie down: no conjunct.
      fires: no

- name: coordinated-word
  why: Inside a phrase, the noun or adjective just before a conjunction is a conjunct of the last one.
  match:
    link: {tag: CC, parent: [NP, ADJP]}
    word: {just-before: link, next-sister: link, relation: [nmod, amod, compound, nummod], not: {top: CD}}
  do:
    - relabel: {word: conj}
  examples:
    - tree: (NP (NN نمک) (CC اور) (NN مرچ))  # salt and pepper
      has: [conj(3, 1), cc(3, 2)]
    - tree: (S (NP-OBJ (CD دو) (CC یا) (CD تین) (NN آم)) (VC (VBF لاؤ)))  # Bring two or three mangoes.
      fires: no

- name: listed-word
  why: So is one before a comma, if the list goes on with another like it. Two alone are an apposition.
  match:
    comma: {tag: PUC, parent: [NP, ADJP]}
    word: {just-before: comma, next-sister: comma, relation: [nmod, amod, compound]}
    another: {just-after: comma, sister: comma, top: [NP, ADJP, NN, NNP, JJ], relation: [nmod, amod, compound, conj]}
  do:
    - relabel: {word: conj}
  examples:
    - tree: (NP (NN آم) (PUC ،) (NN سیب) (CC اور) (NN انار))  # mangoes, apples and pomegranates
      has: [conj(5, 1), conj(5, 3)]
    - tree: (S (NP-SUBJ (PRS میرا) (NN دوست) (PUC ،) (NNP علی)) (VC (VBF آیا)))  # My friend, Ali, came.
      fires: no

- name: fixed-expression
  why: A word that a linking adposition ties to the next, as in kam az kam (at least), is part of a fixed expression.
  match:
    link: {tag: PSPI}
    word: {just-before: link, sister: link, relation: [nmod, compound, det]}
  do:
    - relabel: {word: fixed}
  examples:
    - tree: (QP (Q بیش) (PSPI از) (Q بیش))  # as much as possible
      has: [fixed(3, 1)]
    - tree: (S (NP-OBJ (Q کچھ) (JJ تازہ) (NN آم)) (VC (VBF لاؤ)))  # Bring some fresh mangoes.
      fires: no
