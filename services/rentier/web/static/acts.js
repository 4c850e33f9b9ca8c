// Sending an act to a tournament, so that it counts once, and only while the person still wants it.

import { randomId, Refusal } from "./api.js";
import { recall, remember } from "./credentials.js";
import { tell } from "./site.js";
import { moment } from "./words.js";

// Doing one of these again adds to it. Any other act sets a state, and so is harmless to repeat.
const CUMULATIVE = ["add_time", "fine", "announce", "protest"];
// An act from a plain button has no dialog to leave, so it is given up after this long.
const RETRY_LIMIT_MS = 30_000;

const presses = new Map();

/** Of the presses of one plain button, only the newest is still tried. */
export async function fromAButton(button, send) {
  presses.get(button)?.abort();
  const press = new AbortController();
  presses.set(button, press);
  try {
    return await send(AbortSignal.any([press.signal, AbortSignal.timeout(RETRY_LIMIT_MS)]));
  } catch (error) {
    if (press.signal.aborted) return false;
    throw error;
  }
}

/**
 * `signal` ends the tries, such as when the act's dialog is left. Resolves to whether the act was new.
 *
 * A try that got no answer may have arrived, or may still arrive. So its request id is kept, also over a reload, and used again.
 */
export async function direct(reader, tournament, kind, particulars = {}, { why = "", signal, requestId = randomId() } = {}) {
  if (!signal) {
    const button = `${kind === "resume" ? "pause" : kind} ${particulars.player}`;
    return fromAButton(button, (signal) => direct(reader, tournament, kind, particulars, { why, signal, requestId }));
  }
  const api = reader.until(signal);
  const send = (id) => api.call("Direct", { tournament_id: tournament, act: { [kind]: particulars, why, request_id: id } });
  if (!CUMULATIVE.includes(kind)) return Boolean(await send(requestId));

  const key = ["unanswered", tournament, reader.credential.player_id, kind, particulars.game_id, particulars.player].join(" ");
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
    if (error.status < 500 && !earlier) remember(key, null);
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
