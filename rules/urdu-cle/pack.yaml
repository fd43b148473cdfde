# The CLE Urdu Treebank, converted as in the dependency version that Ehsan et al. published.
# Its relation names come from Universal Dependencies, but it is not valid UD:
# conjuncts hang on the last one, and complement clauses are acl.
name: urdu-cle
format: 2
description: CLE Urdu Treebank to the dependency scheme that its authors published

tags: [APNA, AUXA, AUXM, AUXP, AUXT, CC, CD, FF, FR, INJ, JJ, LRB, NEG, NN, NNP, OD, PDM, PRD, PRE, PRF, PRP, PRR,
       PRS, PRT, PSP, PSPG, PSPI, PSPKO, PSPNE, PSPSE, PU, PUC, PUE, PUP, Q, QM, RB, RRB, SC, SCK, SCP, SYM, VALA,
       VBF, VBI]
phrases: [ADJP, ADVP, DMP, FFP, NP, PP, PREP, QP, S, SBAR, VC]
functions: [ADJ, G, INJ, OBJ, OBL, PDL, POF, SUBJ, VALA, VOC]
relations: [acl, advcl, advmod, amod, aux, case, cc, compound, conj, cop, csubj, dep, det, discourse, fixed, flat,
            iobj, mark, nmod, nsubj, nummod, obj, obl, punct, root, vocative, xcomp]

# A group stands for any of its labels.
groups:
  auxiliary: [AUXA, AUXM, AUXP, AUXT]
  case-marker: [PSP, PSPG, PSPKO, PSPSE]  # all but the ergative ne
  coordinator: [CC, PUC]                  # a conjunction or a comma
  punctuation: [PU, PUC, PUE, PUP, LRB, RRB, SYM]

# Words typed on an Arabic keyboard match the lists too.
same-letters: {ي: ی, ى: ی, ك: ک, ه: ہ}

lists:
  # The paper's NST list.
  place-and-time:
    - ساتھ     # with
    - ہمراہ    # along with
    - پھر      # then
    - روبرو    # facing
    - بغیر     # without
    - خلاف     # against
    - بعد      # after
    - پہلے     # before
    - قبل      # before
    - دوران    # during
    - ابھی     # just now
    - یہاں     # here
    - جہاں     # where
    - ہاں      # at the place of
    - طرف      # towards
    - اطراف    # on all sides
    - جانب     # towards
    - سمت      # in the direction
    - رخ       # facing
    - پاس      # near
    - قریب     # near
    - نزدیک    # near
    - دور      # far
    - درمیان   # between
    - مابین    # between
    - بیچ      # amid
    - اردگرد   # around
    - پار      # across
    - سامنے    # in front
    - درپیش    # in front
    - آگے      # ahead
    - پیچھے    # behind
    - اندر     # inside
    - اندرون   # inside
    - اندرونی  # inner
    - باہر     # outside
    - اوپر     # above
    - نیچے     # below
    - زیر      # under
    - دائیں    # right
    - بائیں    # left
  # Nouns that form a postposition with the genitive, but are plain nouns elsewhere.
  postposition-nouns:
    - طرح      # like
    - مانند    # like
    - باعث     # because of
    - سبب      # because of
    - وجہ      # because of
    - مطابق    # according to
    - ذریعے    # by means of
    - ہاتھوں   # at the hands of
    - بہانے    # on the pretext of
    - تحت      # under
    - نسبت     # compared with
    - مقابلے   # compared with
    - وقت      # at the time of
    - جگہ      # in place of
    - صورت     # in the event of
    - بدلے     # in return for
    - عوض      # in return for
  dative-pronouns:
    - مجھے     # to me
    - ہمیں     # to us
    - تجھے     # to you
    - تمہیں    # to you
    - اسے      # to him or her
    - انہیں    # to them
    - جسے      # to whom
    - جنہیں    # to whom (plural)
    - کسے      # to whom?
  # The published conversion takes these to open an adverbial clause.
  contrastive-conjunctions:
    - بلکہ     # but rather
    - حالانکہ  # although
