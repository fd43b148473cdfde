# The CLE Urdu Treebank as Universal Dependencies v2. Where the guidelines leave a choice it follows UD Urdu-UDTB.
name: urdu-ud
format: 2
description: CLE Urdu Treebank to Universal Dependencies v2
extends: urdu-cle
normalize: NFC

# These imitate the published conversion where it is not UD.
off: [place-noun-as-predicate, place-noun-after-oblique, place-noun-after-marker, place-noun-as-adverb,
      coordinated-word, listed-word, top-infinitive]

functions: [PRN]
relations: ["acl:relcl", appos, ccomp, dislocated, parataxis]

groups:
  noun: [NN, NNP, FF]
  pronoun: [PRP, PRR, PRS, PRF, APNA, PDM, PRD]
  verb: [VBF, VBI]
  adposition: [PSP, PSPG, PSPKO, PSPNE, PSPSE, PSPI, PRE]
  function-word: [aux, cop, case, mark, cc, punct]

lists:
  # The auxiliaries that UD accepts for Urdu, by lemma. Other verbs after the main verb are compounds.
  hai: [ہے, ہیں, ہوں, ہو]
  tha: [تھا, تھی, تھے, تھیں]
  ga: [گا, گی, گے]
  hona: [ہوا, ہوئی, ہوئے, ہوئیں, ہوتا, ہوتی, ہوتے, ہوتیں, ہونا, ہونی, ہونے]
  jana: [جا, جاتا, جاتی, جاتے, جاتیں, جانا, جانی, جانے, جائے, جائیں, جائیے, جاؤ, جاؤں, جایا, گیا, گئی, گئے, گئیں]
  rahna: [رہ, رہا, رہی, رہے, رہیں, رہو, رہوں, رہیے, رہتا, رہتی, رہتے, رہتیں, رہنا, رہنے]
  sakna: [سکتا, سکتی, سکتے, سکتیں, سکا, سکی, سکے, سکیں, سکو, سکوں, سکنا, سکنے]
  pana: [پا, پاتا, پاتی, پاتے, پاتیں, پایا, پائی, پائے, پائیں, پاؤں, پانا, پانے]
  parna: [پڑا, پڑی, پڑے, پڑیں, پڑتا, پڑتی, پڑتے, پڑتیں, پڑنا, پڑنے]
  chahiye: [چاہیے, چاہئے, چاہئیں]
  karna: [کر, کے, کرتا, کرتی, کرتے, کرتیں, کرو, کروں, کرے, کریں]

  that: [کہ]
  then: [تو]
  conditionals: [اگر, اگرچہ, گو, چونکہ, جب]
  subordinators: [اگر, اگرچہ, گو, چونکہ, کیونکہ, کہ, تاکہ, حتی‌کہ, بشرطیکہ, تو]
  relative-adverbs: [جہاں, جدھر, جتنا, جتنی, جتنے]
  first-singular: [میں, مجھ, مجھے, میرا, میری, میرے]
  first-plural: [ہم, ہمیں, ہمارا, ہماری, ہمارے]
  second-person: [تو, تجھ, تجھے, تیرا, تیری, تیرے, تم, تمہیں, تمھیں, تمہارا, تمہاری, تمہارے, تمھارا, تمھاری, تمھارے, آپ]
  third-singular: [اس, اسے, اسی]
  third-plural: [ان, انہیں, انھیں, انہوں, انھوں, انہی]
  indefinites: [کوئی, کسی]
  interrogatives: [کون, کس, کسے, کن, کہاں, کیسا, کیسی, کیسے, کتنا, کتنی, کتنے]
  totals: [سب, سبھی, تمام, ہر]
  collectives: [دونوں, تینوں, چاروں, پانچوں, سیکڑوں, سینکڑوں, ہزاروں, لاکھوں, کروڑوں]
