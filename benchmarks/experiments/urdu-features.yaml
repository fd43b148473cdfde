# The Urdu paper's input features, added one by one. The schedule is shortened, and the layers are narrower.
recipe: urdu-multitask
train: [$TREEWRIGHT_DATA/urdu-cle/all-trees/train.ptb, $TREEWRIGHT_DATA/urdu-cle/train.conllu]
dev: [$TREEWRIGHT_DATA/urdu-cle/dev.ptb, $TREEWRIGHT_DATA/urdu-cle/dev.conllu]
test: [$TREEWRIGHT_DATA/urdu-cle/all-trees/test.ptb, $TREEWRIGHT_DATA/urdu-cle/test.conllu]
set: {phrase-scheme: cle, epochs: 5, min-steps: 0, hidden: 128,
      learning-rate: 0.005, batch-words: 500, dropout: 0.15}
variants:
  words: {features: word, tags: predicted}
  +characters: {features: [word, characters], tags: predicted}
  +POS: {features: [word, characters]}
  +word2vec: {features: [word, characters, word2vec]}
  +XLM-R: {features: [word, characters, word2vec, contextual]}
