"""Checks an action from an outside player, and plays or refuses it."""

from rentier.bots.table import loggable
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.records.codec import read_command
from rentier.records.dice import are_dice_used_again
from rentier.records.mapping import UnreadableError
from rentier.reports.story.lapses import REPORTED_CAUSES
from rentier.rules import commands as c
from rentier.rules.auction import as_answer
from rentier.rules.refusals import Code
from rentier.v1 import game_pb2
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.game_pb2 import Lapse, Remark
from rentier.v1.play_pb2 import Action, Outcome

_TOO_LATE = "too_late"


def refused(action: Action, code: str, sentence: str) -> Outcome:
    return Outcome(game_id=action.game_id, command_id=action.command_id, refusal_code=code, refusal=sentence)


def accepted(action: Action, seq: int) -> Outcome:
    return Outcome(game_id=action.game_id, command_id=action.command_id, seq=seq)


def not_seated(action: Action) -> Outcome:
    """The same for a game that does not exist, so that it tells nothing of a private one."""
    return refused(action, "not_seated", "You have no seat in a game with that id that waits for outside players.")


def first_outcome(game: TimedGame, seat: int, action: Action) -> Outcome | None:
    taken = game.timing.accepted[seat].get(action.command_id)
    return accepted(action, taken[0]) if taken else None


def take(game: TimedGame, seat: int, action: Action, now_ms: int) -> Outcome | SubmitRequest:
    """Plays or refuses it. A bid or a pass is returned for the auction service to judge."""
    if repeated := first_outcome(game, seat, action):
        return repeated
    if game.over:
        return refused(action, Code.GAME_OVER, "The game is over.")
    game.arrive(seat, now_ms, connects=False)
    failure = _failure_in(action, game, seat)
    if not action.command.ByteSize():
        if failure:
            game.note_unprompted(failure)
        return refused(action, Code.UNKNOWN_COMMAND, "The action has no command. The table knows that you are here.")
    if game.timing.paused_ms:
        return refused(action, "paused", "A director has paused the game; the prompt comes again when that ends.")
    try:
        command = read_command(action.command)
    except ValueError as error:
        cause = "It is of an unknown kind" if isinstance(error, UnreadableError) else str(error)
        return refuse(game, seat, action, (Code.UNKNOWN_COMMAND, f"That is not a command. {cause}."), now_ms)
    if objection := _out_of_place(game, seat, command, action.prompt_id):
        return refuse(game, seat, action, objection, now_ms)
    if game.timing.auction and isinstance(command, c.Bid | c.Pass):
        return game.timing.auction.from_a_player(as_answer(seat, command), action.command_id, failure)
    if refusal := game.refusal_of(seat, command):
        return refuse(game, seat, action, (refusal.code, refusal.sentence), now_ms)
    seq = game.length
    game.play_own(seat, command, action.command_id, now_ms, failure)
    if game.halt_reason:
        return refused(action, Code.GAME_OVER, "The game has been halted.")
    return accepted(action, seq)


def _failure_in(action: Action, game: TimedGame, seat: int) -> Lapse | None:
    if action.failure.cause not in REPORTED_CAUSES:
        return None
    # The program of a duplicate table's next game can read the detail, so it could be used to pass on the throws.
    detail = "" if are_dice_used_again(game.opening) else loggable(action.failure.detail)
    return Lapse(seat=seat, cause=action.failure.cause, detail=detail)


def refuse(game: TimedGame, seat: int, action: Action, why: tuple[str, str], now_ms: int) -> Outcome:
    verb = action.command.WhichOneof("kind")
    remark = Remark(seat=seat, time_ms=now_ms, verb=verb, prompt_id=action.prompt_id, refusal_code=why[0])
    remark.kind, first_for_its_prompt = game_pb2.REMARK_KIND_REFUSED, False
    if why[0] == _TOO_LATE:
        remark.kind = game_pb2.REMARK_KIND_LATE
        remark.span_ms = max(0, now_ms - game.timing.missed[seat, action.prompt_id])
        first_for_its_prompt = game.timing.journal.is_first_late(remark)
    game.remark(remark, must=first_for_its_prompt)
    return refused(action, *why)


def _out_of_place(game: TimedGame, seat: int, command: c.Command, prompt_id: int) -> tuple[str, str] | None:
    timing = game.timing
    if isinstance(command, c.Resign | c.Claim):
        return None
    if timing.duties.claim_until_ms:
        return "claim_pending", "An owner has a moment to claim a rent; the prompt comes when that is over (R39)."
    if (seat, prompt_id) in timing.missed:
        return _TOO_LATE, f"The time for prompt {prompt_id} ran out, and its default is played."
    if timing.is_spent(seat):
        return "too_many_actions", f"A seat has {game.opening.clock.actions_per_turn} commands in a turn."
    if not prompt_id:
        if seat in timing.clocks.running or isinstance(command, c.Bid | c.Pass):
            return "prompt_needed", "An answer must carry the id of its prompt, as prompt_id."
    elif not timing.clocks.is_open(seat, prompt_id):
        if isinstance(command, c.Bid | c.Pass):
            return Code.AUCTION_CLOSED, f"Prompt {prompt_id} is not that of an auction that is running."
        if isinstance(command, c.Accept | c.Reject):
            return Code.STALE_OFFER, f"Prompt {prompt_id} is not that of the offer that stands."
        return "stale_prompt", f"Prompt {prompt_id} is not what the game is asking you."
    return None
