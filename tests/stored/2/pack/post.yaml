- name: bare-oblique
  match:
    noun: {relation: obl, upos: NOUN, comment: genre=fable}
  unless:
    - marker: {relation: case, head: noun}
  do:
    - relabel: {noun: "obl:unmarked"}
  examples:
    - sentence: "# genre = fable\nhunt/VERB/0/root tonight/NOUN/1/obl"
      has: ["obl:unmarked(1, 2)"]
- name: agreement
  match:
    subject: {relation: nsubj, head: verb, differs: {Number: verb}}
    verb: {lemma: hunt}
  do:
    - set: {verb: {copy: {Number: subject}, remove: [Person, misc.Checked]}}
- name: stem
  match:
    adverb: {feature: Degree=Pos, matches: {form: "(?P<stem>.+)ly"}, not: {misc: Stem}}
  do:
    - set: {adverb: {build: {misc.Stem: "{adverb.stem}-{adverb.upos}"}}}
- name: untagged
  sees-tags: no
  match:
    adverb: {xpos: RB, not: {feature: Degree}}
  do:
    - set: {adverb: {misc: {Tagged: Late}}}
- name: typo
  match:
    word: {form: Teh, same: {Number: noun}, head: noun}
    noun: {}
  do:
    - set: {word: {form: The}}
