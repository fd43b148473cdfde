JOINED: {from: left, any: S}
S: {from: left, any: VP}
VP: {from: left, prefer: [VP, VB*]}
PP: {from: right, any: NP}
NP: {from: right, any: noun}
