"""The host's call of time, and what is still played after it (R38, R43). The rules have no clock of their own."""

from rentier.rules.chance import Chance
from rentier.rules.commands import HOST, TimeUp
from rentier.rules.edition import Edition
from rentier.rules.events import Ending, Event, TimeCalled
from rentier.rules.evolve import emit
from rentier.rules.options import Options
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import CommandRuling, Kinds, Rulebook
from rentier.rules.state import State
from rentier.rules.wording import Why
from rentier.text.words import counted


def install(book: Rulebook) -> None:
    usual_kinds, usual_limit = book.open_to, book.limit_reached

    def open_to(state: State, seat: int) -> Kinds:
        return (*usual_kinds(state, seat), TimeUp) if seat == HOST else usual_kinds(state, seat)

    def limit_reached(state: State, round_is_over: bool) -> Ending | None:
        if state.time_up and (round_is_over or not state.options.equal_turns):
            return "time_up"
        return usual_limit(state, round_is_over)

    book.open_to, book.limit_reached = open_to, limit_reached
    book.rulings[TimeUp] = CommandRuling(_refusal, _call_time)
    book.apply[TimeCalled] = _time_called
    book.wording.rules.append(_rule)
    book.wording.events[TimeCalled] = "time", lambda names, event: f"time was called in round {event.round}"
    book.wording.explanations.append(_explain)


def _refusal(state: State, seat: int, command: TimeUp) -> Refusal | None:
    return Refusal(Code.TIME_IS_UP, "Time has been called already (R38).") if state.time_up else None


def _call_time(state: State, seat: int, command: TimeUp, chance: Chance) -> None:
    emit(state, TimeCalled(state.round))


def _time_called(state: State, event: TimeCalled) -> None:
    state.time_up = True


def _rule(edition: Edition, options: Options) -> str:
    last = "game round" if options.equal_turns else "turn"
    return f"Time is called after {counted(options.minutes or 0, 'minute')}, and that {last} is the last."


def _explain(state: State, event: Event, usual: Why) -> Why:
    if not isinstance(event, TimeCalled):
        return usual
    return ("the round is played out", 43) if state.options.equal_turns else ("the turn is played out", 38)
