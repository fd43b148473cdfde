# The multi-task sequence labeller of Ehsan et al. XLM-R stands in for their ELMo, which is not public.
family: labelling
sharing: cross-fed
tags: input
features: [word, characters, word2vec, contextual]
phrase-scheme: cle
dependency-scheme: rel-pos
layers: 2
hidden: 256
epochs: 30
learning-rate: 0.002
dropout: 0.25
word-dropout: 0.1
