// Asks for a director's token, if this browser has none.

import { Api, Refusal } from "./api.js";
import { hasExpired, credentialFor, STAFF } from "./credentials.js";
import { field, fill, h, panel } from "./dom.js";
import { admit, homeOf } from "./entering.js";
import { setTitle, form, main } from "./site.js";

/** Gives the director's credential, or else shows the form that asks for one. */
export function directorsCredential(event, title = "Direct a tournament") {
  const held = credentialFor(event, STAFF);
  // If the server agrees, the credential is forgotten, and the page comes back with the form.
  if (held && hasExpired(held)) new Api(held).call("GetGrant").catch(({ status }) => status === 401 && location.reload());
  if (held) return held;
  const signIn = async ({ token }) => {
    const credential = await admit(token);
    if (!STAFF.includes(credential.role)) throw new Refusal({ error: `That token is a ${credential.role}'s, and this needs a director's.` });
    credentialFor(event, STAFF) ? location.reload() : location.assign(homeOf(credential));
  };
  const token = h("input", { name: "token", type: "password", required: true, autocomplete: "off" });
  setTitle("Direct");
  fill(
    main,
    h(
      ".narrow",
      h("h1", title),
      h("p.lead", "Whoever runs this server can make you a token:"),
      h("p", h("code.command", "rentier token director --name YOURS")),
      panel("", form(signIn, field("A director's token", token), h("button.primary", "Sign in"))),
    ),
  );
  token.focus();
}
