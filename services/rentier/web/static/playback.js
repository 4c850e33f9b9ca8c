// The slider, buttons and keys that step through a game. The address always names the moment that is shown.

import { button, fill, h, setFragment } from "./dom.js";
import { icon } from "./icons.js";
import { figure } from "./words.js";

const KEYS = "← and → step, with Shift by a turn. Home and End go to either end, and P plays.";

/** The record that the address names, if it does. */
export function wantedMoment(address = location) {
  const given = new URLSearchParams(address.hash.slice(1)).get("at") ?? new URLSearchParams(address.search).get("at");
  return /^\d+$/.test(given) ? Number(given) : null;
}

export function playback(game, signal) {
  const actions = {
    Home: () => game.step(-Infinity),
    End: () => game.follow(),
    ArrowLeft: (event) => (event.shiftKey ? game.stepATurn(-1) : game.step(-1)),
    ArrowRight: (event) => (event.shiftKey ? game.stepATurn(1) : game.step(1)),
    p: () => game.playOrPause(),
  };
  const onkeydown = (event) => {
    const isTaken = event.defaultPrevented || event.target.closest("input:not(.slider), select, textarea, dialog, .scroller");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  };
  addEventListener("keydown", onkeydown, { signal });
  // By now the timer below may have written the shown moment over the link's, so this asks the event.
  const onhashchange = ({ newURL }) => {
    const wanted = wantedMoment(new URL(newURL));
    if (wanted !== null) game.step(wanted - game.at);
  };
  addEventListener("hashchange", onhashchange, { signal });

  const control = (name, label, action) => button(".round", icon(name), action, { "aria-label": label, title: label });
  const play = control("play", "Play", actions.p);
  const slider = h("input.slider", { type: "range", min: 0, "aria-label": "Record", oninput: () => game.step(slider.value - game.at) });
  const [place, live] = [h("a.place", { title: "A link to this moment" }), button(".live", "Live", actions.End)];
  let naming = 0;
  game.whenever(() => {
    const end = game.frames.length - 1;
    Object.assign(slider, { max: end, value: game.at, ariaValueText: `Record ${game.at} of ${end}, round ${game.frame.round}` });
    place.textContent = `${figure(game.at)} / ${figure(end)}`;
    place.href = `${location.protocol === "file:" ? "" : location.pathname.replace(/^\/play\/.*/, `/games/${game.header.id}`)}#at=${game.at}`;
    live.hidden = Boolean(game.last.over);
    live.ariaPressed = String(Boolean(game.following));
    if (play.ariaLabel !== (game.playing ? "Pause" : "Play")) {
      play.ariaLabel = play.title = game.playing ? "Pause" : "Play";
      fill(play, icon(game.playing ? "pause" : "play"));
    }
    clearTimeout(naming);
    naming = setTimeout(() => signal?.aborted || setFragment({ at: game.following ? null : game.at }), 200);
  });
  const buttons = [
    control("first", "To the start", actions.Home),
    control("back", "One record back", actions.ArrowLeft),
    play,
    control("on", "One record on", actions.ArrowRight),
    control("last", "To the end", actions.End),
  ];
  return h(".playback", { role: "group", "aria-label": "Step through the game" }, h(".buttons", buttons), slider, place, live, h("small.keys", KEYS));
}
