// /direct/ID: the web page from which a director runs a tournament.

import { Api, eventOf } from "./api.js";
import { directorsCredential } from "./director-sign-in.js";
import { button, fill, h } from "./dom.js";
import { titleOf } from "./event-list.js";
import { heading, Tournament } from "./event.js";
import { fairPlay } from "./fair-play.js";
import { recordOf } from "./results-tab.js";
import { Rulings } from "./rulings.js";
import { changeAndShow, closer, copyable, dialog, setTitle, idInPath, main, run, tabs } from "./site.js";
import { standingsList } from "./standings.js";
import { tablesInPlay } from "./tables-in-play.js";
import { isDecided, roundsList } from "./tables.js";

async function invite(tournament, rulings) {
  const { api, id, summary } = tournament;
  const { code } = await tournament.call("GetCode");
  const links = (ending) => button("", `Links as ${ending}`, () => api.download(`/api/events/${id}/links.${ending}`, `${id}-links.${ending}`, { site: location.origin }));
  const andShowAgain = (change) => changeAndShow(change, () => invite(tournament, rulings));
  const toggle = andShowAgain((signal) => rulings.do(summary.open ? "close_registration" : "open_registration", {}, { signal }));
  const replaceCode = andShowAgain((signal) => api.until(signal).call("ReplaceCode", { event_id: id }));
  dialog(
    "Bring the players in",
    h("h3", "Those who have entered"),
    h("p", "Each gets a personal link. Whoever has a link can play that seat."),
    h(".row", links("xlsx"), links("csv")),
    h("h3", "Anybody else"),
    summary.open ? copyable("The invitation", `${location.origin}/join#code=${code}`) : h("p", "Registration is closed."),
    h(".row.last", summary.open && button("", "Replace the invitation", replaceCode), !summary.round && button("", summary.open ? "Close registration" : "Open registration", toggle), closer()),
  );
}

function controls(tournament, rulings) {
  const { summary, agenda } = tournament;
  const next = summary.round && summary.round >= summary.rounds ? "Close the tournament" : `Start round ${summary.round + 1}`;
  const isBetweenRounds = summary.round_games_decided >= summary.round_games && !agenda.in_play.length;
  const advance = () => rulings.do("advance", {}, { requestId: `advance after round ${summary.round}` });
  return !summary.finished && h(
    ".row.controls",
    isBetweenRounds && !agenda.paused && (agenda.too_few_players ? button("", "End early", () => rulings.endEarly()) : button(".primary", next, advance, { "data-key": "advance" })),
    button(agenda.paused ? ".primary" : "", agenda.paused ? "Resume" : "Pause", () => rulings.do(agenda.paused ? "resume" : "pause"), { "data-key": "pause" }),
    button("", "Players' links", () => invite(tournament, rulings)),
    button("", "Enter players", () => rulings.enter()),
    button("", "Announce", () => rulings.announce()),
    button(".quiet", "Call off", () => rulings.cancel()),
  );
}

run(async () => {
  const id = eventOf(idInPath());
  const credential = directorsCredential(id);
  if (!credential) return;
  const tournament = new Tournament(new Api(credential), id);
  const rulings = new Rulings(tournament);
  const ofATable = (line) => {
    const isLatestRound = line.round === tournament.summary.round;
    return !tournament.summary.finished && !line.waiting && rulings.ofAGame({ game: line.game_id, table: line.table, names: line.seats, inPlay: !isDecided(line), isLatestRound });
  };
  const head = h("header.event-head");
  const pages = tabs({
    play: { label: "Tables in play", ...tablesInPlay(tournament, rulings), isThere: () => tournament.summary.round > 0 && !tournament.summary.finished },
    standings: { label: "Players", ...standingsList(tournament, (line) => rulings.ofAnEntrant(line)) },
    rounds: { label: "Rounds", ...roundsList(tournament, ofATable) },
    fair: { label: "Fair play", ...fairPlay(tournament) },
    record: { label: "Results", ...recordOf(tournament) },
  });
  await tournament.keepUp(async () => {
    setTitle(titleOf(tournament.summary), ["Public page", `/events/${id}`], ["Projector", `/events/${id}/projector`]);
    fill(head, heading(tournament), controls(tournament, rulings));
    if (!head.isConnected) fill(main, h(".page", head, pages.element));
    await pages.refresh();
  });
});
