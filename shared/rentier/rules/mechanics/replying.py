"""The decision `reply`, for the mechanics that let a player answer something with a card."""

from dataclasses import replace

from rentier.rules.chance import Chance
from rentier.rules.commands import Command, Decline, Play
from rentier.rules.debt import owe
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Awaited, MechanicDecision, ReplyRuling, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Occasion, Reply
from rentier.rules.wording import Menu


def add_occasion(book: Rulebook, occasion: Occasion, ruling: ReplyRuling) -> None:
    if not book.replies:
        book.steps[Reply] = _ask
        book.answer("reply", Play, _refusal, _play, _plays)
        book.answer("reply", Decline, None, _decline)
        book.decisions["reply"] = MechanicDecision("to reply with a card or decline", _menu, _default)
        book.wording.usage.append("play, or decline, when you may reply with a card")
    book.replies[occasion] = ruling


def owe_rent(state: State, rent: Reply, chance: Chance) -> None:
    """What follows when nobody replies to a rent."""
    owe(state, rent.seat, state.owner[rent.square or 0], rent.amount, "rent", rent.square)


def _ask(state: State, reply: Reply, chance: Chance) -> Awaited:
    ruling = state.rules.replies[reply.occasion]
    for seat in reply.asked:
        if ruling.cards(state, reply, seat):
            return "reply", seat
    state.pending.pop()
    ruling.otherwise(state, reply, chance)
    return None


def _plays(state: State, seat: int) -> list[Play]:
    reply = state.peek(Reply)
    return [Play(card) for card in state.rules.replies[reply.occasion].cards(state, reply, seat)]


def _refusal(state: State, seat: int, command: Play) -> Refusal | None:
    plays = _plays(state, seat)
    return None if command in plays else Refusal(Code.NO_SUCH_CARD, f"You can reply only with {plays[0].card!r}.")


def _play(state: State, seat: int, command: Play, chance: Chance) -> None:
    state.rules.replies[state.peek(Reply).occasion].play(state, seat, command.card, chance)


def _decline(state: State, seat: int, command: Decline, chance: Chance) -> None:
    reply = state.take(Reply)
    state.pending.append(replace(reply, asked=reply.asked[reply.asked.index(seat) + 1 :]))


def _default(state: State) -> Command:
    plays = state.rules.replies[state.peek(Reply).occasion].plays_by_default
    return _plays(state, state.actor)[0] if plays else Decline()


def _menu(state: State, seat: int) -> Menu:
    reply = state.peek(Reply)
    return state.rules.replies[reply.occasion].menu(state, reply, _plays(state, seat)[0].card)
