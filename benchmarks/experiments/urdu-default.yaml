# The parser without an encoder, with wider layers than its recipe has.
recipe: default
train: [$TREEWRIGHT_DATA/urdu-cle/all-trees/train.ptb, $TREEWRIGHT_DATA/urdu-cle/train.conllu]
dev: [$TREEWRIGHT_DATA/urdu-cle/dev.ptb, $TREEWRIGHT_DATA/urdu-cle/dev.conllu]
test: [$TREEWRIGHT_DATA/urdu-cle/all-trees/test.ptb, $TREEWRIGHT_DATA/urdu-cle/test.conllu]
set: {hidden: 256, bottleneck: 0, output-size: 192, dropout: 0.38, substitution: 0}
grid:
  tags: [predicted, input]
