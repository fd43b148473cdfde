# Optional: UPOS, features and lemmas. For each of them, the first rule that fits and sets it wins.
# `set` takes form, upos, xpos, lemma, features and misc, and also copy, build and remove. For example:
#   - {word: {tag: V, relation: cop}, set: {upos: AUX, lemma: be}}
#   - {word: {tag: V}, set: {upos: VERB}}
#   - {word: {tag: N, matches: {form: (.+)ies}}, set: {build: {lemma: "{word.1}y"}}}
#   - {word: {tag: PN}, set: {copy: {lemma: word.form}}}
