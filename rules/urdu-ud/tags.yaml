# UPOS, features and lemmas. For each, the first rule that fits and sets it wins.
# The CLE tags do not mark gender, number or case, so those come only from closed classes and from endings.
# What these leave open stays empty.

# Auxiliaries
- {word: {relation: [aux, cop]}, set: {upos: AUX}}
- {word: {tag: VBF, form: ہو, not: {relation: [aux, cop]}}, set: {lemma: ہونا}}
- {word: {tag: [verb, auxiliary], list: hai}, set: {lemma: ہے}}
- {word: {tag: [verb, auxiliary], form: ہے}, set: {features: {Mood: Ind, Number: Sing, Tense: Pres, VerbForm: Fin}}}
- {word: {tag: [verb, auxiliary], form: ہیں}, set: {features: {Mood: Ind, Number: Plur, Tense: Pres, VerbForm: Fin}}}
- {word: {tag: [verb, auxiliary], list: tha}, set: {lemma: تھا, features: {Mood: Ind, Tense: Past, VerbForm: Fin}}}
- {word: {tag: auxiliary, list: ga}, set: {lemma: گانا, features: {Mood: Ind, Tense: Fut, VerbForm: Fin}}}
- {word: {tag: [verb, auxiliary], form: [تھا, گا]}, set: {features: {Gender: Masc, Number: Sing}}}
- {word: {tag: [verb, auxiliary], form: [تھے, گے]}, set: {features: {Gender: Masc, Number: Plur}}}
- {word: {tag: [verb, auxiliary], form: [تھی, تھیں, گی]}, set: {features: {Gender: Fem}}}
- {word: {relation: aux, list: hona}, set: {lemma: ہونا}}
- {word: {relation: aux, list: jana}, set: {lemma: جانا}}
- {word: {relation: aux, list: rahna}, set: {lemma: رہنا}}
- {word: {relation: aux, list: sakna}, set: {lemma: سکنا}}
- {word: {relation: aux, list: pana}, set: {lemma: پانا}}
- {word: {relation: aux, list: parna}, set: {lemma: پڑنا}}
- {word: {relation: aux, list: chahiye}, set: {lemma: چاہئے}}
- {word: {relation: aux, list: karna}, set: {lemma: کرنا}}

# Words whose class follows from their relation
- {word: {tag: [NN, JJ, RB, OD], relation: [case, mark]}, set: {upos: ADP}}
- {word: {tag: SCP, relation: mark}, set: {upos: SCONJ}}
- {word: {tag: [Q, PDM], relation: advmod}, set: {upos: ADV}}
- {word: {tag: [Q, PDM, PRD, JJ], relation: det}, set: {upos: DET}}
- {word: {tag: OD, list: collectives}, set: {upos: NUM}}

# Here, now and their like take postpositions, so they are pronouns.
- {word: {tag: NN, list: ur-ud-pointing-adverbs, not: {relation: [case, mark]}}, set: {upos: PRON, features: {PronType: Dem}}}
- {word: {tag: NN, list: ur-ud-relating-adverbs, not: {relation: [case, mark]}}, set: {upos: PRON, features: {PronType: Prs}}}
- {word: {tag: NN, list: ur-ud-asking-adverbs, not: {relation: [case, mark]}}, set: {upos: PRON, features: {PronType: Int}}}
- {word: {tag: NN, list: ur-ud-indefinite-adverbs, not: {relation: [case, mark]}}, set: {upos: PRON, features: {PronType: Ind}}}

# Words by their tag
- {word: {tag: NN}, set: {upos: NOUN}}
- {word: {tag: NNP}, set: {upos: PROPN}}
- {word: {tag: VBI}, set: {upos: VERB, features: {VerbForm: Inf}}}
- {word: {tag: [VBF, auxiliary, SCK]}, set: {upos: VERB}}
- {word: {tag: OD, not: {list: collectives, relation: [case, mark]}}, set: {upos: ADJ, features: {NumType: Ord}}}
- {word: {tag: [JJ, QM]}, set: {upos: ADJ}}
- {word: {tag: RB}, set: {upos: ADV}}
- {word: {tag: CD}, set: {upos: NUM, features: {NumType: Card}}}
- {word: {tag: FR}, set: {upos: NUM}}
- {word: {tag: Q}, set: {upos: DET}}
- {word: {tag: pronoun}, set: {upos: PRON}}
- {word: {tag: [adposition, VALA], not: {tag: [PRE, PSPI]}}, set: {upos: ADP, features: {AdpType: Post}}}
- {word: {tag: [PRE, PSPI]}, set: {upos: ADP}}
- {word: {tag: [CC, SCP]}, set: {upos: CCONJ}}
- {word: {tag: SC}, set: {upos: SCONJ}}
- {word: {tag: NEG}, set: {upos: PART, features: {Polarity: Neg}}}
- {word: {tag: PRT}, set: {upos: PART}}
- {word: {tag: INJ}, set: {upos: INTJ}}
- {word: {tag: FF}, set: {upos: X, features: {Foreign: "Yes"}}}
- {word: {tag: SYM}, set: {upos: SYM}}
- {word: {tag: punctuation}, set: {upos: PUNCT}}
- {name: ur-ud-unknown-tag, word: {}, set: {upos: X}}

# Pronouns and determiners
- {word: {tag: [PRP, PDM, Q], list: indefinites, not: {relation: advmod}}, set: {features: {PronType: Ind}}}
- {word: {tag: [PRP, PDM, Q], list: interrogatives, not: {relation: advmod}}, set: {features: {PronType: Int}}}
- {word: {tag: [Q, JJ], list: totals, relation: det}, set: {features: {PronType: Tot}}}
- {word: {tag: Q, not: {relation: [advmod, fixed]}}, set: {features: {PronType: Ind}}}
- {word: {tag: PDM, not: {relation: advmod}}, set: {features: {PronType: Dem}}}
- {word: {tag: PRD, relation: det}, set: {features: {PronType: Rel}}}
- {word: {tag: [PRP, PRS, PRF, PRR, APNA]}, set: {features: {PronType: Prs}}}
- {word: {tag: [PRS, APNA]}, set: {features: {Poss: "Yes"}}}
- {word: {tag: [PRP, PRS], list: first-singular}, set: {features: {Number: Sing, Person: "1"}}}
- {word: {tag: [PRP, PRS], list: first-plural}, set: {features: {Number: Plur, Person: "1"}}}
- {word: {tag: [PRP, PRS], list: second-person}, set: {features: {Person: "2"}}}
- {word: {tag: PRP, list: third-singular}, set: {features: {Number: Sing, Person: "3"}}}
- {word: {tag: PRP, list: third-plural}, set: {features: {Number: Plur, Person: "3"}}}
- {word: {tag: [PRP, PDM, PRR, PRD], form: [یہ, وہ, جو, کوئی, کون, یہی, وہی]}, set: {features: {Case: Nom}}}
- {word: {tag: [PRP, PDM, PRR, PRD], form: [اس, اسی, جس, کس, کسی, مجھ, تجھ]}, set: {features: {Case: Acc, Number: Sing}}}
- {word: {tag: [PRP, PDM, PRR, PRD], form: [ان, انہی, جن, کن, انہوں, انھوں, جنہوں, جنھوں]}, set: {features: {Case: Acc, Number: Plur}}}
- {word: {tag: [PRP, PRR], list: dative-pronouns}, set: {features: {Case: "Acc,Dat"}}}
- {word: {tag: [PRP, PRR], form: [انھیں, تمھیں, جنھیں]}, set: {features: {Case: "Acc,Dat"}}}
- {word: {tag: [PRP, PDM, PRR, PRD], form: [یہ, وہ, جو, کوئی, اس, ان, جس, جن, کسی]}, set: {features: {Person: "3"}}}

# Words that agree like adjectives: the genitive, wala and the possessives. Their form in -e has several uses.
- name: ur-ud-agreeing-masculine
  why: The ending -ا is masculine, singular and direct.
  word: {tag: &agreeing [PSPG, VALA, PRS, APNA], ends: ا}
  set: {features: {Case: Nom, Gender: Masc}}
- {word: {tag: [PSPG, VALA], form: [کا, والا]}, set: {features: {Number: Sing}}}
- {name: ur-ud-agreeing-feminine, why: The ending -ی is feminine., word: {tag: *agreeing, ends: ی}, set: {features: {Gender: Fem}}}
- {name: ur-ud-agreeing-other, why: The ending -ے is masculine., word: {tag: *agreeing, ends: ے}, set: {features: {Gender: Masc}}}

# Verbs by their endings. Those in -e and -en are participles or subjunctives, and the ending does not say which.
- name: ur-ud-oblique-infinitive
  why: The infinitive in -نے is oblique.
  word: {tag: VBI, ends: نے}
  set: {features: {Case: Acc}}
- name: ur-ud-imperfective-masculine
  why: The participle in -تا is masculine and singular.
  word: {tag: &inflected [VBF, AUXA, AUXM, AUXP], ends: تا, not: &no-participle {list: [ur-ud-vowel-stems, ur-ud-forms-of-t-stems, hai, tha, ga, chahiye]}}
  set: {features: {Aspect: Imp, VerbForm: Part, Gender: Masc, Number: Sing}}
- name: ur-ud-imperfective-feminine
  why: That in -تی or -تیں is feminine.
  word: {tag: *inflected, ends: [تی, تیں], not: *no-participle}
  set: {features: {Aspect: Imp, VerbForm: Part, Gender: Fem}}
- name: ur-ud-imperfective-other
  why: That in -تے is masculine.
  word: {tag: *inflected, ends: تے, not: *no-participle}
  set: {features: {Aspect: Imp, VerbForm: Part, Gender: Masc}}
- name: ur-ud-perfective-masculine
  why: Any other form in -ا is a perfective, unless post.yaml finds that it may be a bare stem.
  word: {tag: *inflected, ends: ا, not: {list: [ur-ud-vowel-stems, ur-ud-forms-of-t-stems, tha, ga], form: [ہوگا]}}
  set: {features: {Aspect: Perf, VerbForm: Part, Gender: Masc, Number: Sing}}
- name: ur-ud-perfective-feminine
  why: Its feminine ends in -ی.
  word: {tag: *inflected, ends: ی, not: {list: [ur-ud-vowel-stems, ur-ud-forms-of-t-stems, tha, ga], form: [ہوگی]}}
  set: {features: {Aspect: Perf, VerbForm: Part, Gender: Fem}}
- {word: {tag: *inflected, form: [گئے, ہوئے, کیے, کئے, دیے, دیئے, لیے, چکے]}, set: {features: {Aspect: Perf, VerbForm: Part, Gender: Masc}}}
- {word: {tag: *inflected, form: [گئیں, ہوئیں, کیں]}, set: {features: {Aspect: Perf, VerbForm: Part, Gender: Fem, Number: Plur}}}
- {word: {tag: AUXP, form: رہے}, set: {features: {Aspect: Perf, VerbForm: Part, Gender: Masc}}}

# Nouns by their endings
- name: ur-ud-oblique-plural
  why: The ending -وں is oblique and plural.
  word: {tag: [NN, VALA], ends: وں, not: {list: ur-ud-nasal-nouns}}
  set: {features: {Case: Acc, Number: Plur}}
- name: ur-ud-feminine-plural
  why: The endings -یں and -یاں are those of the direct plural of feminine nouns.
  word: {tag: NN, ends: [یں, یاں], not: {list: ur-ud-nasal-nouns}}
  set: {features: {Case: Nom, Gender: Fem, Number: Plur}}

# Lemmas. A lemma that the tree has already stays.
- {name: ur-ud-lemma-of-the-tree, word: {not: {lemma: _}}, set: {copy: {lemma: word.lemma}}}
- name: ur-ud-pronoun-lemma
  why: Without its vowel sign, اس or ان may be a form of یہ or of وہ, so those get none.
  word: {tag: [pronoun, PSPG, VALA, Q, OD]}
  set:
    lemmatize:
      irregular:
        میں: [میں, مجھ, مجھے, میرا, میری, میرے]
        ہم: [ہم, ہمیں, ہمارا, ہماری, ہمارے]
        تو: [تو, تجھ, تجھے, تیرا, تیری, تیرے]
        تم: [تم, تمہیں, تمھیں, تمہارا, تمہاری, تمہارے, تمھارا, تمھاری, تمھارے]
        آپ: آپ
        خود: خود
        یہ: [یہ, اِس, اِن, اِسے]
        وہ: [وہ, اُس, اُن, اُسے]
        جو: [جو, جس, جن, جسے, جنہیں, جنھیں, جنہوں, جنھوں]
        کون: [کون, کس, کسے, کن]
        کوئی: [کوئی, کسی]
        اپنا: [اپنا, اپنی, اپنے]
        کا: [کا, کی, کے]
        والا: [والا, والی, والے, والوں]
        ایسا: [ایسا, ایسی, ایسے]
        ویسا: [ویسا, ویسی, ویسے]
        جیسا: [جیسا, جیسی, جیسے]
        کیسا: [کیسا, کیسی, کیسے]
        اتنا: [اتنا, اتنی, اتنے]
        جتنا: [جتنا, جتنی, جتنے]
        کتنا: [کتنا, کتنی, کتنے]
        سارا: [سارا, ساری, سارے]
        پہلا: [پہلا, پہلی, پہلے]
        دوسرا: [دوسرا, دوسری, دوسرے]
        تیسرا: [تیسرا, تیسری, تیسرے]
        چوتھا: [چوتھا, چوتھی, چوتھے]
- name: ur-ud-infinitive-lemma
  word: {tag: VBI}
  set: {lemmatize: {affixes: {suffix: [نا, نی, نے], add: نا}}}
- name: ur-ud-verb-lemma
  why: The lemma is the stem with -نا. A stem in t cannot be told from an imperfective.
  word: {tag: [VBF, AUXA, AUXM, AUXP, SCK], not: {list: [ur-ud-forms-of-t-stems, ur-ud-vowel-stems, chahiye]}}
  set:
    lemmatize:
      irregular:
        کرنا: [کیا, کی, کیے, کئے, کیں, کیجیے, کیجئے, کے]
        دینا: [دے, دیا, دی, دیے, دیئے, دئے, دیں, دو, دوں, دیجیے, دیجئے]
        لینا: [لے, لیا, لی, لیے, لئے, لیں, لو, لوں, لیجیے, لیجئے]
        جانا: [گیا, گئی, گئے, گئیں]
        ہونا: [ہوا, ہوگا, ہوگی, ہوگے, ہوںگے, ہوںگی, ہونگے, ہونگی]
        پینا: [پیا, پیے, پئے, پیو, پیئں, پئیں]
        کہنا: کہہ
        بہنا: بہہ
        سہنا: سہہ
      affixes:
        - {suffix: [تا, تی, تے, تیں], add: نا}
        - {suffix: [یا, ئیے, ئیں, ئی, ئے, ؤں, ؤ], stem: '.*[اآو]', add: نا, why: The endings after a vowel.}
        - {suffix: [نے], stem: '.*[اآوی]', add: نا, why: An infinitive that is tagged as an auxiliary.}
        - {suffix: [یے, ئیے, یں, وں, ا, ی, ے, و], stem: '.+[^اآوئیں]', add: نا, why: Those after a consonant.}
        - {stem: '.+[^اآوؤیےں]', add: نا, why: A bare stem.}
- {word: {tag: [VBF, AUXA], list: ur-ud-vowel-stems}, set: {build: {lemma: "{word.form}نا"}}}
- name: ur-ud-broken-plural
  why: These Arabic plurals change their stem, and have no ending that shows them.
  word: {tag: NN}
  set:
    lemmatize:
      irregular: {فرد: افراد, ملک: ممالک, رکن: ارکان, فوج: افواج, حق: حقوق, مسئلہ: مسائل, ضلع: اضلاع, وزیر: وزراء,
                  ذریعہ: ذرائع, مقصد: مقاصد, فائدہ: فوائد, علم: علوم, مرض: امراض, سبب: اسباب, لفظ: الفاظ, قوم: اقوام,
                  قانون: قوانین, نتیجہ: نتائج, وسیلہ: وسائل, موقع: مواقع, مرحلہ: مراحل, قسم: اقسام, مسجد: مساجد,
                  تصویر: تصاویر, تجویز: تجاویز, حدیث: احادیث, شعر: اشعار, کتاب: کتب, شخص: اشخاص, خاتون: خواتین}
- {word: {tag: NN, list: [ur-ud-pointing-adverbs, ur-ud-relating-adverbs, ur-ud-asking-adverbs, ur-ud-indefinite-adverbs]}, set: {copy: {lemma: word.form}}}
- name: ur-ud-plural-noun-lemma
  why: Before -وں a noun loses its last ا or ہ, so there the form shows the lemma only after a vowel.
  word: {tag: NN, not: {list: ur-ud-nasal-nouns}}
  set:
    lemmatize:
      affixes:
        - {suffix: [یاں, یوں], add: ی}
        - {suffix: [ئیں, ؤں], stem: '.+[او]'}
        - {suffix: یں, stem: '.+[^اوئ]'}
- name: ur-ud-noun-without-an-ending
  why: A noun that ends in none of -ے, -ں, and the Arabic plurals -ات and -ین, is its own lemma.
  word: {tag: NN, not: {ends: [ے, ں, ات, ین]}}
  set: {copy: {lemma: word.form}}
- name: ur-ud-adjective-without-an-ending
  why: So is an adjective or a quantifier that does not end in -ی, -ے or -ں.
  word: {tag: [JJ, Q, OD, QM], not: {ends: [ی, ے, ں]}}
  set: {copy: {lemma: word.form}}
- name: ur-ud-uninflected-word
  word: {tag: [NNP, RB, CD, FR, FF, INJ, NEG, PRT, CC, SC, SCP, PSP, PSPKO, PSPNE, PSPSE, PSPI, PRE, punctuation]}
  set: {copy: {lemma: word.form}}
