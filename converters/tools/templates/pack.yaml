# The pack's name, and every label that its rules may use. Further keys:
#   extends: another pack, by its built-in name or its folder       off: [inherited rules to switch off]
#   groups: {noun: [N, PN]}  (a name for several labels)            lists: {days: [monday, tuesday]}  (word lists)
#   normalize: NFC  (UD requires it)                                ignore-case: yes
