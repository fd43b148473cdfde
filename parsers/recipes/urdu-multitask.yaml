# The multi-task sequence labeller of Ehsan et al. XLM-R stands in for their ELMo, which is not public.
family: labelling
sharing: cross-fed
tags: input
features: [word, characters, word2vec, contextual]
phrase-scheme: tetra  # the paper's own labels are `cle`, which scores lower
dependency-scheme: rel-pos
layers: 2
hidden: 256
epochs: 16
batch-words: 600
learning-rate: 0.0025
weight-decay: 0.1
dropout: 0.3
word-dropout: 0.1
