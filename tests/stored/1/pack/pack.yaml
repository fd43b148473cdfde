name: stored
format: 1
tags: [DT, NN, NNS, PRP, VBD, VBZ, CC, "."]
phrases: [S, NP, VP]
functions: [SBJ]
relations: [nsubj, obj, obl, det, cc, conj, punct]
groups: {noun: [NN, NNS, PRP]}
lists: {links: [and, or]}
