# Rules on the dependency tree, which run in this order. What no rule touches stays byte for byte.
#   Tests on a word:  form, list, starts, ends, tag, upos, xpos, lemma, feature, misc, comment, relation,
#                     matches: {FIELD: regular expression}
#   Between words:    head, under, before, after, just-before, just-after, sister, same or differs: {FIELD: node}
#   Actions:          relabel, attach, swap, move, uncross, set (tags.yaml has its keys)
# Tests see what tags.yaml gives, unless the rule says `sees-tags: no`. For example:
#   - name: verb-agrees
#     why: A verb has the number of its subject.
#     match:
#       verb: {upos: VERB, not: {feature: Number}}
#       subject: {relation: nsubj, head: verb}
#     do:
#       - set: {verb: {copy: {Number: subject}}}
#     examples:
#       - sentence: Owls/NOUN/2/nsubj/Number=Plur hunt/VERB/0/root     # form/UPOS/head/relation/more
#         has: [2.Number=Plur, nsubj(2, 1)]                            # word 1 is the nsubj of word 2
