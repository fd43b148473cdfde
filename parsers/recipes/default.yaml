# Small and fast, for any language, with nothing pretrained. It learns whatever the training files have.
family: graph
features: [word, ngrams]
lemmas: yes
tokens: yes
nfkc: yes
folding: {"’": "'"}
hidden: 160
bottleneck: 96
output-size: 96
min-steps: 2200
learning-rate: 0.005
weight-decay: 0.1
dropout: 0.25
substitution: 0.6
coining: 0.3
