// /events/ID: a tournament.

import { eventOf, readerOf } from "./api.js";
import { bracket } from "./bracket.js";
import { credentialFor, ladderOf, STAFF } from "./credentials.js";
import { fill, fragment, h } from "./dom.js";
import { titleOf } from "./event-list.js";
import { heading, Tournament } from "./event.js";
import { recordOf } from "./results-tab.js";
import { setTitle, idInPath, main, run, tabs } from "./site.js";
import { showEntrant, standingsList } from "./standings.js";
import { roundsList } from "./tables.js";

run(async () => {
  const id = eventOf(idInPath());
  const tournament = new Tournament(await readerOf(id), id);
  const head = h("header.event-head");
  const pages = tabs({
    standings: { label: "Standings", ...standingsList(tournament) },
    rounds: { label: "Rounds", ...roundsList(tournament) },
    bracket: { label: "Bracket", ...bracket(tournament), isThere: () => tournament.knockoutRounds.length > 0 },
    record: { label: "Record", ...recordOf(tournament) },
  });
  await tournament.keepUp(async () => {
    const { summary } = tournament;
    if (summary.game_id) return location.replace(`/games/${summary.game_id}`);
    const isSeated = !summary.finished && credentialFor(id, ["player"])?.event_id;
    if (ladderOf(id)) setTitle(titleOf(summary), ["Back to the ladder", `/ladders/${ladderOf(id)}`]);
    else setTitle(titleOf(summary), isSeated && ["Your seat", `/play/${id}`], credentialFor(id, STAFF) && ["Direct", `/direct/${id}`], ["Projector", `/events/${id}/projector`]);
    fill(head, heading(tournament));
    if (!head.isConnected) {
      fill(main, h(".page", head, pages.element));
      if (fragment().has("player")) showEntrant(tournament, fragment().get("player"));
    }
    await pages.refresh();
  });
});
