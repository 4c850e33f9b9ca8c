"""A tournament's state, and how each record changes it."""

from collections import Counter, OrderedDict
from dataclasses import dataclass
from itertools import chain

from rentier.domain.pairing.competition import Competition
from rentier.domain.pairing.plan import PAIRING_VERSION
from rentier.domain.tournament.plans import plan_of
from rentier.errors import DamagedLogError
from rentier.records.codec import FORMAT_VERSION
from rentier.text.words import fold
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.tournament_pb2 import (
    Entered,
    Placed,
    RoundBegan,
    TableDecided,
    TableSeated,
    TournamentOpening,
    TournamentRecord,
)

A_PLAYERS_OWN = ("check_in", "withdraw", "protest")
"""The acts that need no director."""


@dataclass(slots=True)
class TableGame:
    """`seats` are numbers of entrants."""

    round: int
    table: int
    attempt: int
    rotation: int
    seats: tuple[int, ...]
    id: str = ""
    result: TableDecided | None = None
    certified: TableDecided | None = None  # the result before any correction
    replaced: bool = False
    ruling: TournamentRecord | None = None  # the latest act that ruled on it, corrected, replayed or cancelled it


def version_fault(opening: TournamentOpening) -> str:
    """Why this rentier cannot read the tournament, as a clause. Empty if it can."""
    versions = f"format {opening.format_version} and pairing version {opening.pairing_version}"
    if opening.format_version > FORMAT_VERSION or opening.pairing_version > PAIRING_VERSION:
        return f"it is written in {versions}, which need a newer rentier"
    if opening.format_version < FORMAT_VERSION or not opening.pairing_version:
        return f"it is written in {versions}, from before the first release"
    return ""


class TournamentState:
    def __init__(self, first: TournamentRecord) -> None:
        self.id, self.opening = first.tournament_id, first.opening
        self.terms, self.regulations = first.opening.terms, first.opening.terms.regulations
        if fault := version_fault(self.opening):
            raise DamagedLogError(f"Tournament {self.id} cannot be read: {fault}.")
        self.plan = plan_of(self.terms, self.opening.pairing_version)
        self.competition = Competition(self.plan)
        self.length = 1
        self.terms_hash = b""

        self.entries: list[Entered] = []
        self.number_of: dict[str, int] = {}
        self.number_by_name: dict[str, int] = {}  # folded
        self.has_people = False
        self.retagged: list[int] = []  # an entrant for each change of tags, in order

        self.rounds: list[RoundBegan] = []
        self.games: dict[str, TableGame] = {}
        self.tables: dict[tuple[int, int], list[TableGame]] = {}  # by round and table: the games of its latest attempt
        self.in_play: dict[str, TableGame] = {}
        self.to_seat: dict[int, TableGame] = {}  # by table: a replay, or a next rotation
        self.drawn: OrderedDict[int, TableGame] = OrderedDict()  # by table: those that wait for room
        self.byes: list[tuple[int, int]] = []  # a round, and an entrant
        self.last_result_ms = 0

        self.acts: list[TournamentRecord] = []
        self.by_request: dict[tuple[str, str], TournamentRecord] = {}  # by who did it, and their id for it
        self.own_acts: Counter[str] = Counter()
        self.protests: dict[int, TournamentRecord] = {}  # those that are open, by seq
        self.announcement: TournamentRecord | None = None  # the latest
        self.paused = False
        self.registering = self.opening.HasField("admission") and not self.opening.admission.closed
        self.starts_ms = dict(enumerate(self.regulations.round_starts_ms, start=1))

        self.restores: list[TournamentRecord] = []
        self.renewals: list[TournamentRecord] = []  # those that gave it new dice
        self.placed: list[Placed] = []
        self.over = False
        self.cancel_reason = ""

    def name_of(self, player_id: str) -> str:
        return self.entries[self.number_of[player_id]].entrant.name

    def id_of(self, entrant: int) -> str:
        return self.entries[entrant].entrant.player_id

    @property
    def is_open_to_all(self) -> bool:
        """Whether a player may enter without a director."""
        is_full = 0 < self.opening.admission.seats <= len(self.entries)
        return self.registering and self.competition.round < (self.regulations.last_entry_round or 1) and not is_full

    @property
    def has_too_few_players(self) -> bool:
        """Whether a round that was expected cannot be played, unless players come back."""
        is_due = bool(self.rounds) and self.competition.round < self.rounds[-1].rounds
        return is_due and not self.over and not self.competition.has_next_round

    def is_hidden(self, game: TableGame) -> bool:
        """Whether its dice are still to be played with again."""
        if not game.rotation or game.replaced or self.over:
            return False
        last = self.tables[game.round, game.table][-1]
        return last.rotation < len(last.seats) or last.result is None

    def parts(self) -> list[object]:
        """The objects that grow in number with the field, for a holder that must not free them all in one step."""
        return list(chain(self.entries, self.placed, self.games.values(), *self.competition.long_lists()))

    def apply(self, record: TournamentRecord) -> None:
        self.length, self.terms_hash = self.length + 1, self.terms_hash or record.previous_hash
        match record.WhichOneof("fact"):
            case "entered":
                self._enter(record.entered)
            case "tags_updated":
                number = self.number_of[record.tags_updated.player_id]
                entry = self.entries[number]
                entry.address_tag, entry.id_tag = record.tags_updated.address_tag, record.tags_updated.id_tag
                self.retagged.append(number)
            case "round_began":
                self.competition.begin_round(record.round_began.stage)
                self.rounds.append(record.round_began)
            case "table_seated":
                self._seat(record.table_seated)
            case "table_drawn":
                game = self._game_of(record.table_drawn)
                self.competition.seat(game.table, game.seats)
                self.drawn[game.table] = game
            case "bye":
                self.competition.give_bye(self.number_of[record.bye.player_id])
                self.byes.append((self.competition.round, self.number_of[record.bye.player_id]))
            case "table_decided":
                self._decide(record.table_decided, record.time_ms)
            case "act":
                self._act(record)
            case "restored":
                self.restores.append(record)
                if record.restored.dice_commitment:
                    self.renewals.append(record)
            case "placed":
                self.placed.append(record.placed)
            case "closing":
                self.over, self.cancel_reason = True, record.closing.cancel_reason
                self.in_play.clear()
            case _ if not record.seal:
                raise DamagedLogError(f"Record {record.seq} of tournament {self.id} needs a newer rentier.")

    def _enter(self, entered: Entered) -> None:
        seat, rating = (
            entered.entrant,
            (entered.rating.mu, entered.rating.sigma) if entered.HasField("rating") else None,
        )
        seed = entered.sheet_rating if entered.HasField("sheet_rating") else rating and rating[0]
        is_a_person = seat.control == CONTROL_OUTSIDE and not seat.bot
        present, self.has_people = not (is_a_person and self.regulations.check_in), self.has_people or is_a_person
        number = self.competition.enter(entered.lot, fold(entered.club), seed, present, rating)
        self.number_of[seat.player_id] = self.number_by_name[fold(seat.name)] = number
        self.entries.append(Entered.FromString(entered.SerializeToString()))  # a part would keep its whole record

    def _game_of(self, seated: TableSeated) -> TableGame:
        place, seats = seated.table, tuple(self.number_of[seat.player_id] for seat in seated.seats)
        return TableGame(place.round, place.table, place.attempt, place.rotation, seats, seated.game_id)

    def _seat(self, seated: TableSeated) -> None:
        game = self._game_of(seated)
        if not (self.to_seat.pop(game.table, None) or self.drawn.pop(game.table, None)):
            self.competition.seat(game.table, game.seats)
        self.games[game.id] = self.in_play[game.id] = game
        self.tables.setdefault((game.round, game.table), []).append(game)

    def _decide(self, decided: TableDecided, time_ms: int) -> None:
        game = self.games[decided.game_id]
        game.result, game.certified = decided, game.certified or decided
        ranking, absent = (tuple(self.number_of[each] for each in ids) for ids in (decided.ranking, decided.absent))
        self.competition.decide(game.round, game.table, game.rotation, ranking, tuple(decided.worth), absent)
        if self.in_play.pop(game.id, None):
            self.last_result_ms = time_ms
            if 0 < game.rotation < len(game.seats):
                seats = (*game.seats[1:], game.seats[0])
                self.to_seat[game.table] = TableGame(game.round, game.table, game.attempt, game.rotation + 1, seats)

    def _act(self, record: TournamentRecord) -> None:
        act, kind = record.act, record.act.WhichOneof("kind")
        self.acts.append(record)
        if act.request_id:
            self.by_request[act.by, act.request_id] = record
        if act.own and kind:
            self.own_acts[getattr(act, kind).player] += 1
        match kind:
            case "open_registration" | "close_registration":
                self.registering = kind == "open_registration"
            case "check_in":
                self.competition.check_in(self.number_of[act.check_in.player])
            case "withdraw":
                self.competition.withdraw(self.number_of[act.withdraw.player])
            case "disqualify":
                self.competition.disqualify(self.number_of[act.disqualify.player])
            case "schedule":
                self.starts_ms[act.schedule.round] = act.schedule.time_ms
            case "pause" | "resume":
                self.paused = kind == "pause"
            case "announce":
                self.announcement = record
            case "replay":
                self._replay(record)
            case "rule" | "correct":
                self.games[getattr(act, kind).game_id].ruling = record
            case "cancel":
                for game in self.in_play.values():
                    game.ruling = record
            case "protest":
                self.protests[record.seq] = record
            case "answer_protest":
                del self.protests[act.answer_protest.protest]
            case None:
                raise DamagedLogError(f"Record {record.seq} of tournament {self.id} needs a newer rentier.")

    def _replay(self, record: TournamentRecord) -> None:
        named = self.games[record.act.replay.game_id]
        games = self.tables.pop((named.round, named.table))
        for game in games:
            game.replaced, game.ruling = True, record
            self.in_play.pop(game.id, None)
        self.competition.undecide(named.round, named.table)
        first = games[0]
        self.to_seat[first.table] = TableGame(first.round, first.table, first.attempt + 1, first.rotation, first.seats)
