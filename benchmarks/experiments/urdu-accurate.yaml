recipe: accurate
train: [$TREEWRIGHT_DATA/urdu-cle/all-trees/train.ptb, $TREEWRIGHT_DATA/urdu-cle/train.conllu]
dev: [$TREEWRIGHT_DATA/urdu-cle/dev.ptb, $TREEWRIGHT_DATA/urdu-cle/dev.conllu]
test: [$TREEWRIGHT_DATA/urdu-cle/all-trees/test.ptb, $TREEWRIGHT_DATA/urdu-cle/test.conllu]
grid:
  tags: [predicted, input]
