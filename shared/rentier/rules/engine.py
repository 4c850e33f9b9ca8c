"""Checks and plays commands: who may give which command when, and which ruling then takes it."""

from rentier.rules import commands as c
from rentier.rules import turn
from rentier.rules.chance import Chance
from rentier.rules.commands import HOST, VERBS, Command
from rentier.rules.events import Event, TurnBegan
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Kinds
from rentier.rules.state import State

_HOSTS_OWN = (c.TimeUp, c.Fine)


def start(state: State, chance: Chance, first: int | None = None, *, deal: bool = True) -> list[Event]:
    """Opens round 1: with the seat `first`, or else with whoever throws highest."""
    events: list[Event] = []
    state.fresh = events
    starter = turn.throw_for_start(state, chance) if first is None else first
    if deal and state.rules.deal:
        state.rules.deal(state, starter, chance)
    state.rules.begin_turn(state, TurnBegan(starter, 1))
    state.rules.advance(state, chance)
    return events


def decide(state: State, seat: int, command: Command, chance: Chance) -> list[Event]:
    """Plays a command and returns its events, already applied, or raises a `Refusal` and changes nothing."""
    if refusal := check(state, seat, command):
        raise refusal
    return enact(state, seat, command, chance)


def check(state: State, seat: int, command: Command) -> Refusal | None:
    kind, rules = type(command), state.rules
    awaited = seat == state.actor >= 0 and kind in rules.allowed[state.waiting]
    if not awaited and (refusal := _standing_refusal(state, seat, kind)):
        return refusal
    rule = rules.rulings[kind].check
    return None if rule is None else rule(state, seat, command)


def enact(state: State, seat: int, command: Command, chance: Chance) -> list[Event]:
    """The second half of `decide`, for a command that has just passed `check`."""
    events: list[Event] = []
    state.fresh, rules = events, state.rules
    rules.rulings[type(command)].act(state, seat, command, chance)
    rules.advance(state, chance)
    return events


def between_turns(state: State) -> bool:
    """Whether players other than the one on turn may raise, improve and offer now."""
    return state.options.off_turn and state.waiting == "roll" and not state.throw


def kinds_open_to(state: State, seat: int) -> Kinds:
    """The kinds of command that the seat has any standing to give now."""
    if state.waiting == "over" or not HOST <= seat < len(state.players) or (seat != HOST and state.players[seat].out):
        return ()
    return state.rules.open_to(state, seat)


def usual_kinds(state: State, seat: int) -> Kinds:
    """For the host, or a player who is still in, while the game goes on."""
    if seat == HOST:
        return (c.CloseAuction,) if state.waiting == "auction" else (c.Fine,) if state.is_at_ease else ()
    if seat == state.actor or state.waiting == "auction":
        return (*state.rules.allowed[state.waiting], c.Resign)
    return (*state.rules.off_turn, c.Resign) if between_turns(state) else (c.Resign,)


def _standing_refusal(state: State, seat: int, kind: type[Command]) -> Refusal | None:
    if kind in kinds_open_to(state, seat):
        return None
    if issubclass(kind, type):
        return Refusal(Code.UNKNOWN_COMMAND, "A class is not a command; write Buy(), for example, and not Buy.")
    if kind not in VERBS:
        return Refusal(Code.UNKNOWN_COMMAND, f"A value of type {kind.__name__} is not a command.")
    if kind not in state.rules.rulings:
        return Refusal(Code.UNKNOWN_COMMAND, f"These rules have no {VERBS[kind]}.")
    if state.waiting == "over":
        return Refusal(Code.GAME_OVER, "The game is over.")
    if not HOST <= seat < len(state.players):
        return Refusal(Code.NO_SUCH_PLAYER, f"There is no seat {seat}.")
    if seat != HOST and state.players[seat].out:
        return Refusal(Code.PLAYER_OUT, f"{state.players[seat].name} is out of the game.")
    if seat != HOST and kind in _HOSTS_OWN:
        return Refusal(Code.NOT_YOUR_DECISION, f"Only the host gives the command {VERBS[kind]}.")
    if state.waiting == "auction":
        return Refusal(Code.NOT_NOW, f"You cannot {VERBS[kind]} while an auction is running.")
    if seat == state.actor:
        return Refusal(Code.NOT_NOW, f"You cannot {VERBS[kind]} while the game waits for your {state.waiting}.")
    awaited = state.players[state.actor].name
    return Refusal(Code.NOT_YOUR_DECISION, f"You cannot {VERBS[kind]}: the game waits for {awaited} ({state.waiting}).")
