# Table 5 of the Korean paper: layers and dropout (its "1.0" keeps all, and "0.7" is our 0.3). A short schedule.
recipe: korean
train: $TREEWRIGHT_DATA/korean-klue/train.conllu
dev: $TREEWRIGHT_DATA/korean-klue/dev.conllu
test: $TREEWRIGHT_DATA/korean-klue/test.conllu
set: {masking: no, epochs: 8, min-steps: 0, hidden: 64, output-size: 64, learning-rate: 0.008, word-dropout: 0}
grid: {layers: [2, 1, 3], dropout: [0, 0.3]}
