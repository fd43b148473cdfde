# The joint model over frozen layers of XLM-R large, with crossing arcs allowed. It works on any UD treebank.
extends: turkish-joint
features: [word, contextual]
transformer: FacebookAI/xlm-roberta-large
transformer-layers: [8, 11, 14, 17, 20]
decoder: mst
hidden: 256
epochs: 22
min-steps: 0
learning-rate: 0.003
dropout: 0.4
averaging: 0.25
