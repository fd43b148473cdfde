# Small and fast, for any language, with nothing pretrained. It learns whatever the training files have.
family: graph
features: [word, ngrams]
hidden: 176
bottleneck: 96
output-size: 128
dropout: 0.3
nfkc: yes
folding: {"’": "'"}
substitution: 0.6
lemmas: yes
tokens: yes
