# `default` over a Hugging Face encoder. Set tuned-layers to fine-tune its top layers.
extends: default
features: [word, ngrams, contextual]
epochs: 30
learning-rate: 0.002
