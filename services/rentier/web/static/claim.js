// Claiming rent. No prompt asks for it, and the table waits only a moment, so it is offered however far behind the board is.

import { button, fill, h } from "./dom.js";
import { deedName, who } from "./marks.js";
import { money } from "./money.js";

/** The element is empty while there is nothing to claim. */
export function claimBanner(game, seat) {
  const element = h(".claim", { role: "status" });
  let drawn = "";
  const draw = () => {
    const isLegal = seat.at(game.last).choices?.commands.some((command) => command.kind === "claim");
    const claims = isLegal ? game.last.claims.filter((claim) => claim.owner === seat.number) : [];
    if (drawn === (drawn = JSON.stringify(claims))) return;
    const total = claims.reduce((sum, claim) => sum + claim.amount, 0);
    const focused = document.activeElement;
    const hadFocus = element.contains(focused);
    fill(
      element,
      claims.map(({ debtor, square }) => h("p", who(game, debtor), " landed on ", deedName(game.edition, square), ".")),
      claims.length > 0 && [
        button("", `Claim ${money(game.edition, total)}`, () => seat.send({ claim: {} }), { "data-key": "claim" }),
        h("small", "The rent is lost when the next player throws."),
      ],
    );
    const isFree = focused === document.body || element.parentElement?.contains(focused);
    if (claims.length ? isFree : hadFocus) (element.querySelector("button") ?? element.parentElement).focus({ preventScroll: true });
  };
  seat.addEventListener("change", draw);
  game.whenever(draw);
  return element;
}
