"""Shows a `Game` to bots and asks for their moves, for programs that run the game themselves."""

from collections.abc import Sequence
from functools import partial

from rentier.bots.bot import Bot
from rentier.bots.view import View
from rentier.rules.commands import Bid, Claim, Command, Pass
from rentier.rules.engine import between_turns
from rentier.rules.game import Game
from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State


def view_of(game: Game, seat: str | int) -> View:
    """What this player may know now. The view does not change when the game goes on."""
    number = _seat_in(game, seat)
    return View(game._state.known_to(number), number, partial(game._random_of, number))


def ask(bot: Bot, game: Game, seat: str | int) -> Command | None:
    """The command that the bot would play now in this seat. Nothing is played.

    A seat that the game waits for always gives one, which is the default if the bot returns None. Any other seat gives
    None, unless it claims a rent or acts between turns. A bot's exception is passed on, and an illegal answer raises
    its `Refusal`.
    """
    state, number = game._state, _seat_in(game, seat)
    if not isinstance(bot, Bot):
        raise TypeError(f"A bot must be an object of a class that extends Bot, such as Trader(), not {bot!r}.")
    if number in _claimants(state) and (claim := _claim(bot, game, number)):
        return claim
    if number in game.awaited:
        return _answer(bot, game, number, state.waiting) or game.default()
    return _answer(bot, game, number, "between_turns") if number in _free_to_act(state) else None


def next_move(bots: Sequence[Bot], game: Game) -> tuple[int, Command]:
    """The next seat to move and its command, given one bot for each seat. Nothing is played.

    As at a host, claims come first, then moves between turns, and then the open decision.
    """
    state = game._state
    if len(bots) != len(state.players):
        raise ValueError(f"The game has {len(state.players)} seats, so it needs as many bots, not {len(bots)}.")
    for seat in dict.fromkeys((*_claimants(state), *_free_to_act(state), *_awaited_in_order(game))):
        if command := ask(bots[seat], game, seat):
            return seat, command
    raise Refusal(Code.GAME_OVER, "The game is over.")


def _seat_in(game: Game, player: str | int) -> int:
    if not 0 <= (seat := game._seat(player)) < len(game.players):
        raise Refusal(Code.NO_SUCH_PLAYER, f"There is no seat {seat}.")
    return seat


def _claimants(state: State) -> list[int]:
    return [claim.owner for claim in state.claims] if state.claims and state.is_at_ease else []


def _free_to_act(state: State) -> list[int]:
    return state.seats_from(state.turn)[1:] if between_turns(state) else []


def _awaited_in_order(game: Game) -> Sequence[int]:
    """In an open auction the bidding goes round the table, so those after the leader come first."""
    if (bidding := game._state.auction) is None or bidding.terms.sealed or bidding.leader not in bidding.bidders:
        return game.awaited
    seats = list(bidding.bidders)
    after = seats.index(bidding.leader) + 1
    return [seat for seat in seats[after:] + seats[:after] if bidding.allowed(seat)]


def _claim(bot: Bot, game: Game, seat: int) -> Claim | None:
    command = _answer(bot, game, seat, "claim")
    return command if isinstance(command, Claim) else None


def _answer(bot: Bot, game: Game, seat: int, decision: str) -> Command | None:
    name = f"on_{decision}"
    # A note on `self` that only happens to have a method's name does not hide the method.
    method = found if callable(found := getattr(bot, name)) else partial(getattr(type(bot), name), bot)
    command: Command | None = method(view_of(game, seat))
    if command is None:
        return None
    if refusal := game.refusal(seat, command):
        refusal.add_note(f"{type(bot).__name__}.{name} returned {command!r}.")
        raise refusal
    if decision == "auction" and not isinstance(command, Bid | Pass):
        raise Refusal(Code.NOT_NOW, "A bot answers an auction with a bid or a pass.")
    return command
