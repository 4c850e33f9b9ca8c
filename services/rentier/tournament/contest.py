"""One live tournament: what its records have said so far, and which records come next."""

import logging
from collections.abc import Callable, Sequence

from rentier.errors import ConflictError, DamagedLogError, UnavailableError
from rentier.pairing import Result, Standing, default_rounds, standings, swiss_round
from rentier.records.chain import Chain
from rentier.records.codec import FORMAT_VERSION, PLAIN_FORMAT
from rentier.records.dice import commitment_to
from rentier.records.ids import SINGLE, game_id_of
from rentier.records.keys import HostKey, Keyring
from rentier.runtime.clock import Clock
from rentier.tournament.application import Application
from rentier.tournament.field import Field, closed_to_entries
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.game_pb2 import Seat, TableRef
from rentier.v1.tournament_pb2 import (
    Placed,
    RoundBegan,
    TableDecided,
    TableSeated,
    TournamentClosing,
    TournamentOpening,
    TournamentRecord,
)
from rentier.v1.tournament_service_pb2 import AddEntrantResponse

_logger = logging.getLogger(__name__)


class Contest:
    """Give it `begin` or `resume` first. Each step adds all of its records at once, so they are stored together."""

    def __init__(self, tournament_id: str, keys: Keyring, clock: Clock, write: Callable[[str, bytes], None]) -> None:
        self.id = tournament_id
        self.over = False
        self._keys, self._clock, self._write = keys, clock, write
        self._chain = Chain(tournament_id)
        self._opening = TournamentOpening()
        self._field = Field(self._opening)
        self._round = 0
        self._in_play: dict[str, tuple[int, ...]] = {}
        self._results: list[Result] = []

    def begin(self, application: Application, secret: bytes) -> None:
        key, commitment = self._keys.current, commitment_to(secret)
        opening = TournamentOpening(
            format_version=FORMAT_VERSION if application.terms.HasField("clock") else PLAIN_FORMAT,
            terms=application.terms,
            host_key=key.public,
            dice_commitment=commitment,
            wrapped_secret=key.mask(secret, commitment),
            seeded=application.secret is not None,
            admission=application.admission,
        )
        self._record(TournamentRecord(opening=opening))
        for entrant in application.entrants:
            self._record(TournamentRecord(entered=self._field.entry_of(entrant, secret)))
        self._move_on()

    @property
    def length(self) -> int:
        return self._chain.seq + self.over

    @property
    def open_until_ms(self) -> int:
        """Zero unless it takes entries."""
        return 0 if self._round or self.over else self._opening.admission.expires_ms

    def enter(self, player: Seat) -> AddEntrantResponse:
        if player.player_id not in self._field.number_of:
            if not self.open_until_ms:
                raise closed_to_entries()
            self._record(TournamentRecord(entered=self._field.entry_of(player, self._secret())))
            self._move_on()
        number = self._field.number_of[player.player_id]
        return AddEntrantResponse(entrant=self._field.entries[number].entrant, number=number)

    def start(self) -> None:
        if not self.open_until_ms:
            return
        entrants, single = len(self._field.entries), self._opening.terms.format == SINGLE
        if single or entrants < 2:
            needed = f"all {self._opening.admission.seats} of its seats filled" if single else "at least two entrants"
            raise ConflictError(f"It needs {needed}, and has {entrants}.", "TOO_FEW_ENTRANTS")
        self._seat_round()

    def call_off(self, reason: str) -> None:
        if key := self._keys.find(self._opening.host_key):
            self._close(key, reason)

    def _secret(self) -> bytes:
        if (key := self._keys.find(self._opening.host_key)) is None:
            raise UnavailableError(f"Tournament {self.id} waits for a host with the key that began it.")
        return key.mask(self._opening.wrapped_secret, self._opening.dice_commitment)

    def resume(self, entries: Sequence[bytes], records: Sequence[TournamentRecord]) -> None:
        self._chain = Chain(self.id, entries)
        for record in records:
            self._apply(record)
        self._move_on()

    def take(self, certificate: Certificate) -> None:
        """Counts a game once the bank has been through its books. One that the bank refuses is void."""
        if certificate.game_id not in self._in_play:
            return
        decided = TableDecided(
            game_id=certificate.game_id,
            final_hash=certificate.final_hash,
            ranking=certificate.ranking,
            worth=certificate.worth,
            void_reason=certificate.refusal,
        )
        self._record(TournamentRecord(table_decided=decided))
        self._move_on()

    def _move_on(self) -> None:
        entrants, seats = len(self._field.entries), self._opening.admission.seats
        if self._in_play or (self.open_until_ms and not 0 < seats <= entrants):
            return
        if self._round < (self._opening.terms.rounds or default_rounds(entrants)):
            self._seat_round()
        else:
            self._finish()

    def _standings(self) -> list[Standing]:
        draw = sorted(range(len(self._field.entries)), key=lambda number: self._field.entries[number].lot)
        points = {len(table.by_place): table.by_place for table in self._opening.terms.points}
        return standings(draw, self._results, points)

    def _seat_round(self) -> None:
        tables: Sequence[Sequence[int]] = [range(len(self._field.entries))]
        if self._opening.terms.format != SINGLE:
            tables = swiss_round([line.entrant for line in self._standings()], [each.seats for each in self._results])
        self._record(TournamentRecord(round_began=RoundBegan(round=self._round + 1, tables=len(tables))))
        _logger.info("A round is seated.", extra={"tournament": self.id, "round": self._round, "tables": len(tables)})
        for number, seats in enumerate(tables, start=1):
            label = f"game/{self._round}/{number}/1"
            seated = TableSeated(
                game_id=game_id_of(self.id, self._round, number),
                table=TableRef(tournament_id=self.id, round=self._round, table=number, attempt=1, dice_label=label),
                seats=[self._field.entries[entrant].entrant for entrant in seats],
            )
            self._record(TournamentRecord(table_seated=seated))

    def _finish(self) -> None:
        if (key := self._keys.find(self._opening.host_key)) is None:
            _logger.warning("Tournament %s waits for a host with the key that began it.", self.id)
            return
        for line in self._standings():
            placed = Placed(
                player_id=self._field.entries[line.entrant].entrant.player_id,
                rank=line.rank,
                points=line.points,
                wins=line.wins,
                opposition=line.opposition,
                worth=line.worth,
            )
            self._record(TournamentRecord(placed=placed))
        self._close(key, "")

    def _close(self, key: HostKey, cancel_reason: str) -> None:
        closing = TournamentClosing(dice_secret=self._secret(), cancel_reason=cancel_reason)
        self._record(TournamentRecord(closing=closing))
        self._write(self.id, self._chain.seal(key))
        self.over = True
        _logger.info("A tournament is over.", extra={"tournament": self.id})

    def _record(self, record: TournamentRecord) -> None:
        record.time_ms = self._clock()
        self._write(self.id, self._chain.link(record.SerializeToString()))
        self._apply(record)

    def _apply(self, record: TournamentRecord) -> None:
        match record.WhichOneof("fact"):
            case "opening":
                self._opening, self._field = record.opening, Field(record.opening)
            case "entered":
                self._field.add(record.entered)
            case "round_began":
                self._round = record.round_began.round
            case "table_seated":
                seats = tuple(self._field.number_of[seat.player_id] for seat in record.table_seated.seats)
                self._in_play[record.table_seated.game_id] = seats
            case "table_decided":
                decided = record.table_decided
                ranking = tuple(self._field.number_of[player_id] for player_id in decided.ranking)
                self._results.append(Result(self._in_play.pop(decided.game_id), ranking, tuple(decided.worth)))
            case "placed" | "closing":
                pass
            case _:
                raise DamagedLogError(f"Record {record.seq} of tournament {self.id} needs a newer rentier.")
