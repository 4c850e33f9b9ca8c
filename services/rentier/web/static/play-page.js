// /play/ID: a player's seat in an event. It shows each of their games as that begins.

import { Api, eventOf, repeatedly } from "./api.js";
import { pickSquare } from "./choosing.js";
import { decision } from "./decision.js";
import { button, fill, h, named } from "./dom.js";
import { announcement } from "./event.js";
import { passFor, useInThisTab } from "./keyring.js";
import { protestButton } from "./protest.js";
import { receiptsButton } from "./receipts.js";
import { Seat } from "./seat.js";
import { deadEnd, entitle, idInPath, main, run } from "./site.js";
import { aboutOf, tableOf } from "./table.js";
import { waitingRoom } from "./waiting-room.js";
import { beneath, watch } from "./watching.js";

/** The next game can begin in the moment that one ends, so it says what came of that one. */
function before(api, { id }) {
  const element = h(".notices");
  api.call("ListTables", { tournament_id: eventOf(id), player: api.pass.player_id }).then(({ tables }) => {
    const line = tables.find((each) => each.game_id === id);
    const result = !line ? "The director has had your table played again." : line.ranking.length ? [`Round ${line.round}: `, named(line.ranking.join(", ")), ", in that order."] : `Round ${line.round} had no result at your table.`;
    fill(element, h("p.announcement", { role: "status" }, result, " ", h("a", { href: `/games/${id}`, target: "_blank" }, "See that game")));
  });
  return element;
}

run(async () => {
  const id = eventOf(idInPath());
  const pass = passFor(id, ["player"]);
  if (!pass) return deadEnd("This needs your personal link", "Open the link that you were sent, and this browser will remember your seat.");
  useInThisTab({ ...pass, event_id: id });
  const api = new Api(pass);
  const event = await api.call("GetTournament", { tournament_id: id });
  const related = !event.game_id && ["Standings", `/events/${id}`];
  let [seat, leave] = [null, new AbortController()];

  const notice = h(".notices");
  let announced = 0;
  repeatedly(8000, async () => {
    const agenda = notice.isConnected && !event.game_id && (await api.call("GetAgenda", { tournament_id: id }));
    if (agenda.announcement && agenda.announcement.seq !== announced) fill(notice, announcement(agenda));
    announced = agenda.announcement?.seq ?? announced;
  });

  const wait = () => {
    leave.abort();
    entitle(event.name || "Waiting", related);
    fill(main, waitingRoom(api, id));
  };
  const afterwards = () => (event.game_id ? h("a.button.primary", { href: "/" }, "Play again") : button(".primary", "On to the next round", wait));
  const sitDown = (own, earlier) => {
    leave.abort();
    for (const each of document.querySelectorAll("dialog")) each.close();
    const { signal } = (leave = new AbortController());
    const watching = watch(api, own.id, (game) => {
      game.follow();
      entitle("Your game", ["Spectators' page", `/games/${own.id}`], related);
      fill(
        main,
        h("header.game-head", h("h1", named(event.name || "Your game")), h("p.muted", aboutOf(game.cover))),
        notice,
        earlier && before(api, earlier),
        tableOf(game, { own: own.number, decision: decision(game, own, afterwards), pick: (square) => pickSquare(game, own, square), signal }),
        beneath(api, game, receiptsButton(own.id), protestButton(api, game)),
      );
      if (document.activeElement === document.body) main.querySelector(".decision :is(input, .primary)")?.focus({ preventScroll: true });
    });
    signal.onabort = watching.close;
  };

  // Naming the game gets its end too, should that come while the page is away.
  const seen = new Set();
  const line = api.socket(`/live/seats/${id}`, () => ({ game: event.game_id || seat?.id }), (news) => {
    if (news.game && !seen.has(news.game)) {
      seen.add(news.game);
      const earlier = seat;
      sitDown((seat = new Seat(api, line, news.game, news.seat)), earlier);
    }
    if ((news.game ?? seat?.id) === seat?.id) seat?.hear(news);
  });
  if (!event.game_id || !event.round) wait();
  await line.ended;
});
