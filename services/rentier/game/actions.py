"""Checks an action from an outside player, and plays or refuses it."""

from rentier.bots.table import loggable
from rentier.game.accepted import AcceptedActions
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.records.codec import read_command
from rentier.records.dice import are_dice_used_again
from rentier.records.mapping import UnreadableError
from rentier.records.orders import read_orders
from rentier.reports.story.lapses import REPORTED_CAUSES
from rentier.rules import commands as c
from rentier.rules.auction import as_answer
from rentier.rules.refusals import Code
from rentier.v1 import game_pb2
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.game_pb2 import Lapse, OrdersGiven, Remark
from rentier.v1.play_pb2 import Action, Outcome
from rentier.v1.receipt_pb2 import Claim

MOST_COMMANDS_IN_AN_ACTION = 50
MOST_ORDER_CHANGES_IN_A_TURN = 20

_TOO_LATE, _TOO_MANY = "too_late", "too_many_actions"
_AUCTION_ANSWERS, _UNPROMPTED = (c.Bid, c.Pass), (c.Resign, c.Claim)
_Objection = tuple[str, str]  # a refusal's code and sentence


def refused(action: Action, code: str, sentence: str) -> Outcome:
    return Outcome(game_id=action.game_id, command_id=action.command_id, refusal_code=code, refusal=sentence)


def accepted(action: Action, seq: int, then_played: int = 0, then_code: str = "") -> Outcome:
    outcome = Outcome(game_id=action.game_id, command_id=action.command_id, seq=seq)
    if then_played or then_code:
        outcome.then_played, outcome.then_refusal_code = then_played, then_code
    return outcome


def not_seated(action: Action) -> Outcome:
    """The same for a game that does not exist, so that it tells nothing of a private one."""
    return refused(action, "not_seated", "You have no seat in a game with that id that waits for outside players.")


def first_outcome(game: TimedGame, seat: int, action: Action) -> Outcome | None:
    return repeated_outcome(game.timing.accepted, seat, action, game.over)


def repeated_outcome(known: AcceptedActions, seat: int, action: Action, over: bool) -> Outcome | None:
    if (found := known.find(seat, action.command_id)) is None:
        return None
    claim, code = Claim.FromString(found[0]), found[1]
    if over and not code and len(claim.then) < len(action.then):
        code = Code.GAME_OVER  # the one refusal that the log has no place for
    return accepted(action, claim.command_seq, len(claim.then), code)


def take(game: TimedGame, seat: int, action: Action, now_ms: int) -> Outcome | SubmitRequest:
    """Plays or refuses it. A bid or a pass is returned for the auction service to judge."""
    if repeated := first_outcome(game, seat, action):
        return repeated
    if game.over:
        return refused(action, Code.GAME_OVER, "The game is over.")
    game.arrive(seat, now_ms, connects=False)
    if action.HasField("orders"):
        return _take_orders(game, seat, action, now_ms)
    failure = _failure_in(action, game, seat) if action.HasField("failure") else None
    if not action.command.ByteSize():
        if failure:
            game.note_unprompted(failure)
        return refused(action, Code.UNKNOWN_COMMAND, "The action has no command. The table knows that you are here.")
    if game.timing.paused_ms:
        return refused(action, "paused", "A director has paused the game; the prompt comes again when that ends.")
    if len(action.then) >= MOST_COMMANDS_IN_AN_ACTION:
        sentence = f"An action holds at most {MOST_COMMANDS_IN_AN_ACTION} commands."
        return refuse(game, seat, action, (_TOO_MANY, sentence), now_ms)
    try:
        command = read_command(action.command)
        then = [read_command(each) for each in action.then] if action.then else []
    except ValueError as error:
        cause = "It is of an unknown kind" if isinstance(error, UnreadableError) else str(error)
        return refuse(game, seat, action, (Code.UNKNOWN_COMMAND, f"That is not a command. {cause}."), now_ms)
    if then and any(isinstance(each, _AUCTION_ANSWERS) for each in (command, *then)):
        sentence = "A bid or a pass must be the only command of its action."
        return refuse(game, seat, action, (Code.UNKNOWN_COMMAND, sentence), now_ms)
    if objection := _out_of_place(game, seat, command, action.prompt_id):
        return refuse(game, seat, action, objection, now_ms)
    if game.timing.auction and isinstance(command, _AUCTION_ANSWERS):
        return game.timing.auction.from_a_player(as_answer(seat, command), action.command_id, failure)
    if refusal := game.refusal_of(seat, command):
        return refuse(game, seat, action, (refusal.code, refusal.sentence), now_ms)
    seq = game.length
    game.play_own(seat, command, action.command_id, now_ms, failure)
    if game.halt_reason:
        return refused(action, Code.GAME_OVER, "The game has been halted.")
    return accepted(action, seq, *_play_the_rest(game, seat, action, then, now_ms)) if then else accepted(action, seq)


def _play_the_rest(game: TimedGame, seat: int, action: Action, then: list[c.Command], now_ms: int) -> tuple[int, str]:
    """Returns how many were played, and the code of the refusal that stopped them."""
    for played, command in enumerate(then):
        game.play_interjections(now_ms)
        if game.over:
            return played, Code.GAME_OVER
        if code := _why_not_next(game, seat, command):
            remark = Remark(kind=game_pb2.REMARK_KIND_REFUSED, seat=seat, time_ms=now_ms, refusal_code=code)
            remark.verb, remark.command_id = action.then[played].WhichOneof("kind") or "", action.command_id
            game.remark(remark, must=True)  # a repeat is answered from it
            return played, code
        game.play_own(seat, command, action.command_id, now_ms, None)
        if game.halt_reason:
            return played, Code.GAME_OVER
    return len(then), ""


def _why_not_next(game: TimedGame, seat: int, command: c.Command) -> str:
    """A later command of an action answers whatever the seat is asked by then."""
    decision = game.timing.clocks.running.get(seat)
    if objection := _out_of_place(game, seat, command, decision.id if decision else 0):
        return objection[0]
    return refusal.code if (refusal := game.refusal_of(seat, command)) else ""


def _take_orders(game: TimedGame, seat: int, action: Action, now_ms: int) -> Outcome:
    if action.HasField("command") or action.then:
        return refused(action, Code.UNKNOWN_COMMAND, "An action holds either commands or standing orders.")
    try:
        orders = read_orders(action.orders)
    except ValueError as error:
        return refused(action, "bad_orders", f"These orders cannot be followed: {error}.")
    withdraws = not orders and seat in game.timing.orders
    if game.timing.orders_this_turn.get(seat, 0) >= MOST_ORDER_CHANGES_IN_A_TURN and not withdraws:
        return refused(action, _TOO_MANY, f"A seat may give orders {MOST_ORDER_CHANGES_IN_A_TURN} times in a turn.")
    seq, given = game.length, OrdersGiven(seat=seat, command_id=action.command_id, orders=action.orders)
    given.DiscardUnknownFields()  # they could hold anything, and the log is public
    game.give_orders(given, now_ms)
    return accepted(action, seq)


def _failure_in(action: Action, game: TimedGame, seat: int) -> Lapse | None:
    if action.failure.cause not in REPORTED_CAUSES:
        return None
    # The program of a duplicate table's next game can read the detail, so it could be used to pass on the throws.
    detail = "" if are_dice_used_again(game.opening) else loggable(action.failure.detail)
    return Lapse(seat=seat, cause=action.failure.cause, detail=detail)


def refuse(game: TimedGame, seat: int, action: Action, why: _Objection, now_ms: int) -> Outcome:
    verb = action.command.WhichOneof("kind")
    remark = Remark(seat=seat, time_ms=now_ms, verb=verb, prompt_id=action.prompt_id, refusal_code=why[0])
    remark.kind, first_for_its_prompt = game_pb2.REMARK_KIND_REFUSED, False
    if why[0] == _TOO_LATE:
        remark.kind = game_pb2.REMARK_KIND_LATE
        remark.span_ms = max(0, now_ms - game.timing.missed[seat, action.prompt_id])
        first_for_its_prompt = game.timing.journal.is_first_late(remark)
    game.remark(remark, must=first_for_its_prompt)
    return refused(action, *why)


def _out_of_place(game: TimedGame, seat: int, command: c.Command, prompt_id: int) -> _Objection | None:
    timing = game.timing
    if isinstance(command, _UNPROMPTED):
        return None
    if timing.duties.claim_until_ms:
        return "claim_pending", "An owner has a moment to claim a rent; the prompt comes when that is over (R39)."
    if (seat, prompt_id) in timing.missed:
        return _TOO_LATE, f"The time for prompt {prompt_id} ran out, and its default is played."
    if timing.is_spent(seat):
        return _TOO_MANY, f"A seat has {game.opening.clock.actions_per_turn} commands in a turn."
    if not prompt_id:
        if seat in timing.clocks.running or isinstance(command, _AUCTION_ANSWERS):
            return "prompt_needed", "An answer must carry the id of its prompt, as prompt_id."
    elif not timing.clocks.is_open(seat, prompt_id):
        if isinstance(command, _AUCTION_ANSWERS):
            return Code.AUCTION_CLOSED, f"Prompt {prompt_id} is not that of an auction that is running."
        if isinstance(command, c.Accept | c.Reject):
            return Code.STALE_OFFER, f"Prompt {prompt_id} is not that of the offer that stands."
        return "stale_prompt", f"Prompt {prompt_id} is not what the game is asking you."
    return None
