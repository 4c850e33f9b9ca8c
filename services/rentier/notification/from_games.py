"""The notices that come from games. A batch costs a few statements, however many records it has.

A `your_turn` notice is kept only while the game waits for that move, so the tables do not depend on where batches end.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, select

from rentier.notification import notices
from rentier.notification.cursors import source_of
from rentier.notification.game_terms import GameTerms
from rentier.notification.notices import KINDS, Message, RecordMessages, place_of
from rentier.notification.tables import games, inbox
from rentier.platform.log import EntryBatch
from rentier.platform.runtime.game_runs import runs_in, skimmed
from rentier.platform.runtime.reading import decode
from rentier.records.mapping import from_message
from rentier.reports.story.money import Money
from rentier.rules.bidding import Bidding
from rentier.rules.commands import HOST
from rentier.rules.events import AuctionOpened
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, DECISION_KIND_OFFER, Decision, GameRecord

_THESE = games.c.game_id.in_(bindparam("ids", expanding=True))
_LOAD = select(*(column for column in games.c if column is not games.c.leader)).where(_THESE)
_SAVE = games.update().where(games.c.game_id == bindparam("id"))
_DELETE_TURNS = inbox.delete().where(
    inbox.c.source == bindparam("of"),
    inbox.c.place.between(bindparam("first"), bindparam("last")),
    inbox.c.kind == KINDS.index("your_turn"),
)


class _GameProgress:
    """A row of the table `games`."""

    def __init__(self, row: Sequence[Any]) -> None:
        self.id, terms, self._lapses, self.turn_offset, self._turn_seat, self._is_told, self._bidders = row
        self.terms = GameTerms(*terms)
        self.stored_turn_offset, self._stored_turn = self.turn_offset, self.turn()
        self.has_lapsed = self.is_over = False  # in this batch

    def has_another_turn(self) -> bool:
        return self.turn() != self._stored_turn

    def turn(self) -> dict[str, Any]:
        told = {"turn_seat": self._turn_seat, "is_told": self._is_told, "bidders": self._bidders}
        return {"id": self.id, "turn_offset": self.turn_offset, **told}

    def lapses(self) -> dict[str, Any]:
        return {"id": self.id, "lapses": self._lapses}

    def messages_of(self, offset: int, record: GameRecord) -> list[Message]:
        messages = list(self._of_lapses(record)) if record.lapses else []
        if record.HasField("closing"):
            self.is_over = True
            self._end_turn()
            (defaults, absent), terms = self._defaults_and_absent(), self.terms
            players = [terms.at(seat) for seat in range(len(terms.players))]
            messages += notices.of_closing(record, players, absent, Money(*terms.money), defaults)
        elif self.terms.timed_seats:
            waiting = record.waiting
            if waiting.HasField("seat"):
                messages += self._prompt_one(offset, record, waiting)
            else:
                messages += self._prompt_bidders(offset, record, waiting)
        return messages

    def _end_turn(self) -> None:
        self.turn_offset, self._turn_seat, self._is_told, self._bidders = None, None, False, None

    def _defaults_and_absent(self) -> list[list[int]]:
        return self._lapses or [[0] * len(self.terms.players), []]

    def _of_lapses(self, record: GameRecord) -> Iterator[Message]:
        """A player hears of their first default in a game, and at its end how many there were."""
        defaults, absent = self._lapses = self._defaults_and_absent()
        self.has_lapsed = True
        for lapse in record.lapses:
            if lapse.cause in (game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED) and lapse.seat not in absent:
                absent.append(lapse.seat)
            # One who is taken out is told so by the tournament.
            if lapse.cause == game_pb2.CAUSE_REMOVED:
                continue
            if not defaults[lapse.seat]:
                yield notices.of_lapse(lapse, record.seq, self.terms.at(lapse.seat))
            defaults[lapse.seat] += lapse.cause != game_pb2.CAUSE_NO_SHOW

    def _prompt_one(self, offset: int, record: GameRecord, waiting: Decision) -> list[Message]:
        seat, remarks = waiting.seat, record.remarks
        if seat != self._turn_seat:
            self._end_turn()
        if not waiting.deadline_ms or (remarks and _is_paused(record)):
            self._is_told = False
            return []
        messages = list(self._of_offers(record)) if waiting.kind == DECISION_KIND_OFFER else []
        if not self._is_told or (remarks and _is_put_off(record, seat)):
            self.turn_offset, self._turn_seat, self._is_told = offset, seat, True
            messages.append(notices.of_waiting(self.terms.at(seat), waiting.kind, _deadline_ms(record)))
        return messages

    def _of_offers(self, record: GameRecord) -> Iterator[Message]:
        for event in record.events:
            if event.HasField("offer_made"):
                taker, maker = self.terms.at(record.waiting.seat), self.terms.at(event.offer_made.maker)
                yield notices.of_offer(taker, maker, _deadline_ms(record))

    def _prompt_bidders(self, offset: int, record: GameRecord, waiting: Decision) -> list[Message]:
        opened = [event.auction_opened for event in record.events if event.HasField("auction_opened")]
        if opened or waiting.kind != DECISION_KIND_AUCTION or self._turn_seat is not None:
            self._end_turn()
        for auction in opened:
            awaited = Bidding(from_message(AuctionOpened, auction)).awaited()
            self._bidders = [seat for seat in awaited if seat in self.terms.timed_seats]
        bidders = self._bidders or []
        is_news = opened or any(_is_put_off(record, seat) for seat in bidders)
        if not (is_news and waiting.deadline_ms) or _is_paused(record):
            return []
        self.turn_offset = offset
        deadlines = _bidders_deadlines(record, bidders)
        return [notices.of_waiting(self.terms.at(seat), waiting.kind, deadlines[seat]) for seat in bidders]


def _bidders_deadlines(record: GameRecord, bidders: Sequence[int]) -> dict[int, int]:
    """The record has only the deadline of the bidder with the most time. The others have less by their time banks."""
    banks_ms = {seat: record.clocks_ms[seat] if seat < len(record.clocks_ms) else 0 for seat in bidders}
    left_ms = record.waiting.deadline_ms - record.time_ms
    most_ms = max((bank_ms for bank_ms in banks_ms.values() if bank_ms <= left_ms), default=0)
    return {seat: _deadline_ms(record) - max(0, most_ms - bank_ms) for seat, bank_ms in banks_ms.items()}


def _deadline_ms(record: GameRecord) -> int:
    """By the wall clock."""
    return record.waiting.deadline_ms - record.ahead_ms


def _is_paused(record: GameRecord) -> bool:
    return any(remark.kind == game_pb2.REMARK_KIND_PAUSED for remark in record.remarks)


def _is_put_off(record: GameRecord, seat: int) -> bool:
    return any(
        remark.kind in (game_pb2.REMARK_KIND_RESUMED, game_pb2.REMARK_KIND_OUTAGE)
        or (remark.kind == game_pb2.REMARK_KIND_TIME_ADDED and remark.seat in (seat, HOST))
        for remark in record.remarks
    )


def messages_in(connection: Connection, batch: EntryBatch) -> list[RecordMessages]:
    runs = list(runs_in(batch))
    firsts = [decode(GameRecord, batch.partition, run[0]) for run in runs]
    if opened := [{"game_id": x.game_id, "terms": GameTerms.of(x.opening)} for x in firsts if x.seq == 0]:
        connection.execute(games.insert(), opened)
    rows = connection.execute(_LOAD, {"ids": list({first.game_id for first in firsts})}).all() if firsts else ()
    known, told = {game.id: game for game in map(_GameProgress, rows)}, []
    for run, first in zip(runs, firsts, strict=True):
        game = known.get(first.game_id)
        for entry in run if game and game.terms.timed_seats else skimmed(run):
            record = first if entry is run[0] else decode(GameRecord, batch.partition, entry)
            if game and not record.seal and (messages := game.messages_of(entry.offset, record)):
                told.append((game, entry.offset, record, messages))
    _save(connection, source_of(batch.partition), list(known.values()))
    return [
        RecordMessages(
            offset,
            record.time_ms - record.ahead_ms,
            messages,
            game.terms.tournament_id,
            game.id,
            record.seq,
            turn_is_over=offset != game.turn_offset,
        )
        for game, offset, record, messages in told
    ]


def _save(connection: Connection, source: int, known: Sequence[_GameProgress]) -> None:
    over = [
        {"of": source, "first": place_of(offset), "last": place_of(offset + 1) - 1}
        for game in known
        if (offset := game.stored_turn_offset) is not None and offset != game.turn_offset
    ]
    turns = [game.turn() for game in known if game.has_another_turn()]
    lapses = [game.lapses() for game in known if game.has_lapsed]
    for statement, rows in ((_DELETE_TURNS, over), (_SAVE, turns), (_SAVE, lapses)):
        if rows:
            connection.execute(statement, rows)
    if ended := [game.id for game in known if game.is_over and not game.terms.timed_seats]:
        connection.execute(games.delete().where(_THESE), {"ids": ended})
