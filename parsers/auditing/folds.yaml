# Small and quickly trained, since an audit trains it once for each fold. It reads the treebank's own tags.
family: graph
structures: [dependencies]
tags: input
pos: xpos
features: [word, ngrams]
word-size: 32
ngram-size: 32
tag-size: 48
hidden: 64
output-size: 64
epochs: 6
min-steps: 200
batch-words: 500
learning-rate: 0.01
dropout: 0.15
