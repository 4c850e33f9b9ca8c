// /games/ID: one game, live or over.

import { eventOf, readerOf } from "./api.js";
import { credentialFor, ladderOf } from "./credentials.js";
import { fill, h } from "./dom.js";
import { wantedMoment } from "./playback.js";
import { protestButton } from "./protest.js";
import { receiptsButton, receiptsOf } from "./receipts.js";
import { resultBanner } from "./result.js";
import { setTitle, idInPath, main, run } from "./site.js";
import { gameHead, tableOf } from "./table.js";
import { belowBoard, watch } from "./watching.js";

run(async () => {
  const [id, event] = [idInPath(), eventOf(idInPath())];
  const [api, hasReceipts] = await Promise.all([readerOf(event), receiptsOf(id).then(Boolean)]);
  const waiting = setTimeout(() => fill(main, h(".narrow", h("h1", "Waiting for the game"), h("p.lead", "It shows here as soon as it begins."))), 1500);
  const ready = (game) => {
    clearTimeout(waiting);
    wantedMoment() === null ? game.follow() : game.show(wantedMoment());
    const isOwn = game.header.seats.some((seat) => seat.player_id === credentialFor(event, ["player"])?.player_id);
    const isSeated = isOwn && !game.last.over;
    const whole = ladderOf(id) ? ["Back to the ladder", `/ladders/${ladderOf(id)}`] : game.header.table.first_seat_starts && ["Tournament", `/events/${event}`];
    setTitle(game.names.join(", "), whole, isSeated && ["To your seat", `/play/${event}`]);
    fill(
      main,
      gameHead(game),
      resultBanner(game),
      tableOf(game),
      belowBoard(api, game, (isOwn || hasReceipts) && receiptsButton(id), protestButton(api, game)),
    );
  };
  await watch(api, id, ready).ended.finally(() => clearTimeout(waiting));
});
