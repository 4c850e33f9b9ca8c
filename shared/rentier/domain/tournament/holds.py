"""Says what, if anything, keeps a tournament from its next round or its close."""

from typing import NamedTuple

from rentier.domain.pairing.stages import PlanError
from rentier.domain.tournament.state import TournamentState
from rentier.records.ids import SINGLE
from rentier.text.words import counted


class Hold(NamedTuple):
    """`reason` is empty where a director may go ahead regardless. `due_ms` is when it ends by itself, if it does."""

    sentence: str
    reason: str = ""
    due_ms: int = 0


def hold_on(state: TournamentState, now_ms: int, protests_open: bool | None = None) -> Hold | None:
    """`protests_open` says whether the time for protests is still running. Without it, `now_ms` decides that."""
    competition, regulations = state.competition, state.regulations
    if state.over:
        return Hold(f"It was called off: {state.cancel_reason}" if state.cancel_reason else "It is over.", "OVER")
    if state.paused:
        return Hold("It is paused.", "PAUSED")
    if waiting := len(state.in_play) + len(state.to_seat) + len(state.drawn):
        return Hold(f"Round {competition.round} waits for {counted(waiting, 'table')}.", "TABLES_IN_PLAY")
    if not competition.round and (hold := _before_the_start(state)):
        return hold
    closes = competition.round > 0 and not competition.has_next_round
    cuts = closes or (competition.round > 0 and competition.next_is_cut)
    what = "The close" if closes else f"Round {competition.round + 1}"
    if cuts and state.protests:
        return Hold(f"{what} waits for the answer to {counted(len(state.protests), 'protest')}.", "PROTEST_OPEN")
    # If a round lacks only its players, they have until its set time to come back.
    start_ms = 0 if closes and not competition.takes_entries else state.starts_ms.get(competition.round + 1, 0)
    if start_ms > now_ms:
        return Hold(f"Round {competition.round + 1} waits for its set time.", due_ms=start_ms)
    # Under pairing version 1 a set time closed even a manual tournament, and those logs must still audit.
    if regulations.manual and state.has_too_few_players and (not start_ms or state.opening.pairing_version > 1):
        return Hold(f"{too_few_players(state)} It waits for them, or for a director to end it early.")
    if not start_ms and (regulations.manual or (not competition.round and _takes_a_director(state))):
        return Hold(f"{what} waits for a director to start it.")
    due_ms = state.last_result_ms + regulations.protest_ms
    if cuts and regulations.protest_ms and (due_ms > now_ms if protests_open is None else protests_open):
        return Hold(f"{what} waits for any protests.", due_ms=due_ms)
    return None


def too_few_players(state: TournamentState) -> str:
    return f"Round {state.competition.round + 1} cannot start with fewer than two players."


def missing_key(state: TournamentState) -> str:
    return (
        f"Tournament {state.id} needs the host key {state.opening.host_key.hex()}, which this host lacks. "
        "Restore its file and start the host again, "
        f"or call it off with `rentier tournament cancel {state.id} --why TEXT`."
    )


def _before_the_start(state: TournamentState) -> Hold | None:
    present, seats = state.competition.players_in, state.opening.admission.seats
    if state.terms.format == SINGLE and present < seats:
        return Hold(f"It needs all {seats} of its seats filled, and has {present}.", "TOO_FEW_ENTRANTS")
    if present < 2:
        who = "entrants who have checked in" if state.regulations.check_in else "entrants"
        return Hold(f"It needs at least two {who}, and has {present}.", "TOO_FEW_ENTRANTS")
    try:
        state.plan.check_field(present)
    except PlanError as error:
        return Hold(str(error), "FIELD_DOES_NOT_FIT")
    return None


def _takes_a_director(state: TournamentState) -> bool:
    """To start round 1. A field that was given whole does not, nor one that has filled its seats."""
    return state.opening.HasField("admission") and not 0 < state.opening.admission.seats <= state.competition.players_in
