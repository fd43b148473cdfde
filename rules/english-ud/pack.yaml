# English in the style of the Penn Treebank, as Universal Dependencies v2.
# Function tags and traces are used where the trees have them; without them, the rules go by position and word.
# Newer lists, groups and rules start with en-ud-, so that none has the name of one in a pack that extends this.
name: english-ud
format: 2
description: Penn Treebank style to Universal Dependencies v2
normalize: NFC
ignore-case: yes
same-letters: {’: "'"}

tags: [CC, CD, DT, EX, FW, IN, JJ, JJR, JJS, LS, MD, NN, NNP, NNPS, NNS, PDT, POS, PRP, PRP$, RB, RBR, RBS, RP, SYM, TO,
       UH, VB, VBD, VBG, VBN, VBP, VBZ, WDT, WP, WP$, WRB, ADD, AFX, GW, HYPH, NFP, XX, $, "#", ".", ",", ":", "``", "''",
       -LRB-, -RRB-, -LCB-, -RCB-, -LSB-, -RSB-]
phrases: [ADJP, ADVP, CONJP, EDITED, FRAG, INTJ, LST, NAC, NML, NP, NX, PP, PRN, PRT, QP, RRC, S, SBAR, SBARQ, SINV, SQ,
          UCP, VP, WHADJP, WHADVP, WHNP, WHPP, X]
# AUX and BE are set by prepare.yaml, which also gives ETC to single words.
functions: [ADV, BNF, CLF, CLR, DIR, DTV, ETC, EXT, HLN, IMP, LGS, LOC, MNR, NOM, PRD, PRP, PUT, SBJ, SEZ, TMP, TPC, TTL,
            UNF, VOC, AUX, BE]
relations: [acl, "acl:relcl", advcl, "advcl:relcl", advmod, amod, appos, aux, "aux:pass", case, cc, "cc:preconj", ccomp,
            compound, "compound:prt", conj, cop, csubj, "csubj:outer", "csubj:pass", dep, det, "det:predet", discourse,
            dislocated, expl, fixed, flat, iobj, mark, nmod, "nmod:desc", "nmod:poss", "nmod:unmarked", nsubj,
            "nsubj:outer", "nsubj:pass", nummod, obj, obl, "obl:agent", "obl:unmarked", orphan, parataxis, punct,
            reparandum, root, vocative, xcomp]

groups:
  noun: [NN, NNS, NNP, NNPS, FW, ADD]
  name: [NNP, NNPS]
  nominal: [NP, NX, NML, WHNP]
  pronoun: [PRP, WP, WDT, EX]
  adjective: [JJ, JJR, JJS]
  adverb: [RB, RBR, RBS, WRB]
  verb: [VB, VBD, VBG, VBN, VBP, VBZ]
  finite: [VBD, VBP, VBZ, MD]
  clause: [S, SBAR, SBARQ, SINV, SQ, FRAG]
  main-clause: [S, SINV, SQ]
  predicate: [ADJP, NP, PP, UCP, QP]
  adverbial: [-ADV, -TMP, -LOC, -DIR, -MNR, -PRP, -EXT, -BNF]
  coordinator: [CC, CONJP]
  punctuation: [".", ",", ":", "``", "''", -LRB-, -RRB-, -LCB-, -RCB-, -LSB-, -RSB-, HYPH, NFP]
  en-ud-opening: [-LRB-, -LCB-, -LSB-]
  en-ud-closing: [-RRB-, -RCB-, -RSB-]
  en-ud-currency: [$, "#"]
  function-word: [aux, cop, case, mark, cc, punct]
  en-ud-remnant: [obj, iobj, obl, advmod, xcomp, ccomp, advcl, parataxis]
  argument: [nsubj, obj, iobj, obl, nmod, appos, vocative, expl]

# Each list is a closed class or a lexical class, in whole words. A verb is listed in all its forms.
lists:
  be: [be, am, is, are, was, were, been, being, "'m", "'s", "'re", ai, s, m, re]
  have: [have, has, had, having, "'ve", "'d", ve, d]
  # Short forms that stand for be, have or do. The verb after them says which.
  ambiguous-auxiliaries: ["'s", s, ai]
  do: [do, does, did]
  get: [get, gets, got, gotten, getting]
  not: [not, "n't", nt]
  subordinators: [that, if, whether, because, although, though, while, whilst, whereas, unless, once, so, lest, cause]
  complementizers: [that, whether]
  relative-pronouns: [that, which, who, whom, whose]
  correlatives: [both, either, neither]
  ranges: ["-", –, —, "--"]
  titles: [mr, mr., mrs, mrs., ms, ms., mx, mx., dr, dr., prof, prof., st, st., rev., sen., gov., gen., sir, dame, lord,
           lady, miss, doctor, professor, president, senator, governor, ambassador, reverend,
           messrs., sens., rep., reps., adm., capt., col., lt., maj., sgt.]
  # Titles that take modifiers, as in Vice President.
  en-ud-offices: [president, chairman, chairwoman, director, secretary, minister, chancellor, governor, mayor, senator,
    ambassador, judge, professor]
  # What is added after the name of a person, or of a company.
  en-ud-personal-suffixes: [jr., jr, sr., sr, esq.]
  en-ud-legal-forms: [inc., inc, ltd., ltd, llc, plc, l.p., n.v., s.a., s.p.a., ag, gmbh]
  months: [january, february, march, april, may, june, july, august, september, october, november, december,
           jan., feb., mar., apr., jun., jul., aug., sep., sept., oct., nov., dec.]
  days-of-the-week: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  times: [today, yesterday, tomorrow, tonight, day, days, night, nights, morning, mornings, evening, evenings, afternoon,
          afternoons, week, weeks, month, months, year, years, time, times, monday, tuesday, wednesday, thursday, friday,
          saturday, sunday]
  units-of-measure: [second, minute, hour, day, night, week, month, year, inch, foot, yard, mile, millimetre, millimeter,
                     centimetre, centimeter, metre, meter, kilometre, kilometer, mm, cm, m, km, acre, hectare, ounce, pound,
                     gram, kilogram, kilo, kg, ton, tonne, pint, gallon, litre, liter, degree, volt, watt, cent, dollar,
                     euro, percent, "%"]
  # Verbs whose adjective, noun or infinitive is about their subject.
  linking: [become, becomes, became, becoming, remain, remains, remained, remaining, seem, seems, seemed, seeming,
            appear, appears, appeared, appearing]
  # Verbs whose object, before a clause, is the one who is told, let or led to act.
  telling: [tell, tells, told, telling, ask, asks, asked, asking, teach, teaches, taught, teaching,
            inform, informs, informed, informing, allow, allows, allowed, allowing,
            encourage, encourages, encouraged, encouraging, urge, urges, urged, urging,
            remind, reminds, reminded, reminding, convince, convinces, convinced, convincing,
            persuade, persuades, persuaded, persuading, warn, warns, warned, warning,
            permit, permits, permitted, permitting, enable, enables, enabled, enabling, cause, causes, caused, causing]
  # Verbs with two objects that can leave out the thing and keep the person.
  addressing: [tell, tells, told, telling, ask, asks, asked, asking, teach, teaches, taught, teaching,
               show, shows, showed, shown, showing]
  # Participles that keep a noun after them in the passive: she is called Ada.
  naming-participles: [called, named, renamed, nicknamed, dubbed, termed, titled, entitled, labelled, labeled, considered,
                       deemed, declared, elected, appointed, crowned]
  # Participles of verbs that have no passive.
  active-participles: [been, had, got, gotten, become, remained, seemed, appeared, disappeared, vanished, come, gone,
                       arrived, stayed, fallen, risen, arisen, emerged, happened, occurred, existed, died, lived, slept, talked,
                       waited, belonged, consisted, lasted]
  # Participles of verbs whose own subject does what their infinitive says, so that they have no passive before one.
  subject-control: [decided, tried, wanted, managed, failed, agreed, refused, promised, offered, hoped, planned, learned,
                    learnt, forgotten, begun, started, continued, ceased, tended, attempted, threatened, pretended]
  indefinites: [something, anything, nothing, everything, someone, anyone, everyone, somebody, anybody, nobody,
                everybody, none]
  # Predicates that take an indirect question.
  asking: [ask, asks, asked, asking, wonder, wonders, wondered, wondering, know, knows, knew, known, knowing,
           see, sees, saw, seen, seeing, check, checks, checked, checking, tell, tells, told, telling,
           decide, decides, decided, deciding, determine, determines, determined, determining,
           remember, remembers, remembered, remembering, sure, unsure]
  # Verbs that report speech or thought.
  saying: [say, says, said, saying, ask, asks, asked, asking, add, adds, added, adding, reply, replies, replied, replying,
           tell, tells, told, telling, write, writes, wrote, written, writing, think, thinks, thought, thinking,
           explain, explains, explained, explaining]
  # Nouns that say what kind of place or body a name is of. Common surnames, such as Hall and Park, do not belong here.
  name-heads: [street, road, avenue, boulevard, highway, expressway, square, station, airport,
               river, creek, island, valley, mountain, sea, ocean, city, county, district, province, state,
               university, college, school, academy, institute, museum, library, hospital, hotel, theatre, theater,
               stadium, cathedral, mosque, cemetery, center, centre,
               council, committee, party, company, corporation, association, society, foundation, department,
               agency, commission, ministry, office, union, league, club, army, navy, government, parliament, assembly,
               co., corp., peninsula, desert, canal, republic, empire, region]
  # The same for the words that open a place name.
  place-name-openers: [north, south, east, west, lake, mount, cape, fort]
  adjectives-of-position: [northern, southern, eastern, western, northeastern, northwestern, southeastern, southwestern,
                           central, upper, lower, inner, outer,
                           first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth]
  # The adjectives that tell one place or body from its namesake: by age or size, or by the level of government.
  en-ud-adjectives-in-names: [new, old, great, greater, united, global, international, national, federal, regional,
    provincial, municipal, royal, imperial]
  # Adjectives of peoples and faiths that are also given names or surnames.
  en-ud-adjectives-as-names: [christian, danish, dutch, english, french, german, norman, roman, saxon, welsh]
  en-ud-directions: [back, out, up, down, over, away, off, along, around, together]
  demonstratives: [this, that, these, those, there]
  # Short forms that are written as one with the word before.
  en-ud-clitics: ["'s", "'m", "'re", "'ve", "'d", "'ll", "n't"]
  en-ud-clitics-without-apostrophe: [s, m, re, ve, d, ll, nt]
  en-ud-cardinals: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
                    sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety,
                    hundred, thousand, million, billion, trillion]
  en-ud-ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth,
                   fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth, thirtieth, fortieth,
                   fiftieth, sixtieth, seventieth, eightieth, ninetieth, hundredth, thousandth, millionth]
  en-ud-roman-numerals: [i, ii, iii, iv, v, vi, vii, viii, ix, x, xi, xii, xiii, xiv, xv, xvi, xvii, xviii, xix, xx]
  en-ud-reflexives: [myself, yourself, himself, herself, itself, oneself, ourselves, yourselves, themselves, themself]
  # The function words among the adverbs of degree, focus, time and linking, to which UD's English treebanks give no Degree.
  en-ud-ungraded-adverbs: [so, also, just, now, even, very, only, as, however, about, already, all, always, never,
                           sometimes, sometime, thus, quite, maybe, instead, pretty, yet, rather, somewhere, somehow, somewhat,
                           anyway, anywhere, namely, either, likewise]
  en-ud-abbreviations: [mr, mr., mrs, mrs., ms, ms., dr, dr., prof., st, st., rev., sen., gov., gen., rep., jr., sr., mt., inc.,
                        corp., co., ltd., jan., feb., mar., apr., jun., jul., aug., sep., sept., oct., nov., dec., e.g., i.e., etc.,
                        etc, al., vs., cf., a.m., p.m., p., pp., ph.d., u.s., u.s.a., u.k., u.n., us, usa, uk, un, eu]
  en-ud-initials: [a., b., c., d., e., f., g., h., i., j., k., l., m., n., o., p., q., r., s., t., u., v., w., x., y., z.]
  en-ud-abbreviated-states: [ala., ariz., ark., calif., colo., conn., d.c., del., fla., ga., ill., ind., kan., ky., la., mass.,
    md., mich., minn., miss., mo., mont., n.c., n.d., n.h., n.j., n.m., n.y., neb., nev., okla., ore., pa., r.i., s.c., s.d.,
    tenn., va., vt., w.va., wash., wis., wyo.]
  # Nouns that have no singular in their usual sense.
  en-ud-plural-only: [clothes, pants, trousers, jeans, pajamas, pyjamas, scissors, pliers, tongs, binoculars, sunglasses,
                      thanks, congratulations, surroundings, belongings, remains, arrears, outskirts, whereabouts, headquarters,
                      earnings, proceeds, regalia, electronics, means, series, species,
                      politics, economics, physics, mathematics, aesthetics, linguistics, athletics, logistics, news,
                      olympics, paralympics, philippines, netherlands]
  # Adjectives of peoples, languages and faiths, which keep their capital.
  en-ud-proper-adjectives: [afghan, african, albanian, algerian, american, anglican, arab, arabian, arabic, argentine, argentinian,
    armenian, asian, atlantic, australian, austrian, baltic, baptist, belgian, bosnian, brazilian, british, buddhist,
    bulgarian, byzantine, cambodian, canadian, caribbean, catalan, catholic, celtic, chilean, chinese, christian,
    colombian, croatian, cuban, czech, danish, dutch, egyptian, english, estonian, ethiopian, european, filipino, finnish,
    flemish, french, gaelic, georgian, german, germanic, greek, haitian, hawaiian, hebrew, hindu, hispanic, hungarian,
    icelandic, indian, indonesian, iranian, iraqi, irish, islamic, israeli, italian, jamaican, japanese, jewish, jordanian,
    kenyan, korean, kurdish, latin, latvian, lebanese, libyan, lithuanian, lutheran, malaysian, marxist, mediterranean,
    methodist, mexican, mongolian, mormon, moroccan, muslim, nazi, nicaraguan, nigerian, nordic, norman, norse, norwegian,
    olympic, ottoman, pakistani, palestinian, persian, peruvian, philippine, polish, portuguese, protestant, roman,
    romanian, russian, saudi, saxon, scandinavian, scottish, serbian, sikh, slavic, slovak, somali, soviet, spanish,
    sudanese, swedish, swiss, syrian, taiwanese, thai, tibetan, turkish, ukrainian, venezuelan, victorian, vietnamese, welsh]
  # Lemmas that the spelling of their inflected forms does not tell. A prefix of tags.yaml may stand before a verb.
  en-ud-nouns-in-f: [calf, dwarf, elf, half, hoof, leaf, loaf, scarf, self, sheaf, shelf, thief, wharf, wolf, bookshelf,
    werewolf]
  en-ud-nouns-in-fe: [knife, life, wife, housewife, midwife, penknife]
  en-ud-nouns-in-is: [analysis, catalysis, dialysis, paralysis, psychoanalysis, thesis, antithesis, hypothesis, parenthesis,
    prosthesis, synthesis, diagnosis, prognosis, neurosis, psychosis, synopsis]
  en-ud-words-in-e: [ache, backache, headache, heartache, toothache, avalanche, cache, cliche, moustache, mustache, niche,
    psyche, quiche, tranche, aloe, canoe, doe, floe, foe, hoe, oboe, shoe, horseshoe, snowshoe, throe, tiptoe, toe, woe,
    auntie, birdie, bookie, brownie, calorie, cookie, genie, goalie, hippie, hoodie, junkie, movie, necktie, newbie, pixie,
    prairie, rookie, selfie, smoothie, sortie, yuppie, zombie, belie, underlie, untie]
  en-ud-words-in-s: [alias, apparatus, atlas, bias, bonus, bus, campus, canvas, caucus, census, chorus, circus, fetus,
    focus, refocus, gas, genius, iris, lens, minibus, minus, octopus, plus, prospectus, sinus, status, surplus, syllabus, virus,
    coronavirus, retrovirus]
  en-ud-verbs-in-ic: [frolic, mimic, panic, picnic, traffic]
  en-ud-bare-verbs: [augur, beach, preach, reach, bias, boycott, bus, butt, chagrin, collar, combat, conquer, debut, develop, envelop, focus,
    imperil, margin, murmur, pencil, pivot, purr, sugar]
  en-ud-verbs-in-l: [annul, control, dial, duel, equal, extol, fuel, initial, patrol, rival, signal, spiral, total]
  en-ud-verbs-in-e: [change, exchange, range, arrange, derange, estrange, challenge, avenge, revenge, scavenge, binge,
    cringe, fringe, infringe, hinge, impinge, tinge, lounge, lunge, plunge, expunge, sponge, bathe, sunbathe, breathe,
    clothe, loathe, seethe, sheathe, soothe, teethe, writhe, baste, paste, taste, waste, create, procreate, delineate,
    nauseate, permeate, note, connote, denote, devote, vote, demote, emote, promote, compete, complete, delete, deplete,
    excrete, secrete, excite, expedite, extradite, ignite, incite, invite, recite, unite, disunite, write, route, come,
    welcome, scope, telescope, elope, wipe, swipe, exhale, inhale, impale, scale, cajole, console, parole, atone, condone,
    dethrone, enthrone, phone, telephone, postpone, zone, contravene, convene, intervene, adore, deplore, explore, ignore,
    implore, score, store, adhere, cohere, interfere, persevere, revere, ache, cache, owe, awe]

# The text. The first rule that fits two neighbours decides, and where none does, there is a space.
spacing:
  - {name: clitic, left: {not: {tag: punctuation}}, right: {list: en-ud-clitics}, gap: token}
  - {name: possessive-clitic, left: {not: {tag: punctuation}}, right: {tag: POS}, gap: token}
  - {name: clitic-without-apostrophe, left: {tag: [verb, MD, pronoun, WRB, DT]},
     right: {list: en-ud-clitics-without-apostrophe, tag: [verb, MD, RB, PRP]}, gap: token}
  - {name: cannot, left: {form: can, tag: MD}, right: {form: not}, gap: token}
  - {name: gonna, left: {form: [gon, wan, got, ought, out]}, right: {form: [na, ta]}, gap: token}
  - {name: lemme, left: {form: [lem, gim]}, right: {form: me}, gap: token}
  - {name: tis, left: {form: "'t"}, right: {form: [is, was]}, gap: token}
  - {name: ending-after-a-mark, right: {tag: POS}}
  - {name: clitic-after-a-mark, right: {list: en-ud-clitics}}
  - {name: before-a-closing-mark, right: {tag: [".", ",", "''", en-ud-closing]}}
  - {name: before-a-colon, right: {form: [":", ";", "%"]}}
  - {name: after-an-opening-mark, left: {tag: ["``", en-ud-opening]}}
  - {name: currency, left: {tag: [$, "#"], form: [$, US$, C$, A$, HK$, £, €, ¥, "#"]}}
  - {name: before-a-hyphen, right: {tag: HYPH}}
  - {name: after-a-hyphen, left: {tag: HYPH}}
  - {name: before-a-link, right: {tag: SYM, form: [/, "-", –]}}
  - {name: after-a-link, left: {tag: SYM, form: [/, "-", –]}}
