# The pack's name, and every label that its rules may use. Further keys:
#   extends: another pack, by its built-in name or its folder       off: [inherited rules to switch off]
#   groups: {noun: [N, PN]}  (a name for several labels)            lists: {days: [monday, tuesday]}  (word lists)
#   normalize: NFC  (UD requires it)                                ignore-case: yes
#   lexicon: words.csv  (a table with the columns form, tag, lemma and features, saved beside this file)
#   spacing:            (for the text and SpaceAfter; the first rule that fits two neighbours decides)
#     - {right: {form: [".", ",", ")"]}}                 no space before these
#     - {left: {form: "("}}                              no space after these
#     - {paired: {form: '"'}}                            no space just inside a pair
#     - {right: {form: "n't"}, gap: token}               one multiword token with the word before
