// The page's start, and its header.
import {startAdjudicating} from './adjudicating.js';
import {startAuditing} from './auditing.js';
import {saveAll, takeInFiles} from './buffers.js';
import {startCell} from './cell.js';
import {startComparison} from './comparison.js';
import {startCompletion} from './completion.js';
import {startCorrecting} from './correcting.js';
import {byId, inputById, onClick, plural} from './dom.js';
import {startEditor} from './editor.js';
import {startFaults} from './faults.js';
import {startFields} from './fields.js';
import {startKeys} from './keys.js';
import {listAgain, startList} from './list.js';
import {startMatches} from './matches.js';
import {firstRow, open, remembered, startNavigation} from './navigation.js';
import {startNotices, tell, withdrawTopic} from './notices.js';
import {startPanels} from './panels.js';
import {keepRefreshing, refresh} from './refreshing.js';
import {startRules} from './rules.js';
import {ask, RefusedError} from './server.js';
import {holdWhilePressed, state, update, watch, wordCount} from './state.js';
import {startSteps} from './steps.js';
import {startSuggesting} from './suggesting.js';
import {startTable} from './table.js';
import {startTools} from './tools.js';
import {inTurn} from './turns.js';

const TABS = /** @type {const} */ (['rules', 'correct']);
const SAMPLE_SIZE = 100;
const IDS_SHOWN = 10;

function showHeader() {
  const {server} = state;
  if (!server) return;
  const annotator = server.annotator ? ` · edits of ${server.annotator}` : '';
  byId('files').textContent = server.files.join(', ') + annotator;
  byId('files').title = `Edits are saved in ${server.corrections}`;
  byId('write').textContent = `Write ${server.output.split(/[\\/]/).at(-1)}`;
  byId('tab-rules').hidden = !server.pack;
  byId('tab-correct').textContent = server.agreement ? 'Adjudicate' : 'Correct';
  byId('show-disputed').hidden = !server.agreement;
  document.body.classList.toggle('adjudicating', Boolean(server.agreement));
  for (const tab of TABS) {
    byId(tab).hidden = tab !== state.tab;
    byId(`tab-${tab}`).ariaPressed = String(tab === state.tab);
  }
}

/**
 * @param {string} lead
 * @param {string[]} ids
 */
function naming(lead, ids) {
  const others = ids.length > IDS_SHOWN ? ` and ${plural(ids.length - IDS_SHOWN, 'other')}` : '';
  return ids.length ? `${lead}: ${ids.slice(0, IDS_SHOWN).join(', ')}${others}` : '';
}

async function write(replaceOther = false) {
  withdrawTopic('write');
  withdrawTopic('remark');
  if (!(await saveAll())) return tell('write', 'Nothing is written, since a rule file is not saved; settle that first');
  try {
    const written = await ask('write', {replace_other: replaceOther});
    const parts = [
      `Wrote ${state.server?.output}`,
      written.unfinished
        ? `Sentences that are not ${state.server?.agreement ? 'settled' : 'whole trees'} yet: ${written.unfinished}`
        : '',
      naming('NOT APPLIED are the corrections of', written.unapplied),
      naming('Changed since you settled them', written.to_review),
      ...written.remarks.slice(0, 3),
    ];
    tell('write', parts.filter(Boolean).join('. '));
    await refresh();
  } catch (error) {
    if (!(error instanceof RefusedError && error.kind === 'conflict')) throw error;
    tell('write', error.message, {actions: {'Replace it': () => inTurn(() => write(true)), Cancel() {}}});
  }
}

/** Where the page was before it was reloaded, or else where the work starts. */
async function begin() {
  const earlier = remembered();
  const server = await ask('state', {});
  const filter = earlier?.filter ?? {...state.filter, show: server.agreement ? 'disputed' : ''};
  const tab = server.pack && earlier?.tab !== 'correct' ? 'rules' : 'correct';
  update({server, editsStamp: server.edits_stamp, filter, tab, file: earlier?.file ?? '', panel: earlier?.panel ?? ''});
  inputById('size').value = String(Math.min(SAMPLE_SIZE, server.count));
  listAgain();
  await takeInFiles();
  const opening = earlier?.opening ?? {number: (await firstRow({...filter, start: 0}))?.number};
  await open(opening, earlier?.word);
}

watch(() => [state.server, state.tab], showHeader);
holdWhilePressed();
startNotices();
startNavigation();
startList();
startFields();
startCorrecting();
startAdjudicating();
startFaults();
startPanels();
startTable();
startCell();
startTools();
startAuditing();
startMatches();
startSuggesting();
startRules();
startEditor();
startCompletion();
startComparison();
startKeys();
startSteps();
for (const tab of TABS)
  onClick(byId(`tab-${tab}`), () =>
    inTurn(() => {
      state.tab = tab;
      update({word: Math.min(state.word, wordCount()) || (tab === 'rules' ? 0 : 1), isPicking: false, row: ''});
    }),
  );
onClick(byId('write'), () => inTurn(write));
inTurn(begin);
keepRefreshing();
