S: [{from: left, any: [VP]}]
VP: [{from: left, prefer: [VP, VB*]}]
NP: [{from: left, any: noun, if: CC}, {from: right, any: noun}]
