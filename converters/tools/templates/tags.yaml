# Optional: UPOS, features and lemmas. For each of them, the first rule that fits and sets it wins.
# `set` takes form, upos, xpos, lemma, features and misc, and also copy, build, remove and lemmatize. For example:
#   - {word: {tag: V, relation: cop}, set: {upos: AUX, lemma: be}}
#   - {word: {tag: V}, set: {upos: VERB}}
#   - word: {tag: N}
#     set: {lemmatize: {capitals: lower, irregular: {mouse: mice}, affixes: [{suffix: ies, add: y}, {suffix: s}]}}
#   - {word: {tag: PN}, set: {copy: {lemma: word.form}}}
