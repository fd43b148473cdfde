# English in the style of the Penn Treebank, as Universal Dependencies v2.
# Function tags and traces are used where the trees have them; without them, the rules go by position and word.
name: english-ud
format: 1
description: Penn Treebank style to Universal Dependencies v2
normalize: NFC
ignore-case: yes
same-letters: {’: "'"}

tags: [CC, CD, DT, EX, FW, IN, JJ, JJR, JJS, LS, MD, NN, NNP, NNPS, NNS, PDT, POS, PRP, PRP$, RB, RBR, RBS, RP, SYM, TO,
       UH, VB, VBD, VBG, VBN, VBP, VBZ, WDT, WP, WP$, WRB, ADD, AFX, GW, HYPH, NFP, XX, $, "#", ".", ",", ":", "``", "''",
       -LRB-, -RRB-]
phrases: [ADJP, ADVP, CONJP, EDITED, FRAG, INTJ, LST, NAC, NML, NP, NX, PP, PRN, PRT, QP, RRC, S, SBAR, SBARQ, SINV, SQ,
          UCP, VP, WHADJP, WHADVP, WHNP, WHPP, X]
# AUX and BE are set by prepare.yaml.
functions: [ADV, BNF, CLF, CLR, DIR, DTV, ETC, EXT, HLN, IMP, LGS, LOC, MNR, NOM, PRD, PRP, PUT, SBJ, SEZ, TMP, TPC, TTL,
            UNF, VOC, AUX, BE]
relations: [acl, "acl:relcl", advcl, "advcl:relcl", advmod, amod, appos, aux, "aux:pass", case, cc, "cc:preconj", ccomp,
            compound, "compound:prt", conj, cop, csubj, "csubj:outer", "csubj:pass", dep, det, "det:predet", discourse, expl,
            fixed, flat, iobj, mark, nmod, "nmod:desc", "nmod:poss", "nmod:unmarked", nsubj, "nsubj:outer", "nsubj:pass",
            nummod, obj, obl, "obl:agent", "obl:unmarked", parataxis, punct, reparandum, root, vocative, xcomp]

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
  punctuation: [".", ",", ":", "``", "''", -LRB-, -RRB-, HYPH, NFP]
  function-word: [aux, cop, case, mark, cc, punct]
  argument: [nsubj, obj, iobj, obl, nmod, appos, vocative, expl]

lists:
  be: [be, am, is, are, was, were, been, being, "'m", "'s", "'re", ai, s, m, re]
  have: [have, has, had, having, "'ve", "'d", ve]
  do: [do, does, did]
  get: [get, gets, got, gotten, getting]
  not: [not, "n't", nt]
  subordinators: [that, if, whether, because, although, though, while, whilst, whereas, unless, once, so, lest, cause]
  complementizers: [that, whether]
  relative-pronouns: [that, which, who, whom, whose]
  correlatives: [both, either, neither]
  ranges: ["-", –, —, "--"]
  titles: [mr, mr., mrs, mrs., ms, ms., dr, dr., prof, prof., st, st., sir, lord, lady, miss, professor, president]
  months: [january, february, march, april, may, june, july, august, september, october, november, december]
  times: [today, yesterday, tomorrow, tonight, day, days, night, nights, morning, evening, afternoon, week, weeks, month,
          months, year, years, time, times, monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  # Verbs whose adjective, noun or infinitive is about their subject.
  linking: [become, becomes, became, becoming, remain, remains, remained, remaining, seem, seems, seemed, appear, appears,
            appeared]
  # Verbs whose object can be the one who is told.
  telling: [tell, tells, told, telling, ask, asks, asked, asking, teach, teaches, taught, inform, informs, informed, allow,
            allows, allowed, allowing, encourage, encourages, encouraged, urge, urged, remind, reminds, reminded, convince,
            convinced, persuade, persuaded, warn, warned, permit, permits, enable, enables, enabled, cause, causes, caused]
  indefinites: [something, anything, nothing, everything, someone, anyone, everyone, somebody, anybody, nobody,
                everybody, none]
  asking: [ask, asks, asked, asking, wonder, wonders, wondered, wondering, know, knows, knew, see, check, tell, decide,
           determine, remember, sure]
  saying: [say, says, said, ask, asks, asked, add, adds, added, reply, replies, replied, tell, tells, told, write, writes,
           wrote, think, thinks, thought, explain, explains, explained]
  # Common nouns that head the names of places and bodies, which are compounds.
  name-heads: [university, college, school, institute, museum, library, church, court, council, party, company, street,
               road, avenue, square, park, river, lake, island, valley, bay, city, county, state, center, centre, hall,
               house, airport, station, war, day, act, award, prize, news]
  demonstratives: [this, that, these, those, there]
