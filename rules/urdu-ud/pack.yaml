# The CLE Urdu Treebank as Universal Dependencies v2. Where the guidelines leave a choice it follows UD Urdu-UDTB.
# Newer lists and rules start with ur-ud-, so that none has the name of one in a pack that extends this.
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

  # The infinitives and stems of the verbs of being and of motion, which take no object.
  ur-ud-intransitives: [ہو, ہونا, ہونے, ہونی, رہ, رہنا, رہنے, بن, بننا, بننے, آ, آنا, آنے, جا, جانا, جانے, چل, چلنا, چلنے,
                        پہنچ, پہنچنا, پہنچنے, نکل, نکلنا, نکلنے, گزر, گزرنا, گزرنے, لوٹ, لوٹنا, لوٹنے, اٹھ, اٹھنا, اٹھنے,
                        بیٹھ, بیٹھنا, بیٹھنے, مل, ملنا, ملنے, لگ, لگنا, لگنے, پڑ, پڑنا, پڑنے]
  ur-ud-doing: [کر, کرنا, کرنے, کرنی]
  # Words for here, now and their like, which the treebank tags as nouns.
  ur-ud-pointing-adverbs: [یہاں, وہاں, یہیں, وہیں, ادھر, اب, ابھی, تب, تبھی]
  ur-ud-relating-adverbs: [جب, جہاں, جدھر]
  ur-ud-asking-adverbs: [کب, کہاں, کدھر]
  ur-ud-indefinite-adverbs: [کبھی, کہیں]
  # Beside the postposition-nouns of urdu-cle: another spelling of "by means of", and "according to".
  ur-ud-postposition-nouns: [ذریعہ, بموجب]
  ur-ud-powers-of-ten: [سو, ہزار, لاکھ, کروڑ, ارب, کھرب, ملین, بلین]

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
  # Verbs that follow the bare stem of another.
  ur-ud-vector-verbs: [دے, دیا, دی, دیے, دیئے, دیں, دو, دوں, دیتا, دیتی, دیتے, دینا, دینی, دینے, دیجیے, دیجئے,
                       لے, لیا, لی, لیے, لیں, لو, لوں, لیتا, لیتی, لیتے, لینا, لینی, لینے, لیجیے, لیجئے,
                       چکا, چکی, چکے, چکیں, ڈالا, ڈالی, ڈالے]
  # Stems that end in a vowel or in t, and so look like a form with an ending.
  ur-ud-vowel-stems: [آ, جا, پا, لا, کھا, گا, پی, جی, سی, ہو, رو, سو, دھو, کھو, بو, چھو, ڈھو, پرو, ڈبو, بھگو, سمو,
                      بتا, جتا, ستا, اکتا, پچھتا, سستا]
  ur-ud-forms-of-t-stems: [جیتا, جیتی, جیتے, جیتیں, بیتا, بیتی, بیتے, بیتیں, برتا, برتی, برتے, برتیں, کاتا, کاتی, کاتے]
  # Singular nouns that look like plurals.
  ur-ud-nasal-nouns: [گاؤں, پاؤں, چھاؤں, داؤں, جنوں, خوں, سکوں, فسوں, گیہوں, سرسوں, جوں, پرسوں, میاں, درمیاں, بیاں, زیاں, آشیاں,
                      زمیں, جبیں, یقیں, آستیں, مکیں, کنویں, کنوئیں, دھوئیں, دھویں, دائیں, بائیں, سائیں,
                      کہیں, یہیں, وہیں]

# The text. The first rule that fits two neighbours decides, and where none does, there is a space.
spacing:
  - {name: quotation-marks, paired: {tag: PU, form: ['"', "''", "'", ’’, ‘‘, ’, ‘]}}
  - {name: before-a-closing-mark, right: {tag: [PUC, PUE, PUP, RRB]}}
  - {name: before-a-foreign-mark, right: {tag: PU, form: [".", ",", "?", "،،"]}}
  - {name: after-an-opening-bracket, left: {tag: LRB}}
  - {name: era-after-a-year, left: {tag: CD}, right: {tag: SYM, form: [ء, ھ]}}
  - {name: honorific-sign, left: {tag: noun}, right: {tag: SYM, form: ["\u0610", "\u0611", "\u0612", "\u0613"]}}
