# `default` for Urdu as people type it, with somewhat wider layers. The shipped models are of this recipe.
extends: default
hidden: 176
output-size: 128
learning-rate: 0.003
weight-decay: 0.15
coining: 0.5
averaging: 0.1
# The CLE treebank does not show how its text was spaced, so the simple tokenizer cuts it. These are the names of
# the Latin letters; those under `initials` are also words in which a sentence can end.
tokens: no
abbreviations: [اے, بی, ڈی, ای, ایف, ایچ, جے, ایل, ایم, این, کیو, آر, ایس, ٹی, یو, وی, ڈبلیو, ایکس, وائی, زیڈ]
initials: [سی, جی, آئی, کے, او, پی]
folding:
  # Arabic and Persian keyboards
  "ي": ی
  "ى": ی
  "ك": ک
  "ە": ہ
  "ة": ہ
  # Letters with marks that most writers leave out
  "ۃ": ہ
  "ۂ": ہ
  "ۀ": ہ
  "أ": ا
  "إ": ا
  "ۓ": ئے
  "ﷲ": اللہ
  # Vowel signs, the hamza above, and the stroke that stretches a word
  "\u064B": ""
  "\u064C": ""
  "\u064D": ""
  "\u064E": ""
  "\u064F": ""
  "\u0650": ""
  "\u0651": ""
  "\u0652": ""
  "\u0654": ""
  "\u0656": ""
  "\u0657": ""
  "\u0658": ""
  "\u0670": ""
  "\u0640": ""
  # The signs of honour over names
  "\u0610": ""
  "\u0611": ""
  "\u0612": ""
  "\u0613": ""
  "\u0614": ""
  "ﷺ": ""
  # What stands between the parts of a compound, and marks of direction
  "\u200C": ""
  "\u200D": ""
  "\u200B": ""
  "_": ""
  " ": ""
  "\u200E": ""
  "\u200F": ""
  "\u061C": ""
  # Urdu digits, then Arabic ones
  "۰": "0"
  "۱": "1"
  "۲": "2"
  "۳": "3"
  "۴": "4"
  "۵": "5"
  "۶": "6"
  "۷": "7"
  "۸": "8"
  "۹": "9"
  "٠": "0"
  "١": "1"
  "٢": "2"
  "٣": "3"
  "٤": "4"
  "٥": "5"
  "٦": "6"
  "٧": "7"
  "٨": "8"
  "٩": "9"
  # Punctuation
  ".": ۔
  ",": ،
  "?": ؟
  ";": ؛
  "‘": "'"
  "’": "'"
  "“": '"'
  "”": '"'
# Inside a word, bari ye looks like choti ye, and newspapers type either. Initials lose their stops.
inner-folding:
  "ے": ی
  "۔": ""
# Arabic heh stands for both of Urdu's, and writers differ over which of those to use, and over hamza and ye.
lookalikes:
  "ه": [ہ, ھ]
  "ھ": [ھ, ہ]
  "ہ": [ہ, ھ]
  "ئ": [ئ, ی]
# The treebank writes the future's ga apart, and many people do not. Such a word is read as its verb.
endings:
  "ےگا": ے
  "ےگی": ے
  "یگا": ے
  "یگی": ے
  "وگا": و
  "وگی": و
  "وگے": و
  "ںگا": ں
  "ںگی": ں
  "ںگے": ں
  "ونگا": وں
  "ونگی": وں
  "ونگے": وں
  "ینگی": یں
  "ینگے": یں
  "لیگی": لیگی  # of the League, far more often than "she will take"
