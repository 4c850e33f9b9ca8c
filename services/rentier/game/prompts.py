"""Encodes prompts. Encoded messages that are joined read as one, which is quicker than building it."""

from functools import lru_cache

from rentier.game.timing import Timing
from rentier.records.codec import command_message, decision_message
from rentier.rules.commands import Claim, Command, Resign
from rentier.rules.defaults import default_command
from rentier.rules.legal import legal_actions
from rentier.rules.state import State
from rentier.rules.steps import Purchase
from rentier.v1.game_pb2 import DECISION_KIND_CLAIM
from rentier.v1.play_pb2 import Prompt
from rentier.v1.position_pb2 import Legal


def for_a_decision(game_id: str, state: State, timing: Timing, seat: int, now_ms: int) -> bytes:
    if seat not in timing.clocks.running or timing.waits_for_bots or timing.duties.claim_until_ms:
        return b""
    if (deadline_ms := timing.deadlines().get(seat)) is None:
        return b""
    prompt_id, given = timing.clocks.running[seat].id, timing.moves[seat]
    if timing.auction:
        state, given = state.copy(), given + sum(answer.seat == seat for answer in timing.auction.answers)
        state.auction = timing.auction.bidding
    prompt = Prompt(
        game_id=game_id,
        id=prompt_id,
        command_id=f"{prompt_id}.{given}",
        deadline_ms=deadline_ms,
        time_left_ms=min(max(0, deadline_ms - now_ms), 2**32 - 1),
        has_orders=seat in timing.orders,
    )
    return prompt.SerializeToString() + _question(state, seat)


def for_a_claim(game_id: str, timing: Timing, seat: int, now_ms: int) -> Prompt:
    """A claim answers no decision, so it has no id, no default and no clock of the seat's."""
    until_ms = timing.duties.claim_until_ms
    return Prompt(
        game_id=game_id,
        command_id=f"claim.{timing.moves[seat]}",
        seat=seat,
        kind=DECISION_KIND_CLAIM,
        legal=Legal(commands=[command_message(Claim())]),
        deadline_ms=until_ms,
        time_left_ms=max(0, until_ms - now_ms),
        has_orders=seat in timing.orders,
    )


def _question(state: State, seat: int) -> bytes:
    """All of a Prompt that follows from the rules, but for its position."""
    actions = legal_actions(state, seat)
    parts = [_decision(state.waiting, seat, default_command(state), actions.partners)]
    parts += map(_legal, actions.commands)
    if state.auction:
        square, bids = state.auction.terms.square, actions.bids or [0]
        printed = state.board.squares[square]
        price = printed.price if state.auction.terms.lot == "deed" else printed.house_price
        legal = Legal(least_bid=bids[0], most_bid=bids[-1], bid_step=state.auction.terms.step)
        parts += _priced(square, price), Prompt(legal=legal).SerializeToString()
    elif state.waiting == "buy" and (purchase := state.top(Purchase)):
        parts.append(_priced(purchase.square, state.board.squares[purchase.square].price))
    elif decision := state.rules.decisions.get(state.waiting):
        parts.append(_priced(0, decision.price(state)))
    return b"".join(parts)


@lru_cache(maxsize=4096, typed=True)
def _decision(waiting: str, seat: int, default: Command, partners: tuple[int, ...]) -> bytes:
    kind, legal = decision_message(waiting, 0).kind, Legal(partners=partners)
    return Prompt(seat=seat, kind=kind, legal=legal, default_command=command_message(default)).SerializeToString()


@lru_cache(maxsize=4096, typed=True)
def _legal(command: Command) -> bytes:
    if isinstance(command, Resign):
        return b""
    return Prompt(legal=Legal(commands=[command_message(command)])).SerializeToString()


@lru_cache(maxsize=1024)
def _priced(square: int, price: int) -> bytes:
    return Prompt(square=square, price=price).SerializeToString()
