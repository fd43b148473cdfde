# Corrections for Treewright. Words count from 1, and head 0 is the root.
# Each sentence has a line with its id, so that git can merge the corrections of different sentences.
format: 2
inputs: ["../../1/notations/version.psd"]
sentences:
# version-1
# version-2
# version-3
- {"id": "version-3", "changes": [{"word": 3, "head": 1, "deprel": "marked"}], "key": "f1731708bcca-2", "twins": 2, "words": ["Owls", "hunt", "mice"], "arcs": ["2:dep", "0:root", "1:marked"]}
# version-4
# version-5
- {"id": "version-5", "changes": [{"word": 1, "head": 3, "deprel": "marked"}], "status": "done", "key": "c3e94f0e3aa5", "words": ["Owls", "hunt", "voles"], "arcs": ["3:marked", "0:root", "2:dep"]}
# version-6
