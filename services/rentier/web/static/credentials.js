// What this browser stores. A credential is a token together with what it grants.

/** The IndexedDB database of what is too large for localStorage. */
export const DATABASE = "rentier";

/** A browser may refuse storage, or be out of room. The value then lasts as long as the page. */
const spare = new Map();

export function recall(key, otherwise, store = "localStorage") {
  try {
    return spare.get(key) ?? JSON.parse(window[store].getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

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
export const hasExpired = (credential) => credential.expires_ms <= Date.now();

/** The newest first, and those that seem to have expired last. This browser's clock may be wrong, so only the server's refusal removes one. */
export const credentials = () => held().sort((one, other) => hasExpired(one) - hasExpired(other));

export function keep(token, grant) {
  const credential = { ...grant, token, kept_ms: Date.now() };
  remember("passes", [credential, ...held().filter((each) => each.token_id !== grant.token_id)]);
  return credential;
}

/** Two tabs can then be two players of one game. */
export const useInThisTab = (credential) => remember(`seat ${credential.event_id}`, credential.token_id, "sessionStorage");

export const forget = (token) => remember("passes", held().filter((credential) => credential.token !== token));

/** Also the receipts, and the secret and the name that could register for the same seats again. */
export function forgetAll() {
  localStorage.clear();
  sessionStorage.clear();
  indexedDB.deleteDatabase(DATABASE);
}

/** The ladder that an id is, or that holds the match or game of that id. Otherwise null. */
export const ladderOf = (id) => /^ladder[a-z2-7]{8}(?=$|_\d)/.exec(id)?.[0] ?? null;

export const STAFF = ["director", "operator"];

/** Those of these roles that cover the event: this tab's, then any made for it. With no event, those that cover all. */
export function credentialsFor(event, roles = ["player", ...STAFF, "spectator"]) {
  const covered = ladderOf(event) ?? event;
  const ofThisTab = recall(`seat ${covered}`, "", "sessionStorage");
  const rank = (credential) => (hasExpired(credential) ? 3 : credential.token_id === ofThisTab ? 0 : credential.event_id ? 1 : 2);
  return credentials().filter((credential) => roles.includes(credential.role) && ["", covered].includes(credential.event_id)).sort((one, other) => rank(one) - rank(other));
}

export const credentialFor = (event, roles) => credentialsFor(event, roles)[0];

export const codeOf = (event) => recall("codes", []).find((each) => each.event === event)?.code;
export const keepCode = (event, code) => remember("codes", [{ event, code }, ...recall("codes", []).filter((each) => each.event !== event)]);
