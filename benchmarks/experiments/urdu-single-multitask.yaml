# The Urdu paper's single-task parsers against its multi-task one.
recipe: urdu-single
train: [$TREEWRIGHT_DATA/urdu-cle/all-trees/train.ptb, $TREEWRIGHT_DATA/urdu-cle/train.conllu]
dev: [$TREEWRIGHT_DATA/urdu-cle/dev.ptb, $TREEWRIGHT_DATA/urdu-cle/dev.conllu]
test: [$TREEWRIGHT_DATA/urdu-cle/all-trees/test.ptb, $TREEWRIGHT_DATA/urdu-cle/test.conllu]
variants:
  urdu-single: {}
  urdu-multitask: {recipe: urdu-multitask}
  urdu-single, cle: {phrase-scheme: cle, epochs: 22}
  urdu-multitask, cle: {recipe: urdu-multitask, phrase-scheme: cle, epochs: 22}
