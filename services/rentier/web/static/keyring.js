// The tokens that this browser holds. Each is kept with what it grants.

const MOST = 60;

function stored(store, key, otherwise) {
  try {
    return JSON.parse(window[store].getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** A browser may refuse storage, or be out of room. The value then lasts as long as the page. */
const spare = new Map();

export const recall = (key, otherwise, store = "localStorage") => spare.get(key) ?? stored(store, key, otherwise);

export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(key, JSON.stringify(value));
    spare.delete(key);
  } catch {
    spare.set(key, value);
  }
}

/** The newest first. */
export const passes = () => recall("passes", []).filter((pass) => pass.expires_ms > Date.now());

export function keep(token, grant, more = {}) {
  const before = passes().find((pass) => pass.token_id === grant.token_id);
  const pass = { ...before, ...grant, ...more, token, kept_ms: Date.now() };
  remember("passes", [pass, ...passes().filter((each) => each.token_id !== grant.token_id)].slice(0, MOST));
  return pass;
}

/** Two tabs can then be two players of one game. */
export const useInThisTab = (pass) => remember(`seat ${pass.event_id}`, pass.token_id, "sessionStorage");

export const forget = (token) => remember("passes", passes().filter((pass) => token !== undefined && pass.token !== token));

export const STAFF = ["director", "operator"];

/** One of these roles that covers the event, preferring one that was made for it. With no event, one that covers all. */
export function passFor(event, roles = ["player", ...STAFF, "spectator"]) {
  const fitting = passes().filter((pass) => roles.includes(pass.role) && ["", event].includes(pass.event_id));
  const ofThisTab = recall(`seat ${event}`, "", "sessionStorage");
  return fitting.find((pass) => pass.token_id === ofThisTab) ?? fitting.find((pass) => pass.event_id) ?? fitting[0];
}
