# The best Turkish recipe, on the revised treebank.
recipe: turkish-accurate
train: $TREEWRIGHT_DATA/turkish-imst-2.16/train.conllu
dev: $TREEWRIGHT_DATA/turkish-imst-2.16/dev.conllu
test: $TREEWRIGHT_DATA/turkish-imst-2.16/test.conllu
segment: yes
