"""Turns a game's records into JSON for the web app, which knows no rule: a header, and a frame for each record."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rentier.platform.lru import LruCache
from rentier.records.json_lines import plain
from rentier.records.replay import Replay
from rentier.reports.explain.explainer import Explainer
from rentier.reports.explain.feed import kinds_of
from rentier.reports.story.journal import remark_in_words
from rentier.reports.story.lapses import lapse_in_words
from rentier.reports.story.menu import AWAITED, menu_of
from rentier.reports.story.squares import purpose_of
from rentier.rules import events as ev
from rentier.rules.assembly import mechanics_in_words
from rentier.rules.position import Position
from rentier.rules.wealth import pieces, worth
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameRecord
from rentier.web.json_messages import encoded
from rentier.web.piece_frames import DESCRIBE

# Jail is among them for the house rule that a prisoner's deeds charge nothing.
_OF_DEEDS = (
    ev.DeedMoved,
    ev.Mortgaged,
    ev.Redeemed,
    ev.BuildingsMoved,
    ev.Jailed,
    ev.Freed,
    ev.PieceMoved,
    ev.PiecesPlaced,
)
_PAUSES = {game_pb2.REMARK_KIND_PAUSED: True, game_pb2.REMARK_KIND_RESUMED: False}
_MOST_FRAMES_KEPT = 100_000


class ReplayFrames:
    """`header` and `frames` are JSON. A frame's `deeds` has only those that have changed."""

    def __init__(self, first: GameRecord) -> None:
        self._replay = Replay(first.opening)
        self.state = self._replay.state
        edition, options = self.state.edition, self.state.options
        purposes = [purpose_of(edition, options, square) for square in edition.squares]
        words = {"awaited": AWAITED, "in_words": mechanics_in_words(edition, options), "purposes": purposes}
        self.header = encoded({"id": first.game_id, **plain(first.opening), **words})
        self.frames: list[str] = []
        self.last_move = 0  # the latest record that is more than a note in the journal
        self.over = self.paused = False
        self._grounds = Explainer(self.state)
        self._deeds: dict[int, dict[str, int] | None] = {}
        self._describe = next((DESCRIBE[name] for name in edition.mechanics if name in DESCRIBE), None)
        self._pieces: object = None

    def take(self, record: GameRecord) -> None:
        """Passes over a record that it has. Raises a `Fault` for one that breaks the rules."""
        if record.seq != len(self.frames) or record.seal:
            return
        command, events = self._replay.apply(record)
        self.last_move, self.over = record.seq if command else self.last_move, record.HasField("closing")
        for remark in record.remarks:
            self.paused = _PAUSES.get(remark.kind, self.paused)
        state = self.state
        frame = {"seq": record.seq, "move": self.last_move, "time": record.time_ms, "round": state.round}
        now = {"turn": state.turn, "waiting": state.waiting, "actor": state.actor, "players": list(self._players())}
        extras = {key: value for key, value in self._extras(record, events).items() if value}
        self.frames.append(encoded({**frame, **now, "lines": list(self._lines(record, events)), **extras}))

    def _players(self) -> Iterator[dict[str, object]]:
        for seat, player in enumerate(self.state.players):
            flags = {
                "jailed": player.jailed,
                "cards": len(player.cards),
                "out": player.out,
                "leaving": player.resigning,
                "tags": self.state.tags(seat),
                "kept": player.kept,
            }
            figures: dict[str, object] = {"cash": player.cash, "at": player.at, "worth": worth(self.state, seat)}
            yield figures | {key: value for key, value in flags.items() if value}

    def _extras(self, record: GameRecord, events: Sequence[ev.Event]) -> dict[str, Any]:
        state, position = self.state, Position(self.state)
        throws = [event for event in events if isinstance(event, ev.Thrown)]
        return {
            "dice": next((throw.dice for throw in reversed(throws) if throw.purpose not in ("speed", "unit")), None),
            "speed": throws and throws[-1].purpose == "speed" and throws[-1].dice[0],
            "deeds": any(isinstance(event, _OF_DEEDS) for event in events) and self._changed_deeds(position),
            "auction": state.auction and asdict(state.auction.terms),
            "offer": state.offer and asdict(state.offer),
            "debt": position.debt and asdict(position.debt),
            "choosable": state.waiting in state.rules.decisions and self._choosable(),
            "claims": list(map(asdict, state.claims)),
            "pot": state.pot,
            "fortunes": position.fortunes,
            "time_up": state.time_up,
            "outcome": state.outcome and asdict(state.outcome),
            "halted": record.closing.halt_reason,
            "paused": self.paused,
            "over": self.over,
        } | self._of_mechanic(position, throws)

    def _of_mechanic(self, position: Position, throws: Sequence[ev.Thrown]) -> dict[str, Any]:
        if self._describe is None:
            return {}
        extras, before = self._describe(position, throws), self._pieces
        self._pieces = extras["pieces"]
        return extras | {"pieces": self._pieces != before and self._pieces}

    def _choosable(self) -> list[int]:
        items = menu_of(self.state, self.state.actor).items
        return [item.square for item in items if item.section == "answer" and item.square is not None]

    def _changed_deeds(self, position: Position) -> dict[int, dict[str, int] | None]:
        state, changed = self.state, {}
        for square in state.board.deeds:
            deed = None
            if (owner := state.owner[square]) != ev.BANK:
                houses, hotels = pieces(state, square)
                deed = {"owner": owner, "houses": houses, "hotels": hotels, "mortgaged": state.mortgaged[square]}
                deed["rent"] = position.rent(square)
            if deed != self._deeds.get(square):
                changed[square] = self._deeds[square] = deed
        return changed

    def _lines(self, record: GameRecord, events: Sequence[ev.Event]) -> Iterator[tuple[str, ...]]:
        """Each is a kind and a clause, and for an event also its reason and ruling."""
        narrator = self._replay.narrator
        for remark in record.remarks:
            yield "journal", remark_in_words(narrator.who(remark.seat) if remark.seat >= 0 else "", remark)
        for lapse in record.lapses:
            yield "default", lapse_in_words(narrator.who(lapse.seat), lapse)
        for event in events:
            _, why, ruling = self._grounds.of(record.seq, event)
            yield kinds_of(event)[-1], narrator.tell(event), why, ruling
        if reason := record.closing.halt_reason:
            yield "end", f"the game was halted: {reason}"


class FrameCache:
    """All who follow a game share its frames. Whoever is given them must first have been let in by the gateway."""

    def __init__(self) -> None:
        self._kept = LruCache[str, ReplayFrames]()

    def get(self, game_id: str) -> ReplayFrames | None:
        return self._kept.get(game_id)

    def begin(self, first: GameRecord) -> ReplayFrames:
        if frames := self.get(first.game_id):
            return frames
        frames = self._kept.put(first.game_id, ReplayFrames(first))
        self._kept.trim(_MOST_FRAMES_KEPT, lambda each: 100 + len(each.frames))  # the hundred is for its state
        return frames
