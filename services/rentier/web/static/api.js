// Talking to the server. Whatever is safe to repeat is repeated until it gets through, or is no longer wanted.

import { forget, keep, credentialsFor, ladderOf } from "./credentials.js";
import { save } from "./dom.js";

export class Refusal extends Error {
  constructor({ error, ...details }) {
    super(error);
    Object.assign(this, details);
  }
}

const UNANSWERED = "The server did not answer, and this is not tried again. If it had arrived, it stands.";

// A browser may keep a page that is left, and let it run on when the person comes back to it.
let visit = new AbortController();
addEventListener("pagehide", () => (visit.abort(), (visit = new AbortController())));

const outages = new Set();

/** Sends the window an event "connection", whose detail says whether all is well. */
function noteReach(what, reached) {
  reached ? outages.delete(what) : outages.add(what);
  dispatchEvent(new CustomEvent("connection", { detail: outages.size === 0 }));
}

const pause = (tries, signal) =>
  new Promise((done) => {
    setTimeout(done, Math.min(3000, 200 * 2 ** tries) * (0.5 + Math.random() / 2));
    signal?.addEventListener("abort", done, { once: true });
  });
const onlyReads = (path, body) => body === undefined || /^\/api\/call\/(Get|List)/.test(path);
const isTemporary = ({ status, reason }) => [502, 503, 504].includes(status) || reason === "RATE_LIMIT";

export const randomId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
export const nonce = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(16))));
export const eventOf = (id) => id.split("-")[0];

/** Speaks for the holder of a credential, or with none for a guest. */
export class Api {
  #signal = null;

  constructor(credential) {
    this.credential = credential;
    if (credential?.renewable && Date.now() > (credential.kept_ms + credential.expires_ms) / 2) {
      this.call("RenewToken").then(({ token, grant }) => (this.credential = keep(token, grant)), () => {});
    }
  }

  /** The same, but its requests are given up once `signal` aborts. They then fail with the reason UNANSWERED. */
  until(signal) {
    const bounded = Object.assign(new Api(), { credential: this.credential });
    bounded.#signal = signal;
    return bounded;
  }

  call(name, request = {}) {
    return this.json(`/api/call/${name}`, request);
  }

  json(path, body) {
    return this.#fetch(path, body, "json");
  }

  async download(path, name, body) {
    save(name, await this.#fetch(path, body, "blob"));
  }

  /** Every page of a long answer: the last, with all of the lists under `key` joined. */
  async whole(name, request, key) {
    let [page, lines] = [{}, []];
    do {
      page = await this.call(name, { ...request, page_token: page.next_page_token });
      lines = lines.concat(page[key]);
    } while (page.next_page_token);
    return { ...page, [key]: lines };
  }

  async #fetch(path, body, form) {
    const signal = AbortSignal.any([this.#signal, !onlyReads(path, body) && visit.signal].filter(Boolean));
    const request = {
      signal,
      method: body === undefined ? "GET" : "POST",
      headers: this.credential ? { authorization: `Bearer ${this.credential.token}` } : {},
      body: body instanceof ArrayBuffer ? body : JSON.stringify(body),
    };
    try {
      for (let tries = 0; ; await pause(tries++, signal)) {
        let answer = { status: 503 };
        try {
          const response = await fetch(path, request);
          if (response.ok) return await response[form]();
          answer = await response.json().catch(() => ({ status: response.status, error: `The server answered ${response.status}.` }));
        } catch {
          // The network has failed, or the request was given up.
        }
        if (signal.aborted) throw new Refusal({ error: UNANSWERED, reason: "UNANSWERED" });
        if (!isTemporary(answer)) throw this.#refusal(answer);
        noteReach(request, answer.reason === "RATE_LIMIT");
      }
    } finally {
      noteReach(request, true);
    }
  }

  #refusal(answer) {
    if (answer.status === 401 && this.credential) forget(this.credential.token);
    return new Refusal(answer);
  }

  /** Keeps a socket open. `ended` is settled when the server has no more to say, or refuses. */
  socket(path, greeting, hear) {
    let [socket, tries, isOver] = [null, 0, false];
    const end = () => {
      isOver = true;
      noteReach(path, true);
      socket.close();
    };
    const ended = new Promise((resolve, reject) => {
      const connect = () => {
        if (isOver) return;
        const own = (socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`));
        own.onopen = () => {
          own.send(JSON.stringify({ token: this.credential?.token, ...greeting() }));
          noteReach(path, true);
        };
        own.onmessage = ({ data }) => {
          const message = JSON.parse(data);
          if (message.done) resolve(end());
          else if (!message.error) (tries = 0), hear(message);
          else if (!isTemporary(message)) end(), reject(this.#refusal(message));
        };
        own.onclose = () => {
          if (isOver || own !== socket) return;
          noteReach(path, false);
          pause(tries++).then(() => own === socket && connect());
        };
      };
      connect();
      // After a change of network the old socket can look open for minutes.
      addEventListener("online", () => isOver || (socket.close(), connect()));
    });
    const say = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
    return { ended, say, close: end };
  }
}

/** For watching: the first credential that can see the event, or else a guest. */
export async function readerOf(event) {
  for (const credential of credentialsFor(event)) {
    const api = new Api(credential);
    try {
      if (ladderOf(event)) await api.call("GetLadder", { ladder_id: ladderOf(event) });
      else await (event ? api.call("GetTournament", { tournament_id: event }) : api.call("GetGrant"));
      return api;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return new Api();
}

/** Does `work` now, and again after each pause while the page is in view, until it returns false. */
export async function repeatedly(pauseMs, work) {
  while ((await work()) !== false) {
    await new Promise((done) => setTimeout(done, pauseMs));
    if (document.hidden) await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
  }
}
