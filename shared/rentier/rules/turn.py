"""Who starts, the throws of a turn, and whose turn is next (R2, R3, R19, R32, R33)."""

from rentier.rules import bankruptcy, ending, jail
from rentier.rules.chance import Chance
from rentier.rules.commands import End, Roll
from rentier.rules.events import BANK, Freed, Thrown, TurnBegan
from rentier.rules.evolve import emit
from rentier.rules.movement import move
from rentier.rules.state import State


def throw_for_start(state: State, chance: Chance) -> int:
    contenders = list(range(len(state.players)))
    while len(contenders) > 1:
        totals = {}
        for seat in contenders:
            dice = chance.throw(seat, state.edition.dice)
            emit(state, Thrown(seat, dice, "opening"))
            totals[seat] = sum(dice)
        contenders = [seat for seat in contenders if totals[seat] == max(totals.values())]
    return contenders[0]


def roll(state: State, seat: int, command: Roll, chance: Chance) -> None:
    state.throw = dice = chance.throw(seat, state.edition.dice)
    double = dice.count(dice[0]) == len(dice) > 1
    state.stage = "end"
    if state.players[seat].jailed:
        emit(state, Thrown(seat, dice, "jail"))
        if not double:
            jail.fail_throw(state, seat)
            return
        emit(state, Freed(seat, "doubles"))
    else:
        emit(state, Thrown(seat, dice, "move"))
        if double:
            state.doubles += 1
            if state.doubles == state.edition.doubles_to_jail:
                jail.arrest(state, seat, "doubles")
                return
            state.stage = "roll"
    move(state, seat, sum(dice), chance)


def discharge(state: State, chance: Chance) -> None:
    if not state.players[state.turn].out:
        emit(state, Freed(state.turn, "fine"))
        move(state, state.turn, sum(state.throw), chance)


def end(state: State, seat: int, command: End, chance: Chance) -> None:
    state.stage = "ended"


def wind_up(state: State) -> None:
    """Takes one step from an ended turn towards the next: a resignation, the end of the game, or the handover."""
    players = state.players
    for player in players:
        if player.resigning:
            # Seat order goes round the table, so it must start after the player on turn to end with them.
            leaving = next(seat for seat in state.seats_from(state.turn + 1) if players[seat].resigning)
            bankruptcy.go_out(state, leaving, BANK, resigned=True)
            return
    seat, round_ = state.turn, state.round
    while True:
        seat = (seat + 1) % len(players)
        if seat == state.starter:
            if round_ == state.options.max_rounds:
                ending.end_game(state, "max_rounds")
                return
            round_ += 1
        if not players[seat].out:
            emit(state, TurnBegan(seat, round_))
            return
