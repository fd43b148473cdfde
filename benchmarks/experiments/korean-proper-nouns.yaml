# Tables 6 to 8 of the Korean paper. The results are its table 8, and the breakdown by proper nouns its tables 6 and 7.
recipe: korean
train: $TREEWRIGHT_DATA/korean-klue/train.conllu
dev: $TREEWRIGHT_DATA/korean-klue/dev.conllu
test: $TREEWRIGHT_DATA/korean-klue/test.conllu
variants:
  malt-eager: {recipe: malt-eager}
  malt-standard: {recipe: malt-standard}
  word: {features: word, masking: no}
  syllable: {masking: no}
  morpheme: {features: morphemes, masking: no}
  syllable masked: {}
  morpheme masked: {features: morphemes}
  ensemble: {recipe: korean-ensemble}
by: [proper-nouns]
