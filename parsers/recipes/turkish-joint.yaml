# The Turkish paper's joint model of segments, morphological tags, POS and dependencies, at sizes that suit a CPU.
family: joint
structures: [dependencies]
tasks: [segments, feats]
lemmas: yes
tokens: yes
features: [word]
pooling: mean-and-last
decoder: eisner
hidden: 192
output-size: 128
epochs: 20
min-steps: 1400
batch-words: 600
learning-rate: 0.004
weight-decay: 0.1
dropout: 0.33
word-dropout: 0.2
averaging: 0.15
