# Korean is head-final, and the scheme makes no exception: not for auxiliaries, conjuncts or closing quotes.

AP: {from: right}
DP: {from: right}
IP: {from: right}
NP: {from: right}
S: {from: right}
VNP: {from: right}
VP: {from: right}
X: {from: right}
outer: {from: right}
default: {from: right}
