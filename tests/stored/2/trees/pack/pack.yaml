name: stored-trees
format: 2
tags: [DT, NN, NNS, NNP, PRP, VB, VBD, JJ, RB, CC, CD, SFX, IN, C, ".", ",", "``", "''"]
phrases: [S, NP, VP, PP, JOINED, SFX]
functions: [SBJ]
relations: [nsubj, obj, obl, det, amod, advmod, aux, case, cc, conj, parataxis, punct]
groups: {noun: [NN, NNS, NNP, PRP, CD], mark: [".", ",", "``", "''"]}
lists: {verbs: [hunt, stop]}
ignore-case: yes
label-root: yes
lexicon: words.csv
spacing:
  - {name: closing, right: {form: [".", ","]}}
  - {name: quotes, paired: {form: '"'}}
  - {name: other, left: {tag: CC}, gap: space}
