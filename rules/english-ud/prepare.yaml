# The head table sees labels only, so the verbs that can be function words are marked.
- {name: mark-be, mark: verb, word: {list: be}, with: -BE, why: The copula is a closed class.}
- {name: mark-auxiliary, mark: verb, word: {list: [be, have, do, get]}, with: -AUX, why: So are the auxiliaries.}
- {name: en-ud-mark-et-cetera, mark: FW, word: {form: [etc., etc, et, al., al]}, with: -ETC, why: They close a coordination.}
