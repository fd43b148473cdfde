# The rest of the Turkish paper's table 5: windows, as words to the left and right. Small layers, a short schedule.
recipe: turkish-joint
train: $TREEWRIGHT_DATA/turkish-imst-2.3/train.conllu
dev: $TREEWRIGHT_DATA/turkish-imst-2.3/dev.conllu
test: $TREEWRIGHT_DATA/turkish-imst-2.3/test.conllu
segment: yes
set: {epochs: 6, min-steps: 0, hidden: 96, layers: 1, output-size: 64, character-size: 48, unit-size: 48,
      morpheme-epochs: 1, learning-rate: 0.008, dropout: 0.2, word-dropout: 0.15, flow: additive}
variants:
  2 left: {}
  5 left: {window: [5, 0]}
  2 left 1 right: {window: [2, 1]}
  5 left 2 right: {window: [5, 2]}
  by length: {window: [2, 1], long-window: [5, 1]}
