# Optional: UPOS, features and lemmas. For each of them, the first rule that fits and sets it wins. For example:
#   - {word: {tag: V, relation: cop}, set: {upos: AUX, lemma: be}}
#   - {word: {tag: V}, set: {upos: VERB}}
