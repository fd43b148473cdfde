# Which child heads each phrase. A phrase's lines are tried in turn. For example:
#   NOUNP:
#     - {from: right, any: [N, PN]}        # the last child that is either
#     - {from: left, prefer: [NOUNP, A]}   # else the first NOUNP; if there is none, the first A
