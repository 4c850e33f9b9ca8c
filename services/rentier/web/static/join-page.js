// /join: where a link leads. Its secret is after the #, which a browser sends to no server, and is wiped at once.

import { Api, nonce } from "./api.js";
import { credentialFor, recall, remember } from "./credentials.js";
import { field, fill, fragment, h, panel } from "./dom.js";
import { admit, homeOf, nameField, register } from "./entering.js";
import { setTitle, form, main, run } from "./site.js";

async function page() {
  const given = fragment();
  history.replaceState(null, "", location.pathname);
  if (given.has("token")) return location.replace(homeOf(await admit(given.get("token"))));
  if (given.has("code")) remember("code", given.get("code"), "sessionStorage");
  const code = recall("code", "", "sessionStorage");
  const own = credentialFor("", ["player"]);
  const enter = async (values) => {
    const wanted = { code: values.code.trim(), name: values.name, nonce: nonce() };
    const credential = own ? { ...own, event_id: (await new Api(own).call("EnterTournament", wanted)).tournament_id } : await register(new Api(), values.code, values.name);
    remember("code", "", "sessionStorage");
    location.replace(homeOf(credential));
  };
  const codeField = field("The event's code", h("input", { name: "code", value: code, required: true, autocomplete: "off", spellcheck: "false" }));
  setTitle("Join");
  fill(main, h(".narrow", h("h1", code ? "You are invited" : "Join an event"), panel("", form(enter, codeField, nameField(own?.name), h("button.primary", "Take a seat")))));
  main.querySelector(code ? "[name=name]" : "[name=code]").focus();
}

run(page);
addEventListener("hashchange", () => run(page));
