"""Describes the tournament that a ladder's match is played as."""

from hashlib import sha256

from rentier.domain.ladder.state import LadderState
from rentier.records.ids import match_id_of
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.ladder_log_pb2 import MATCH_KIND_TRIAL, Match
from rentier.v1.tournament_pb2 import Admission, Regulations, Terms
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest

PROGRAM = "submission"
"""The `bot` of an entrant's seat."""
_MOST_NAME_CHARS = 100


def player_id_of(version: int) -> str:
    return f"v{version}"


def version_of(player_id: str) -> int:
    return int(player_id.removeprefix("v"))


def announcement(state: LadderState, match: Match) -> AnnounceTournamentRequest:
    """It begins at once, as its seats are full. The tournament service fills in the usual points and tie-breaks."""
    size, is_trial = len(match.versions), match.kind == MATCH_KIND_TRIAL
    terms = Terms()
    terms.CopyFrom(state.opening.terms)
    terms.name = f"{terms.name[:_MOST_NAME_CHARS]}, {'trial' if is_trial else 'match'} {match.number}".lstrip(", ")
    terms.format, terms.rounds = "swiss" if is_trial else "duplicate", 1
    terms.regulations.CopyFrom(Regulations(table_size=size, unrated=True))
    return AnnounceTournamentRequest(
        match_id=match_id_of(state.id, match.number),
        host_key=state.opening.host_key,
        terms=terms,
        admission=Admission(seats=size, closed=True),
        entrants=[seat_in_a_match(state, version) for version in match.versions],
    )


def seat_in_a_match(state: LadderState, version: int) -> Seat:
    """The host gives a house bot its nonce."""
    seat = Seat()
    seat.CopyFrom(state.seat_of(version))
    seat.player_id = player_id_of(version)
    if version not in state.house:
        seat.control, seat.bot, seat.bot_hash = CONTROL_OUTSIDE, PROGRAM, state.versions[version].code_hash
        seat.nonce = sha256(seat.nonce + seat.bot_hash).digest()
    return seat
