// /ladders/ID: a ladder. An entrant also gets a tab for their bot, and a director the roster and the controls.

import { Api, readerOf } from "./api.js";
import { credentialFor, STAFF } from "./credentials.js";
import { fill, h } from "./dom.js";
import { chosenEntrant, ownEntrant } from "./entrant.js";
import { about } from "./ladder-about.js";
import { LadderActs } from "./ladder-acts.js";
import { standings } from "./ladder-standings.js";
import { heading, Ladder } from "./ladder.js";
import { matchList } from "./matches.js";
import { ratingChart } from "./rating-chart.js";
import { roster } from "./roster.js";
import { setTitle, idInPath, main, run, tabs } from "./site.js";

/** This browser's credential of those roles, if the server takes it for that call. */
async function holderOf(ladder, roles, call) {
  const credential = credentialFor(ladder.id, roles);
  if (!credential) return null;
  const api = new Api(credential);
  return ladder.call(call, {}, api).then(() => api, (error) => (error.status < 500 ? null : Promise.reject(error)));
}

run(async () => {
  const id = idInPath();
  const ladder = new Ladder(await readerOf(id), id);
  [ladder.entrant, ladder.director] = await Promise.all([holderOf(ladder, ["player"], "ListVersions"), holderOf(ladder, STAFF, "GetLadder")]);
  const acts = ladder.director && new LadderActs(ladder);
  const head = h("header.event-head");
  const pages = tabs({
    ...(ladder.entrant && { own: { label: "Your bot", ...ownEntrant(ladder) } }),
    ...(acts && { roster: { label: "Entrants", ...roster(ladder) } }),
    standings: { label: "Standings", ...standings(ladder) },
    ratings: { label: "Ratings", ...ratingChart(ladder) },
    matches: { label: "Matches", ...matchList(ladder) },
    about: { label: "About", ...about(ladder) },
    entrant: chosenEntrant(ladder, acts),
  });
  await ladder.keepUp(async () => {
    const canJoin = ladder.isOpen && ladder.summary.settings.open_to_code && !ladder.entrant && !acts;
    setTitle(ladder.summary.name, canJoin && ["Join with its code", "/join"], acts && !ladder.director.credential.event_id && ["All ladders", "/ladders"]);
    fill(head, heading(ladder), acts?.controls());
    if (!head.isConnected) fill(main, h(".page", head, pages.element));
    await pages.refresh();
  });
});
