"""Replays one game, and passes each choice to the check that it concerns."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from rentier.records.replay import Replay, read_records
from rentier.reports.fairplay.auctions import AuctionWatcher
from rentier.reports.fairplay.observations import Observations
from rentier.reports.fairplay.resignations import Resignations
from rentier.reports.fairplay.sacrifices import Sacrifices
from rentier.reports.fairplay.summary import Summary
from rentier.reports.fairplay.trades import Trades
from rentier.rules import events as ev
from rentier.rules.bankruptcy import is_ruined
from rentier.rules.state import State
from rentier.rules.steps import Debt
from rentier.v1.game_pb2 import GameRecord

_SPENDING = ("building", "purchase", "auction", "trade", "upgrade")


def summarise(entries: Sequence[bytes]) -> Summary:
    """Of a game that is over, halted or still in play. Raises a `Fault` if its log is damaged."""
    records, _ = read_records(entries)
    replay = Replay(records[0].opening)
    scanner = _GameScanner(replay.state)
    for record in records:
        lapsed = {lapse.seat for lapse in record.lapses}
        scanner.before(record, record.seat in lapsed)
        scanner.after(record.seq, replay.apply(record)[1], lapsed)
    return scanner.finish(records[0].game_id, records[-1].HasField("closing"))


class _GameScanner:
    def __init__(self, state: State) -> None:
        self._state = state
        self._seen = seen = Observations(state)
        self._trades = Trades(state, seen)
        self._resignations = Resignations(state, seen)
        self._sacrifices = Sacrifices(state, seen)
        self._auction: AuctionWatcher | None = None
        self._turns: Counter[int] = Counter()

    def before(self, record: GameRecord, is_default: bool) -> None:
        verb, seat, state = record.command.WhichOneof("kind"), record.seat, self._state
        if verb in ("bankrupt", "resign") and is_ruined(state, seat) and (debt := state.top(Debt)):
            self._sacrifices.going_bankrupt(seat, debt.creditor, record.seq)
        elif is_default:
            if verb == "reject":
                self._trades.lapsed()
        elif verb == "resign":
            self._resignations.resigning(seat, record.seq)
        elif verb in ("mortgage", "sell", "sell_group"):
            self._sacrifices.raising(seat, getattr(record.command, verb).square, verb, record.seq)

    def after(self, seq: int, events: Sequence[ev.Event], lapsed: set[int]) -> None:
        for event in events:
            match event:
                case ev.TurnBegan():
                    self._turns[event.seat] += 1
                    self._sacrifices.settle(event.seat)
                case ev.Paid() if event.reason in _SPENDING:
                    self._sacrifices.spent(event.payer, event.reason == "building")
                case ev.OfferMade():
                    self._trades.offered(event)
                case ev.OfferAccepted():
                    self._trades.accepted(seq)
                case ev.AuctionClosed() if self._auction:
                    self._resignations.sold(self._auction.square, *self._auction.close(seq, events, lapsed), seq)
                    self._auction = None
                case ev.AuctionOpened(lot="deed"):
                    self._auction = AuctionWatcher(self._state, event, self._seen)

    def finish(self, game: str, finished: bool) -> Summary:
        """Adds the occasion for those choices that can be made at any time."""
        seen = self._seen
        for seat in range(len(seen.names)):
            rivals = [rival for rival in range(len(seen.names)) if rival != seat]
            seen.choice(seat, "resignation", 1, 0, {"present": rivals})
            # Most deeds change hands early, so a long game counts for less than its length.
            together = {rival: sqrt(min(self._turns[seat], self._turns[rival]) + 1) for rival in rivals}
            self._sacrifices.occasions(seat, sqrt(self._turns[seat] + 1), together)
            for rival, occasion in together.items():
                seen.choice(seat, "trade", occasion, 0, {"present": [rival]})
        return seen.summary(game, finished)
