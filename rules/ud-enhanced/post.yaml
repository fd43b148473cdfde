# The enhancements of the UD guidelines. Tests on `relation` and `head` see the basic tree, which no rule here changes;
# `enhanced` sees the graph as the rules above have left it.

- name: new-graph
  why: The graph is made from the basic tree alone, so a file that has one already gets the same result.
  match:
    top: {relation: root}
  do:
    - new-graph: yes
  examples:
    - sentence: Owls/NOUN/2/nsubj hunt/VERB/0/root
      has: ["enhanced nsubj(2, 1)", "enhanced root(0, 2)"]
    - sentence: Owls/NOUN/_/_ hunt/VERB/_/_
      fires: no

# ---- The roles of orphans. Their heads change further down, once all labels are complete.

- name: orphan-as-object
  why: The graph has no orphans. A bare nominal beside the promoted remnant is the object of the missing predicate.
  match:
    remnant: {relation: orphan}
  do:
    - relabel-arc: {word: remnant, only: orphan, label: obj}
  examples:
    - sentence: &won-gold Ada/PROPN/2/nsubj won/VERB/0/root gold/NOUN/2/obj and/CCONJ/5/cc Bo/PROPN/2/conj silver/NOUN/5/orphan
      has: ["enhanced obj(5.1, 6)"]
    - sentence: &owls-hunt-mice Owls/NOUN/2/nsubj hunt/VERB/0/root mice/NOUN/2/obj
      fires: no

- name: orphan-as-adverb
  why: An orphan that is an adverb or a particle modifies the missing predicate.
  match:
    remnant: {relation: orphan, upos: [ADV, PART]}
  do:
    - relabel-arc: {word: remnant, label: advmod}
  examples:
    - sentence: Ada/PROPN/2/nsubj came/VERB/0/root early/ADV/2/advmod Bo/PROPN/2/conj late/ADV/4/orphan
      has: ["enhanced advmod(4.1, 5)"]
    - sentence: *won-gold
      fires: no

- name: orphan-as-complement
  why: An orphan that is an adjective or a verb is a predicate itself, and completes the missing one.
  match:
    remnant: {relation: orphan, upos: [ADJ, VERB]}
  do:
    - relabel-arc: {word: remnant, label: xcomp}
  examples:
    - sentence: Ada/PROPN/2/nsubj seems/VERB/0/root glad/ADJ/2/xcomp Bo/PROPN/2/conj sad/ADJ/4/orphan
      has: ["enhanced xcomp(4.1, 5)"]
    - sentence: *won-gold
      fires: no

- name: orphan-as-oblique
  why: An orphan with an adposition is an oblique of the missing predicate.
  match:
    remnant: {relation: orphan}
    adposition: {relation: case, head: remnant}
  do:
    - relabel-arc: {word: remnant, label: obl}
  examples:
    - sentence: &went-to-oslo Ada/PROPN/2/nsubj went/VERB/0/root home/ADV/2/advmod Bo/PROPN/2/conj to/ADP/6/case Oslo/PROPN/4/orphan
      has: ["enhanced obl:to(4.1, 6)"]
    - sentence: *won-gold
      fires: no

# An orphan has the relation of its twin, which is the like phrase of the full clause. Later rules know better than earlier.

- name: orphan-as-bare-oblique
  why: Where the predicate has no object, the twin of a bare nominal is an oblique or a complement without an adposition.
  match:
    remnant: {relation: orphan, upos: [NOUN, PROPN, PRON, NUM, SYM], head: promoted}
    promoted: {head: predicate}
    predicate: {}
    twin: {relation: [obl, iobj, xcomp], upos: [NOUN, PROPN, PRON, NUM, SYM], head: predicate}
  unless:
    - object: {relation: obj, head: predicate}
    - adposition: {relation: case, head: remnant}
    - adposition: {relation: case, head: twin}
  do:
    - relabel-arc: {word: remnant, label: "{twin.relation}"}
  examples:
    - sentence: Ada/PROPN/2/nsubj ran/VERB/0/root miles/NOUN/2/obl:unmarked Bo/PROPN/2/conj yards/NOUN/4/orphan
      has: ["enhanced obl:unmarked(4.1, 5)"]
    - sentence: *won-gold
      fires: no

- name: orphan-as-indirect-object
  why: A bare nominal before the promoted remnant is the twin of an indirect object that stands before the object.
  match:
    remnant: {relation: orphan, upos: [NOUN, PROPN, PRON, NUM, SYM], head: promoted, before: promoted}
    promoted: {head: predicate}
    predicate: {}
    twin: {relation: iobj, head: predicate}
    object: {relation: obj, head: predicate, after: twin}
  unless:
    - adposition: {relation: case, head: remnant}
  do:
    - relabel-arc: {word: remnant, label: iobj}
  examples:
    - sentence: He/PRON/2/nsubj gave/VERB/0/root Ada/PROPN/2/iobj figs/NOUN/2/obj Bo/PROPN/6/orphan dates/NOUN/2/conj
      has: ["enhanced iobj(6.1, 5)", "enhanced obj(6.1, 6)", "enhanced nsubj(6.1, 1)"]
    - sentence: He/PRON/2/nsubj gave/VERB/0/root Ada/PROPN/2/iobj figs/NOUN/2/obj she/PRON/2/conj dates/NOUN/5/orphan
      fires: no

- name: two-bare-orphans
  why: Two bare nominals stand in the order of their twins.
  match:
    first: {relation: orphan, upos: [NOUN, PROPN, PRON, NUM, SYM], head: promoted}
    promoted: {head: predicate}
    predicate: {}
    second: {relation: orphan, upos: [NOUN, PROPN, PRON, NUM, SYM], head: promoted, after: first}
    first-twin: {relation: [object, obl, xcomp], upos: [NOUN, PROPN, PRON, NUM, SYM], head: predicate}
    second-twin: {relation: [object, obl, xcomp], upos: [NOUN, PROPN, PRON, NUM, SYM], head: predicate, after: first-twin}
  unless:
    - adposition: {relation: case, head: first}
    - adposition: {relation: case, head: second}
    - adposition: {relation: case, head: first-twin}
    - adposition: {relation: case, head: second-twin}
  do:
    - relabel-arc: {word: first, label: "{first-twin.relation}"}
    - relabel-arc: {word: second, label: "{second-twin.relation}"}
  examples:
    - sentence: I/PRON/2/nsubj gave/VERB/0/root Ada/PROPN/2/iobj figs/NOUN/2/obj she/PRON/2/conj Bo/PROPN/5/orphan dates/NOUN/5/orphan
      has: ["enhanced iobj(5.1, 6)", "enhanced obj(5.1, 7)"]
    - sentence: I/PRON/2/nsubj gave/VERB/0/root Ada/PROPN/2/iobj figs/NOUN/2/obj she/PRON/2/conj Bo/PROPN/5/orphan more/ADV/5/orphan
      fires: no

- name: orphan-with-the-same-marker
  why: An orphan with an adposition or a subordinator is the twin of a phrase with the same one.
  match:
    remnant: {relation: orphan, head: promoted}
    marker: {relation: marker, head: remnant}
    promoted: {head: predicate}
    predicate: {}
    twin: {relation: [object, obl, advcl, ccomp, xcomp], head: predicate}
    its-marker: {relation: marker, head: twin, same: {form: marker}}
  do:
    - relabel-arc: {word: remnant, label: "{twin.relation}"}
  examples:
    - sentence: Figs/NOUN/2/nsubj:pass sold/VERB/0/root by/ADP/4/case Ada/PROPN/2/obl:agent dates/NOUN/2/conj by/ADP/7/case Bo/PROPN/5/orphan
      has: ["enhanced obl:agent(5.1, 7)"]
    - sentence: Figs/NOUN/2/nsubj:pass sold/VERB/0/root by/ADP/4/case Ada/PROPN/2/obl:agent dates/NOUN/2/conj in/ADP/7/case May/PROPN/5/orphan
      fires: no

- name: orphan-with-a-known-role
  why: A pack for phrase trees may have noted the twin's relation, as RemnantRole in MISC.
  match:
    remnant: {relation: orphan, misc: RemnantRole, head: promoted}
    promoted: {head: predicate}
    predicate: {}
    twin: {under: predicate, same: {relation: remnant.misc.RemnantRole}, not: {relation: [orphan, roleless]}}
  do:
    - relabel-arc: {word: remnant, label: "{twin.relation}"}
  examples:
    - sentence: Ada/PROPN/2/nsubj paid/VERB/0/root me/PRON/2/iobj tax/NOUN/2/obj Bo/PROPN/2/conj you/PRON/5/orphan/misc.RemnantRole=iobj
      has: ["enhanced iobj(5.1, 6)"]
    - sentence: Ada/PROPN/2/nsubj paid/VERB/0/root tax/NOUN/2/obj Bo/PROPN/2/conj rent/NOUN/4/orphan/misc.RemnantRole=iobj
      fires: no

# ---- Case and conjunctions in labels

- name: nominal-conjunct-with-own-marker
  why: A conjunct shares the first one's head. If it has an adposition of its own, that one goes into its label.
  match:
    conjunct: {relation: conj, head: first}
    first: {relation: nominal-modifier}
    adposition: {relation: case, head: conjunct, not: {upos: PART}}
  do:
    - copy-arc: {word: first, new-word: conjunct}
  examples:
    - sentence: Go/VERB/0/root by/ADP/3/case bus/NOUN/1/obl or/CCONJ/6/cc on/ADP/6/case foot/NOUN/3/conj
      has: ["enhanced obl:on(1, 6)"]
    - sentence: &by-bus-or-train Go/VERB/0/root by/ADP/3/case bus/NOUN/1/obl or/CCONJ/5/cc train/NOUN/3/conj
      fires: no

- name: clausal-conjunct-with-own-marker
  why: The same holds for a clause with a subordinator of its own.
  match:
    conjunct: {relation: conj, head: first}
    first: {relation: clausal-modifier}
    subordinator: {relation: mark, head: conjunct}
  do:
    - copy-arc: {word: first, new-word: conjunct}
  examples:
    - sentence: Pray/VERB/0/root before/SCONJ/3/mark eating/VERB/1/advcl and/CCONJ/6/cc after/SCONJ/6/mark waking/VERB/3/conj
      has: ["enhanced advcl:after(1, 6)"]
    - sentence: Pray/VERB/0/root before/SCONJ/3/mark eating/VERB/1/advcl and/CCONJ/5/cc sleeping/VERB/3/conj
      fires: no

- name: adposition-in-label
  why: The label of a nominal modifier names its adposition; of several, the first.
  match:
    adposition: {relation: case, head: noun}
    noun: {relation: [nominal-modifier, conj, orphan]}
  unless:
    - earlier: {relation: case, head: noun, before: adposition}
  do:
    - relabel-arc: {word: noun, only: nominal-modifier, except: self-explaining, label: "{label}:{adposition.expression}"}
  examples:
    - sentence: Stay/VERB/0/root because/ADP/4/case of/ADP/2/fixed rain/NOUN/1/obl
      has: ["enhanced obl:because_of(1, 4)"]
    - sentence: In/ADP/2/case Oslo/PROPN/0/root
      fires: no

- name: subordinator-in-label
  why: The label of a modifying clause names what introduces it; of several such words, the first.
  match:
    subordinator: {relation: marker, head: clause}
    clause: {relation: [clausal-modifier, conj, orphan]}
  unless:
    - earlier: {relation: marker, head: clause, before: subordinator}
  do:
    - relabel-arc: {word: clause, only: clausal-modifier, except: self-explaining, label: "{label}:{subordinator.expression}"}
  examples:
    - sentence: &stay-if Stay/VERB/0/root if/SCONJ/4/mark it/PRON/4/nsubj rains/VERB/1/advcl
      has: ["enhanced advcl:if(1, 4)"]
    - sentence: &say-that Say/VERB/0/root that/SCONJ/4/mark it/PRON/4/nsubj rains/VERB/1/ccomp
      fires: no

- name: case-of-noun-in-label
  why: Where nouns inflect for case, the label of a nominal modifier ends in its case.
  match:
    noun: {feature: Case, relation: [nominal-modifier, conj, orphan], not: {upos: PRON}}
  do:
    - relabel-arc: {word: noun, only: nominal-modifier, except: self-explaining, label: "{label}:{noun.Case}"}
  examples:
    - sentence: Manet/VERB/0/root in/ADP/3/case urbe/NOUN/1/obl/Case=Abl
      has: ["enhanced obl:in:abl(1, 3)"]
    - sentence: &stay-with-me Stay/VERB/0/root with/ADP/3/case me/PRON/1/obl/Case=Acc
      fires: no

- name: case-of-pronoun-in-label
  why: >-
    So does a pronoun's. A language with case on pronouns alone has a subject form, an object form and a possessive at
    most, and its labels name none; any other case shows that the language has a case system.
  match:
    pronoun: {feature: Case, upos: PRON, relation: [nominal-modifier, conj, orphan], not: {feature: [Case=Nom, Case=Acc, Case=Gen]}}
  do:
    - relabel-arc: {word: pronoun, only: nominal-modifier, except: self-explaining, label: "{label}:{pronoun.Case}"}
  examples:
    - sentence: Venit/VERB/0/root cum/ADP/3/case eo/PRON/1/obl/Case=Abl
      has: ["enhanced obl:cum:abl(1, 3)"]
    - sentence: *stay-with-me
      fires: no

- name: plain-case-of-pronoun-in-label
  why: A noun with a case shows it too, and then those three count as well.
  match:
    pronoun: {feature: [Case=Nom, Case=Acc, Case=Gen], upos: PRON, relation: [nominal-modifier, conj, orphan]}
    noun: {feature: Case, upos: [NOUN, PROPN]}
  do:
    - relabel-arc: {word: pronoun, only: nominal-modifier, except: self-explaining, label: "{label}:{pronoun.Case}"}
  examples:
    - sentence: Canis/NOUN/2/nsubj/Case=Nom currit/VERB/0/root ad/ADP/4/case me/PRON/2/obl/Case=Acc
      has: ["enhanced obl:ad:acc(2, 4)"]
    - sentence: *stay-with-me
      fires: no

- name: conjunction-in-label
  why: A conjunct's label names its conjunction; of several, the first.
  match:
    conjunction: {relation: cc, head: conjunct, not: {relation: "cc:preconj"}}
    conjunct: {relation: conj}
  unless:
    - earlier: {relation: cc, head: conjunct, before: conjunction, not: {relation: "cc:preconj"}}
  do:
    - relabel-arc: {word: conjunct, only: conj, label: "{label}:{conjunction.expression}"}
  examples:
    - sentence: &tea-or-milk tea/NOUN/0/root or/CCONJ/3/cc milk/NOUN/1/conj
      has: ["enhanced conj:or(1, 3)"]
    - sentence: But/CCONJ/2/cc stay/VERB/0/root
      fires: no

- name: conjunction-of-list
  why: In a list, the next conjunction also holds for the conjuncts that have none.
  match:
    conjunct: {relation: conj, head: first}
    first: {}
    later: {relation: conj, head: first, after: conjunct}
    conjunction: {relation: cc, head: later}
  unless:
    - own: {relation: cc, head: conjunct}
  do:
    - relabel-arc: {word: conjunct, only: conj, label: "{label}:{conjunction.expression}"}
  examples:
    - sentence: tea/NOUN/0/root milk/NOUN/1/conj or/CCONJ/4/cc juice/NOUN/1/conj
      has: ["enhanced conj:or(1, 2)"]
    - sentence: tea/NOUN/0/root and/CCONJ/3/cc milk/NOUN/1/conj or/CCONJ/5/cc juice/NOUN/1/conj
      fires: no

# ---- What conjuncts share

- name: shared-head
  why: Each conjunct has the role of the first.
  match:
    conjunct: {relation: conj, head: first}
    first: {not: {relation: [root, parataxis]}}
  unless:
    - governor: {}
      conjunct: {enhanced: {governor: [nominal-modifier, clausal-modifier]}}
  do:
    - copy-arc: {word: first, except: roleless, new-word: conjunct}
  examples:
    - sentence: *by-bus-or-train
      has: ["enhanced obl:by(1, 5)"]
    - sentence: *tea-or-milk
      fires: no

- name: shared-subject
  why: >-
    A conjoined predicate without a subject has that of the first. An imperative has its own addressee, and what is
    conjoined to a verb is a predicate only if it is a verb too.
  every-match: yes
  match:
    conjunct: {relation: conj, head: first, not: {feature: Mood=Imp}}
    first: {}
    subject: {enhanced: {first: subject}}
  unless:
    - own: {relation: [subject, expl, orphan], head: conjunct}
    - first: {upos: [VERB, AUX]}
      conjunct: {not: {upos: [VERB, AUX]}}
  do:
    - copy-arc: {word: subject, head: first, only: subject, new-head: conjunct}
  examples:
    - sentence: &hunt-and-sleep Owls/NOUN/2/nsubj hunt/VERB/0/root and/CCONJ/4/cc sleep/VERB/2/conj
      has: ["enhanced nsubj(4, 1)"]
    - sentence: Owls/NOUN/2/nsubj hunt/VERB/0/root and/CCONJ/5/cc mice/NOUN/5/nsubj hide/VERB/2/conj
      fires: no

- name: shared-subject-of-copula
  why: A copula makes a predicate of any conjunct.
  every-match: yes
  match:
    copula: {relation: cop, head: conjunct}
    conjunct: {relation: conj, head: first}
    first: {upos: [VERB, AUX]}
    subject: {enhanced: {first: subject}}
  unless:
    - own: {relation: [subject, expl], head: conjunct}
  do:
    - copy-arc: {word: subject, head: first, only: subject, new-head: conjunct}
  examples:
    - sentence: Owls/NOUN/2/nsubj hunt/VERB/0/root and/CCONJ/5/cc are/AUX/5/cop wise/ADJ/2/conj
      has: ["enhanced nsubj(5, 1)"]
    - sentence: Owls/NOUN/2/nsubj hunt/VERB/0/root and/CCONJ/6/cc they/PRON/6/nsubj are/AUX/6/cop wise/ADJ/2/conj
      fires: no

- name: shared-subject-of-active
  why: The subject of a passive is a plain subject for an active conjunct. A participle shares the passive auxiliary.
  every-match: yes
  match:
    subject: {enhanced: {conjunct: "nsubj:pass"}, relation: ["nsubj:pass", conj]}
    conjunct: {relation: conj, not: {feature: [Voice=Pass, VerbForm=Part]}}
  unless:
    - auxiliary: {relation: "aux:pass", head: conjunct}
    - own: {relation: subject, head: conjunct}
  do:
    - relabel-arc: {word: subject, head: conjunct, label: nsubj}
  examples:
    - sentence: Mice/NOUN/3/nsubj:pass are/AUX/3/aux:pass hunted/VERB/0/root and/CCONJ/5/cc hide/VERB/3/conj
      has: ["enhanced nsubj(5, 1)"]
    - sentence: Mice/NOUN/3/nsubj:pass are/AUX/3/aux:pass hunted/VERB/0/root and/CCONJ/5/cc eaten/VERB/3/conj/VerbForm=Part
      fires: no

- name: shared-subject-of-passive
  why: A shared subject is marked as passive for a conjunct with a passive auxiliary.
  every-match: yes
  match:
    auxiliary: {relation: "aux:pass", head: conjunct}
    conjunct: {relation: conj}
    subject: {enhanced: {conjunct: nsubj}, not: {head: conjunct}}
  do:
    - relabel-arc: {word: subject, head: conjunct, except: "nsubj:outer", label: "nsubj:pass"}
  examples:
    - sentence: Mice/NOUN/2/nsubj hide/VERB/0/root or/CCONJ/5/cc are/AUX/5/aux:pass eaten/VERB/2/conj
      has: ["enhanced nsubj:pass(5, 1)"]
    - sentence: Owls/NOUN/2/nsubj hunt/VERB/0/root mice/NOUN/5/nsubj:pass are/AUX/5/aux:pass eaten/VERB/2/conj
      fires: no

- name: shared-subject-of-passive-form
  why: So it is for a conjunct that is passive by its form.
  every-match: yes
  match:
    conjunct: {relation: conj, feature: Voice=Pass}
    subject: {enhanced: {conjunct: nsubj}, not: {head: conjunct}}
  do:
    - relabel-arc: {word: subject, head: conjunct, except: "nsubj:outer", label: "nsubj:pass"}
  examples:
    - sentence: Amat/VERB/0/root puer/NOUN/1/nsubj et/CCONJ/4/cc amatur/VERB/1/conj/Voice=Pass
      has: ["enhanced nsubj:pass(4, 2)"]
    - sentence: *hunt-and-sleep
      fires: no

- name: shared-object
  why: An object of the first verb that stands after a later one belongs to both.
  every-match: yes
  match:
    conjunct: {relation: conj, upos: VERB, head: first, after: first}
    first: {}
    object: {enhanced: {first: obj}, after: conjunct}
  unless:
    - own: {relation: obj, head: conjunct}
  do:
    - copy-arc: {word: object, head: first, only: obj, new-head: conjunct}
  examples:
    - sentence: Catch/VERB/0/root and/CCONJ/3/cc eat/VERB/1/conj mice/NOUN/1/obj
      has: ["enhanced obj(3, 4)"]
    - sentence: Catch/VERB/0/root mice/NOUN/1/obj and/CCONJ/4/cc sleep/VERB/1/conj
      fires: no

# ---- Controlled subjects

- name: object-control
  why: The object of a verb is the subject of its open complement.
  every-match: yes
  match:
    controlled: {relation: [xcomp, conj], enhanced: {verb: xcomp}}
    verb: {}
    controller: {enhanced: {verb: object}}
  unless:
    - own: {relation: [subject, orphan], head: controlled}
  do:
    - add-arc: {word: controller, head: controlled, label: "nsubj:xsubj"}
  examples:
    - sentence: &ask-bo We/PRON/2/nsubj ask/VERB/0/root Bo/PROPN/2/iobj to/PART/5/mark sing/VERB/2/xcomp
      has: ["enhanced nsubj:xsubj(5, 3)"]
    - sentence: We/PRON/2/nsubj ask/VERB/0/root Bo/PROPN/2/iobj and/CCONJ/5/cc sing/VERB/2/conj
      fires: no

- name: subject-control
  why: Without an object, the verb's subject is. It is handed down a chain of such verbs. An expletive controls in its stead.
  every-match: yes
  repeat: yes
  match:
    controlled: {relation: [xcomp, conj], enhanced: {verb: xcomp}}
    verb: {}
    controller: {enhanced: {verb: nsubj}, not: {relation: "nsubj:outer"}}
  unless:
    - own: {relation: [subject, orphan], head: controlled}
    - object: {enhanced: {verb: object}}
    - expletive: {relation: expl, head: verb, after: controller, not: {relation: "expl:pv"}}
  do:
    - add-arc: {word: controller, head: controlled, label: "nsubj:xsubj"}
  examples:
    - sentence: &try-to-start We/PRON/2/nsubj try/VERB/0/root to/PART/4/mark start/VERB/2/xcomp singing/VERB/4/xcomp
      has: ["enhanced nsubj:xsubj(4, 1)", "enhanced nsubj:xsubj(5, 1)"]
    - sentence: *ask-bo
      fires: no

- name: control-by-clause
  why: A clause that is the subject controls too.
  match:
    controller: {relation: csubj, head: verb}
    verb: {}
    controlled: {relation: xcomp, head: verb}
  unless:
    - object: {relation: object, head: verb}
  do:
    - add-arc: {word: controller, head: controlled, label: "csubj:xsubj"}
  examples:
    - sentence: Singing/VERB/2/csubj seems/VERB/0/root easy/ADJ/2/xcomp
      has: ["enhanced csubj:xsubj(3, 1)"]
    - sentence: Singing/VERB/2/csubj makes/VERB/0/root us/PRON/2/obj glad/ADJ/2/xcomp
      fires: no

# ---- Gapping

- name: gapped-predicate
  why: >-
    An empty node stands for the missing predicate, as a copy of the one that is there. It takes the place of the
    promoted remnant, which is its subject unless a later rule knows better.
  match:
    orphan: {relation: orphan, head: remnant}
    remnant: {head: predicate}
    predicate: {}
  unless:
    - earlier: {relation: orphan, head: remnant, before: orphan}
  do:
    - add-node: {name: gap, after: remnant, copy: predicate}
    - copy-arc: {word: remnant, new-word: gap}
    - remove-arc: {word: remnant}
    - add-arc: {word: remnant, head: gap, label: nsubj}
  examples:
    - sentence: *won-gold
      has: ["5.1.form=won", "5.1.misc.CopyOf=2", "enhanced conj:and(2, 5.1)", "enhanced nsubj(5.1, 5)"]
    - sentence: Ada/PROPN/2/nsubj won/VERB/0/root Bo/PROPN/2/conj silver/NOUN/3/appos
      fires: no

- name: gapped-root
  why: Where the predicate is in an earlier sentence, the empty node copies nothing.
  match:
    orphan: {relation: orphan, head: remnant}
    remnant: {relation: root}
  unless:
    - earlier: {relation: orphan, head: remnant, before: orphan}
  do:
    - add-node: {name: gap, after: remnant}
    - copy-arc: {word: remnant, new-word: gap}
    - remove-arc: {word: remnant}
    - add-arc: {word: remnant, head: gap, label: nsubj}
  examples:
    - sentence: And/CCONJ/2/cc Bo/PROPN/0/root silver/NOUN/2/orphan
      has: ["enhanced root(0, 2.1)", "enhanced obj(2.1, 3)"]
    - sentence: *won-gold
      fires: no

- name: remnants-under-gap
  why: The orphans, and the words that link the clause, hang on the empty node.
  every-match: yes
  match:
    gap: {empty-node: yes}
    remnant: {enhanced: {gap: nsubj}}
    dependent: {relation: [orphan, cc, mark], head: remnant}
  do:
    - copy-arc: {word: dependent, head: remnant, new-head: gap}
    - remove-arc: {word: dependent, head: remnant}
  examples:
    - sentence: *won-gold
      has: ["enhanced cc(5.1, 4)", "enhanced obj(5.1, 6)"]
    - sentence: Owls/NOUN/2/nsubj hunt/VERB/0/root or/CCONJ/1/cc
      fires: no

- name: conjuncts-of-remnants-under-gap
  why: So do the conjuncts of an orphan.
  every-match: yes
  match:
    gap: {empty-node: yes}
    remnant: {enhanced: {gap: nsubj}}
    orphan: {relation: orphan, head: remnant}
    conjunct: {relation: conj, head: orphan}
  do:
    - copy-arc: {word: conjunct, head: remnant, new-head: gap}
    - remove-arc: {word: conjunct, head: remnant}
  examples:
    - sentence: Ada/PROPN/2/nsubj has/VERB/0/root tea/NOUN/2/obj Bo/PROPN/2/conj milk/NOUN/4/orphan or/CCONJ/7/cc juice/NOUN/5/conj
      has: ["enhanced obj(4.1, 7)"]
    - sentence: Ada/PROPN/2/nsubj has/VERB/0/root tea/NOUN/2/obj Bo/PROPN/2/conj milk/NOUN/4/orphan hot/ADJ/5/amod
      fires: no

- name: promoted-object
  why: >-
    The subject is promoted before the object. If the first clause has an object and no orphan is one, it is the remnant,
    unless that is of the same word class as the first subject and not as the object.
  match:
    gap: {empty-node: yes}
    remnant: {enhanced: {gap: nsubj}, head: predicate}
    predicate: {}
    parallel: {relation: obj, head: predicate}
  unless:
    - object: {enhanced: {gap: obj}}
    - subject: {relation: subject, head: predicate, same: {upos: remnant}, differs: {upos: parallel}}
  do:
    - relabel-arc: {word: remnant, head: gap, label: obj}
  examples:
    - sentence: &tea-at-six We/PRON/2/nsubj have/VERB/0/root tea/NOUN/2/obj early/ADV/2/advmod milk/NOUN/2/conj late/ADV/5/orphan
      has: ["enhanced obj(5.1, 5)"]
    - sentence: Owls/NOUN/2/nsubj eat/VERB/0/root mice/NOUN/2/obj hawks/NOUN/2/conj rats/NOUN/4/orphan
      fires: no

- name: promoted-measure
  why: A promoted remnant that repeats the noun of a bare oblique, as "2 %" does "5 %", is its twin.
  match:
    gap: {empty-node: yes}
    remnant: {enhanced: {gap: [nsubj, obj]}, head: predicate}
    predicate: {}
    twin: {relation: obl, head: predicate, same: {lemma: remnant}}
  unless:
    - adposition: {relation: case, head: twin}
  do:
    - relabel-arc: {word: remnant, head: gap, label: "{twin.relation}"}
  examples:
    - sentence: It/PRON/2/nsubj ran/VERB/0/root miles/NOUN/2/obl:unmarked/lemma=mile here/ADV/2/advmod miles/NOUN/2/conj/lemma=mile there/ADV/5/orphan
      has: ["enhanced obl:unmarked(5.1, 5)", "enhanced nsubj(5.1, 1)"]
    - sentence: It/PRON/2/nsubj ran/VERB/0/root miles/NOUN/2/obl:unmarked/lemma=mile here/ADV/2/advmod Bo/PROPN/2/conj/lemma=Bo there/ADV/5/orphan
      fires: no

- name: promoted-adverb
  why: An adverb is promoted only where no argument remains.
  match:
    gap: {empty-node: yes}
    remnant: {enhanced: {gap: [nsubj, obj]}, upos: ADV, not: {relation: orphan}}
  do:
    - relabel-arc: {word: remnant, head: gap, label: advmod}
  examples:
    - sentence: It/PRON/2/nsubj rose/VERB/0/root fast/ADV/2/advmod here/ADV/2/advmod slowly/ADV/2/conj there/ADV/5/orphan
      has: ["enhanced advmod(5.1, 5)", "enhanced nsubj(5.1, 1)"]
    - sentence: *won-gold
      fires: no

- name: promoted-subject
  why: A remnant that is still the subject is of the same kind as the first, such as a passive one.
  match:
    gap: {empty-node: yes}
    remnant: {enhanced: {gap: nsubj}, head: predicate}
    predicate: {}
    twin: {relation: "nsubj:pass", head: predicate}
  do:
    - relabel-arc: {word: remnant, head: gap, label: "nsubj:pass"}
  examples:
    - sentence: Figs/NOUN/2/nsubj:pass sold/VERB/0/root here/ADV/2/advmod dates/NOUN/2/conj there/ADV/4/orphan
      has: ["enhanced nsubj:pass(4.1, 4)"]
    - sentence: *won-gold
      fires: no

- name: promoted-with-a-known-role
  why: RemnantRole decides for the promoted remnant too.
  match:
    remnant: {misc: RemnantRole, head: predicate, not: {relation: orphan}}
    predicate: {}
    gap: {empty-node: yes}
    twin: {under: predicate, same: {relation: remnant.misc.RemnantRole}, not: {relation: [orphan, roleless]}}
  unless:
    - remnant: {not: {enhanced: {gap: [subject, object, obl, advmod]}}}
  do:
    - relabel-arc: {word: remnant, head: gap, label: "{twin.relation}"}
  examples:
    - sentence: Banks/NOUN/2/nsubj sold/VERB/0/root bonds/NOUN/2/obj early/ADV/2/advmod funds/NOUN/2/conj/misc.RemnantRole=nsubj late/ADV/5/orphan
      has: ["enhanced nsubj(5.1, 5)"]
    - sentence: Banks/NOUN/2/nsubj sold/VERB/0/root bonds/NOUN/2/obj early/ADV/2/advmod funds/NOUN/2/conj/misc.RemnantRole=iobj late/ADV/5/orphan
      fires: no

- name: promoted-oblique
  why: A promoted remnant with an adposition is an oblique.
  match:
    gap: {empty-node: yes}
    remnant: {enhanced: {gap: [nsubj, obj, obl]}, not: {relation: orphan}}
    adposition: {relation: case, head: remnant, not: {upos: PART}}
  unless:
    - remnant: {enhanced: {gap: "obl:agent"}}
  do:
    - relabel-arc: {word: remnant, head: gap, label: obl}
    - relabel-arc: {word: remnant, head: gap, label: "obl:{adposition.expression}"}
  examples:
    - sentence: Rest/VERB/0/root here/ADV/1/advmod today/NOUN/1/obl in/ADP/5/case Oslo/PROPN/1/conj later/ADV/5/orphan
      has: ["enhanced obl:in(5.1, 5)"]
    - sentence: *went-to-oslo
      fires: no

- name: subject-of-gap
  why: If no remnant is its subject, the missing predicate shares that of the first.
  every-match: yes
  match:
    gap: {empty-node: yes, enhanced: {predicate: conj}}
    predicate: {}
    subject: {enhanced: {predicate: subject}}
  unless:
    - own: {enhanced: {gap: subject}}
  do:
    - copy-arc: {word: subject, head: predicate, only: subject, new-head: gap}
  examples:
    - sentence: *tea-at-six
      has: ["enhanced nsubj(5.1, 1)"]
    - sentence: *won-gold
      fires: no

# ---- Relative clauses

- name: relative-pronoun
  why: A relative word refers to the antecedent of the nearest relative clause that it stands in, and hands it its roles.
  match:
    pronoun: {feature: PronType=Rel, under: clause, before: clause}
    clause: {relation: [relative, conj], enhanced: {antecedent: relative}}
    antecedent: {}
  unless:
    - inner: {relation: [relative, conj], under: clause, enhanced: {noun: relative}}
      noun: {}
      pronoun: {under: inner}
    - free-relative: {relation: relative, head: pronoun}
  do:
    - copy-arc: {word: pronoun, new-word: antecedent}
    - remove-arc: {word: pronoun}
    - add-arc: {word: pronoun, head: antecedent, label: ref}
  examples:
    - sentence: &owls-that-hunt owls/NOUN/0/root that/PRON/3/nsubj/PronType=Rel hunt/VERB/1/acl:relcl
      has: ["enhanced ref(1, 2)", "enhanced nsubj(3, 1)"]
    - sentence: owls/NOUN/0/root we/PRON/3/nsubj saw/VERB/1/acl:relcl
      fires: no

- name: relative-predicate
  why: A relative word that is the predicate of its clause refers to the antecedent, and keeps its place as the clause's head.
  match:
    pronoun: {feature: PronType=Rel, relation: "acl:relcl", head: antecedent}
    antecedent: {}
    subject: {relation: nsubj, head: pronoun, after: pronoun}
  do:
    - add-arc: {word: pronoun, head: antecedent, label: ref}
    - add-arc: {word: subject, head: antecedent, label: nsubj}
  examples:
    - sentence: hero/NOUN/0/root that/PRON/1/acl:relcl/PronType=Rel he/PRON/2/nsubj is/AUX/2/cop
      has: ["enhanced ref(1, 2)", "enhanced nsubj(1, 3)"]
    - sentence: hero/NOUN/0/root glad/ADJ/1/acl:relcl he/PRON/2/nsubj is/AUX/2/cop
      fires: no

- name: interrogative-as-relative
  why: Question words serve as relative words, and many treebanks give them only the one feature.
  match:
    pronoun: {feature: PronType=Int, head: clause, before: clause, after: antecedent}
    clause: {relation: relative, head: antecedent}
    antecedent: {}
  unless:
    - other: {enhanced: {antecedent: ref}, under: clause}
    - subject: {relation: subject, head: clause, before: pronoun}
    - antecedent: {feature: PronType=Rel}
  do:
    - copy-arc: {word: pronoun, new-word: antecedent}
    - remove-arc: {word: pronoun}
    - add-arc: {word: pronoun, head: antecedent, label: ref}
  examples:
    - sentence: friends/NOUN/0/root who/PRON/3/nsubj/PronType=Int sing/VERB/1/acl:relcl
      has: ["enhanced ref(1, 2)"]
    - sentence: Ask/VERB/0/root who/PRON/3/nsubj/PronType=Int sings/VERB/1/ccomp
      fires: no

- name: adverb-as-relative
  why: An adverb that opens a relative clause after its noun, where nothing else links the two, is the relative word.
  match:
    clause: {relation: "acl:relcl", head: antecedent}
    antecedent: {}
    adverb: {upos: ADV, head: clause, before: clause, after: antecedent}
  unless:
    - other: {enhanced: {antecedent: ref}, under: clause}
    - earlier: {head: clause, before: adverb, not: {relation: punct}}
  do:
    - copy-arc: {word: adverb, new-word: antecedent}
    - remove-arc: {word: adverb}
    - add-arc: {word: adverb, head: antecedent, label: ref}
  examples:
    - sentence: &barn-where barn/NOUN/0/root where/ADV/4/advmod owls/NOUN/4/nsubj nest/VERB/1/acl:relcl
      has: ["enhanced ref(1, 2)"]
    - sentence: owls/NOUN/0/root we/PRON/4/nsubj often/ADV/4/advmod see/VERB/1/acl:relcl
      fires: no

- name: noun-for-adverb
  why: A noun that stands in for a relative adverb is an oblique.
  match:
    adverb: {upos: ADV, relation: advmod, head: verb, enhanced: {antecedent: ref}}
    antecedent: {not: {upos: [ADV, VERB]}}
    verb: {}
  do:
    - relabel-arc: {word: antecedent, head: verb, only: advmod, label: obl}
  examples:
    - sentence: *barn-where
      has: ["enhanced obl(4, 1)"]
    - sentence: there/ADV/0/root where/ADV/4/advmod/PronType=Rel owls/NOUN/4/nsubj nest/VERB/1/acl:relcl
      fires: no

- name: clause-for-pronoun
  why: >-
    Where a relative clause comments on a whole clause, that clause is its subject or its complement.
    The focus of a cleft, which has an expletive, is a nominal.
  match:
    clause: {relation: "advcl:relcl", head: antecedent}
    antecedent: {enhanced: {clause: [nsubj, obj]}}
  unless:
    - it: {relation: expl, head: antecedent}
      antecedent: {upos: [NOUN, PROPN, PRON, NUM, SYM, DET]}
  do:
    - relabel-arc: {word: antecedent, head: clause, only: "nsubj:pass", label: "csubj:pass"}
    - relabel-arc: {word: antecedent, head: clause, only: nsubj, label: csubj}
    - relabel-arc: {word: antecedent, head: clause, only: obj, label: ccomp}
  examples:
    - sentence: It/PRON/2/nsubj rains/VERB/0/root which/PRON/4/nsubj/PronType=Rel helps/VERB/2/advcl:relcl
      has: ["enhanced csubj(4, 2)"]
    - sentence: It/PRON/3/expl was/AUX/3/cop Ada/PROPN/0/root who/PRON/5/nsubj/PronType=Rel left/VERB/3/advcl:relcl
      fires: no
    - sentence: *owls-that-hunt
      fires: no
