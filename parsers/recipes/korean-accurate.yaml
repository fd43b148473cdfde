# The transition parser with both units, over frozen layers of XLM-R large. Nothing is masked.
extends: korean
features: [morphemes, syllables, contextual]
masking: no
transformer: FacebookAI/xlm-roberta-large
transformer-layers: [8, 11, 14, 17, 20]
pooling: mean-and-last
hidden: 256
output-size: 256
dropout: 0.5
word-dropout: 0.3
learning-rate: 0.002
weight-decay: 0.3
averaging: 0.4
