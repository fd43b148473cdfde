# ---- Labels

- name: adposition-in-label
  why: Of two prepositions, as in "out of", the label names the one next to the noun. The possessive 's is none.
  match:
    adposition: {relation: case, head: noun, not: {upos: PART}}
    noun: {relation: [nominal-modifier, conj, orphan]}
  unless:
    - later: {relation: case, head: noun, after: adposition, not: {upos: PART}}
  do:
    - relabel-arc: {word: noun, only: nominal-modifier, except: self-explaining, label: "{label}:{adposition.expression}"}
  examples:
    - sentence: Fly/VERB/0/root out/ADP/4/case of/ADP/4/case barns/NOUN/1/obl
      has: ["enhanced obl:of(1, 4)"]
    - sentence: In/ADP/2/case Oslo/PROPN/0/root
      fires: no

- name: subordinator-in-label
  why: Likewise for a clause, as in "for us to go". A preposition counts only where there is no subordinator.
  match:
    subordinator: {relation: marker, head: clause}
    clause: {relation: [clausal-modifier, conj, orphan]}
  unless:
    - later: {relation: marker, head: clause, after: subordinator, same: {relation: subordinator}}
    - subordinator: {relation: case}
      other: {relation: mark, head: clause}
  do:
    - relabel-arc: {word: clause, only: clausal-modifier, except: self-explaining, label: "{label}:{subordinator.expression}"}
  examples:
    - sentence: time/NOUN/0/root for/SCONJ/5/mark us/PRON/5/nsubj to/PART/5/mark go/VERB/1/acl
      has: ["enhanced acl:to(1, 5)"]
    - sentence: Say/VERB/0/root that/SCONJ/4/mark it/PRON/4/nsubj rains/VERB/1/ccomp
      fires: no

- name: participle-in-label
  why: A participle that serves as a preposition, such as "including", is named by its form and not by its verb.
  after: subordinator-in-label
  match:
    participle: {upos: VERB, relation: marker, head: word}
    word: {}
  unless:
    - later: {relation: marker, head: word, after: participle, same: {relation: participle}, not: {upos: PART}}
  do:
    - relabel-arc:
        {word: word, only: [nominal-modifier, clausal-modifier], except: self-explaining, label: "{relation}:{participle.wording}"}
  examples:
    - sentence: birds/NOUN/0/root including/VERB/3/case/lemma=include owls/NOUN/1/nmod
      has: ["enhanced nmod:including(1, 3)"]
    - sentence: &birds-like birds/NOUN/0/root like/ADP/3/case owls/NOUN/1/nmod
      fires: no

- name: participle-inside-label
  why: So is one inside a fixed expression, as in "as opposed to".
  after: participle-in-label
  match:
    participle: {upos: VERB, relation: fixed, head: first}
    first: {relation: marker, head: word}
    word: {}
  do:
    - relabel-arc:
        {word: word, only: [nominal-modifier, clausal-modifier], except: self-explaining, label: "{relation}:{first.wording}"}
  examples:
    - sentence: tea/NOUN/0/root as/ADP/5/case opposed/VERB/2/fixed/lemma=oppose to/ADP/2/fixed milk/NOUN/1/nmod
      has: ["enhanced nmod:as_opposed_to(1, 5)"]
    - sentence: tea/NOUN/0/root instead/ADV/4/case of/ADP/2/fixed milk/NOUN/1/nmod
      fires: no

- name: dash-in-label
  why: The dash of a range is read as "to". A hyphen may also be a minus, and gives no label.
  after: participle-inside-label
  match:
    dash: {form: ["–", "—"], relation: case, head: end}
    end: {}
  do:
    - relabel-arc: {word: end, only: nominal-modifier, label: "{relation}:to"}
  examples:
    - sentence: 3/NUM/0/root –/SYM/3/case 5/NUM/1/nmod
      has: ["enhanced nmod:to(1, 3)"]
    - sentence: *birds-like
      fires: no

- name: versus-in-label
  why: A label spells the abbreviation out.
  after: dash-in-label
  match:
    versus: {form: [vs, vs., v, v.], relation: case, head: opponent}
    opponent: {}
  do:
    - relabel-arc: {word: opponent, only: nominal-modifier, label: "{relation}:versus"}
  examples:
    - sentence: owls/NOUN/0/root vs./ADP/3/case mice/NOUN/1/nmod
      has: ["enhanced nmod:versus(1, 3)"]
    - sentence: *birds-like
      fires: no

- name: adverb-in-label
  why: When and where are adverbs in the tree, but introduce a modifying clause as subordinators do.
  after: versus-in-label
  match:
    adverb: {list: subordinating-adverbs, relation: advmod, head: clause, before: clause}
    clause: {relation: clausal-modifier, not: {relation: relative}}
  unless:
    - subordinator: {relation: mark, head: clause}
  do:
    - relabel-arc: {word: clause, label: "{relation}:{adverb.expression}"}
  examples:
    - sentence: Stay/VERB/0/root when/ADV/4/advmod it/PRON/4/nsubj rains/VERB/1/advcl
      has: ["enhanced advcl:when(1, 4)"]
    - sentence: Ask/VERB/0/root when/ADV/4/advmod it/PRON/4/nsubj rains/VERB/1/ccomp
      fires: no

- name: two-conjunctions-in-label
  why: In "and/or", the label names both.
  after: conjunction-in-label
  match:
    second: {upos: CCONJ, relation: conj, head: first}
    first: {relation: cc, head: conjunct}
    conjunct: {relation: conj}
  do:
    - relabel-arc: {word: conjunct, only: conj, label: "conj:{first.expression}_{second.expression}"}
  examples:
    - sentence: tea/NOUN/0/root and/CCONJ/5/cc //SYM/4/cc or/CCONJ/2/conj milk/NOUN/1/conj
      has: ["enhanced conj:and_or(1, 5)"]
    - sentence: And/CCONJ/4/cc //SYM/3/cc or/CCONJ/1/conj stay/VERB/0/root
      fires: no

- name: slash-in-label
  why: The slash between the two is spelled out.
  after: two-conjunctions-in-label
  match:
    slash: {form: /, relation: cc, head: second}
    second: {upos: CCONJ, relation: conj}
  do:
    - relabel-arc: {word: second, only: conj, label: "conj:slash"}
  examples:
    - sentence: tea/NOUN/0/root and/CCONJ/5/cc //SYM/4/cc or/CCONJ/2/conj milk/NOUN/1/conj
      has: ["enhanced conj:slash(2, 4)"]
    - sentence: tea/NOUN/0/root //SYM/3/cc milk/NOUN/1/conj
      fires: no

# ---- Subjects

- name: promise
  why: Who promises someone to do a thing is the one who is to do it.
  after: object-control
  every-match: yes
  match:
    verb: {lemma: [promise, vow, swear, guarantee]}
    controlled: {enhanced: {verb: xcomp}}
    addressee: {enhanced: {verb: object}}
    subject: {enhanced: {verb: nsubj}, not: {relation: "nsubj:pass"}}
  do:
    - remove-arc: {word: addressee, head: controlled, only: "nsubj:xsubj"}
    - add-arc: {word: subject, head: controlled, label: "nsubj:xsubj"}
  examples:
    - sentence: We/PRON/2/nsubj promise/VERB/0/root/lemma=promise Bo/PROPN/2/iobj to/PART/5/mark sing/VERB/2/xcomp
      has: ["enhanced nsubj:xsubj(5, 1)"]
    - sentence: We/PRON/2/nsubj ask/VERB/0/root/lemma=ask Bo/PROPN/2/iobj to/PART/5/mark sing/VERB/2/xcomp
      fires: no

# ---- Relative clauses

- name: adverb-as-relative
  why: The relative words are a closed class, so they are known without their features, at the start of their clause.
  match:
    pronoun: {list: relative-words, upos: [PRON, ADV], under: clause, before: clause, after: antecedent, not: {feature: [PronType=Rel, PronType=Dem]}}
    clause: {relation: relative, head: antecedent}
    antecedent: {not: {list: free-relative-words}}
  unless:
    - other: {enhanced: {antecedent: ref}, under: clause}
    - pronoun: {enhanced: {noun: ref}}
      noun: {}
    - pronoun: {enhanced: {antecedent: ref}}
    - subject: {relation: subject, head: clause, before: pronoun}
      pronoun: {not: {under: subject}}
  do:
    - copy-arc: {word: pronoun, new-word: antecedent}
    - remove-arc: {word: pronoun}
    - add-arc: {word: pronoun, head: antecedent, label: ref}
  examples:
    - sentence: barn/NOUN/0/root where/ADV/4/advmod owls/NOUN/4/nsubj nest/VERB/1/acl:relcl
      has: ["enhanced ref(1, 2)", "enhanced obl(4, 1)"]
    - sentence: owls/NOUN/0/root maybe/ADV/4/advmod we/PRON/4/nsubj saw/VERB/1/acl:relcl
      fires: no

# Without a relative word, the antecedent fills the gap in the clause. The first of these rules finds the clause, and
# the later ones correct the role. Free relatives, as in "take what you need", are left as they are in the tree.

- name: bare-relative
  why: In a relative clause with a subject and without a relative word, the antecedent is the missing object.
  match:
    clause: {relation: "acl:relcl", head: antecedent}
    antecedent: {not: {enhanced: {clause: any}, list: free-relative-words}}
    subject: {relation: [subject, expl], head: clause}
  unless:
    - pronoun: {enhanced: {antecedent: ref}, under: clause}
    - clause: {enhanced: {antecedent: ref}}
  do:
    - add-arc: {word: antecedent, head: clause, label: obj}
  examples:
    - sentence: &mice-owls-hunt mice/NOUN/0/root owls/NOUN/3/nsubj hunt/VERB/1/acl:relcl
      has: ["enhanced obj(3, 1)"]
    - sentence: Take/VERB/0/root what/PRON/1/obj you/PRON/4/nsubj need/VERB/2/acl:relcl
      fires: no

- name: gap-in-complement
  why: Where that clause has a verbal complement, the object is missing in the complement.
  repeat: yes
  match:
    complement: {relation: [xcomp, ccomp], upos: VERB, head: verb, after: verb}
    verb: {}
    antecedent: {enhanced: {verb: obj}, before: verb, not: {head: verb}}
  unless:
    - pronoun: {enhanced: {antecedent: ref}}
    - object: {relation: obj, head: complement}
    - verb: {not: {under: antecedent}}
  do:
    - remove-arc: {word: antecedent, head: verb, only: obj}
    - add-arc: {word: antecedent, head: complement, label: obj}
  examples:
    - sentence: mice/NOUN/0/root owls/NOUN/3/nsubj like/VERB/1/acl:relcl to/PART/5/mark hunt/VERB/3/xcomp
      has: ["enhanced obj(5, 1)"]
    - sentence: mice/NOUN/0/root owls/NOUN/3/nsubj use/VERB/1/acl:relcl to/PART/5/mark feed/VERB/3/xcomp chicks/NOUN/5/obj
      fires: no

- name: gap-after-preposition
  why: Where a preposition is stranded, the antecedent is its object, and so an oblique.
  match:
    preposition: {upos: ADP, relation: obl, head: verb}
    verb: {}
    antecedent: {enhanced: {verb: obj}, before: verb, not: {head: verb}}
  unless:
    - verb: {not: {under: antecedent}}
  do:
    - relabel-arc: {word: antecedent, head: verb, label: obl}
  examples:
    - sentence: barn/NOUN/0/root owls/NOUN/3/nsubj nest/VERB/1/acl:relcl in/ADP/3/obl
      has: ["enhanced obl(3, 1)"]
    - sentence: mice/NOUN/0/root owls/NOUN/3/nsubj hunt/VERB/1/acl:relcl daily/NOUN/3/obl
      fires: no

- name: gap-beside-object
  why: Where the verb has its object already, the antecedent is an oblique.
  match:
    clause: {relation: "acl:relcl", head: antecedent}
    antecedent: {enhanced: {clause: obj}}
    object: {relation: [obj, cop, "aux:pass", expl], head: clause, not: {enhanced: {antecedent: ref}}}
  unless:
    - pronoun: {enhanced: {antecedent: ref}, under: clause}
  do:
    - relabel-arc: {word: antecedent, head: clause, label: obl}
  examples:
    - sentence: summer/NOUN/0/root we/PRON/3/nsubj saw/VERB/1/acl:relcl owls/NOUN/3/obj
      has: ["enhanced obl(3, 1)"]
    - sentence: *mice-owls-hunt
      fires: no

- name: gap-of-adverbial-noun
  why: So is a noun of time, place, manner or reason.
  match:
    clause: {relation: "acl:relcl", head: antecedent}
    antecedent: {list: adverbial-nouns, enhanced: {clause: obj}}
  unless:
    - pronoun: {enhanced: {antecedent: ref}, under: clause}
  do:
    - relabel-arc: {word: antecedent, head: clause, label: obl}
  examples:
    - sentence: way/NOUN/0/root owls/NOUN/3/nsubj hunt/VERB/1/acl:relcl
      has: ["enhanced obl(3, 1)"]
    - sentence: *mice-owls-hunt
      fires: no
