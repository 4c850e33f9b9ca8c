// /: starting a game, and finding one.

import { Api, nonce, randomId, readerOf, Refusal, repeatedly } from "./api.js";
import { forgetAll, keepCode, credentials, credentialFor, ladderOf } from "./credentials.js";
import { button, field, fill, h, named, panel, select } from "./dom.js";
import { admit, homeOf, nameField, register } from "./entering.js";
import { eventList, isOver } from "./event-list.js";
import { die, mark } from "./icons.js";
import { setupFields } from "./setup.js";
import { ask, setTitle, form, main, run } from "./site.js";

const LISTED = 8;
const LOOK_MS = 10_000;
const MIX = ["trader", "cautious", "buyer"];
const BOTS = ["expert", ...MIX, "random"];

async function start({ name, against, bot, seats: players, rounds, hidden }, played) {
  const seats = Number(players);
  const bots = against === "bots" ? Array.from({ length: seats - 1 }, (_, n) => bot || MIX[n % MIX.length]) : [];
  const setup = { ...played, bots, max_rounds: Number(rounds), private: Boolean(hidden), clock: { preset: bots.length ? "days" : "live" } };
  const own = credentialFor("", ["player"]);
  if (own) {
    const made = await new Api(own).call("CreateGame", { request_id: randomId(), setup, seats, nonce: nonce() });
    keepCode(made.event_id, made.code);
    return location.assign(`/play/${made.event_id}`);
  }
  const api = new Api();
  const { code } = await api.json("/api/guest-game", { setup, seats, reserved_name: name });
  location.assign(homeOf(await register(api, code, name)));
}

function starter(api, catalogue) {
  const played = setupFields(api, catalogue);
  const own = credentialFor("", ["player"]);
  const choices = h(
    ".fields.pairs",
    field("Players", played.seats),
    field("Length", select("rounds", [[10, "10 rounds"], [30, "30 rounds"], [60, "60 rounds"], [1000, "To the last"]], 30)),
    field("Bots", select("bot", [["", "A mix"], ...BOTS.map((bot) => [bot, bot === "expert" ? "expert (the strongest)" : bot])], "")),
  );
  return form(
    async (values) => start(values, await played.setup()),
    own ? h("p", "You play as ", h("b", named(own.name)), ".") : nameField("Guest"),
    played.element,
    choices,
    played.options,
    h("label.check", h("input", { type: "checkbox", name: "hidden" }), "Hide the game from the public"),
    h(".row.start", h("button.primary", { name: "against", value: "bots" }, "Play against bots"), h("button", { name: "against", value: "friends" }, "Play with friends")),
  );
}

function signIn() {
  const token = h("input", { name: "token", type: "password", required: true, autocomplete: "off" });
  ask("Use a link or a token", "Go on", async (values, signal) => location.assign(homeOf(await admit(values.token, signal))), field("Your link or token", token));
}

function signOut() {
  const warning = h("p", "A seat can then be reached only by a personal link, and your receipts are gone.");
  ask("Forget all links in this browser?", "Forget them", () => (forgetAll(), location.reload()), warning);
}

/** Those of the latest credentials, and those that a player's credential for all events has entered. */
async function ownEvents() {
  const ask = async (credential) => {
    const request = { newest_first: true, page_size: 6, player_id: credential.event_id ? "" : credential.player_id };
    const api = new Api(credential);
    const asking = ladderOf(credential.event_id) ? api.call("ListLadders", { ladder_id: credential.event_id }) : api.call("ListEvents", request);
    const { events = [], ladders = [] } = await asking.catch((error) => (error instanceof Refusal ? {} : Promise.reject(error)));
    return [...events, ...ladders].map((event) => ({ ...event, href: homeOf({ ...credential, event_id: event.ladder_id ?? event.tournament_id }) }));
  };
  const lists = await Promise.all(credentials().filter((credential) => credential.event_id || credential.player_id).slice(0, 6).map(ask));
  return [...new Map(lists.flat().map((event) => [event.href, event])).values()];
}

/** It asks by itself, so that the other lists do not wait for the ladder service. */
function ladderPanel(api) {
  const list = h("div");
  repeatedly(LOOK_MS, async () => {
    const { ladders } = await api.call("ListLadders");
    fill(list, eventList(ladders.filter((each, n) => n < LISTED || !isOver(each)), "No contest of bots has been held yet."));
  });
  return panel("Ladders", list, h("a.small", { href: "/ladders", "data-key": "ladders" }, "Direct a ladder"));
}

run(async () => {
  const api = await readerOf("");
  const [{ guests }, catalogue] = await Promise.all([api.json("/api/about"), api.json("/api/editions")]);
  const lists = h(".lists");
  setTitle("", ["Join with a code", "/join"], ["Direct a tournament", "/direct"]);
  fill(
    main,
    h(
      ".hero",
      h(
        "div",
        h(".ornament", die(5), die(3), [0, 1, 2, 3].map(mark)),
        h("h1", "Buy, build, trade. Check every throw."),
        h("p.lead", "The property-trading game, for two friends or a tournament of thousands. Each game ends as one sealed file that anybody can audit."),
      ),
      guests === "play" || credentialFor("", ["player"])
        ? panel("Start a game", starter(api, catalogue))
        : panel("Games here are by invitation", h("p", "Open the link that you were sent, or join with an event's code."), h("a.button.primary", { href: "/join" }, "Join with a code")),
    ),
    lists,
    h(
      "footer",
      h("p", "rentier is not affiliated with, or endorsed by, the game's publisher."),
      h(".row", button(".quiet", "Use a link or a token", signIn), credentials().length > 0 && button(".quiet", "Forget my links", signOut)),
    ),
  );
  const mayLook = guests !== "nothing" || Boolean(api.credential);
  const ladders = mayLook && ladderPanel(api);
  await repeatedly(LOOK_MS, async () => {
    const latest = async (lone) => mayLook && (await api.call("ListEvents", { newest_first: true, page_size: LISTED, lone })).events;
    const [own, tournaments, games] = await Promise.all([ownEvents(), latest(false), latest(true)]);
    fill(
      lists,
      own.length > 0 && panel("Yours", eventList(own)),
      ladders,
      tournaments && panel("Tournaments", eventList(tournaments, "None has been held yet.")),
      games && panel("Games", eventList(games, "Yours would be the first.")),
    );
  });
});
