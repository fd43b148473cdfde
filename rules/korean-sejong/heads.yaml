# Korean is head-final, and the scheme makes no exception: not for auxiliaries, conjuncts or closing quotes.

"*": {from: right}
