// Sending an act to a tournament, so that it counts once, and only while the person still wants it.

import { randomId, Refusal } from "./api.js";
import { recall, remember } from "./keyring.js";
import { tell } from "./site.js";
import { moment } from "./words.js";

// Doing one of these again adds to it. Any other act sets a state, and so is harmless to repeat.
const CUMULATIVE = ["add_time", "fine", "announce", "protest"];
// An act from a plain button has no dialog to leave, so it is given up after this long.
const PATIENCE_MS = 30_000;

let pressed = new AbortController();

/** The newest press of a plain button is the only one that is still tried. */
function untilTheNextPress() {
  pressed.abort();
  pressed = new AbortController();
  return AbortSignal.any([pressed.signal, AbortSignal.timeout(PATIENCE_MS)]);
}

/**
 * `signal` ends the tries, such as when the act's dialog is left. Resolves to whether the act was new.
 *
 * A try that got no answer may have arrived, or may still arrive. So its request id is kept, also over a reload, and used again.
 */
export async function direct(reader, tournament, kind, particulars = {}, { why = "", signal, requestId = randomId() } = {}) {
  const api = reader.until(signal ?? untilTheNextPress());
  const send = (id) => api.call("Direct", { tournament_id: tournament, act: { [kind]: particulars, why, request_id: id } });
  if (!CUMULATIVE.includes(kind)) return Boolean(await send(requestId));

  const key = ["unanswered", tournament, reader.pass.player_id, kind, particulars.game_id, particulars.player].join(" ");
  const [earlier, wanted] = [recall(key, null), JSON.stringify(particulars)];
  if (earlier) {
    const { acts } = await api.whole("ListActs", { tournament_id: tournament }, "acts");
    const done = acts.find(({ act }) => act.request_id === earlier.id);
    if (done) return remember(key, null), alreadyDone(done, earlier.wanted === wanted);
  }
  const id = earlier?.id ?? requestId;
  remember(key, { id, wanted });
  try {
    await send(id);
  } catch (error) {
    if (error.status && !earlier) remember(key, null);
    throw error;
  }
  remember(key, null);
  return true;
}

function alreadyDone({ text, time_ms: time }, isTheSame) {
  const words = `Your earlier try had reached the server at ${moment(time)}: you ${text.replace(/[.!?]$/, "")}.`;
  if (!isTheSame) throw new Refusal({ error: `${words} Send this again if you want it as well.` });
  tell(`${words} It was not done twice.`, true);
  return false;
}
