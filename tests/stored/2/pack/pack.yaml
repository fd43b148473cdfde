name: stored
format: 2
relations: [det, nsubj, obj, obl, "obl:unmarked", advmod, case]
