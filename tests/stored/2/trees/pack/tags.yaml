- word: {tag: VB*}
  set:
    upos: VERB
    lemmatize:
      capitals: lower
      irregular: {do: did, run: ran, sleep: slept}
      prefixes: out
      affixes:
        - {suffix: ed, gives: verbs}
        - {suffix: ed, stem: '.*pp', undouble: yes}
- word: {tag: NNS}
  set:
    features: {Number: Plur}
    lemmatize: {capitals: acronyms, affixes: [{suffix: xes, add: x}, {suffix: s}]}
- {word: {tag: NNP}, set: {upos: PROPN}}
- {word: {tag: PRP}, set: {upos: PRON}}
- {word: {tag: noun}, set: {upos: NOUN}}
- {word: {tag: IN}, set: {upos: ADP}}
- {word: {tag: mark}, set: {upos: PUNCT}}
- {word: {}, set: {copy: {lemma: word.form}}}
