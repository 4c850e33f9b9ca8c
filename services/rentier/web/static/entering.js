// Getting a credential: from a link, or by a code and a name.

import { Api, nonce, randomId, Refusal } from "./api.js";
import { keep, keepCode, ladderOf, recall, remember, STAFF, useInThisTab } from "./credentials.js";
import { field, h } from "./dom.js";

/** It takes a token, or a whole link that holds one. */
export async function admit(text, signal) {
  const token = text.trim().replace(/^.*#token=|^Bearer /, "");
  if (!/^[!-~]+$/.test(token)) throw new Refusal({ status: 401, error: "That is not a token, which is one word of letters, digits and marks." });
  const credential = keep(token, (await new Api({ token }).until(signal).call("GetGrant")).grant);
  if (credential.role === "player") useInThisTab(credential);
  return credential;
}

export function homeOf({ role, event_id: event }) {
  if (ladderOf(event)) return `/ladders/${ladderOf(event)}`;
  if (STAFF.includes(role)) return event ? `/direct/${event}` : "/direct";
  return !event ? "/" : role === "player" ? `/play/${event}` : `/events/${event}`;
}

/** The same code and name, from this browser, come back to the same seat. */
export async function register(api, code, name) {
  const secret = recall("secret", randomId());
  remember("secret", secret);
  const { token, grant } = await api.call("Register", { request_id: secret, code: code.trim(), name, nonce: nonce() });
  remember("name", name);
  keepCode(grant.event_id, code.trim());
  const credential = keep(token, grant);
  useInThisTab(credential);
  return credential;
}

export const nameField = (otherwise = "") =>
  field("Your name", h("input", { name: "name", required: true, maxlength: 100, autocomplete: "nickname", value: recall("name", otherwise) }), "Everybody who sees the game sees it.");
