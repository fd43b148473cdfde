# Tables 6 and 7 of the Turkish paper, for English: without and with cross-level flow. Small layers, a short schedule.
recipe: turkish-joint
train: $TREEWRIGHT_DATA/english-lines-2.3/train.conllu
dev: $TREEWRIGHT_DATA/english-lines-2.3/dev.conllu
test: $TREEWRIGHT_DATA/english-lines-2.3/test.conllu
set: {epochs: 6, min-steps: 400, hidden: 96, layers: 1, output-size: 64, character-size: 48,
      learning-rate: 0.008, dropout: 0.2, word-dropout: 0.15, tasks: feats}
grid: {flow: [none, additive]}
