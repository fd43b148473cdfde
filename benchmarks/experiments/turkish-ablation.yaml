# Table 14 of the Turkish paper: the treebank's annotation in place of predictions. Small layers, a short schedule.
# The given segments are the automatic ones, which were chosen by the gold lemmas and features.
recipe: turkish-joint
train: $TREEWRIGHT_DATA/turkish-imst-2.3/train.conllu
dev: $TREEWRIGHT_DATA/turkish-imst-2.3/dev.conllu
test: $TREEWRIGHT_DATA/turkish-imst-2.3/test.conllu
segment: yes
set: {epochs: 6, min-steps: 0, hidden: 96, layers: 1, output-size: 64, character-size: 48, unit-size: 48,
      morpheme-epochs: 1, learning-rate: 0.008, dropout: 0.2, word-dropout: 0.15}
variants:
  predicted: {}
  given segments: {inputs: segments}
  gold FEATS: {inputs: feats}
  both: {inputs: [segments, feats]}
  both and gold POS: {inputs: [segments, feats], tags: input}
