// A player's protest, at the record that is shown.

import { direct } from "./acts.js";
import { eventOf } from "./api.js";
import { button, field, h } from "./dom.js";
import { ask, tell } from "./site.js";

export function protestButton(api, game) {
  const { id, seats, table } = game.header;
  if (!table.first_seat_starts || !seats.some((seat) => seat.player_id === api.credential?.player_id)) return null;
  return button("", "Protest this moment", () => {
    const protest = { game_id: id, seq: game.at };
    const send = async ({ why }, signal) => {
      if (await direct(api, eventOf(id), "protest", protest, { why, signal })) tell("The director has your protest.");
    };
    const why = h("textarea", { name: "why", required: true, maxlength: 1000 });
    ask(`Protest at record ${game.at}`, "Send to the director", send, field("What went wrong?", why, "It is as public as the tournament."));
  });
}
