"""The records that must come next in a tournament's log. The host writes them, and an audit compares them."""

from collections.abc import Iterator

from rentier.domain.pairing.competition import Round
from rentier.domain.tournament.state import TableGame, TournamentState
from rentier.records.codec import FORMAT_VERSION, read_edition, read_options
from rentier.records.dice import derive
from rentier.records.ids import SINGLE, game_id_of
from rentier.rules.assembly import rules_version
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, GameOpening, TableRef
from rentier.v1.tournament_pb2 import Bye, RoundBegan, TableDecided, TableSeated, TournamentOpening, TournamentRecord

_LOT_BYTES = 6
_NONCE_BYTES = 16


def lot_of(secret: bytes, player_id: str) -> int:
    return int.from_bytes(derive(secret, f"lot/{player_id}")[:_LOT_BYTES])


def hosted_nonce(secret: bytes, player_id: str) -> bytes:
    return derive(secret, f"nonce/{player_id}")[:_NONCE_BYTES]


def next_round(state: TournamentState, paired: Round | None = None) -> Iterator[TournamentRecord]:
    """`paired` is its pairing, if already made. A table that has to wait for room is logged as drawn instead."""
    paired, number = paired or state.competition.pair(), state.competition.round + 1
    games = sum(map(len, paired.tables)) if paired.duplicate else len(paired.tables)
    began = RoundBegan(
        round=number, tables=len(paired.tables), stage=paired.stage, rounds=paired.expected_rounds, games=games
    )
    yield TournamentRecord(round_began=began)
    for table, seats in enumerate(paired.tables, start=1):
        yield TournamentRecord(
            table_seated=seating(state, TableGame(number, table, 1, int(paired.duplicate), tuple(seats)))
        )
    for entrant in paired.byes:
        yield TournamentRecord(bye=Bye(player_id=state.id_of(entrant)))


def seating(state: TournamentState, game: TableGame) -> TableSeated:
    place = TableRef(
        tournament_id=state.id,
        round=game.round,
        table=game.table,
        attempt=game.attempt,
        rotation=game.rotation,
        dice_label=f"game/{game.round}/{game.table}/{game.attempt}",
        first_seat_starts=state.terms.format != SINGLE,
        terms_hash=state.terms_hash,
        after_restore=bool(state.restores),
        renewed_ms=state.renewals[-1].time_ms if state.renewals else 0,
    )
    seats = [state.entries[entrant].entrant for entrant in game.seats]
    game_id = game_id_of(state.id, game.round, game.table, game.attempt, game.rotation)
    return TableSeated(game_id=game_id, table=place, seats=seats)


def late_seating(state: TournamentState, game: TableGame) -> TableSeated:
    """The table keeps its seats, so whoever has left the tournament since is resigned as the game begins."""
    seated = seating(state, game)
    left = [each for each in game.seats if state.competition.status(each) in ("withdrawn", "disqualified")]
    seated.removed.extend(map(state.id_of, left))
    return seated


def ruled_result(state: TournamentState, ruling: Act.Rule | Act.Correct, why: str) -> TableDecided:
    game = state.games[ruling.game_id]
    earlier = game.certified or TableDecided()
    absent = [id_ for id_ in map(state.id_of, game.seats) if ruling.ranking and id_ not in ruling.ranking]
    ranking, worth = [*ruling.ranking, *absent], dict(zip(earlier.ranking, earlier.worth, strict=False))
    return TableDecided(
        game_id=game.id,
        final_hash=earlier.final_hash,
        ranking=ranking,
        worth=[worth[id_] for id_ in ranking] if worth else [],
        void_reason="" if ranking else f"a director ruled so: {why}",
        absent=absent,
        ruled=True,
    )


def game_opening(tournament: TournamentOpening, seated: TableSeated, dice_commitment: bytes) -> GameOpening:
    terms = tournament.terms
    timed = terms.HasField("clock") and any(seat.control == CONTROL_OUTSIDE for seat in seated.seats)
    return GameOpening(
        format_version=FORMAT_VERSION,
        rules_version=rules_version(read_edition(terms.edition), read_options(terms.options)),
        rules=terms.rules,
        edition=terms.edition,
        options=terms.options,
        seats=seated.seats,
        host_key=tournament.host_key,
        dice_commitment=dice_commitment,
        seeded=tournament.seeded,
        table=seated.table,
        clock=terms.clock if timed else None,
        private=terms.private,
    )
