# The Urdu paper's phrase labels against relative ones, with and without function labels.
# The schedule is shortened, the layers are narrower than the paper's, and nothing is pretrained.
recipe: urdu-single
train: [$TREEWRIGHT_DATA/urdu-cle/all-trees/train.ptb, $TREEWRIGHT_DATA/urdu-cle/train.conllu]
dev: [$TREEWRIGHT_DATA/urdu-cle/dev.ptb, $TREEWRIGHT_DATA/urdu-cle/dev.conllu]
test: [$TREEWRIGHT_DATA/urdu-cle/all-trees/test.ptb, $TREEWRIGHT_DATA/urdu-cle/test.conllu]
set: {structures: phrases, features: [word, characters],
      epochs: 5, min-steps: 0, hidden: 128, learning-rate: 0.005, batch-words: 500, dropout: 0.15}
grid:
  functions: [yes, no]
  phrase-scheme: [cle, relative]
