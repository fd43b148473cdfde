# Rules on the dependency tree, which run in this order. For example:
#   - name: noun-before-conjunction
#     why: A noun just before a conjunction is a conjunct.
#     match:
#       noun: {tag: N}
#       link: {tag: CONJ, just-after: noun}
#     do:
#       - relabel: {noun: conj}
#     examples:
#       - tree: (NOUNP (N salt) (CONJ and) (N pepper))
#         has: [conj(3, 1)]                           # word 1 is the conj of word 3
