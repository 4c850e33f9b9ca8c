"""Who starts, the throws of a turn, and whose turn is next (R2, R3, R19, R32, R33)."""

from rentier.rules import ending, jail
from rentier.rules.chance import Chance
from rentier.rules.commands import End, Roll
from rentier.rules.events import BANK, Ending, Freed, Thrown, TurnBegan
from rentier.rules.evolve import emit
from rentier.rules.movement import move, total
from rentier.rules.state import State
from rentier.rules.steps import LeaveJailAndMove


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
    state.throw = dice = chance.throw(seat, state.board.dice)
    state.stage = "end"
    emit(state, Thrown(seat, dice, "jail" if state.players[seat].jailed else "move"))
    state.rules.follow_throw(state, seat, dice, chance)


def follow_throw(state: State, seat: int, dice: tuple[int, ...], chance: Chance) -> None:
    double = len(dice) > 1 and dice[0] == dice[1] and dice.count(dice[0]) == len(dice)
    if state.players[seat].jailed:
        if not double:
            jail.fail_throw(state, seat)
            return
        emit(state, Freed(seat, "doubles"))
    elif double and not survives_double(state, seat):
        return
    move(state, seat, total(dice), chance)


def survives_double(state: State, seat: int) -> bool:
    """Grants another throw, unless this double is the one that means jail."""
    state.doubles += 1
    if state.doubles == state.edition.doubles_to_jail:
        jail.arrest(state, seat, "doubles")
        return False
    state.stage = "roll"
    return True


def leave_jail_and_move(state: State, step: LeaveJailAndMove, chance: Chance) -> None:
    if not state.players[state.turn].out:
        emit(state, Freed(state.turn, "fine"))
        move(state, state.turn, sum(state.throw), chance)


def end(state: State, seat: int, command: End, chance: Chance) -> None:
    state.stage = "ended"


def step_to_next_turn(state: State) -> None:
    """Takes one step from an ended turn towards the next: a resignation, the end of the game, or the handover."""
    players = state.players
    for player in players:
        if player.resigning:
            # Seat order goes round the table, so it must start after the player on turn to end with them.
            leaving = next(seat for seat in state.seats_from(state.turn + 1) if players[seat].resigning)
            state.rules.go_out(state, leaving, BANK, True)
            return
    seat, round_is_over = state.turn, False
    while True:
        seat = (seat + 1) % len(players)
        if seat == state.starter:
            round_is_over = True
        if not players[seat].out:
            break
    if limit := state.rules.limit_reached(state, round_is_over):
        ending.end_game(state, limit)
    else:
        state.rules.begin_turn(state, TurnBegan(seat, state.round + round_is_over))


def last_round_is_over(state: State, round_is_over: bool) -> Ending | None:
    return "max_rounds" if round_is_over and state.round == state.options.max_rounds else None
