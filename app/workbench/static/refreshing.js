// Taking in what has changed on the disk: the input, the rules, or corrections from another tab.
import {takeInFiles} from './buffers.js';
import {listAgain} from './list.js';
import {reopen} from './navigation.js';
import {capitalized, problemOf, tell, withdrawTopic} from './notices.js';
import {ask} from './server.js';
import {state, update} from './state.js';
import {inTurn} from './turns.js';

const MILLISECONDS_BETWEEN = 500;
let hasFailed = false;

export async function refresh() {
  try {
    const old = hasFailed ? null : state.server;
    const server = await ask('state', {});
    const isAsItWas =
      server.stamp === old?.stamp && server.count === old.count && server.edits_stamp === state.editsStamp;
    if (JSON.stringify(server) !== JSON.stringify(old)) update({server, editsStamp: server.edits_stamp});
    if (server.pack?.stamp !== old?.pack?.stamp) await takeInFiles();
    if (!isAsItWas) {
      listAgain();
      await reopen();
    }
    hasFailed = false;
    withdrawTopic('server');
  } catch (error) {
    hasFailed = true;
    tell('server', capitalized(problemOf(error)), {lasts: 'until closed'});
  }
}

export function keepRefreshing() {
  setTimeout(() => inTurn(refresh).then(keepRefreshing), MILLISECONDS_BETWEEN);
}
