// /play/ID: a player's seat in an event. It shows each of their games as that begins.

import { Api, eventOf, repeatedly } from "./api.js";
import { credentialFor, useInThisTab } from "./credentials.js";
import { decision } from "./decision.js";
import { button, fill, h, named } from "./dom.js";
import { announcement } from "./event.js";
import { pickSquare } from "./menu.js";
import { protestButton } from "./protest.js";
import { receiptsButton } from "./receipts.js";
import { resultBanner } from "./result.js";
import { Seat } from "./seat.js";
import { showError, setTitle, idInPath, main, run } from "./site.js";
import { gameHead, tableOf } from "./table.js";
import { waitingRoom } from "./waiting-room.js";
import { belowBoard, watch } from "./watching.js";

const NOTICES_MS = 8000;
// In one request.
const MOST_GAMES = 500;

function inWords({ round, result }) {
  if (result.note) return [`Round ${round}. `, named(result.note)];
  return result.state === "ranked" ? [`Round ${round}: `, named(result.ranking.map((each) => each.name).join(", ")), ", in that order."] : `Round ${round} has no result yet.`;
}

/** The next game can begin in the moment that one ends, so it says what came of that one, and of any that a director has ruled on. */
function earlierGames(api, { id }, earlier, signal) {
  const element = h(".notices");
  let [drawn, games] = ["", null];
  repeatedly(NOTICES_MS, async () => {
    if (signal.aborted) return false;
    // Asking by player makes the server go through every table, so that is done once.
    const { tables } = await api.whole("ListTables", { tournament_id: eventOf(id), ...(games ?? { player: api.credential.player_id }) }, "tables");
    games = { game_ids: tables.map((line) => line.game_id).slice(-MOST_GAMES) };
    const lines = tables.filter((line) => line.game_id !== id && (line.game_id === earlier?.id || line.result.ruling));
    const notice = (line) => h("p.announcement", { role: "status" }, inWords(line), " ", h("a", { href: `/games/${line.game_id}`, target: "_blank" }, "See that game"));
    if (drawn !== (drawn = JSON.stringify(lines))) fill(element, lines.map(notice));
    return tables.some((line) => line.game_id !== id && !line.result.final);
  });
  return element;
}

run(async () => {
  const id = eventOf(idInPath());
  const credential = credentialFor(id, ["player"]);
  if (!credential) return showError("This needs your personal link", "Open the link that you were sent, and this browser will remember your seat.");
  useInThisTab({ ...credential, event_id: id });
  const api = new Api(credential);
  const event = await api.call("GetTournament", { tournament_id: id });
  const related = !event.game_id && ["Standings", `/events/${id}`];
  let [seat, leave] = [null, new AbortController()];

  const notice = h(".notices");
  let announced = 0;
  repeatedly(NOTICES_MS, async () => {
    const agenda = notice.isConnected && !event.game_id && (await api.call("GetAgenda", { tournament_id: id }));
    if (agenda.announcement && agenda.announcement.seq !== announced) fill(notice, announcement(agenda));
    announced = agenda.announcement?.seq ?? announced;
  });

  const wait = () => {
    leave.abort();
    setTitle(event.name || "Waiting", related);
    fill(main, waitingRoom(api, id));
  };
  const afterwards = () => (event.game_id ? h("a.button.primary", { href: "/" }, "Play again") : button(".primary", "On to the next round", wait));
  const openGame = (own, earlier) => {
    leave.abort();
    for (const each of document.querySelectorAll("dialog")) each.close();
    const { signal } = (leave = new AbortController());
    const watching = watch(api, own.id, (game) => {
      game.follow();
      setTitle("Your game", ["Spectators' page", `/games/${own.id}`], related);
      fill(
        main,
        gameHead(game, named(event.name || "Your game")),
        notice,
        !event.game_id && earlierGames(api, own, earlier, signal),
        resultBanner(game, false),
        tableOf(game, { own: own.number, decision: decision(game, own, afterwards), pick: (square) => pickSquare(game, own, square), signal }),
        belowBoard(api, game, receiptsButton(own.id), protestButton(api, game)),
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
      openGame((seat = new Seat(api, line, news.game, news.seat)), earlier);
    }
    if ((news.game ?? seat?.id) === seat?.id) seat?.hear(news);
  });
  if (!event.game_id || !event.round) wait();
  await line.ended;
});
