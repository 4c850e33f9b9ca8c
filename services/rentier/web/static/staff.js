// Letting a director in.

import { Api, Refusal } from "./api.js";
import { field, fill, h, panel } from "./dom.js";
import { admit, homeOf } from "./entering.js";
import { hasExpired, passFor, STAFF } from "./keyring.js";
import { entitle, form, main } from "./site.js";

/** Gives the director's pass, or else shows the form that asks for one. */
export function directorsPass(event) {
  const held = passFor(event, STAFF);
  // If the server agrees, the pass is forgotten, and the page comes back with the form.
  if (held && hasExpired(held)) new Api(held).call("GetGrant").catch(({ status }) => status === 401 && location.reload());
  if (held) return held;
  const signIn = async ({ token }) => {
    const pass = await admit(token);
    if (!STAFF.includes(pass.role)) throw new Refusal({ error: `That token is a ${pass.role}'s, and this needs a director's.` });
    passFor(event, STAFF) ? location.reload() : location.assign(homeOf(pass));
  };
  const token = h("input", { name: "token", type: "password", required: true, autocomplete: "off" });
  entitle("Direct");
  fill(
    main,
    h(
      ".narrow",
      h("h1", "Direct a tournament"),
      h("p.lead", "Whoever runs this server can make you a token:"),
      h("p", h("code.command", "rentier token director --name YOURS")),
      panel("", form(signIn, field("A director's token", token), h("button.primary", "Sign in"))),
    ),
  );
  token.focus();
}
