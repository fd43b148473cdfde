# Optional: your project's own checks, which `audit` and `validate` run with --rules. They change nothing, and report
# each word that fits their first node. `match` and `unless` are as in post.yaml. For example:
#   - name: two-subjects
#     why: A predicate has one subject at most.
#     match:
#       second: {relation: nsubj, head: verb}
#       verb: {}
#       first: {relation: nsubj, head: verb, before: second}
#     examples:
#       - sentence: Owls/NOUN/3/nsubj they/PRON/3/nsubj hunt/VERB/0/root
#         words: [2]                                                       # the words that it must report
#       - sentence: Owls/NOUN/2/nsubj hunt/VERB/0/root
#         fires: no
