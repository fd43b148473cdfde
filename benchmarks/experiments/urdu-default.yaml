# The parser without an encoder, with wider layers than its recipe has, and the sentences as they are.
recipe: default
train: [$TREEWRIGHT_DATA/urdu-cle/all-trees/train.ptb, $TREEWRIGHT_DATA/urdu-cle/train.conllu]
dev: [$TREEWRIGHT_DATA/urdu-cle/dev.ptb, $TREEWRIGHT_DATA/urdu-cle/dev.conllu]
test: [$TREEWRIGHT_DATA/urdu-cle/all-trees/test.ptb, $TREEWRIGHT_DATA/urdu-cle/test.conllu]
set:
  {hidden: 256, bottleneck: 0, output-size: 192, learning-rate: 0.003, weight-decay: 0.15, dropout: 0.38,
   substitution: 0, coining: 0, nfkc: no, folding: {}}
grid:
  tags: [predicted, input]
