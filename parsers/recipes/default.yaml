# Small and fast, for any language, with nothing pretrained. It learns whatever the training files have.
family: graph
features: [word, ngrams]
substitution: 0.6
lemmas: yes
tokens: yes
