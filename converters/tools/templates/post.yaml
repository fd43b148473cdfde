# Rules on the dependency tree, which run in this order.
#   Tests on a word:  form, list, starts, ends, tag, upos, xpos, lemma, feature, misc, comment, relation, phrase, top,
#                     parent, matches: {FIELD: regular expression}
#   Between words:    head, under, before, after, just-before, just-after, sister, same or differs: {FIELD: node}
#   Actions:          relabel, attach, swap, move, take-place, uncross, set (tags.yaml has its keys)
# Tests see what tags.yaml gives, unless the rule says `sees-tags: no`. For example:
#   - name: noun-before-conjunction
#     why: A noun just before a conjunction is a conjunct.
#     match:
#       noun: {tag: N}
#       link: {tag: CONJ, just-after: noun}
#     do:
#       - relabel: {noun: conj}
#     examples:
#       - tree: (NOUNP (N salt) (CONJ and) (N pepper))
#         has: [conj(3, 1), 1.xpos=N]                 # word 1 is the conj of word 3, and has this XPOS
