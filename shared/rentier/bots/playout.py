"""Has a table of bots play a game to its end. Nearly all of a simulation's time is spent here."""

from rentier.bots.table import BotTable
from rentier.rules import engine
from rentier.rules.chance import Chance
from rentier.rules.commands import Command, Roll
from rentier.rules.events import GameEnded
from rentier.rules.state import State

Move = tuple[int, Command, int]
"""A seat, its command, and how many lapses the table has had by then."""


def play_out(state: State, table: BotTable, chance: Chance, landings: list[int], moves: list[Move] | None) -> GameEnded:
    """Adds to `landings`, which are by square, with a last figure for jail. Adds to `moves`, if that is given."""
    next_move, enact = table.next_move, engine.enact
    engine.start(state, chance)
    # A throw can move its player later, once a fine is raised, so each is counted when the next is made.
    thrower = None
    while state.outcome is None:
        seat, command = next_move()
        if type(command) is Roll:
            if thrower is not None:
                landings[-1 if thrower.jailed else thrower.at] += 1
            thrower = state.players[seat]
        if moves is not None:
            moves.append((seat, command, len(table.lapses)))
        enact(state, seat, command, chance)
    if thrower is not None:
        landings[-1 if thrower.jailed else thrower.at] += 1
    return state.outcome
