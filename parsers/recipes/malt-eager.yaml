# A Malt-style baseline for any language. It reads the POS, and those of the other columns that the training files have.
family: malt
system: arc-eager
structures: [dependencies]
tags: input
inputs: [lemma, xpos, feats]
