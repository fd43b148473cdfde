# `accurate` with morphemes (LEMMA) and their tags as input.
extends: accurate
tags: input
features: [word, ngrams, morphemes, contextual]
pooling: mean-and-last
decoder: eisner
min-steps: 700
batch-words: 500
averaging: 0.2
