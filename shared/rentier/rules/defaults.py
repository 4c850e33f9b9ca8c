"""What is played for a player who gives no usable answer."""

from typing import Final

from rentier.rules import commands as c
from rentier.rules.bankruptcy import is_ruined
from rentier.rules.buildings import sites
from rentier.rules.commands import Command
from rentier.rules.engine import check
from rentier.rules.kinds import Waiting
from rentier.rules.state import State
from rentier.rules.wealth import group_is_built

_FIXED: Final[dict[Waiting, Command]] = {
    "roll": c.Roll(),
    "buy": c.Decline(),
    "auction": c.Pass(),
    "offer": c.Reject(),
    "mortgages": c.Keep(),
    "end": c.End(),
}


def default_command(state: State) -> Command:
    """The default of the player who is awaited; in an auction, of each bidder."""
    if (fixed := _FIXED.get(state.waiting)) is not None:
        return fixed
    if state.waiting == "debt":
        return c.Bankrupt() if is_ruined(state, state.actor) else state.rules.raise_cash(state, state.actor)
    if state.waiting == "place":
        builds = map(c.Build, sites(state, state.actor))
        return next(build for build in builds if check(state, state.actor, build) is None)
    if decision := state.rules.decisions.get(state.waiting):
        return decision.default(state)
    raise ValueError("The game is over.")


def raise_cash(state: State, seat: int) -> Command:
    squares, deeds = state.board.squares, state.players[seat].deeds
    if loose := [deed for deed in deeds if not state.mortgaged[deed] and not group_is_built(state, deed)]:
        return c.Mortgage(min(loose, key=lambda deed: squares[deed].mortgage))
    cheapest = min((deed for deed in deeds if state.level[deed]), key=lambda deed: squares[deed].house_price)
    tallest = max(state.board.group[cheapest], key=lambda street: state.level[street])
    return c.Sell(tallest) if check(state, seat, c.Sell(tallest)) is None else c.SellGroup(tallest)
