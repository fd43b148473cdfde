# `default` over a frozen Hugging Face encoder. Set tuned-layers to fine-tune the top layers that it reads.
extends: default
features: [word, ngrams, contextual]
transformer: FacebookAI/xlm-roberta-large
transformer-layers: [8, 11, 14, 17]
hidden: 256
bottleneck: 0
output-size: 192
epochs: 16
min-steps: 1500
learning-rate: 0.002
weight-decay: 0.1
dropout: 0.4
word-dropout: 0.15
