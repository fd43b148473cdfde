# UPOS, features and lemmas. For each, the first rule that fits and sets it wins.
# Words are tested only in closed classes, whole and under their tag. post.yaml settles what 's and 'd stand for,
# and gives the features that depend on other words. Where the UD treebanks of English differ, this follows GUM.

# Auxiliaries
- {word: {relation: [aux, cop]}, set: {upos: AUX}}
- {word: {tag: verb, list: be}, set: {lemma: be}}
- {word: {tag: verb, list: have}, set: {lemma: have}}
- {word: {tag: verb, list: do}, set: {lemma: do}}
- {word: {tag: verb, list: get}, set: {lemma: get}}
- {word: {tag: MD, form: [will, "'ll", wo, ll]}, set: {lemma: will}}
- {word: {tag: MD, form: [would, "'d", d]}, set: {lemma: would}}
- {word: {tag: MD, form: [can, ca]}, set: {lemma: can}}
- {word: {tag: MD, form: [shall, sha]}, set: {lemma: shall}}
- {word: {tag: MD, form: could}, set: {lemma: could}}
- {word: {tag: MD, form: should}, set: {lemma: should}}
- {word: {tag: MD, form: may}, set: {lemma: may}}
- {word: {tag: MD, form: might}, set: {lemma: might}}
- {word: {tag: MD, form: must}, set: {lemma: must}}
- {word: {tag: MD}, set: {upos: AUX, features: {VerbForm: Fin}}}

# Words whose class follows from their relation
- {word: {tag: adverb, list: not}, set: {upos: PART, features: {Polarity: Neg}}}
- {word: {tag: TO, not: {relation: [case, fixed]}}, set: {upos: PART}}
- {word: {tag: [IN, DT], relation: mark}, set: {upos: SCONJ, remove: [Definite, PronType]}}
- {word: {tag: [IN, RP], relation: advmod}, set: {upos: ADV}}
- {word: {tag: [DT, adjective, noun, verb, CD], relation: cc}, set: {upos: CCONJ, remove: [Degree, Number]}}
- {word: {tag: [adjective, DT, CD, name], relation: [case, mark], not: {form: [such, due, prior]}},
   set: {upos: ADP, remove: [Definite, Degree, Number, NumForm, NumType, PronType]}}
- {word: {tag: [WDT, DT], not: {relation: [det, advmod, cc, mark, case]}, list: [relative-pronouns, demonstratives]}, set: {upos: PRON}}
- {word: {tag: WP, relation: det}, set: {upos: DET}}
- {word: {tag: NN, list: indefinites}, set: {upos: PRON}}
- {word: {tag: name, relation: amod, form: united}, set: {upos: VERB, lemma: Unite, features: {Tense: Past, VerbForm: Part, Degree: _, Number: _}}}
- {word: {tag: name, relation: amod}, set: {upos: ADJ, features: {Degree: Pos, Number: _}}}
- {word: {tag: NN, form: "%"}, set: {upos: SYM}}

# Verbs whose form or use says more than their tag
- {word: {tag: VBP, form: [am, "'m", m]}, set: {features: {Number: Sing, Person: "1"}}}
- {word: {tag: VBD, form: was}, set: {features: {Number: Sing}}}
- name: en-ud-gerund
  why: Where it stands for a noun or modifies one, the form in -ing is a gerund. Elsewhere it is a participle.
  word: {tag: VBG, relation: [acl, amod, xcomp, csubj, compound, argument], not: {relation: "acl:relcl"}}
  set: {features: {VerbForm: Ger, Tense: _}}
- name: en-ud-passive-participle
  why: A past participle is passive, unless it is an auxiliary or post.yaml has found its have.
  word: {tag: VBN, not: {relation: [aux, cop], list: be}}
  set: {features: {Voice: Pass}}

# Numbers
- {word: {tag: CD, list: en-ud-cardinals}, set: {features: {NumForm: Word}}}
- {word: {tag: CD, list: en-ud-roman-numerals}, set: {features: {NumForm: Roman}}}
- {word: {tag: CD, starts: &digits ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]}, set: {features: {NumForm: Digit}}}
- {word: {tag: [JJ, RB], list: en-ud-ordinals}, set: {features: {NumForm: Word, NumType: Ord}}}
- {word: {tag: NNP, relation: amod, list: en-ud-ordinals}, set: {features: {NumForm: Word, NumType: Ord}}}
- name: en-ud-ordinal-in-digits
  why: Digits with -st, -nd, -rd or -th are an ordinal.
  word: {tag: JJ, starts: *digits, ends: [st, nd, rd, th]}
  set: {features: {NumForm: Combi, NumType: Ord}}
- {word: {tag: RB, form: [once, twice, thrice]}, set: {features: {NumForm: Word, NumType: Mult, Degree: _}}}
- {word: {tag: [NN, PDT], form: half}, set: {features: {NumForm: Word, NumType: Frac}}}

# Other closed classes
- {word: {tag: [NNS, NNPS], list: en-ud-plural-only}, set: {features: {Number: Ptan}}}
- {word: {tag: NNS, starts: *digits}, set: {features: {Number: Ptan, NumForm: Combi, NumType: Card}}}
- {word: {tag: [noun, RB, IN], list: en-ud-abbreviations}, set: {features: {Abbr: "Yes"}}}
- {word: {tag: NNP, list: [en-ud-initials, en-ud-abbreviated-states]}, set: {features: {Abbr: "Yes"}}}
- {word: {tag: JJ, form: such}, set: {features: {Degree: _}}}
- {word: {tag: RB, form: [here, there, then]}, set: {features: {PronType: Dem}}}
- {word: {tag: RB, not: {list: [not, en-ud-ungraded-adverbs], form: [here, there, then], relation: [cc, case, mark]}}, set: {features: {Degree: Pos}}}
- {word: {tag: [UH, RB], form: ["no", nope, nah]}, set: {features: {Polarity: Neg}}}
- {word: {tag: UH, form: ["yes", yeah, yep, yup]}, set: {features: {Polarity: Pos}}}
- {word: {tag: [CC, DT], form: [nor, neither], relation: cc}, set: {features: {Polarity: Neg}}}

# Words by their tag
- {word: {tag: NN}, set: {upos: NOUN, features: {Number: Sing}}}
- {word: {tag: NNS}, set: {upos: NOUN, features: {Number: Plur}}}
- {word: {tag: NNP}, set: {upos: PROPN, features: {Number: Sing}}}
- {word: {tag: NNPS}, set: {upos: PROPN, features: {Number: Plur}}}
- {word: {tag: VB}, set: {upos: VERB, features: {VerbForm: Inf}}}
- {word: {tag: VBD}, set: {upos: VERB, features: {Mood: Ind, Tense: Past, VerbForm: Fin}}}
- {word: {tag: VBP}, set: {upos: VERB, features: {Mood: Ind, Tense: Pres, VerbForm: Fin}}}
- {word: {tag: VBZ}, set: {upos: VERB, features: {Mood: Ind, Number: Sing, Person: "3", Tense: Pres, VerbForm: Fin}}}
- {word: {tag: VBG}, set: {upos: VERB, features: {Tense: Pres, VerbForm: Part}}}
- {word: {tag: VBN}, set: {upos: VERB, features: {Tense: Past, VerbForm: Part}}}
- {word: {tag: [JJR, RBR]}, set: {features: {Degree: Cmp}}}
- {word: {tag: [JJS, RBS]}, set: {features: {Degree: Sup}}}
- {word: {tag: [adjective, AFX]}, set: {upos: ADJ, features: {Degree: Pos}}}
- {word: {tag: adverb}, set: {upos: ADV}}
- {word: {tag: [PRP$, WP$]}, set: {upos: PRON, features: {Poss: "Yes"}}}
- {word: {tag: pronoun, not: {tag: WDT}}, set: {upos: PRON}}
- {word: {tag: [DT, PDT, WDT]}, set: {upos: DET}}
- {word: {tag: [IN, TO, RP]}, set: {upos: ADP}}
- {word: {tag: POS}, set: {upos: PART}}
- {word: {tag: CC}, set: {upos: CCONJ}}
- {word: {tag: CD}, set: {upos: NUM, features: {NumType: Card}}}
- {word: {tag: UH}, set: {upos: INTJ}}
- {word: {tag: [SYM, $, "#"]}, set: {upos: SYM}}
- {word: {tag: punctuation}, set: {upos: PUNCT}}
- {word: {tag: FW, not: {tag: -ETC, list: en-ud-abbreviations}}, set: {features: {Foreign: "Yes"}}}
- {word: {tag: [FW, LS, GW, ADD]}, set: {upos: X}}

# Any other tag says nothing. Some relations leave one class only.
- {word: {relation: advmod}, set: {upos: ADV}}
- {word: {relation: det}, set: {upos: DET}}
- {word: {relation: nummod}, set: {upos: NUM}}
- {word: {relation: cc}, set: {upos: CCONJ}}
- name: en-ud-unknown-tag
  word: {}
  set: {upos: X}
  examples:
    - tree: (S (NP-SBJ (NN|JJ Red)) (VP (VBZ wins) (ADVP (RB|RP out))))
      has: [1.upos=X, 3.upos=ADV]

# Pronouns and determiners
- {word: {tag: PRP, list: en-ud-reflexives, relation: [appos, "nmod:unmarked", "obl:unmarked"]}, set: {features: {PronType: Emp}}}
- {word: {tag: [PRP, PRP$]}, set: {features: {PronType: Prs}}}
- {word: {tag: [PRP, PRP$], form: [i, me, my, mine, myself]}, set: {features: {Number: Sing, Person: "1"}}}
- {word: {tag: [PRP, PRP$], form: [we, us, "'s", our, ours, ourselves]}, set: {features: {Number: Plur, Person: "1"}}}
- {word: {tag: [PRP, PRP$], form: [yourselves, ye, "y'all"]}, set: {features: {Number: Plur, Person: "2"}}}
- {word: {tag: [PRP, PRP$], form: [yourself, thou, thee, thy, thine]}, set: {features: {Number: Sing, Person: "2"}}}
- {word: {tag: [PRP, PRP$], form: [you, u, ya, your, yours]}, set: {features: {Person: "2"}}}
- name: en-ud-you-is-singular
  why: You does not show its number. It counts as singular unless post.yaml finds a plural beside it, as in "you guys".
  word: {tag: [PRP, PRP$], form: [you, u, ya, your, yours]}
  set: {features: {Number: Sing}}
- {word: {tag: [PRP, PRP$], form: [he, him, his, himself]}, set: {features: {Gender: Masc, Number: Sing, Person: "3"}}}
- {word: {tag: [PRP, PRP$], form: [she, her, hers, herself]}, set: {features: {Gender: Fem, Number: Sing, Person: "3"}}}
- {word: {tag: [PRP, PRP$], form: [it, "'t", its, itself]}, set: {features: {Gender: Neut, Number: Sing, Person: "3"}}}
- {word: {tag: [PRP, PRP$], form: [they, them, "'em", em, their, theirs, themselves]}, set: {features: {Number: Plur, Person: "3"}}}
- {word: {tag: PRP, form: [one, oneself]}, set: {features: {Number: Sing, Person: "3"}}}
- {word: {tag: PRP, list: en-ud-reflexives}, set: {features: {Case: Acc, Reflex: "Yes"}}}
- {word: {tag: PRP, form: [mine, ours, yours, his, hers, theirs]}, set: {features: {Poss: "Yes"}}}
- {word: {tag: PRP$}, set: {features: {Case: Gen}}}
- {word: {tag: PRP, form: [i, we, thou, he, she, they]}, set: {features: {Case: Nom}}}
- {word: {tag: PRP, form: [me, us, "'s", thee, him, her, them, "'em", em]}, set: {features: {Case: Acc}}}
- {word: {tag: PRP, form: [you, u, ya, ye, it, "'t"], relation: [nsubj, expl, vocative, reparandum, root]}, set: {features: {Case: Nom}}}
- {word: {tag: PRP, form: [you, u, ya, ye, it], relation: [obj, iobj, obl, nmod]}, set: {features: {Case: Acc}}}
- {word: {tag: DT, form: [this, that], not: {relation: mark}}, set: {features: {Number: Sing}}}
- {word: {tag: DT, form: [these, those]}, set: {features: {Number: Plur}}}
- {word: {tag: PDT, form: such}, set: {features: {PronType: Dem}}}
- {word: {tag: [WDT, WP], form: [that, which], parent: SBAR, not: {relation: mark}}, set: {features: {PronType: Rel}}}
- {word: {tag: NN, form: [everything, everyone, everybody]}, set: {features: {PronType: Tot}}}
- {word: {tag: DT, form: the}, set: {features: {Definite: Def, PronType: Art}}}
- {word: {tag: DT, form: [a, an]}, set: {features: {Definite: Ind, PronType: Art}}}
- {word: {tag: [DT, EX], list: demonstratives, not: {relation: mark}}, set: {features: {PronType: Dem}}}
- {word: {tag: [WDT, WP, WP$, WRB]}, set: {features: {PronType: Int}}}
- {word: {tag: [DT, PDT], form: [all, both, each, every], not: {relation: cc}}, set: {features: {PronType: Tot}}}
- {word: {tag: DT, form: [no, neither, none], not: {relation: cc}}, set: {features: {PronType: Neg}}}
- {word: {tag: NN, form: [none, nothing, nobody], not: {relation: cc}}, set: {features: {PronType: Neg}}}
- {word: {tag: [DT, PDT], not: {relation: [cc, mark, case]}}, set: {features: {PronType: Ind}}}
- {word: {tag: NN, list: indefinites}, set: {features: {PronType: Ind}}}

# Lemmas. A lemma that the tree has already stays.
- {name: en-ud-lemma-of-the-tree, word: {not: {lemma: _}}, set: {copy: {lemma: word.lemma}}}
- {word: {tag: adverb, list: not}, set: {lemma: not}}
- {word: {tag: POS}, set: {lemma: "'s"}}
- {word: {tag: TO, form: [na, ta]}, set: {lemma: to}}
- name: en-ud-pronoun-lemma
  word: {tag: [PRP, PRP$, WP, DT]}
  set:
    lemmatize:
      capitals: lower
      irregular: {I: [i, me], we: [us, "'s"], you: [u, ya], thou: thee, he: him, it: "'t", they: [them, "'em", em],
                  my: mine, our: ours, your: yours, her: hers, their: theirs, who: whom, whoever: whomever,
                  a: an, this: these, that: those}
- {word: {tag: PRP, form: her}, set: {lemma: she}}
- name: en-ud-mark-lemma
  word: {tag: [punctuation, SYM]}
  set: {lemmatize: {irregular: {'"': [“, ”, "``", "''"], "'": [‘, "'", "`"], "-": ["--", –], …: "..."}}}

- {name: en-ud-plural-only-lemma, word: {tag: NNS, list: en-ud-plural-only}, set: {lemmatize: {capitals: lower}}}
- {name: en-ud-decade-lemma, word: {tag: NNS, starts: *digits}, set: {copy: {lemma: word.form}}}
- name: en-ud-plural-noun
  word: {tag: NNS}
  set:
    lemmatize:
      capitals: acronyms
      irregular: &irregular-nouns
        {man: men, child: children, grandchild: grandchildren, schoolchild: schoolchildren,
         person: people, foot: feet, tooth: teeth, goose: geese, mouse: mice,
         louse: lice, ox: oxen, die: dice, quiz: quizzes, series: series, species: species,
         medium: media, datum: data, criterion: criteria, phenomenon: phenomena, bacterium: bacteria, curriculum: curricula,
         memorandum: memoranda, millennium: millennia, stratum: strata, spectrum: spectra, symposium: symposia,
         corpus: corpora, genus: genera, alumnus: alumni, cactus: cacti, focus: foci, fungus: fungi, locus: loci,
         nucleus: nuclei, radius: radii, stimulus: stimuli, syllabus: syllabi, appendix: appendices, index: indices,
         matrix: matrices, vertex: vertices, axis: axes, crisis: crises, oasis: oases, emphasis: emphases}
      affixes: &plural-endings
        - {suffix: men, add: man}
        - {suffix: ae, add: a}
        - {suffix: ves, add: fe, gives: en-ud-nouns-in-fe}
        - {suffix: ves, add: f, gives: en-ud-nouns-in-f}
        - {suffix: es, add: is, gives: en-ud-nouns-in-is}
        - {suffix: es, add: e, gives: en-ud-words-in-e}
        - {suffix: es, gives: en-ud-words-in-s}
        - {suffix: ies, stem: ., add: ie}
        - {suffix: ies, add: y}
        - {suffix: es, stem: &takes-es '.*(ss|sh|ch|x|zz|tz|o)'}
        - {suffix: "'s"}
        - {suffix: ss, add: ss}
        - {suffix: s}
- name: en-ud-plural-name
  word: {tag: NNPS, not: {list: en-ud-plural-only}}
  set: {lemmatize: {irregular: {child: children, man: men}, affixes: *plural-endings}}

- name: en-ud-third-person-verb
  word: {tag: VBZ}
  set:
    lemmatize:
      capitals: lower
      irregular: {quiz: quizzes}
      affixes:
        - {suffix: es, add: e, gives: en-ud-words-in-e}
        - {suffix: es, gives: en-ud-words-in-s}
        - {suffix: ies, stem: ., add: ie}
        - {suffix: ies, add: y}
        - {suffix: es, stem: *takes-es}
        - {suffix: s, stem: '.*[^s]'}
- {word: {tag: verb, form: wan}, set: {lemma: want}}
- {word: {tag: VBD, form: lay}, set: {lemma: lie}}
- name: en-ud-past-or-participle
  word: {tag: [VBD, VBN, VBG]}
  set:
    lemmatize:
      capitals: lower
      prefixes: [re, un, over, under, out, mis, fore, for, up, with, be, pre, inter, re-, co-]
      irregular:
        {arise: [arose, arisen], awake: [awoke, awoken], bear: [bore, born, borne], beat: beaten, begin: [began, begun],
         bend: bent, bid: [bade, bidden], bind: bound, bite: [bit, bitten], bleed: bled, blow: [blew, blown],
         break: [broke, broken], breed: bred, bring: brought, build: built, burn: burnt, buy: bought, catch: caught,
         choose: [chose, chosen], cling: clung, come: came, creep: crept, deal: dealt, die: [died, dying], dig: dug,
         dive: dove, do: [did, done, doing], draw: [drew, drawn], dream: dreamt, drink: [drank, drunk],
         drive: [drove, driven], dwell: dwelt, eat: [ate, eaten], fall: [fell, fallen], feed: fed, feel: felt,
         fight: fought, find: found, flee: fled, fling: flung, fly: [flew, flown], forsake: [forsook, forsaken],
         freeze: [froze, frozen], get: [got, gotten], give: [gave, given], go: [went, gone, gon], grind: ground,
         grow: [grew, grown], hang: hung, hear: heard, hew: hewn, hide: [hid, hidden], hold: held, keep: kept,
         kneel: knelt, know: [knew, known], lay: laid, lead: led, lean: leant, leap: leapt, learn: learnt, leave: left,
         lend: lent, lie: [lied, lain, lying], light: lit, lose: lost, make: made, mean: meant, meet: met, mow: mown,
         pay: paid, plead: pled, prove: proven, ride: [rode, ridden], ring: [rang, rung], rise: [rose, risen], run: ran,
         say: said, see: [saw, seen], seek: sought, sell: sold, send: sent, sew: sewn, shake: [shook, shaken],
         shave: shaven, shear: shorn, shine: shone, shoe: shod, shoot: shot, show: shown, shrink: [shrank, shrunk],
         sing: [sang, sung], sink: [sank, sunk, sunken], sit: sat, slay: [slew, slain], sleep: slept, slide: slid, sling: slung,
         smell: smelt, smite: [smote, smitten], sneak: snuck, sow: sown, speak: [spoke, spoken], speed: sped,
         spell: [spelt, spelled, spelling], spend: spent, spill: spilt, spin: spun, spit: spat, spoil: spoilt,
         spring: [sprang, sprung], stand: stood, steal: [stole, stolen], stick: stuck, sting: stung, stink: [stank, stunk],
         strew: strewn, stride: [strode, stridden], strike: [struck, stricken], string: strung, strive: [strove, striven],
         swear: [swore, sworn], sweep: swept, swell: swollen, swim: [swam, swum], swing: swung, take: [took, taken],
         teach: taught, tear: [tore, torn], tell: told, think: thought, throw: [threw, thrown], tie: [tied, tying],
         tread: [trod, trodden], vie: [vied, vying], wake: [woke, woken], wear: [wore, worn],
         weave: [wove, woven], weep: wept, win: won, wind: wound, wring: wrung, write: [wrote, written],
         rely: [relied, relying], ski: skied, taxi: taxied, dye: dyed, eye: [eyed, eying], free: freed,
         rebut: [rebutted, rebutting], quiz: [quizzed, quizzing], focus: [focussed, focussing]}
      affixes:
        - {suffix: ied, add: y}
        - {suffix: eed, stem: '.*[aeiou].*', add: ee}
        - {suffix: [ked, king], gives: en-ud-verbs-in-ic}
        - {suffix: &regular [ed, ing], gives: en-ud-bare-verbs}
        - {suffix: *regular, add: e, gives: [en-ud-verbs-in-e, en-ud-words-in-e]}
        - {suffix: *regular, undouble: yes, gives: en-ud-verbs-in-l}
        - suffix: *regular
          stem: &doubled '.*([^aeiou]|qu)[aeiouy](bb|dd|gg|kk|mm|nn|pp|rr|tt|vv)|.*[aeiou][^aeiou]*[bcdfmnprv]ell'
          undouble: yes
          why: A consonant is doubled after a short stressed vowel.
        - suffix: *regular
          stem: &silent-e '.*([cuv]|[^zt]z|[^s]s|[^gn]g|[bcdfgkpstxyz]l|[bcgt]r)|([^aeiou]*|.*[qg]u)[aeiouy][^aeiouwxy]'
          add: e
          why: No stem ends in these letters, nor in one vowel and an undoubled consonant if it has one syllable, without an -e.
        - suffix: *regular
          stem: '.*[^aeiou]([aeiouy][bdfk]|[aiuy]m|[auy]p|[iuy]l|[iu]n|[aiu]r|[au]t)|.*[iu]a[td]'
          add: e
          why: So it is with longer stems that end in these syllables, as in decide, define, compare and relate.
        - {suffix: *regular, stem: '.*[aeiouy].*'}

- name: en-ud-adverb-of-comparison
  word: {tag: [RBR, RBS]}
  set: {lemmatize: {capitals: lower, irregular: {well: [better, best], badly: [worse, worst], far: [further, furthest]}}}
- name: en-ud-comparison
  word: {tag: [JJR, JJS, RBR, RBS]}
  set:
    lemmatize:
      capitals: lower
      irregular: {good: [better, best], bad: [worse, worst], far: [farther, farthest, furthest], further: further,
                  old: [elder, eldest], free: [freer, freest], severe: [severer, severest], strange: [stranger, strangest]}
      affixes:
        - {suffix: [ier, iest], add: y}
        - {suffix: &degrees [er, est], stem: *doubled, undouble: yes}
        - {suffix: *degrees, stem: *silent-e, add: e}
        - {suffix: *degrees}

- {name: en-ud-name-lemma, word: {tag: [name, ADD, LS, SYM, $]}, set: {copy: {lemma: word.form}}}
- {name: en-ud-proper-adjective-lemma, word: {tag: JJ, list: en-ud-proper-adjectives}, set: {copy: {lemma: word.form}}}
- {name: en-ud-noun-lemma, word: {tag: [noun, adjective, CD]}, set: {lemmatize: {capitals: acronyms}}}
- {name: en-ud-other-lemma, word: {}, set: {lemmatize: {capitals: lower}}}
