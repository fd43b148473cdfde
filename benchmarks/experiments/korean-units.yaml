# Table 4 of the Korean paper: units, POS, and the two ways of stacking layers. Small layers, a short schedule.
recipe: korean
train: $TREEWRIGHT_DATA/korean-klue/train.conllu
dev: $TREEWRIGHT_DATA/korean-klue/dev.conllu
test: $TREEWRIGHT_DATA/korean-klue/test.conllu
set: {masking: no, epochs: 8, min-steps: 0, hidden: 64, output-size: 64, learning-rate: 0.008, dropout: 0.2}
variants:
  syllable: {}
  syllable separate: {stacking: separate}
  syllable no POS: {tag-size: 0}
  syllable no POS separate: {tag-size: 0, stacking: separate}
  word: {features: word}
  word separate: {features: word, stacking: separate}
  word no POS: {features: word, tag-size: 0}
  word no POS separate: {features: word, tag-size: 0, stacking: separate}
  morpheme: {features: morphemes}
