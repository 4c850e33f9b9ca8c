"""A stay in jail that ends at the next throw, by card or by fine (R52)."""

from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.commands import Bail, Roll, UseCard
from rentier.rules.events import Event, Freed, Paid
from rentier.rules.flow import at_once
from rentier.rules.jail import buy_out
from rentier.rules.rulebook import CommandRuling, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Step
from rentier.rules.wording import Menu, Why


@dataclass(frozen=True, slots=True)
class _Throw(Step):
    seat: int


def install(book: Rulebook) -> None:
    usual = book.rulings[Roll]

    def roll(state: State, seat: int, command: Roll, chance: Chance) -> None:
        if state.players[seat].jailed:
            state.pending.append(_Throw(seat))
            buy_out(state, seat, chance)
        else:
            usual.act(state, seat, command, chance)

    def throw(state: State, step: _Throw, chance: Chance) -> None:
        if not state.players[step.seat].out:
            usual.act(state, step.seat, Roll(), chance)

    book.rulings[Roll] = CommandRuling(usual.check, roll)
    book.steps[_Throw] = at_once(throw)
    book.wording.rules.append("A prisoner leaves at their next throw, by card or by fine.")
    book.wording.menus.append(_revise_menu)
    book.wording.explanations.append(_explain)


def _revise_menu(state: State, seat: int, menu: Menu) -> Menu:
    player = state.players[seat]
    if not (player.jailed and state.waiting == "roll" and seat == state.actor):
        return menu
    way_out = "Use your card" if player.cards else f"Pay {state.edition.amount(state.options.jail_fine)}"
    items = [x._replace(label=f"{way_out}, and throw") if x.command == Roll() else x for x in menu.items]
    items = [x._replace(more="to leave first") if x.command in (Bail(), UseCard()) else x for x in items]
    return Menu(menu.title, "You leave as you throw.", items)


def _explain(state: State, event: Event, usual: Why) -> Why:
    is_ours = isinstance(event, Freed) or (isinstance(event, Paid) and event.reason == "jail_fine")
    return (usual[0], 52) if is_ours else usual
