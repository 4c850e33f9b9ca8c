"""Puts a program's failures and a director's acts into words."""

from rentier.domain.ladder.state import LadderState
from rentier.domain.tournament.wording import time_in_words
from rentier.v1.ladder_log_pb2 import LadderAct, ProgramFailure


def failure_in_words(failure: ProgramFailure) -> str:
    place = f", at record {failure.seq} of game {failure.game_id}" if failure.game_id else ""
    return f"The program {failure.detail.removesuffix('.')}{place}."


def act_in_words(state: LadderState, act: LadderAct) -> str:
    """A clause that can follow the name of whoever did it."""
    match act.WhichOneof("kind"):
        case "deadline_ms":
            return f"set the deadline to {time_in_words(act.deadline_ms)}" if act.deadline_ms else "lifted the deadline"
        case "paused":
            return "paused the ladder" if act.paused else "resumed the ladder"
        case "open_to_code":
            return f"{'opened' if act.open_to_code else 'closed'} the ladder to those who have its code"
        case "disqualify":
            return f"disqualified {state.entrants[act.disqualify].name}"
        case "choose":
            return f"chose submission {state.versions[act.choose].submission} of {state.seat_of(act.choose).name}"
    return "called the ladder off"
