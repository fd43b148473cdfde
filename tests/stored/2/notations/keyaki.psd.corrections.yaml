# Corrections for Treewright. Words count from 1, and head 0 is the root.
# Each sentence has a line with its id, so that git can merge the corrections of different sentences.
format: 2
inputs: ["../../1/notations/keyaki.psd"]
sentences:
# 1_birds;JP
- {"id": "1_birds;JP", "changes": [{"word": 3, "head": 1, "deprel": "marked"}], "key": "faf651bbec10", "words": ["鳥", "が", "三羽", "飛ぶ"], "arcs": ["4:dep", "1:dep", "1:marked", "0:root"]}
