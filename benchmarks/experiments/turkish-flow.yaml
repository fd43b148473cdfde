# Table 5 of the Turkish paper: the methods of cross-level flow. The layers are small, and the schedule is short.
# As in the paper, the first three methods read one word to the left, and the others two.
recipe: turkish-joint
train: $TREEWRIGHT_DATA/turkish-imst-2.3/train.conllu
dev: $TREEWRIGHT_DATA/turkish-imst-2.3/dev.conllu
test: $TREEWRIGHT_DATA/turkish-imst-2.3/test.conllu
segment: yes
set: {epochs: 6, min-steps: 0, hidden: 96, layers: 1, output-size: 64, character-size: 48, unit-size: 48,
      morpheme-epochs: 1, learning-rate: 0.008, dropout: 0.2, word-dropout: 0.15}
variants:
  none: {}
  sum: {flow: sum, window: [1, 0]}
  product: {flow: product, window: [1, 0]}
  mlp: {flow: mlp, window: [1, 0]}
  additive: {flow: additive}
  dot: {flow: dot}
  cnn: {flow: cnn}
