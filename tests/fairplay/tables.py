"""Short games in which the test gives every command and throw."""

from rentier.records import codec
from rentier.records.chain import Chain
from rentier.records.replay import state_from
from rentier.rules import Buy, Decline, End, Roll, ScriptedChance, engine
from rentier.rules.commands import HOST, Accept, Answer, CloseAuction, Offer
from rentier.v1.game_pb2 import GameClosing, GameRecord, Lapse
from tests.support.games import KEY, fixture

ANN, BOB, CY, DEE = range(4)
READING, ORIENTAL, VERMONT, CONNECTICUT = 5, 6, 8, 9


class Table:
    """The log is that of a game still in play, until `halt`."""

    def __init__(self, game="t-1-1", names=("ann", "bob", "cy", "dee"), **options):
        opening = fixture(["buyer"] * len(names), **options).opening
        opening.table.first_seat_starts = True
        for seat, name in zip(opening.seats, names, strict=True):
            seat.name = name
        self.state, self.entries, self._chain = state_from(opening), [], Chain(game)
        events = engine.start(self.state, ScriptedChance(), 0)
        self._write(GameRecord(opening=opening, seat=HOST), b"", events)

    def play(self, seat, command, throw=(), lapses=()):
        """Returns the record's number."""
        events = engine.decide(self.state, seat, command, ScriptedChance([throw]))
        record = GameRecord(lapses=[Lapse(seat=lapsed, cause=cause) for lapsed, cause in lapses])
        self._write(record, codec.command_bytes(seat, command), events)
        return len(self.entries) - 1

    def buy(self, seat, throw):
        for command in (Roll(), Buy(), End()):
            self.play(seat, command, throw)

    def auction(self, seat, throw, bids, lapses=()):
        self.play(seat, Roll(), throw)
        self.play(seat, Decline())
        return self.close(bids, lapses)

    def close(self, bids, lapses=()):
        """`bids` are pairs of a seat and an amount, which is None for a pass."""
        return self.play(HOST, CloseAuction(tuple(Answer(*bid) for bid in bids)), lapses=lapses)

    def trade(self, maker, taker, give, get):
        self.play(maker, Offer(taker, give, get))
        return self.play(taker, Accept())

    def halt(self):
        record = GameRecord(seat=HOST, closing=GameClosing(halt_reason="the hall closed"))
        self.entries += [self._chain.link(record.SerializeToString()), self._chain.seal(KEY)]

    def _write(self, record, command, events):
        waiting = codec.waiting_bytes(self.state.waiting, self.state.actor)
        body = record.SerializeToString() + command + codec.events_bytes(events) + waiting
        self.entries.append(self._chain.link(body))
