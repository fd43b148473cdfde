# The best Korean recipe.
recipe: korean-accurate
train: $TREEWRIGHT_DATA/korean-klue/train.conllu
dev: $TREEWRIGHT_DATA/korean-klue/dev.conllu
test: $TREEWRIGHT_DATA/korean-klue/test.conllu
