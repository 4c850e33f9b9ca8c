"""The notices that come from games. A batch costs a few statements, however many records it has."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, bindparam, select

from rentier.notification import notices
from rentier.notification.notices import Message, Recipient, RecordMessages
from rentier.notification.tables import games
from rentier.platform.log import EntryBatch
from rentier.platform.runtime.reading import decode
from rentier.records.mapping import from_message
from rentier.reports.story.money import Money
from rentier.rules.bidding import Bidding
from rentier.rules.commands import HOST
from rentier.rules.events import AuctionOpened
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, GameOpening, GameRecord

_THESE = games.c.game_id.in_(bindparam("ids", expanding=True))
_LOAD = select(*(column for column in games.c if column is not games.c.leader)).where(_THESE)
_SAVE = games.update().where(games.c.game_id == bindparam("id"))


@dataclass
class _GameProgress:
    """A row of the table `games`."""

    game_id: str
    tournament_id: str
    players: list[list[str]]
    timed_seats: list[int]
    decision_ms: int
    money: list[Any]
    defaults: list[int]
    absent_seats: list[int] = field(default_factory=list)
    waited_seq: int | None = None
    waited_seat: int | None = None

    def progress(self) -> dict[str, Any]:
        waited = {"waited_seq": self.waited_seq, "waited_seat": self.waited_seat}
        return {"id": self.game_id, "defaults": self.defaults, "absent_seats": self.absent_seats, **waited}

    def messages_of(self, record: GameRecord) -> Iterator[Message]:
        for lapse in record.lapses:
            if lapse.cause in (game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED) and lapse.seat not in self.absent_seats:
                self.absent_seats.append(lapse.seat)
            # One who is taken out is told so by the tournament.
            if lapse.cause == game_pb2.CAUSE_REMOVED:
                continue
            if not self.defaults[lapse.seat]:
                yield notices.of_lapse(lapse, record.seq, self._at(lapse.seat))
            self.defaults[lapse.seat] += lapse.cause != game_pb2.CAUSE_NO_SHOW
        if record.HasField("closing"):
            players = [Recipient(*player) for player in self.players]
            yield from notices.of_closing(record, players, self.absent_seats, Money(*self.money), self.defaults)
        elif record.waiting.deadline_ms and self.timed_seats and not _remarks(record, game_pb2.REMARK_KIND_PAUSED):
            yield from self._prompt_one(record) if record.waiting.HasField("seat") else self._prompt_bidders(record)

    def _prompt_one(self, record: GameRecord) -> Iterator[Message]:
        seat, deadline_ms = record.waiting.seat, record.waiting.deadline_ms
        for event in record.events:
            if event.HasField("offer_made"):
                yield notices.of_offer(self._at(seat), self._at(event.offer_made.maker), deadline_ms)
        put_off = _remarks(record, game_pb2.REMARK_KIND_RESUMED) or _remarks(
            record, game_pb2.REMARK_KIND_TIME_ADDED, seat
        )
        if put_off or (self.waited_seq, self.waited_seat) != (record.seq - 1, seat):
            yield notices.of_waiting(self._at(seat), record.waiting.kind, deadline_ms)
        self.waited_seq, self.waited_seat = record.seq, seat

    def _prompt_bidders(self, record: GameRecord) -> Iterator[Message]:
        for event in record.events:
            if event.HasField("auction_opened"):
                for seat in Bidding(from_message(AuctionOpened, event.auction_opened)).awaited():
                    if seat in self.timed_seats:
                        yield notices.of_waiting(self._at(seat), record.waiting.kind, self._bid_by(record, seat))

    def _bid_by(self, record: GameRecord, seat: int) -> int:
        """The record has only the deadline of the bidder with the most time."""
        bank_ms = record.clocks_ms[seat] if seat < len(record.clocks_ms) else 0
        return min(record.waiting.deadline_ms, record.time_ms + self.decision_ms + bank_ms)

    def _at(self, seat: int) -> Recipient:
        return Recipient(*self.players[seat])


def _remarks(record: GameRecord, kind: game_pb2.RemarkKind, seat: int | None = None) -> bool:
    """Whether it has such a remark, of the whole table or of this seat."""
    return any(remark.kind == kind and (seat is None or remark.seat in (seat, HOST)) for remark in record.remarks)


def messages_in(connection: Connection, batch: EntryBatch) -> Iterator[RecordMessages]:
    opened, causes = _openings_and_causes(batch)
    if opened:
        connection.execute(games.insert(), [vars(game) for game in opened])
    if not causes:
        return
    rows = connection.execute(_LOAD, {"ids": list({record.game_id for _, record in causes})})
    known = {row.game_id: _GameProgress(**row._asdict()) for row in rows}
    over = []
    for offset, record in causes:
        if game := known.get(record.game_id):
            _to_wall_clock(record)
            yield RecordMessages(
                offset, record.time_ms, list(game.messages_of(record)), game.tournament_id, game.game_id, record.seq
            )
            if record.HasField("closing") and not game.timed_seats:
                over.append(known.pop(game.game_id).game_id)
    if known:
        connection.execute(_SAVE, [game.progress() for game in known.values()])
    if over:
        connection.execute(games.delete().where(_THESE), {"ids": over})


def _to_wall_clock(record: GameRecord) -> None:
    record.time_ms -= record.ahead_ms
    if record.waiting.deadline_ms:
        record.waiting.deadline_ms -= record.ahead_ms


def _openings_and_causes(batch: EntryBatch) -> tuple[list[_GameProgress], list[tuple[int, GameRecord]]]:
    """The games that begin, and the records that may lead to a notice. Few moves of a hosted bot are either."""
    opened, causes = [], []
    for entry in batch.entries:
        record = decode(GameRecord, batch.partition, entry)
        if record.seq == 0:
            opened.append(_open(entry.key, record.opening))
        if record.waiting.deadline_ms or record.lapses or record.HasField("closing"):
            causes.append((entry.offset, record))
    return opened, causes


def _open(game_id: str, opening: GameOpening) -> _GameProgress:
    players = [[seat.player_id, seat.name] for seat in opening.seats]
    outside = [number for number, seat in enumerate(opening.seats) if seat.control == CONTROL_OUTSIDE]
    # At a duplicate table, calls to move would tell the next rotation's programs about their dice.
    timed = outside if opening.HasField("clock") and not opening.table.rotation else []
    money = [opening.edition.money, opening.edition.money_times]
    return _GameProgress(
        game_id, opening.table.tournament_id, players, timed, opening.clock.decision_ms, money, [0] * len(players)
    )
