"""Refuses an entry, a submission or an act that a ladder's state does not allow. Each raises `InputError`."""

from rentier.domain.ladder.settings import MOST_ENTRANTS, check_deadline
from rentier.domain.ladder.state import LadderState
from rentier.errors import ConflictError, InputError, LimitError, NotFoundError
from rentier.text.words import counted, fold
from rentier.v1 import ladder_pb2 as api
from rentier.v1.game_pb2 import Seat
from rentier.v1.ladder_log_pb2 import LadderAct

_DAY_MS = 86_400_000
_MOST_TEXT_CHARS = 1000
_MOST_NONCE_BYTES = 32


def require_open(state: LadderState, now_ms: int) -> None:
    if state.over:
        raise over()
    if state.phase(now_ms) != api.LADDER_PHASE_OPEN:
        raise ConflictError("The ladder's deadline has passed.", "DEADLINE_PASSED")


def check_entry(state: LadderState, seat: Seat, now_ms: int) -> None:
    require_open(state, now_ms)
    if not seat.name:
        raise InputError("A player needs a name to play under.")
    if len(seat.nonce) > _MOST_NONCE_BYTES:
        raise LimitError(f"A nonce has at most {_MOST_NONCE_BYTES} bytes.", "NONCE_LIMIT")
    if seat.player_id in state.entrants or fold(seat.name) in state.id_by_name:
        raise ConflictError(f"Somebody there is called {seat.name!r} already; choose another name.", "NAME_TAKEN")
    require_room(state, 1)


def require_room(state: LadderState, newcomers: int) -> None:
    if len(state.entrants) + newcomers > MOST_ENTRANTS:
        raise LimitError(f"A ladder has at most {MOST_ENTRANTS:,} entrants.", "ENTRANT_LIMIT")


def check_submission(state: LadderState, player_id: str, now_ms: int) -> None:
    require_entrant(state, player_id)
    require_open(state, now_ms)
    if player_id in state.disqualified:
        raise ConflictError("A director has disqualified this entrant.", "DISQUALIFIED")
    if not submissions_left(state, player_id, now_ms):
        quota = state.settings.submissions_per_day
        wait_ms = state.versions_of[player_id][-quota].submitted_ms + _DAY_MS - now_ms
        hours, minutes = divmod(-(-wait_ms // 60_000), 60)
        raise LimitError(
            f"This ladder takes {counted(quota, 'submission')} from an entrant in 24 hours. "
            f"The next is possible in {hours} h {minutes} min.",
            "QUOTA_LIMIT",
        )


def submissions_left(state: LadderState, player_id: str, now_ms: int) -> int:
    quota = state.settings.submissions_per_day
    return quota - sum(each.submitted_ms > now_ms - _DAY_MS for each in state.versions_of[player_id][-quota:])


def require_entrant(state: LadderState, player_id: str) -> Seat:
    if player_id not in state.entrants:
        raise NotFoundError(f"The ladder {state.id} has no entrant {player_id[:100]!r}.")
    return state.entrants[player_id]


def require_version(state: LadderState, number: int) -> api.Version:
    if number not in state.versions or number in state.house:
        raise NotFoundError(f"The ladder {state.id} has no submission {number}.")
    return state.versions[number]


def changes_anything(state: LadderState, act: LadderAct, now_ms: int) -> bool:
    """It puts the act into the form that is logged: an entrant's id for their name, and now for a past deadline."""
    if (kind := act.WhichOneof("kind")) is None:
        raise InputError("The act says nothing to do, or is from a newer version of the API.")
    if state.over:
        if kind == "cancel" and state.phase(now_ms) == api.LADDER_PHASE_CALLED_OFF:
            return False
        raise over(" Nobody can be taken out of it now, so correct your copy of the results." * (kind == "disqualify"))
    if len(act.why) > _MOST_TEXT_CHARS:
        raise LimitError(f"A reason has at most {_MOST_TEXT_CHARS:,} characters.", "TEXT_LIMIT")
    if kind in ("cancel", "disqualify") and not act.why.strip():
        raise InputError("This act needs a reason.", "REASON_NEEDED")
    match kind:
        case "deadline_ms":
            return _moves_the_deadline(state, act, now_ms)
        case "choose":
            return _changes_the_choice(state, require_version(state, act.choose), now_ms)
        case "disqualify":
            named = act.disqualify if act.disqualify in state.entrants else state.id_by_name.get(fold(act.disqualify))
            act.disqualify = require_entrant(state, named or act.disqualify).player_id
            return act.disqualify not in state.disqualified
        case "paused":
            return act.paused != state.paused
        case "open_to_code":
            return act.open_to_code != state.settings.open_to_code
    return act.cancel


def _moves_the_deadline(state: LadderState, act: LadderAct, now_ms: int) -> bool:
    check_deadline(act.deadline_ms)
    if 0 < act.deadline_ms <= now_ms:
        act.deadline_ms = now_ms
        return state.phase(now_ms) == api.LADDER_PHASE_OPEN
    if state.final_began:
        raise ConflictError("The final has begun, so the deadline cannot move.", "DEADLINE_PASSED")
    return act.deadline_ms != state.settings.deadline_ms


def _changes_the_choice(state: LadderState, version: api.Version, now_ms: int) -> bool:
    if version.chosen:
        return False
    require_open(state, now_ms)
    if version.player_id in state.disqualified:
        raise ConflictError("A director has disqualified this entrant.", "DISQUALIFIED")
    if version.state != api.VERSION_STATE_ACCEPTED:
        raise ConflictError("Only a submission that has passed its trial can play.", "NOT_ACCEPTED")
    return True


def over(advice: str = "") -> ConflictError:
    return ConflictError(f"The ladder is over, and its log is sealed.{advice}", "OVER")
