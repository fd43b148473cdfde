name: english-enhanced
format: 2
description: Enhanced graphs for English, as in the English Web Treebank. It adds to ud-enhanced what needs English words.
extends: ud-enhanced
ignore-case: yes
# English nouns have no case.
off: [case-of-noun-in-label, case-of-pronoun-in-label, plain-case-of-pronoun-in-label]
lists:
  relative-words: [that, which, who, whom, whose, where, when, why, whereby, wherein, whereupon, whence]
  free-relative-words: [what, whatever, whichever, who, whoever, whomever, where, wherever, when, whenever, why, how, however]
  subordinating-adverbs: [when, where]
  # Nouns of time, place, manner and reason, which are adverbials without a preposition
  adverbial-nouns: [time, moment, minute, hour, day, night, morning, afternoon, evening, week, month, year, place, way, reason]
