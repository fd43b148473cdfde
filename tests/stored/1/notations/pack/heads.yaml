default: {from: left, any: [VB, VVFIN, VP]}
