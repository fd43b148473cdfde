# A rule acts only where the annotation itself says what is meant. checks.yaml reports the rest.

# ---- The first word is the head

- name: part-joins-its-neighbour
  why: The parts of a split word stand side by side, so a part belongs with the next word and not with a later one.
  match:
    part: {relation: goeswith, head: far, before: far}
    far: {}
    next: {just-after: part, head: far, not: {relation: [goeswith, punct]}}
  do:
    - attach: {part: next}
  examples:
    - sentence: w/X/3/goeswith as/AUX/3/cop late/ADJ/0/root
      has: [goeswith(1, 2), cop(3, 1)]
    - sentence: to/X/3/goeswith mor/X/3/goeswith row/NOUN/0/root
      fires: no

- name: right-headed-chain
  why: Words that each hang on the next in the same way are one series. They gather, so that the first can head them.
  match:
    word: {relation: left-headed, head: next, before: next, same: {relation: next}, pick: last}
    next: {head: last, before: last}
    last: {}
  do:
    - attach: {word: last}
  examples:
    - sentence: owls/NOUN/2/conj bats/NOUN/4/conj and/CCONJ/4/cc moths/NOUN/0/root
      has: [conj(1, 2), conj(1, 4), cc(4, 3)]
    - sentence: Ann/PROPN/2/flat Lee/PROPN/4/conj and/CCONJ/4/cc Bo/PROPN/0/root
      fires: no

- name: headless-chain
  why: >
    All later words of a name, a fixed expression or a split word hang on the first. A part with another subtype is an
    expression of its own.
  match:
    word: {relation: headless, head: middle, same: {relation: middle}}
    middle: {head: first}
    first: {}
  do:
    - attach: {word: first}
  examples:
    - sentence: Ann/PROPN/0/root Marie/PROPN/1/flat Lee/PROPN/2/flat
      has: [flat(1, 3)]
    - sentence: Dr/PROPN/0/root Ann/PROPN/1/flat Lee/PROPN/2/flat:name
      fires: no

- name: first-part-takes-the-lemma
  why: >
    The first part of a split word has the lemma of the whole. Where both parts have one, neither is known to be that,
    and both stay.
  match:
    first: {relation: goeswith, lemma: _, head: last, before: last}
    last: {}
  unless:
    - earlier: {relation: goeswith, head: last, before: first}
  do:
    - set: {first: {copy: {lemma: last}}, last: {remove: lemma}}
  examples:
    - sentence: to/X/2/goeswith day/NOUN/0/root/lemma=today
      has: [1.lemma=today, 2.lemma=_]
    - sentence: to/X/2/goeswith/lemma=to day/NOUN/0/root/lemma=day
      fires: no

- name: first-part-is-the-head
  why: The first part of a split word stands for the whole. It has the tag, the features and all the dependents.
  match:
    first: {relation: goeswith, head: last, before: last}
    last: {}
  do:
    - swap: {first: last}
    - move: {from: last, to: first}
    - set:
        first:
          features: {Typo: "Yes"}
          copy: {
            upos: last, Abbr: last, Animacy: last, Aspect: last, Case: last, Clusivity: last, Definite: last,
            Degree: last, Deixis: last, DeixisRef: last, Evident: last, ExtPos: last, Foreign: last, Gender: last,
            Mood: last, NounClass: last, Number: last, NumForm: last, NumType: last, Person: last, Polarity: last,
            Polite: last, Poss: last, PronType: last, Reflex: last, Style: last, Tense: last, VerbForm: last,
            Voice: last,
          }
        last:
          upos: X
          remove: [
            Abbr, Animacy, Aspect, Case, Clusivity, Definite, Degree, Deixis, DeixisRef, Evident, ExtPos, Foreign,
            Gender, Mood, NounClass, NumForm, NumType, Number, Person, Polarity, Polite, Poss, PronType, Reflex,
            Style, Tense, Typo, VerbForm, Voice,
          ]
  examples:
    - sentence: the/DET/3/det barn/X/3/goeswith yards/NOUN/0/root/Number=Plur
      has: [goeswith(2, 3), det(2, 1), 2.upos=NOUN, 2.Number=Plur, 2.Typo=Yes, 3.upos=X, 3.Number=_]
    - sentence: barn/NOUN/0/root yards/X/1/goeswith
      fires: no

- name: fixed-adverb
  why: An expression that is an adverbial modifier works as an adverb, whatever the tag of its new head.
  match:
    first: {relation: fixed, head: last, before: last, not: {upos: ADV}}
    last: {relation: advmod, not: {feature: ExtPos}}
  do:
    - set: {last: {features: {ExtPos: ADV}}}
  examples:
    - sentence: at/ADP/2/fixed least/ADJ/3/advmod ten/NUM/0/root
      has: [1.ExtPos=ADV, advmod(3, 1)]
    - sentence: as/ADV/2/fixed well/ADV/3/advmod ten/NUM/0/root
      fires: no

- name: fixed-function-word
  why: An expression that was headed by a function word still works as one, whatever the tag of its new head.
  match:
    first: {relation: fixed, head: last, before: last, differs: {upos: last}}
    last: {relation: bound-to-a-tag, upos: [ADP, SCONJ, CCONJ, DET, PRON], not: {feature: ExtPos}}
  do:
    - set: {last: {copy: {ExtPos: last.upos}}}
  examples:
    - sentence: due/ADJ/2/fixed to/ADP/3/case rain/NOUN/0/root
      has: [1.ExtPos=ADP, case(3, 1)]
    - sentence: out/ADP/2/fixed of/ADP/3/case rain/NOUN/0/root
      fires: no

- name: first-word-takes-the-external-tag
  why: ExtPos says what a whole expression works as, and stands on its head.
  match:
    first: {relation: [flat, fixed], head: last, before: last}
    last: {feature: ExtPos}
  unless:
    - {first: {relation: flat, differs: {upos: last}}, last: {relation: bound-to-a-tag}}
  do:
    - set: {first: {copy: {ExtPos: last}}, last: {remove: ExtPos}}
  examples:
    - sentence: at/ADP/2/fixed least/ADJ/0/root/ExtPos=ADV
      has: [1.ExtPos=ADV, 2.ExtPos=_]
    - sentence: at/ADP/2/fixed least/ADJ/0/root
      fires: no

- name: first-word-is-the-head
  why: A name or a fixed expression has no head of its own, so its first word stands for it and has all the dependents.
  match:
    first: {relation: [flat, fixed], head: last, before: last, pick: last}
    last: {}
  unless:
    - earlier: {relation: [flat, fixed], head: last, before: first}
    - {first: {relation: flat, differs: {upos: last}}, last: {relation: bound-to-a-tag}}
  do:
    - swap: {first: last}
    - move: {from: last, to: first}
  examples:
    - sentence: with/ADP/4/case Ann/PROPN/4/flat Marie/PROPN/4/flat Lee/PROPN/0/root
      has: [case(2, 1), flat(2, 3), flat(2, 4)]
    - sentence: Ann/PROPN/0/root Lee/PROPN/1/flat
      fires: no

- name: what-precedes-a-series-goes-to-the-first
  why: >
    What stands before the first conjunct or the first nominal of an apposition, yet hangs on the last, belongs to the
    whole. What stands later may be the last one's own, and stays.
  every-match: yes
  match:
    first: {relation: [conj, appos], head: last, before: last}
    last: {}
    shared: {head: last, before: first, not: {relation: [conj, appos]}}
  unless:
    - earlier: {relation: [conj, appos], head: last, before: first}
    - &tag-would-not-fit {first: {differs: {upos: last}}, last: {relation: bound-to-a-tag}}
    - &follows-another {first: {differs: {upos: last}}, conjunction: {relation: cc, head: first, before: first}}
    - {shared: {relation: subject}, rival: {relation: subject, head: first}}
    - {shared: {relation: obj}, rival: {relation: obj, head: first}}
  do:
    - attach: {shared: first}
  examples:
    - sentence: Owls/NOUN/4/nsubj hunt/VERB/4/conj and/CCONJ/4/cc sleep/VERB/0/root
      has: [nsubj(2, 1), cc(4, 3)]
    - sentence: Hunt/VERB/4/conj and/CCONJ/4/cc then/ADV/4/advmod sleep/VERB/0/root
      fires: no

- name: first-of-a-series-is-the-head
  why: >
    Later conjuncts hang on the first, and an apposition on the nominal before it. Where the tags differ, the first word
    may not fit the last one's relation, and one after a conjunction may belong to an earlier series.
  match:
    first: {relation: [conj, appos], head: last, before: last, pick: last}
    last: {}
  unless:
    - earlier: {relation: [conj, appos], head: last, before: first}
    - *tag-would-not-fit
    - *follows-another
  do:
    - swap: {first: last}
    - move: {from: last, to: first, only: {relation: [conj, appos]}, side: left}
  examples:
    - sentence: Ann/PROPN/3/appos our/PRON/3/nmod guide/NOUN/4/nsubj left/VERB/0/root
      has: [nsubj(4, 1), appos(1, 3), nmod(3, 2)]
    - sentence: Ann/PROPN/0/root our/PRON/3/nmod guide/NOUN/1/appos
      fires: no

# ---- A chain of conjuncts or appositions may be a series inside another, so only plain lists are unchained

- name: chained-list
  why: >
    In "A, B and C" the one conjunction closes the whole list, and all hang on A. A middle conjunct may open an inner
    series if it is of another class, or has a conjunction, a marker or a subject, or if more follows the series.
  match:
    middle: {relation: conj, head: first, same: {upos: first}, pick: last}
    first: {}
    closing: {relation: conj, head: middle, same: {upos: middle}}
    conjunction: {relation: cc, head: closing, before: closing}
  unless:
    - own: {relation: [cc, subject, case, mark, aux, cop], head: middle}
    - later: {relation: conj, head: first, after: middle}
    - shared: {head: middle, after: closing, not: {relation: [conj, punct]}}
  do:
    - move: {from: middle, to: first, only: {relation: conj}}
  examples:
    - sentence: owls/NOUN/0/root bats/NOUN/1/conj moths/NOUN/2/conj and/CCONJ/5/cc mice/NOUN/3/conj
      has: [conj(1, 2), conj(1, 3), conj(1, 5)]
    - sentence: tea/NOUN/0/root or/CCONJ/3/cc fish/NOUN/1/conj and/CCONJ/5/cc chips/NOUN/3/conj
      fires: no

- name: chained-appositions
  why: >
    Several descriptions of one nominal, with commas between them, all hang on it. A name, a number or a bracket after
    an apposition may explain that alone.
  match:
    word: {relation: appos, upos: NOUN, head: middle}
    middle: {relation: appos, upos: NOUN, head: first}
    first: {}
    comma: {list: commas, after: middle, before: word}
    opening: {list: commas, after: first, before: middle}
  unless:
    - other: {relation: punct, after: first, before: word, not: {list: commas}}
  do:
    - attach: {word: first}
  examples:
    - sentence: Ann/PROPN/0/root ,/PUNCT/3/punct poet/NOUN/1/appos ,/PUNCT/5/punct guide/NOUN/3/appos
      has: [appos(1, 5)]
    - sentence: Ann/PROPN/0/root ,/PUNCT/3/punct poet/NOUN/1/appos ,/PUNCT/5/punct Oslo/PROPN/3/appos
      fires: no

# ---- Function words are leaves
# Where a word's tag does not fit its relation, the relation may be what is wrong, and nothing moves. Nor does a word
# move to where it would be a second subject or object, or an oblique of a nominal.

- name: later-parts-are-leaves
  why: What depends on a part of a fixed expression or of a split word depends on the whole.
  every-match: yes
  match:
    part: {relation: [fixed, goeswith], head: first}
    dependent: {head: part}
    first: {}
  unless:
    - {part: {relation: fixed}, dependent: {relation: [goeswith, reparandum, conj, punct]}}
    - {part: {relation: fixed}, dependent: {relation: advmod, upos: [PART, ADV], feature: Polarity=Neg}}
    - dependent: {relation: left-headed, before: first}
    - {dependent: {relation: subject}, rival: {relation: subject, head: first}}
    - {dependent: {relation: obj}, rival: {relation: obj, head: first}}
    - {dependent: {relation: obl}, first: {upos: [NOUN, PROPN, PRON], relation: nominal}}
  do:
    - attach: {dependent: first}
  examples:
    - sentence: out/ADP/0/root right/ADV/3/advmod of/ADP/1/fixed
      has: [advmod(1, 2)]
    - sentence: out/ADP/0/root o/ADP/1/fixed f/X/2/goeswith
      fires: no

- name: marks-are-leaves
  why: Nothing depends on a punctuation mark. Its dependents belong to the word that it hangs on.
  every-match: yes
  match:
    function: {relation: punct, upos: PUNCT, under: host}
    dependent: {head: function, not: {relation: [punct, fixed, goeswith]}}
    host: {not: {relation: function}}
  unless:
    - {function: {under: nearer}, nearer: {under: host, not: {relation: function}}}
    - dependent: {relation: left-headed, before: host}
    - {dependent: {relation: subject}, rival: {relation: subject, head: host}}
    - {dependent: {relation: obj}, rival: {relation: obj, head: host}}
    - {dependent: {relation: obl}, host: {upos: [NOUN, PROPN, PRON], relation: nominal}}
  do:
    - attach: {dependent: host}
  examples:
    - sentence: Owls/NOUN/3/nsubj hunt/VERB/0/root ./PUNCT/2/punct
      has: [nsubj(2, 1)]
    - sentence: ten/NUM/2/nummod %/SYM/3/punct more/ADJ/0/root
      fires: no

- name: auxiliaries-are-leaves
  why: The dependents of a clause hang on its predicate, and not on an auxiliary or copula. Negation may stay.
  every-match: yes
  match:
    function: {relation: [aux, cop], upos: AUX, under: host}
    dependent: {head: function, not: {relation: [of-any-word, left-headed, cc]}}
    host: {not: {relation: function}}
  unless:
    - {function: {under: nearer}, nearer: {under: host, not: {relation: function}}}
    - dependent: {relation: advmod, upos: [PART, ADV], feature: Polarity=Neg}
    - {dependent: {relation: subject}, rival: {relation: subject, head: host}}
    - {dependent: {relation: obj}, rival: {relation: obj, head: host}}
    - {dependent: {relation: obl}, host: {upos: [NOUN, PROPN, PRON], relation: nominal}}
  do:
    - attach: {dependent: host}
  examples:
    - sentence: Owls/NOUN/2/nsubj will/AUX/3/aux have/AUX/4/aux left/VERB/0/root
      has: [nsubj(4, 1), aux(4, 2)]
    - sentence: Owls/NOUN/2/nsubj can/AUX/4/aux bats/NOUN/4/nsubj fly/VERB/0/root
      fires: no

- name: subordinators-are-leaves
  why: A subordinator takes only modifiers of its own, as in "just when". The rest belongs to its clause.
  every-match: yes
  match:
    function: {relation: mark, upos: [SCONJ, ADP, PART, ADV, CCONJ], under: host}
    dependent: {head: function, not: {relation: [of-any-word, left-headed, cc, advmod, obl]}}
    host: {not: {relation: function}}
  unless:
    - {function: {under: nearer}, nearer: {under: host, not: {relation: function}}}
    - {dependent: {relation: subject}, rival: {relation: subject, head: host}}
    - {dependent: {relation: obj}, rival: {relation: obj, head: host}}
  do:
    - attach: {dependent: host}
  examples:
    - sentence: when/SCONJ/3/mark owls/NOUN/1/nsubj hunt/VERB/0/root
      has: [nsubj(3, 2)]
    - sentence: just/ADV/2/advmod when/SCONJ/3/mark hunting/VERB/0/root
      fires: no

- name: adpositions-are-leaves
  why: >
    An adposition or classifier takes only modifiers of its own, as in "right behind". The rest belongs to its nominal.
    One with the dependents of a clause may be a predicate.
  every-match: yes
  match:
    function: {relation: [case, clf], not: {upos: [PROPN, ADJ, PRON, DET, NUM, AUX]}, under: host}
    dependent: {head: function, not: {relation: [of-any-word, left-headed, cc, advmod, obl, of-a-clause]}}
    host: {not: {relation: function}}
  unless:
    - {function: {under: nearer}, nearer: {under: host, not: {relation: function}}}
    - argument: {relation: of-a-clause, head: function}
  do:
    - attach: {dependent: host}
  examples:
    - sentence: in/ADP/3/case the/DET/1/det barn/NOUN/0/root
      has: [det(3, 2)]
    - sentence: right/ADV/2/advmod behind/ADP/3/case us/PRON/0/root
      fires: no

- name: conjunctions-are-leaves
  why: What hangs on a conjunction belongs to its conjunct. Negation may stay.
  every-match: yes
  match:
    function: {relation: cc, upos: [CCONJ, SCONJ, ADV, PART, ADP, SYM], under: host}
    dependent: {head: function, not: {relation: [of-any-word, left-headed]}}
    host: {not: {relation: function}}
  unless:
    - {function: {under: nearer}, nearer: {under: host, not: {relation: function}}}
    - dependent: {relation: advmod, upos: [PART, ADV], feature: Polarity=Neg}
    - {dependent: {relation: subject}, rival: {relation: subject, head: host}}
    - {dependent: {relation: obj}, rival: {relation: obj, head: host}}
    - {dependent: {relation: obl}, host: {upos: [NOUN, PROPN, PRON], relation: nominal}}
  do:
    - attach: {dependent: host}
  examples:
    - sentence: Hunt/VERB/0/root and/CCONJ/4/cc then/ADV/2/advmod rest/VERB/1/conj
      has: [advmod(4, 3)]
    - sentence: tea/NOUN/0/root and/CCONJ/4/cc or/CCONJ/2/conj milk/NOUN/1/conj
      fires: no

- name: determiners-are-leaves
  why: >
    A determiner takes light modifiers, and a possessive one also those of the possessor. The rest belongs to its
    nominal. One with the dependents of a clause may be a predicate.
  every-match: yes
  match:
    function: {relation: det, upos: [DET, PRON], under: host}
    dependent: {head: function, not: {relation: [of-any-word, left-headed, light, of-a-clause]}}
    host: {not: {relation: function}}
  unless:
    - {function: {under: nearer}, nearer: {under: host, not: {relation: function}}}
    - argument: {relation: of-a-clause, head: function}
    - {function: {feature: Poss=Yes}, dependent: {relation: [acl, nmod]}}
  do:
    - attach: {dependent: host}
  examples:
    - sentence: such/DET/2/det noise/NOUN/0/root that/SCONJ/5/mark we/PRON/5/nsubj left/VERB/1/advcl
      has: [advcl(2, 5)]
    - sentence: nearly/ADV/2/advmod all/DET/3/det owls/NOUN/0/root
      fires: no

# ---- Punctuation comes last, since it goes by the finished tree

- name: punctuation
  why: >
    A mark goes with the conjunct that follows it, or the dependent unit that it sets off, as high as it can without
    crossing an arc. Paired marks go to the head of what they enclose. Marks hang on content words. Two commas or dashes
    that already hang on the phrase between them are a pair too. A mark that ends a sentence goes with what it ends. The
    last one may be that of a last conjunct or of a unit that could stand alone, and stays there.
  match:
    mark: {relation: punct}
  do:
    - punctuate:
        mark: mark
        not-on: {relation: function}
        stays-on: {relation: [parataxis, list, conj]}
        closing: [".", "!", "?", "؟", "۔", "।", "。", "！", "？"]
        pairs: [
          "()", "[]", "{}", "<>", "-LRB- -RRB-", "-LSB- -RSB-", '""', "''", "`` ''", "` '", "“”", "‘’", "„“",
          "„”", "‚‘", "””", "«»", "»«", "»»", "‹›",
          "（）", "［］", "「」", "『』", "《》", "〈〉", "【】", "〔〕",
        ]
  examples:
    - sentence: Owls/NOUN/0/root ,/PUNCT/1/punct bats/NOUN/1/conj (/PUNCT/1/punct small/ADJ/3/amod )/PUNCT/1/punct
      has: [punct(3, 2), punct(5, 4), punct(5, 6)]
    - sentence: tea/NOUN/0/root //SYM/3/cc milk/NOUN/1/conj
      fires: no
