# Corrections for Treewright. Words count from 1, and head 0 is the root.
# Each sentence has a line with its id, so that git can merge the corrections of different sentences.
format: 2
inputs: ["../../1/notations/breaks.psd"]
sentences:
# A,1
- {"id": "A,1", "changes": [{"word": 2, "head": 5, "deprel": "marked"}, {"word": 3, "head": 5, "deprel": "marked"}, {"word": 4, "head": 5, "deprel": "marked"}, {"word": 5, "head": 6, "deprel": "dep"}, {"word": 8, "head": 5, "deprel": "marked"}], "status": "done", "key": "adf7fe523d4e", "words": ["v1:decl", "The", "/", "/", "owl", "hunts", "<lb>", "mice", "mice", "1390"], "arcs": ["6:dep", "5:marked", "5:marked", "5:marked", "6:dep", "0:root", "6:dep", "5:marked", "6:dep", "9:dep"]}
# A,2
- {"id": "A,2", "changes": [{"word": 2, "head": 3, "deprel": "marked"}], "key": "65e9e326ca78", "words": ["x", "Grey", "owls"], "arcs": ["0:root", "3:marked", "1:dep"]}
