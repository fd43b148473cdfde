# Table 1 of the Turkish paper: the four joint models. The full one is this project's row in its tables 2 to 4.
# The breakdowns are its tables 8 to 13, A1 and A2, and its figure 11; report.html has them all.
recipe: turkish-joint
train: $TREEWRIGHT_DATA/turkish-imst-2.3/train.conllu
dev: $TREEWRIGHT_DATA/turkish-imst-2.3/dev.conllu
test: $TREEWRIGHT_DATA/turkish-imst-2.3/test.conllu
segment: yes
variants:
  POS-DEP: {tasks: []}
  SEG-POS-DEP: {tasks: segments}
  MorphTag-POS-DEP: {tasks: feats}
  SEG-MorphTag-POS-DEP: {}
by: [length, projectivity, "length,projectivity", coarse-pos, relation]
