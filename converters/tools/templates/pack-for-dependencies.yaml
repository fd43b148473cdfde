# The pack's name, and every relation and XPOS that its rules may use. Add those that they are to give. Further keys:
#   extends: another pack, by its built-in name or its folder       off: [inherited rules to switch off]
#   groups: {subject: [nsubj, csubj]}  (a name for several labels)  lists: {days: [monday, tuesday]}  (word lists)
#   normalize: NFC  (UD requires it)                                ignore-case: yes
#   lexicon: words.csv  (a table with the columns form, upos, lemma and features, saved beside this file)
#   spacing: [{right: {form: [".", ","]}}, {left: {form: "("}}]  (no space there, in sentences without any SpaceAfter)
