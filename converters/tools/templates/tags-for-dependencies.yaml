# Optional: rules on single words. For each field, the first rule that fits and sets it wins.
# `set` takes form, upos, xpos, lemma, features and misc, and also copy, build, remove and lemmatize. For example:
#   - {word: {upos: VERB, relation: cop}, set: {upos: AUX, lemma: be}}
#   - {word: {upos: NOUN, feature: Number=Plur, matches: {form: (.+)ies}}, set: {build: {lemma: "{word.1}y"}}}
#   - {word: {upos: PUNCT}, set: {copy: {lemma: word.form}, remove: [misc.Gloss]}}
