// /join: where a link leads. Its secret is after the #, which a browser sends to no server, and is wiped at once.

import { Api } from "./api.js";
import { field, fill, fragment, h, panel } from "./dom.js";
import { admit, homeOf, nameField, register } from "./entering.js";
import { recall, remember } from "./keyring.js";
import { entitle, form, main, run } from "./site.js";

async function page() {
  const given = fragment();
  history.replaceState(null, "", location.pathname);
  if (given.has("token")) return location.replace(homeOf(await admit(given.get("token"))));
  if (given.has("code")) remember("code", given.get("code"), "sessionStorage");
  const code = recall("code", "", "sessionStorage");
  const enter = async (values) => {
    const pass = await register(new Api(), values.code ?? code, values.name);
    remember("code", "", "sessionStorage");
    location.replace(homeOf(pass));
  };
  const codeField = !code && field("The event's code", h("input", { name: "code", required: true, autocomplete: "off", spellcheck: "false" }));
  entitle("Join");
  fill(main, h(".narrow", h("h1", code ? "You are invited" : "Join an event"), panel("", form(enter, codeField, nameField(), h("button.primary", "Take a seat")))));
  main.querySelector("input").focus();
}

run(page);
addEventListener("hashchange", () => run(page));
