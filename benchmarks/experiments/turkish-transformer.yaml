# The full joint model over frozen layers of XLM-R base.
recipe: turkish-joint
train: $TREEWRIGHT_DATA/turkish-imst-2.3/train.conllu
dev: $TREEWRIGHT_DATA/turkish-imst-2.3/dev.conllu
test: $TREEWRIGHT_DATA/turkish-imst-2.3/test.conllu
segment: yes
set: {features: [word, contextual]}
