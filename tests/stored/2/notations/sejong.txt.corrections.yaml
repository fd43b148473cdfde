# Corrections for Treewright. Words count from 1, and head 0 is the root.
# Each sentence has a line with its id, so that git can merge the corrections of different sentences.
format: 2
inputs: ["../../1/notations/sejong.txt"]
sentences:
# sejong-1
- {"id": "sejong-1", "changes": [{"word": 3, "head": 4, "deprel": "marked"}, {"word": 4, "head": 1, "deprel": "dep"}], "status": "done", "key": "1f966631d7de", "words": ["숲/NNG", "속/NNG", "새/NNG", "노래/NNG"], "arcs": ["0:root", "1:dep", "4:marked", "1:dep"]}
