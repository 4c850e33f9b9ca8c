// The tokens that this browser holds. Each is kept with what it grants.

/** The IndexedDB database of what is too large for localStorage. */
export const DATABASE = "rentier";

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

/** Null takes the key away. */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
    spare.delete(key);
  } catch {
    spare.set(key, value);
  }
}

const held = () => recall("passes", []);
export const hasExpired = (pass) => pass.expires_ms <= Date.now();

/** The newest first, and those that seem to have expired last. This browser's clock may be wrong, so only the server's refusal removes one. */
export const passes = () => held().sort((one, other) => hasExpired(one) - hasExpired(other));

export function keep(token, grant) {
  const pass = { ...grant, token, kept_ms: Date.now() };
  remember("passes", [pass, ...held().filter((each) => each.token_id !== grant.token_id)]);
  return pass;
}

/** Two tabs can then be two players of one game. */
export const useInThisTab = (pass) => remember(`seat ${pass.event_id}`, pass.token_id, "sessionStorage");

export const forget = (token) => remember("passes", held().filter((pass) => pass.token !== token));

/** Also the receipts, and the secret and the name that could register for the same seats again. */
export function forgetAll() {
  localStorage.clear();
  sessionStorage.clear();
  indexedDB.deleteDatabase(DATABASE);
}

export const STAFF = ["director", "operator"];

/** Those of these roles that cover the event: this tab's, then any made for it. With no event, those that cover all. */
export function passesFor(event, roles = ["player", ...STAFF, "spectator"]) {
  const ofThisTab = recall(`seat ${event}`, "", "sessionStorage");
  const rank = (pass) => (hasExpired(pass) ? 3 : pass.token_id === ofThisTab ? 0 : pass.event_id ? 1 : 2);
  return passes().filter((pass) => roles.includes(pass.role) && ["", event].includes(pass.event_id)).sort((one, other) => rank(one) - rank(other));
}

export const passFor = (event, roles) => passesFor(event, roles)[0];

export const codeOf = (event) => recall("codes", []).find((each) => each.event === event)?.code;
export const keepCode = (event, code) => remember("codes", [{ event, code }, ...recall("codes", []).filter((each) => each.event !== event)]);
